"""Telling the app's own files from other people's.

The user's folder may be a student's own drive, where a name such as settings.json proves nothing.
A file is the app's only if it begins as the app writes it. No other is replaced, moved or removed.
"""

import codecs
import os
import re
import stat
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gridgames.language import N_, _
from gridgames.storage.files import StorageError, as_storage_error

PREFIXES = ("", "gridgames-", "gridgames-2-", "gridgames-3-")
"""The prefixes that are tried in turn when somebody else's file has a name."""
EMPTY = rb"\Z"
"""The signature of a lock file."""
_BYTES_COMPARED = 4096


def has_signature(path: Path, signature: bytes) -> bool:
    """Return whether a file's start matches the regular expression `signature`, or raise OSError.

    White space is left out first, since an editor may have changed it. A link never matches.
    """
    try:
        status, start = path.lstat(), b""
        if not stat.S_ISREG(status.st_mode):
            return False
        if status.st_size:  # Windows refuses to read a lock file that is held.
            with path.open("rb") as file:
                start = file.read(_BYTES_COMPARED).removeprefix(codecs.BOM_UTF8)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return bool(re.match(signature, b"".join(start.split()), re.DOTALL))


def own_files(folder: Path, name: str, signature: bytes) -> list[Path]:
    """List a folder's files whose names match a regular expression and that have a signature."""
    named = (path for path in folder.glob("*") if re.fullmatch(name, path.name, re.DOTALL))
    return [path for path in named if has_signature(path, signature)]


class OwnFile(NamedTuple):
    """A single file in the user's folder, such as the settings: its usual name and signature."""

    name: str
    signature: bytes

    def path_in(self, home: Path) -> Path:
        """Return where the file is, or else where it can be made, or raise StorageError."""
        # An unreadable file may be the app's own, and a second would split what is remembered.
        with as_storage_error(N_("Could not read {path}. {cause}.")):
            return _choose(home, self.name, lambda path: has_signature(path, self.signature))

    def copies_in(self, home: Path) -> list[Path]:
        """List every copy of the file, under its usual name or with a prefix."""
        return [path for path in paths_for(home, self.name) if has_signature(path, self.signature)]


def folder_in(home: Path, name: str) -> Path:
    """Return where a folder is, whoever made it, or else where it can be, or raise StorageError."""
    return _choose(home, name, os.path.isdir)


def paths_for(home: Path, name: str) -> list[Path]:
    """List the paths that a file or folder can have, the usual one first."""
    return [home / f"{prefix}{name}" for prefix in PREFIXES]


def _choose(home: Path, name: str, is_usable: Callable[[Path], bool]) -> Path:
    """Return the first path that is in use by the app, or else the first that is free."""
    paths = paths_for(home, name)
    if used := next(filter(is_usable, paths), None):
        return used
    for path in paths:
        # Another window may have made it just now.
        if not os.path.lexists(path) or is_usable(path):
            return path
    raise StorageError(_("Other files have every name that {name} could have.", name=name))
