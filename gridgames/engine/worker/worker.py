"""Thinking in a child process, so that the window never waits for it."""

import os
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from queue import SimpleQueue
from typing import Any, Generic

from gridgames.engine.worker.child import Child, ChildEndedError, Parent
from gridgames.engine.worker.jobs import Answer, Job, JobTools
from gridgames.language import _

RESTARTS = 3


class WorkerError(RuntimeError):
    """A job failed, or its process died again and again."""


@dataclass(frozen=True)
class _Request(Generic[Answer]):
    """A job sent to the child. Each answer carries the ticket, so old answers can be ignored."""

    ticket: int
    job: Job[Answer]


@dataclass(frozen=True)
class _Reply(Generic[Answer]):
    """One of a job's answers."""

    ticket: int
    answer: Answer
    is_last: bool


@dataclass(frozen=True)
class _Failure:
    """The traceback of a job that raised."""

    ticket: int
    trace: str


class Worker:
    """Runs one job at a time, in a process that is started on first need."""

    def __init__(self, *, background: bool = False) -> None:
        """Create a worker with no process yet. A `background` one runs at a low priority."""
        self._main = _serve_in_background if background else _serve
        self._child: Child | None = None
        self._request: _Request[Any] | None = None
        self._deliver: Callable[[Any], object] = lambda answer: None
        self._tickets = 0
        self._sent = False
        self._deaths = 0

    @property
    def busy(self) -> bool:
        """Whether a job is unfinished, so that `poll` needs calling."""
        return self._request is not None

    def ask(self, job: Job[Answer], then: Callable[[Answer], object]) -> None:
        """Replace the current job. `poll` sends it, and calls `then` with each of its answers."""
        self.cancel()
        self._tickets += 1
        self._request = _Request(self._tickets, job)
        self._deliver, self._sent, self._deaths = then, False, 0

    def cancel(self) -> None:
        """Cancel the job. None of its answers is delivered after this."""
        if self._request and self._child and self._sent:
            self._child.send(None)
        self._request = None

    def poll(self) -> None:
        """Send the job if need be and deliver its answers, or raise WorkerError."""
        if not self._request:
            return
        self._child = self._child or Child(self._main)
        if not self._sent:
            self._child.send(self._request)
            self._sent = True
        try:
            for message in self._child.receive():
                if self._request and message.ticket == self._request.ticket:
                    self._handle(message)
                if not self._child:  # The callback has closed this worker.
                    return
        except ChildEndedError:
            self._restart()

    def _handle(self, message: _Reply[Any] | _Failure) -> None:
        """Handle one message about the current job."""
        if isinstance(message, _Failure):
            self._request = None
            raise WorkerError(message.trace)
        if message.is_last:
            self._request = None
        self._deliver(message.answer)

    def _restart(self) -> None:
        """Have the next `poll` give the job to a new process, unless that keeps failing."""
        request = self._request
        self.close()
        self._deaths += 1
        if self._deaths > RESTARTS:
            raise WorkerError(_("The thinking process keeps stopping."))
        self._request, self._sent = request, False

    def wait(self, seconds: float) -> None:
        """Wait until there may be something to `poll`."""
        if self._child and self._sent:
            self._child.wait(seconds)

    def close(self) -> None:
        """Drop the job and end the process."""
        if self._child:
            self._child.kill()
        self._child = self._request = None


def _serve_in_background(parent: Parent) -> None:
    """In the child, lower the process's priority and then run jobs."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
    _serve(parent)


def _serve(parent: Parent) -> None:
    """In the child, run each job until it is done or another message cancels it."""
    from gridgames.engine.analysis import Analyst  # Only this process loads the search.

    inbox: SimpleQueue[_Request[Any] | None] = SimpleQueue()
    parent.listen(inbox.put)
    analyst_for = lru_cache(maxsize=1)(Analyst)  # Its tables are too large to keep several.

    def run(ticket: int, job: Job[Answer]) -> None:
        """Run one job, and send its answers or its failure."""

        def report(answer: Answer) -> None:
            """Send an answer that is not the last."""
            parent.send(_Reply(ticket, answer, is_last=False))

        try:
            tools = JobTools(analyst_for(job.game.rules), lambda: not inbox.empty(), report)
            parent.send(_Reply(ticket, job.run(tools), is_last=True))
        except Exception:
            parent.send(_Failure(ticket, traceback.format_exc()))

    while True:
        if (request := inbox.get()) and inbox.empty():
            run(request.ticket, request.job)
