"""Writing on a thread of its own, so that a slow disk or network share never slows a move."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Condition, Thread

from gridgames.storage.files import StorageError

Task = Callable[[], None]


class BackgroundWriter:
    """Runs tasks in order on one thread, and retries those that fail with a file error."""

    def __init__(self, report: Callable[[BaseException], None]) -> None:
        """Call `report` with any unexpected error in a task. Tasks wait for `start` or `flush`."""
        self._report = report
        self.has_failed = False
        self._waiting: dict[Hashable, Task] = {}
        self._failed: dict[Hashable, Task] = {}
        self._working = self._closed = False
        self._changed = Condition()
        self._thread = Thread(target=self._work, name="writer", daemon=True)

    def start(self) -> None:
        """Start the thread, unless it has been started."""
        with self._changed:
            if self._thread.ident is None:
                self._thread.start()

    def do(self, key: Hashable, task: Task) -> None:
        """Queue a task. It replaces any waiting task that has the same key."""
        with self._changed:
            self._retry()
            self._waiting.pop(key, None)
            self._waiting[key] = task

    def _retry(self) -> None:
        """Put the tasks that failed back at the front. The disk may have room by now."""
        self._waiting, self._failed = self._failed | self._waiting, {}
        self._changed.notify_all()

    def flush(self) -> None:
        """Wait until every task has been done, or has failed once more."""
        self.start()
        with self._changed:
            self._retry()
            self._changed.wait_for(lambda: self._closed or not (self._waiting or self._working))

    def close(self) -> None:
        """Finish the tasks, and stop."""
        self.flush()
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _work(self) -> None:
        """Run tasks as they come, until closed."""
        while True:
            with self._changed:
                self._working = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                key = next(iter(self._waiting))
                task, self._working = self._waiting.pop(key), True
            self._run(key, task)

    def _run(self, key: Hashable, task: Task) -> None:
        """Run a task. No error gets out, since `flush` would wait for ever for a dead thread."""
        try:
            task()
        except (StorageError, OSError):
            with self._changed:
                self.has_failed = True
                if key not in self._waiting:  # Or a retry would undo the newer task.
                    self._failed[key] = task
        except BaseException as error:
            # A bug would only happen again, so the task is dropped.
            with suppress(Exception):
                self._report(error)
