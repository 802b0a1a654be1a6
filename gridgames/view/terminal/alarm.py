"""Announcing a loss on time while the terminal waits for a line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from gridgames.controller.controller import Controller
from gridgames.view.terminal.reading import discard_unsent_input

SHORTEST_WAIT = 0.01


@contextmanager
def watching_the_clock(controller: Controller, announce: Callable[[], object]) -> Iterator[None]:
    """Call `announce` if a person's time runs out during a `with` block that only reads input.

    Reading blocks, so a second thread does the watching. It ends with the block, which keeps
    the two threads from using the controller at once.
    """
    playing, line_has_come = controller.playing, Event()

    def watch() -> None:
        """Sleep until the running clock is empty, and then have the game ended."""
        while player := playing.running_clock:
            if line_has_come.wait(max(SHORTEST_WAIT, playing.times_left[player - 1])):
                return
            playing.keep_time()
        discard_unsent_input()  # A move that was being typed would answer the next question.
        announce()

    if not playing.running_clock:
        yield
        return
    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        line_has_come.set()
        watcher.join()
