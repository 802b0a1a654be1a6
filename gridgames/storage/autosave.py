"""One autosave file for each running app, so that two never overwrite each other.

An app writes only to its own, uniquely named file, and holds a lock beside it that the system
releases however the app ends. A file whose lock is free was left behind, and can be adopted.
"""

import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from gridgames.storage.files import unique_name


class AutosaveSlot:
    """This app's place in the autosave folder."""

    def __init__(self, folder: Path) -> None:
        """Reserve a new file name, or raise OSError if the folder cannot be written."""
        self._aside = folder / "aside"
        self._aside.mkdir(parents=True, exist_ok=True)
        self.path = folder / f"{unique_name()}.json"
        self.finished = self._aside / self.path.name
        """Where this app keeps the last game that ended."""
        self._lock = self.path.with_suffix(".lock").open("xb")
        _try_to_lock(self._lock)

    def adopt(self) -> bool:
        """Take over the newest game that no running app owns, and return whether there was one."""
        for path in self.left_behind():
            # Another app that is starting may get there first.
            with suppress(OSError):
                path.rename(self.path)
                path.with_suffix(".lock").unlink(missing_ok=True)
                return True
        return False

    def left_behind(self) -> list[Path]:
        """List the games that no running app owns, newest first."""
        games = _newest_first(self.path.parent)
        return [g for g in games if g != self.path and not _is_locked(g.with_suffix(".lock"))]

    def new_place_aside(self) -> Path:
        """Return a new file name for a game that has made way for another."""
        return self._aside / f"{unique_name()}.json"

    def games_aside(self, keep: int) -> list[Path]:
        """List the newest `keep` games that were set aside, oldest first, and remove the rest."""
        games = _newest_first(self._aside)
        for old in games[keep:]:
            with suppress(OSError):
                old.unlink()
        return games[:keep][::-1]

    def release(self) -> None:
        """Leave the game, if one was saved, for a later run to adopt."""
        self._lock.close()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()


def _newest_first(folder: Path) -> list[Path]:
    """List a folder's games, although other apps may be renaming them."""
    ages = {}
    for path in folder.glob("*.json"):
        with suppress(OSError):
            ages[path] = path.stat().st_mtime_ns
    return sorted(ages, key=ages.__getitem__, reverse=True)


def _is_locked(path: Path) -> bool:
    """Return whether a running app holds this lock file."""
    try:
        with path.open("r+b") as file:
            return not _try_to_lock(file)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)


def _try_to_lock(file: BinaryIO) -> bool:
    """Lock an open file until it is closed, and return whether that worked."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True
