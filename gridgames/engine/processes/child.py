"""A child process that we exchange messages with, and that never outlives us."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import Any

READY = "ready"


class ChildEndedError(Exception):
    """The child process is gone."""


class Parent:
    """The child's end of the line."""

    def __init__(self, connection: Connection) -> None:
        """Wrap the connection, which two threads will send on."""
        self._connection = connection
        self._sending = Lock()

    def listen(self, receive: Callable[[Any], None]) -> None:
        """Pass each message to `receive` on a thread, and exit as soon as the parent is gone."""

        def work() -> None:
            """Receive until the line closes, which the system sees to even after a kill."""
            with suppress(EOFError, OSError):
                while True:
                    receive(self._connection.recv())
            os._exit(0)

        Thread(target=work, daemon=True).start()
        self.send(READY)

    def send(self, message: object) -> None:
        """Send a message, or exit if nobody is left to read it."""
        try:
            with self._sending:
                self._connection.send(message)
        except OSError:
            os._exit(0)


def _run(main: Callable[[Parent], None], connection: Connection) -> None:
    """Be the child."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's business.
    main(Parent(connection))


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Have a child that starts inside the block miss Ctrl+C from its very first moment."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting it would let the signal through again.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Child:
    """The parent's end. Nothing here waits for the child, except `wait`."""

    def __init__(self, main: Callable[[Parent], None]) -> None:
        """Spawn a process that runs `main`."""
        # Keeps the working folder off the child's path, where a bot named random.py may lie.
        os.environ["PYTHONSAFEPATH"] = "1"
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(main, theirs), daemon=True)
        with _deaf_to_ctrl_c():
            self._process.start()
        theirs.close()
        self.pid = self._process.pid
        self.ready = False
        self._unsent: list[object] = []

    def send(self, message: object) -> None:
        """Send a message, or hold it until the child listens, since a full pipe would block."""
        if not self.ready:
            self._unsent.append(message)
            return
        # If the child is gone, `receive` says so.
        with suppress(OSError):
            self._connection.send(message)

    def receive(self) -> Iterator[Any]:
        """Yield the messages that have arrived, or raise ChildEndedError."""
        try:
            while self._connection.poll():
                message = self._connection.recv()
                if self.ready:
                    yield message
                    continue
                self.ready = True
                while self._unsent:
                    self.send(self._unsent.pop(0))
        except (EOFError, OSError) as error:
            raise ChildEndedError from error

    def wait(self, seconds: float) -> None:
        """Wait until a message arrives, the child ends or the time is up."""
        with suppress(OSError):
            self._connection.poll(seconds)

    def kill(self) -> None:
        """End the process at once."""
        self._process.kill()
        self._process.join()
        self._connection.close()
