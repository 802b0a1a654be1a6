"""The files in a tournament's folder: their names, the lock on them, and deleting them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gridgames.storage import ledger, saves
from gridgames.storage.files import UNIQUE_NAME, StorageError, digest_of, remove_stale_drafts
from gridgames.storage.ledger import Ledger
from gridgames.storage.ownership import has_signature, paths_for
from gridgames.storage.runs import is_locked, try_to_lock

CLASS_RESULTS = "class-results"
"""The folder, in the user's own, that has one for each of the Class tab's tournaments."""
JOURNAL = "tournament.jsonl"
STANDINGS = "standings.csv"
CLASS_PAGE = "class.html"
REPORTS = "reports"
ENTRIES = "entries.gridgames"
"""A zip of the students' files, which is kept until the last game has been played."""
UNPACKED = "unpacked"
"""The folder that has one for each student's files. Journal version 1 kept it here."""
LOCK = ".gridgames-lock"
GAMES = "[0-9]*-vs-*"
OWN_NAMES = (JOURNAL, STANDINGS, CLASS_PAGE, REPORTS, ENTRIES)

_JOURNAL_SIGNATURE = rb'\{"type":"plan","version":'
_PAGE_SIGNATURE = rb"<!DOCTYPEhtml>.*default-src'none';style-src'unsafe-inline'"
_VERSION_1_SIGNATURES = {
    STANDINGS: rb"rank,name,points,wins,draws,losses,forfeits,file,fault,rating,margin,id,report\d",
    CLASS_PAGE: _PAGE_SIGNATURE,
    f"{REPORTS}/*.html": _PAGE_SIGNATURE,
    f"{GAMES}.json": saves.SIGNATURE,
    f"{UNPACKED}/[0-9]*/**/*": rb"",
}
"""The files that were written beside journal version 1, and how each begins."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out of a folder while the block runs, or raise StorageError."""
    try:
        file = (folder / LOCK).open("ab")
    except OSError as error:
        raise StorageError(f"Could not write to {folder}. {error.strerror}.") from error
    with file:
        if not try_to_lock(file):
            raise StorageError("This tournament is already being played by another run.")
        remove_stale_drafts(folder)
        remove_stale_drafts(folder / REPORTS)
        yield
    with suppress(OSError):
        (folder / LOCK).unlink()


def open_ledger(folder: Path) -> Ledger:
    """Return the list of our files in a folder, or raise StorageError.

    Journal version 1 had no list, so one is made for it from the files' names and contents.
    """
    found = Ledger(folder)
    with suppress(OSError):  # What cannot be read is not known to be ours.
        is_version_1 = has_signature(folder / JOURNAL, _JOURNAL_SIGNATURE + b"1,")
        if is_version_1 and not (folder / ledger.FILE_NAME).exists():
            _adopt_version_1_files(found)
    return found


def _adopt_version_1_files(found: Ledger) -> None:
    """Put on the list the files that were written with journal version 1."""
    for pattern, signature in _VERSION_1_SIGNATURES.items():
        for path in found.folder.glob(pattern):
            if (digest := digest_of(path)) and has_signature(path, signature):
                found.add(path.relative_to(found.folder).as_posix(), digest)


def delete_entries(folder: Path) -> None:
    """Delete the students' files from a tournament's folder, or raise OSError or StorageError."""
    (folder / ENTRIES).unlink(missing_ok=True)
    if (folder / UNPACKED).is_dir():
        open_ledger(folder).delete(f"{UNPACKED}/")


def refuse_while_playing(home: Path) -> None:
    """Raise StorageError if another run is playing one of the Class tab's tournaments."""
    locks = (lock for shelf in paths_for(home, CLASS_RESULTS) for lock in shelf.glob(f"*/{LOCK}"))
    if any(map(is_locked, locks)):
        raise StorageError(
            "A tournament is being played in another window, so nothing was forgotten. "
            "Stop it, and try again."
        )


def forget_class_results(home: Path) -> None:
    """Delete the Class tab's tournaments and leave all else, or raise OSError or StorageError."""
    for shelf in paths_for(home, CLASS_RESULTS):
        for folder in shelf.glob("*"):
            has_our_name = re.fullmatch(UNIQUE_NAME, folder.name) and folder.is_dir()
            if has_our_name or has_signature(folder / JOURNAL, _JOURNAL_SIGNATURE):
                _delete_tournament(folder)


def _delete_tournament(folder: Path) -> None:
    """Delete our files from a tournament's folder, and the folder if that empties it."""
    found = open_ledger(folder)
    if not (folder / JOURNAL).exists():  # Version 1 wrote its journal after the students' files.
        _adopt_version_1_files(found)
    found.delete("")
    remove_stale_drafts(folder)
    for name in (ENTRIES, JOURNAL, LOCK, ledger.FILE_NAME):
        (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # Something is still in it.
        folder.rmdir()
