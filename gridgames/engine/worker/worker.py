"""Thinking in a child process, so that the window never waits for it."""

import os
import pickle
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from queue import SimpleQueue
from typing import Any

from gridgames.engine.worker.child import READY, Child, ChildEndedError, Parent
from gridgames.engine.worker.jobs import Answer, Job, JobTools
from gridgames.language import _

RESTARTS = 3


class WorkerError(RuntimeError):
    """A job failed, or its process died again and again."""


@dataclass(frozen=True)
class _Request:
    """A job sent to the child. Each answer carries the ticket, so old answers can be ignored."""

    ticket: int
    job: Job[Any]


@dataclass(frozen=True)
class _Reply:
    """One of a job's answers, or a WorkerError with the traceback if the job raised."""

    ticket: int
    answer: object
    is_last: bool


class Worker:
    """Runs one job at a time, in a process that is started on first need."""

    def __init__(self, *, background: bool = False) -> None:
        """Create a worker with no process yet. A `background` one runs at a low priority."""
        self._main = _serve_in_background if background else _serve
        self._child: Child | None = None
        self._request: _Request | None = None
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
        self._child = self._child or Child(self._main, trusted=True)
        if not self._sent:
            self._child.send(self._request)
            self._sent = True
        try:
            # A callback may close this worker, and then there is no child.
            while self._child and (message := self._child.receive()) is not None:
                if message != READY:
                    self._handle(pickle.loads(message))
        except ChildEndedError:
            self._restart()

    def _handle(self, reply: _Reply) -> None:
        """Deliver an answer or raise the job's error, unless that job has been cancelled."""
        if not self._request or reply.ticket != self._request.ticket:
            return
        if reply.is_last:
            self._request = None
        if isinstance(reply.answer, WorkerError):
            raise reply.answer
        self._deliver(reply.answer)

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

    inbox: SimpleQueue[_Request | None] = SimpleQueue()
    parent.listen(inbox.put)
    analyst_for = lru_cache(maxsize=1)(Analyst)  # Its tables are too large to keep several.

    def send(ticket: int, answer: object, is_last: bool = False) -> None:
        """Send one of a job's answers."""
        parent.send_bytes(pickle.dumps(_Reply(ticket, answer, is_last)))

    while True:
        if (request := inbox.get()) and inbox.empty():
            job, reply = request.job, partial(send, request.ticket)
            try:
                tools = JobTools(analyst_for(job.game.rules), lambda: not inbox.empty(), reply)
                reply(job.run(tools), is_last=True)
            except Exception:
                reply(WorkerError(traceback.format_exc()), is_last=True)
