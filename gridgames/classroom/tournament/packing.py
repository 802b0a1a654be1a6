"""Keeping a download's files with the results, so that a tournament can go on without it.

They are kept as one zip, which has no path that could be too long for the results' folder.
"""

import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from gridgames.storage.files import StorageError
from gridgames.storage.results_folder import ENTRIES, UNPACKED


def pack_entries(home: Path, folder: Path) -> None:
    """Put what was unpacked below `home` into the results' folder, or raise StorageError."""
    files = [path for path in sorted((home / UNPACKED).rglob("*")) if path.is_file()]
    try:
        (folder / ENTRIES).unlink(missing_ok=True)
        if files:
            with ZipFile(folder / ENTRIES, "x") as archive:
                for path in files:
                    archive.write(path, path.relative_to(home))
    except OSError as error:
        with suppress(OSError):
            (folder / ENTRIES).unlink()
        raise StorageError(f"Could not write to {folder}. {error.strerror}.") from error


def unpack_entries(folder: Path, scratch: Path) -> Path:
    """Unpack the entries of a results' folder, and return their home, or raise StorageError."""
    if not (folder / ENTRIES).exists():
        return folder  # There are none, or journal version 1 has left them unpacked.
    try:
        with ZipFile(folder / ENTRIES) as archive:
            archive.extractall(scratch)
    except OSError as error:
        raise StorageError(f"Could not unpack the entries. {error.strerror}.") from error
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise StorageError(f"{ENTRIES} is damaged, so the tournament cannot go on.") from error
    return scratch
