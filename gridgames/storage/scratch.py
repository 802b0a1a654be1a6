"""Folders in TEMP, which are deleted after use or, if the app is killed, by its next run.

Each has a note that shows it to be ours, and a lock. One whose lock is free has been abandoned.
"""

import os
import shutil
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from gridgames.language import N_
from gridgames.storage import locks
from gridgames.storage.files import StorageError, as_storage_error, read_text

PREFIX = "gridgames-"
NOTE_FILE, LOCK_FILE, CONTENTS = "note.txt", "lock", "files"
NOTE = "Grid Games made this folder, and deletes it with all that is in it."  # data


class ScratchFolder:
    """An empty folder at `path` that only this user can open."""

    def __init__(self) -> None:
        """Make the folder, or raise StorageError."""
        with as_storage_error(N_("Could not make a temporary folder. {cause}.")):
            self._outer = Path(tempfile.mkdtemp(prefix=PREFIX)).resolve()
            self._lock = (self._outer / LOCK_FILE).open("xb")
            locks.acquire(self._lock)  # Before the note, so that it never looks abandoned.
            self.path = self._outer / CONTENTS
            try:
                (self._outer / NOTE_FILE).write_text(NOTE, encoding="utf-8")
                self.path.mkdir()
            except OSError:
                self.close()
                raise

    def close(self) -> None:
        """Delete the folder with all that is in it."""
        self._lock.close()
        _delete(self._outer)


def delete_abandoned() -> None:
    """Delete the scratch folders of runs that were killed. Without locks, any may be in use."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
            with suppress(StorageError):
                is_ours = not folder.is_symlink() and read_text(folder / NOTE_FILE) == NOTE
                if is_ours and not locks.is_held(folder / LOCK_FILE, on_lockless_disk=True):
                    _delete(folder)


def _delete(outer: Path) -> None:
    """Delete a scratch folder. The note goes last, so that a later run can finish the job."""
    contents = outer / CONTENTS
    with suppress(OSError, RecursionError):
        shutil.rmtree(contents, ignore_errors=True)
        if os.path.lexists(contents):
            _allow_deleting(contents)
            shutil.rmtree(contents)
        (outer / LOCK_FILE).unlink(missing_ok=True)
        (outer / NOTE_FILE).unlink(missing_ok=True)
        outer.rmdir()


def _allow_deleting(path: Path) -> None:
    """Give back the permissions that a bot has taken from its own files and folders."""
    if path.resolve() == path:  # A link leads to something that is not ours to change.
        path.chmod(stat.S_IRWXU)
        for child in path.iterdir() if path.is_dir() else ():
            _allow_deleting(child)
