"""Which game each run of the app has on its board, so that the next run can resume it.

A run writes the name of its game in a note, and holds a lock file beside the note. So a note whose
lock is free belongs to a run that has ended, and another run can take it over.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from gridgames.storage import files, locks
from gridgames.storage.files import UNIQUE_NAME, unique_name, write_atomically
from gridgames.storage.ownership import EMPTY, folder_in, own_files

FOLDER = "runs"
_NOTE_SIGNATURE = rb"[^/\\\x00]*\.json\Z"
"""A note holds the name of a game's file, and nothing else."""


class Run:
    """This run's note and lock."""

    def __init__(self, home: Path) -> None:
        """Choose a name for the note and make its folder, or raise OSError or StorageError."""
        self._folder = folder_in(home, FOLDER)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._note = self._folder / f"{unique_name()}.txt"
        self._noted: str | None = None
        self._lock: BinaryIO | None = None

    def _hold_lock(self) -> None:
        """Take the lock before the first note. A run with no unfinished game never needs it."""
        if not self._lock:
            self._lock = self._note.with_suffix(".lock").open("xb")
            locks.acquire(self._lock)

    def note(self, game: str | None) -> None:
        """Write the name of the unfinished game's file in the note. None removes the note."""
        if game == self._noted:
            return
        if game:
            self._hold_lock()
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
                if note != self._note and not locks.is_held(note.with_suffix(".lock")):
                    # Another app may take it first, and Windows cannot decode a damaged name.
                    with suppress(OSError, UnicodeDecodeError):
                        names[note] = os.fsdecode(note.read_bytes())
        return names

    def take_over(self, games: Path) -> str | None:
        """Take the note that names the newest game in the folder `games`, and return that name."""
        names = self.left_behind()
        stamps = {note: files.stamp_of(games / name) or (0, 0) for note, name in names.items()}
        for note in sorted(names, key=stamps.__getitem__, reverse=True):
            with suppress(OSError):  # Another app that is starting may take it first.
                self._hold_lock()
                note.replace(self._note)
                self._noted = names[note]
                return self._noted
        return None

    def tidy(self) -> None:
        """Remove the lock files and half-written notes that killed runs have left."""
        files.remove_stale_drafts(self._folder)
        with suppress(OSError):
            for lock in own_files(self._folder, rf"{UNIQUE_NAME}\.lock", EMPTY):
                if files.is_stale(lock) and not locks.is_held(lock):
                    lock.unlink()

    def release(self) -> None:
        """Give up the lock, so that a later run can take over the note."""
        if self._lock:
            self._lock.close()
            with suppress(OSError):
                self._note.with_suffix(".lock").unlink()


def leave_note(home: Path, game: str) -> None:
    """Write a note with no lock, so that the next run resumes the game in the file named."""
    write_atomically(folder_in(home, FOLDER) / f"{unique_name()}.txt", os.fsencode(game))


def notes_in(folder: Path) -> list[Path]:
    """List the notes of all runs, or raise OSError."""
    return own_files(folder, rf"{UNIQUE_NAME}\.txt", _NOTE_SIGNATURE)
