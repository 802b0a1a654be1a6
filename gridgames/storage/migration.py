"""Moving the `autosave` folder of version 1.0.0 into the library."""

from contextlib import suppress
from pathlib import Path

from gridgames.storage.files import StorageError, unique_name
from gridgames.storage.runs import is_locked, leave_note

OLD_FOLDER = "autosave"


def move_autosaves(home: Path, library: Path) -> None:
    """Move each game by renaming it, which keeps its date and which a kill cannot spoil."""
    old = home / OLD_FOLDER
    if not old.is_dir():
        return
    seen: set[bytes] = set()
    for path in [*old.glob("*.json"), *old.glob("aside/*.json")]:
        lock, on_a_board = path.with_suffix(".lock"), path.parent == old
        if is_locked(lock):
            continue  # Version 1.0.0 is still playing it.
        # Another app that is starting may get there first.
        with suppress(FileNotFoundError):
            content, name = path.read_bytes(), f"{unique_name()}.json"
            if content in seen and not on_a_board:
                path.unlink()  # Its `restore` wrote a copy of a game each time.
                continue
            seen.add(content)
            path.rename(library / name)
            lock.unlink(missing_ok=True)
            if on_a_board:
                with suppress(StorageError):  # On a full disk it is still kept, if not resumed.
                    leave_note(home, name)
    for folder in (old / "aside", old):
        with suppress(OSError):  # Something else is in it.
            folder.rmdir()
