"""Keeping a download's files with the results, so that a tournament can go on without it.

They are kept as one zip, which has no path that could be too long for the results' folder.
"""

import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from gridgames.language import N_, _
from gridgames.storage.files import UNWRITABLE, StorageError, as_storage_error
from gridgames.storage.results_folder import ENTRIES, UNPACKED

_NOT_UNPACKED = N_("Could not unpack the entries. {cause}.")


def pack_entries(home: Path, folder: Path) -> None:
    """Put what was unpacked below `home` into the results' folder, or raise StorageError."""
    files = [path for path in sorted((home / UNPACKED).rglob("*")) if path.is_file()]
    with as_storage_error(UNWRITABLE, folder=folder):
        (folder / ENTRIES).unlink(missing_ok=True)
        try:
            if files:
                with ZipFile(folder / ENTRIES, "x") as archive:
                    for path in files:
                        archive.write(path, path.relative_to(home))
        except OSError:
            with suppress(OSError):
                (folder / ENTRIES).unlink()
            raise


def unpack_entries(folder: Path, scratch: Path) -> Path:
    """Unpack the entries and return the folder that they are below, or raise StorageError."""
    if not (folder / ENTRIES).exists():
        return folder  # There are none, or journal version 1 has left them unpacked.
    try:
        with as_storage_error(_NOT_UNPACKED), ZipFile(folder / ENTRIES) as archive:
            archive.extractall(scratch)
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        message = _("{file} is damaged, so the tournament cannot go on.", file=ENTRIES)
        raise StorageError(message) from error
    return scratch
