"""A child process that we exchange messages with, and that never outlives us."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Any

READY = b""
"""A child's first message."""
LONGEST_MESSAGE = 200_000
MOST_UNREAD = 10


class ChildEndedError(Exception):
    """The child process is gone."""


class Parent:
    """The child's end of the pipe to its parent."""

    def __init__(self, connection: Connection) -> None:
        """Wrap the connection, which two threads will send on."""
        self._connection = connection
        self._sending = Lock()
        self.before_leaving: Callable[[], object] = lambda: None
        """What to do on finding that the parent is gone."""

    def receive(self) -> Any:
        """Wait for a message, or exit if the parent is gone."""
        try:
            return self._connection.recv()
        except (EOFError, OSError):  # The system closes the pipe even after a kill.
            self._leave()

    def listen(self, take: Callable[[Any], None]) -> None:
        """Pass each message to `take` on a thread, and exit as soon as the parent is gone."""

        def work() -> None:
            """Receive for as long as the process lives."""
            while True:
                take(self.receive())

        Thread(target=work, daemon=True).start()
        self.send_bytes(READY)

    def send(self, message: object) -> None:
        """Send any value to a `Child`, or exit if nobody is left to read it."""
        self._send(self._connection.send, message)

    def send_bytes(self, message: bytes) -> None:
        """Send bytes, which are all that an `UntrustedChild` takes, or exit if that fails."""
        self._send(self._connection.send_bytes, message)

    def _send(self, send: Callable[[Any], None], message: object) -> None:
        """Send one message at a time."""
        try:
            with self._sending:
                send(message)
        except OSError:
            self._leave()

    def _leave(self) -> None:
        """End this process, whatever its other threads are doing."""
        try:
            self.before_leaving()
        finally:
            os._exit(0)


def _run(main: Callable[[Parent], None], connection: Connection) -> None:
    """In the child, ignore Ctrl+C and run `main`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C.
    main(Parent(connection))


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block Ctrl+C, so that a child started meanwhile is safe from it until it can ignore it."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting it would let the signal through again.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _spawn(main: Callable[[Parent], None]) -> tuple[BaseProcess, Any]:
    """Start a process that runs `main`, and return it with our end of the pipe."""
    # Keeps the working folder off the child's path, where a bot named random.py may lie.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(main, theirs), daemon=True)
    with _ctrl_c_blocked():
        process.start()
    theirs.close()
    return process, ours


def _kill(process: BaseProcess) -> None:
    """End a process, and wait until it has gone."""
    # Windows denies access to a process that is already ending, by itself or through its job.
    with suppress(PermissionError):
        process.kill()
    if sys.platform == "win32":
        wait([process.sentinel])  # Early Python 3.11 and 3.12 do not wait in `join` after a kill.
    process.join()


class Child:
    """The parent's end of the pipe, for our own code. Only `wait` and `kill` block."""

    def __init__(self, main: Callable[[Parent], None]) -> None:
        """Spawn a process that runs `main`."""
        self._process, self._connection = _spawn(main)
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
                if self.ready:
                    yield self._connection.recv()
                    continue
                self.ready = self._connection.recv_bytes() == READY
                while self.ready and self._unsent:
                    self.send(self._unsent.pop(0))
        except (EOFError, OSError) as error:
            raise ChildEndedError from error

    def wait(self, seconds: float) -> None:
        """Wait until a message arrives, the child ends or the time is up."""
        with suppress(OSError):
            self._connection.poll(seconds)

    def kill(self) -> None:
        """End the process at once."""
        _kill(self._process)
        self._connection.close()


class UntrustedChild:
    """The parent's end of the pipe, for a process that runs somebody else's code.

    What it sends stays bytes, since unpickling them could run its code in our process. Threads
    do the reading and the writing, so that half a message or a full pipe cannot hold us up.
    """

    def __init__(self, main: Callable[[Parent], None]) -> None:
        """Spawn a process that runs `main`."""
        self._process, self._connection = _spawn(main)
        assert self._process.pid
        self.pid = self._process.pid
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._inbox: deque[bytes | None] = deque()
        self._arrived = Event()
        self._threads = [Thread(target=work, daemon=True) for work in (self._read, self._write)]
        for thread in self._threads:
            thread.start()

    def _read(self) -> None:
        """Collect messages until the child ends or floods us, and mark the end with None."""
        with suppress(EOFError, OSError, ValueError):
            while len(self._inbox) < MOST_UNREAD:
                self._inbox.append(self._connection.recv_bytes(LONGEST_MESSAGE))
                self._arrived.set()
        self._inbox.append(None)
        self._arrived.set()

    def _write(self) -> None:
        """Send messages until None comes up, or the child ends."""
        with suppress(OSError):
            for message in iter(self._outbox.get, None):
                self._connection.send(message)

    def send(self, message: object) -> None:
        """Send a message. If the child is gone, `receive` says so."""
        self._outbox.put(message)

    def receive(self) -> bytes | None:
        """Return the next message if one has arrived, or raise ChildEndedError."""
        self._arrived.clear()
        if not self._inbox:
            return None
        if self._inbox[0] is None:
            raise ChildEndedError
        return self._inbox.popleft()

    def wait(self, seconds: float) -> None:
        """Wait until a message arrives, the child ends or the time is up."""
        if not self._inbox:
            self._arrived.wait(seconds)

    def kill(self) -> None:
        """End the process at once."""
        _kill(self._process)
        self._outbox.put(None)
        for thread in self._threads:
            thread.join(1)
        self._connection.close()
