"""Thinking in a child process, so that the window never waits for it."""

import os
import sys
import traceback
from collections.abc import Callable
from copy import copy
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple

from gridgames.engine.child import Child, ChildEndedError, Parent
from gridgames.model import Game

if TYPE_CHECKING:
    from gridgames.engine.jobs import Jobs

RESTARTS = 3


class WorkerError(RuntimeError):
    """A job failed, or its process died again and again."""


class Job(NamedTuple):
    """A call of one of the methods of `jobs.Jobs`. The ticket tells its answers from stale ones."""

    ticket: int
    name: str
    game: Game
    arguments: tuple[object, ...]


class Worker:
    """Runs one job at a time, in a process that is started on first need."""

    def __init__(self, *, background: bool = False) -> None:
        """Start nothing yet. A `background` worker gives way to other processes."""
        self._main = _serve_in_background if background else _serve
        self._child: Child | None = None
        self._job: Job | None = None
        self._deliver: Callable[[Any], None] = lambda answer: None
        self._tickets = 0
        self._sent = False
        self._deaths = 0

    @property
    def busy(self) -> bool:
        """Whether a job is out, so that `poll` needs calling."""
        return self._job is not None

    def ask(self, name: str, game: Game, *arguments: object, then: Callable[[Any], None]) -> None:
        """Replace the current job. `poll` sends it, and calls `then` with each of its answers."""
        self.cancel()
        self._tickets += 1
        self._job = Job(self._tickets, name, copy(game), arguments)
        self._deliver, self._sent, self._deaths = then, False, 0

    def cancel(self) -> None:
        """Call the job off. None of its answers is delivered after this."""
        if self._job and self._child and self._sent:
            self._child.send(None)
        self._job = None

    def poll(self) -> None:
        """Send the job if need be and deliver its answers, or raise WorkerError."""
        if not self._job:
            return
        self._child = self._child or Child(self._main)
        if not self._sent:
            self._child.send(self._job)
            self._sent = True
        try:
            for ticket, kind, answer in self._child.receive():
                if self._job and ticket == self._job.ticket:
                    self._take(kind, answer)
                if not self._child:  # The answer's receiver has closed us.
                    return
        except ChildEndedError:
            self._restart()

    def _take(self, kind: str, answer: Any) -> None:
        """Handle one message about the current job."""
        if kind != "partial":
            self._job = None
        if kind == "failed":
            raise WorkerError(answer)
        self._deliver(answer)

    def _restart(self) -> None:
        """Have the next `poll` give the job to a new process, unless that keeps failing."""
        job = self._job
        self.close()
        self._deaths += 1
        if self._deaths > RESTARTS:
            raise WorkerError("The thinking process keeps stopping.")
        self._job, self._sent = job, False

    def wait(self, seconds: float) -> None:
        """Wait until there may be something to `poll`."""
        if self._child and self._sent:
            self._child.wait(seconds)

    def close(self) -> None:
        """Drop the job and end the process."""
        if self._child:
            self._child.kill()
        self._child = self._job = None


def _serve_in_background(parent: Parent) -> None:
    """Serve at a low priority."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
    _serve(parent)


def _serve(parent: Parent) -> None:
    """Be the worker: run each job until it is done or another message calls it off."""
    from gridgames.engine.jobs import Jobs  # Only this process loads the search.

    inbox: SimpleQueue[Job | None] = SimpleQueue()
    parent.listen(inbox.put)
    jobs = Jobs(cancelled=lambda: not inbox.empty())
    while True:
        if (job := inbox.get()) and inbox.empty():
            _run(job, jobs, parent)


def _run(job: Job, jobs: "Jobs", parent: Parent) -> None:
    """Run one job, and send its answers or its failure."""
    jobs.report = lambda answer: parent.send((job.ticket, "partial", answer))
    try:
        parent.send((job.ticket, "done", getattr(jobs, job.name)(job.game, *job.arguments)))
    except Exception:
        parent.send((job.ticket, "failed", traceback.format_exc()))
