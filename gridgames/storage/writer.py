"""Writing on a thread of its own, so that a slow disk or network share never slows a move."""

from collections.abc import Callable, Hashable
from threading import Condition, Thread

from gridgames.storage.files import StorageError

Task = Callable[[], None]


class BackgroundWriter:
    """Runs tasks in order, skips those that were overtaken, and retries those that failed."""

    def __init__(self) -> None:
        """Start the thread."""
        self.has_failed = False
        self._waiting: dict[Hashable, Task] = {}
        self._failed: dict[Hashable, Task] = {}
        self._working = self._closed = False
        self._changed = Condition()
        Thread(target=self._work, name="writer", daemon=True).start()

    def do(self, key: Hashable, task: Task) -> None:
        """Have a task done soon, in place of any with the same key that is still to be done."""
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
            try:
                task()
            except (StorageError, OSError):
                with self._changed:
                    self.has_failed, self._failed[key] = True, task
