"""Writing on a thread of its own, so that a slow disk or network share never slows a move."""

from collections.abc import Callable
from pathlib import Path
from threading import Condition, Thread

from gridgames.storage.files import StorageError, write_atomically

Content = Callable[[], bytes] | None
"""A function that makes a file's bytes, or None to remove the file."""


class BackgroundWriter:
    """Brings files up to date in the background, skipping versions that were overtaken."""

    def __init__(self) -> None:
        """Start the thread."""
        self.failure: Exception | None = None
        self._waiting: dict[Path, Content] = {}
        self._closing = False
        self._changed = Condition()
        self._thread = Thread(target=self._work, name="autosave", daemon=True)
        self._thread.start()

    def write(self, path: Path, content: Content) -> None:
        """Have a file written or removed soon."""
        with self._changed:
            self._waiting[path] = content
            self._changed.notify()

    def close(self) -> None:
        """Finish the writing that is waiting, and stop."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join()

    def _work(self) -> None:
        """Write files as they come, until closed."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closing)
                if not self._waiting:
                    return
                path, content = self._waiting.popitem()
            try:
                if content:
                    write_atomically(path, content())
                else:
                    path.unlink(missing_ok=True)
            except (StorageError, OSError) as error:
                self.failure = error
