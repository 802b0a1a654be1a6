"""Moving the `autosave` folder of version 1.0.0 into the library."""

from contextlib import suppress
from pathlib import Path

from gridgames.storage import locks, saves
from gridgames.storage.files import UNIQUE_NAME, StorageError, unique_name
from gridgames.storage.ownership import EMPTY, has_signature, own_files
from gridgames.storage.runs import leave_note


def old_folders(home: Path) -> tuple[Path, Path]:
    """Return the folders of the games that were on a board, and of those that were set aside."""
    return home / "autosave", home / "autosave" / "aside"


def autosaves_in(home: Path) -> list[Path]:
    """List the games that version 1.0.0 wrote, those on a board first."""
    name = rf"{UNIQUE_NAME}\.json"
    return [path for old in old_folders(home) for path in own_files(old, name, saves.SIGNATURE)]


def move_autosaves(home: Path, library: Path) -> None:
    """Move each game into the folder `library`. Renaming keeps its date, and is atomic."""
    boards, aside = old_folders(home)
    seen: set[bytes] = set()
    for path in autosaves_in(home):
        lock, on_a_board = path.with_suffix(".lock"), path.parent == boards
        if locks.is_held(lock):
            continue  # Version 1.0.0 is still playing it.
        # Another app that is starting may move it first.
        with suppress(FileNotFoundError):
            content, name = path.read_bytes(), f"{unique_name()}.json"
            if content in seen and not on_a_board:
                path.unlink()  # Its `restore` wrote a copy of a game each time.
                continue
            seen.add(content)
            path.rename(library / name)
            if has_signature(lock, EMPTY):
                lock.unlink()
            if on_a_board:
                with suppress(StorageError):  # On a full disk it is kept, but not resumed.
                    leave_note(home, name)
    if seen:  # Folders that held none of the app's games may be somebody else's.
        for folder in (aside, boards):
            with suppress(OSError):  # Something else is in it.
                folder.rmdir()
