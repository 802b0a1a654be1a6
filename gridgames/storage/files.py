"""Reading and writing files so that a failure names its cause and loses nothing."""

import os
import time
from contextlib import suppress
from pathlib import Path

from gridgames.model import InputError

LARGEST_FILE = 2_000_000
"""In bytes. A full 50 x 50 board takes about 25,000."""


class StorageError(InputError):
    """A file cannot be read, understood or written."""


def user_folder() -> Path:
    """Return the folder for this user's autosaves, settings and error log."""
    if chosen := os.environ.get("GRIDGAMES_HOME"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("gridgames", appauthor=False)


def read_text(path: Path) -> str:
    """Return a UTF-8 file's text, or raise StorageError with the cause."""
    try:
        if path.exists() and not path.is_file():
            raise StorageError("It is a folder or a device, not a file.")
        if path.stat().st_size > LARGEST_FILE:
            raise StorageError(f"It is larger than the limit of {LARGEST_FILE // 10**6} MB.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise StorageError(
            "It is not UTF-8 text. If it is a text file, save it again as UTF-8."
        ) from None
    except OSError as error:
        raise StorageError(f"{error.strerror}.") from error


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file all at once, or raise StorageError and leave it as it was."""
    draft = path.parent / f".{unique_name()}.tmp"
    try:
        # Renaming would get around the old file's protection.
        if path.exists() and not os.access(path, os.W_OK):
            raise StorageError(f"Could not write {path.name}. The file is read-only.")
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except OSError as error:
        raise StorageError(f"Could not write {path.name}. {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Rename a file over another, which Windows refuses while a virus scanner is reading it."""
    for pause in (0.01, 0.05, 0.1, 0.3):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def set_aside(path: Path) -> Path:
    """Rename a damaged file out of the way, and return where it is now."""
    try:
        return path.rename(path.with_name(f"{path.stem}-{unique_name()}.damaged"))
    except OSError:
        return path


def unique_name() -> str:
    """Return a file name that no other process will choose."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
