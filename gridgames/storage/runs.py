"""Which game each run of the app has on its board, so that the next run can go on with it.

A run names its game in a note of its own, and holds a lock beside it that the system releases
however the app ends. A note whose lock is free was left behind, and can be taken over.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from gridgames.storage.files import (
    UNIQUE_NAME,
    is_stale,
    remove_stale_drafts,
    stamp_of,
    unique_name,
    write_atomically,
)
from gridgames.storage.ownership import EMPTY, folder_in, own_files

FOLDER = "runs"
_NOTE_SIGNATURE = rb"[^/\\\x00]*\.json\Z"
"""A note holds the name of a game's file, and nothing else."""


class Run:
    """This run's note and lock."""

    def __init__(self, home: Path) -> None:
        """Take a lock under a new name, or raise OSError or StorageError."""
        self._folder = folder_in(home, FOLDER)
        self._folder.mkdir(parents=True, exist_ok=True)
        for lock in own_files(self._folder, rf"{UNIQUE_NAME}\.lock", EMPTY):
            if is_stale(lock) and not is_locked(lock):
                with suppress(OSError):
                    lock.unlink()
        self._note = self._folder / f"{unique_name()}.txt"
        self._noted: str | None = None
        self._lock = self._note.with_suffix(".lock").open("xb")
        try_to_lock(self._lock)

    def note(self, game: str | None) -> None:
        """Name the unfinished game on the board, or with None, say that there is none."""
        if game != self._noted:
            if game:
                write_atomically(self._note, os.fsencode(game))
                for note, name in self.left_behind().items():
                    if name == game:
                        note.unlink(missing_ok=True)  # The game is this run's now.
            else:
                self._note.unlink(missing_ok=True)
            self._noted = game

    def left_behind(self) -> dict[Path, str]:
        """Return the notes of runs that have ended, each with the game that it names."""
        names = {}
        with suppress(OSError):
            for note in notes_in(self._folder):
                if note != self._note and not is_locked(note.with_suffix(".lock")):
                    # Another app may take it first, and Windows cannot decode a damaged name.
                    with suppress(OSError, UnicodeDecodeError):
                        names[note] = os.fsdecode(note.read_bytes())
        return names

    def take_over(self, games: Path) -> str | None:
        """Take the note that names the newest game in the folder `games`, and return that name."""
        names = self.left_behind()
        ages = {note: stamp_of(games / name) or (0, 0) for note, name in names.items()}
        for note in sorted(names, key=ages.__getitem__, reverse=True):
            # Another app that is starting may get there first.
            with suppress(OSError):
                note.replace(self._note)
                self._noted = names[note]
                return self._noted
        return None

    def tidy(self) -> None:
        """Remove the notes that killed runs have left half written."""
        remove_stale_drafts(self._folder)

    def release(self) -> None:
        """Leave the note, if there is one, for a later run."""
        self._lock.close()
        with suppress(OSError):
            self._note.with_suffix(".lock").unlink()


def leave_note(home: Path, game: str) -> None:
    """Have a later run go on with a game."""
    write_atomically(folder_in(home, FOLDER) / f"{unique_name()}.txt", os.fsencode(game))


def notes_in(folder: Path) -> list[Path]:
    """List the notes of all runs, or raise OSError."""
    return own_files(folder, rf"{UNIQUE_NAME}\.txt", _NOTE_SIGNATURE)


def is_locked(path: Path) -> bool:
    """Return whether a running app holds this lock file."""
    try:
        with path.open("r+b") as file:
            return not try_to_lock(file)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)


def try_to_lock(file: BinaryIO) -> bool:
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
