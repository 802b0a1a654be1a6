"""Writing on a thread of its own, so that a slow disk or network share never slows a move."""

from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from gridgames.storage.files import StorageError, write_atomically

Content = Callable[[], bytes] | None
"""A function that makes a file's bytes, or None to remove the file."""


class BackgroundWriter:
    """Brings files up to date in the background, skipping versions that were overtaken."""

    def __init__(self) -> None:
        """Start the thread."""
        self.failure: Exception | None = None
        self._latest: dict[Path, Content] = {}
        self._due: SimpleQueue[Path | None] = SimpleQueue()
        self._thread = Thread(target=self._work, name="autosave", daemon=True)
        self._thread.start()

    def write(self, path: Path, content: Content) -> None:
        """Have a file written or removed soon."""
        self._latest[path] = content
        self._due.put(path)

    def close(self) -> None:
        """Finish the writing that is waiting, and stop."""
        self._due.put(None)
        self._thread.join()

    def _work(self) -> None:
        """Write files as they come due, until closed."""
        while path := self._due.get():
            if path not in self._latest:
                continue
            try:
                if content := self._latest.pop(path):
                    write_atomically(path, content())
                else:
                    path.unlink(missing_ok=True)
            except (StorageError, OSError) as error:
                self.failure = error
