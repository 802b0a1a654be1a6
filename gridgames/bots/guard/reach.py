"""Which files a bot may read and write."""

# Paths are plain strings here, since this runs at every `open` and pathlib is far slower.
# ruff: noqa: PTH100, PTH112, PTH118, PTH120

import os
import sys
from enum import Enum, auto
from itertools import product

PACKAGE = os.path.abspath(os.path.join(os.path.dirname(__file__), "..", ".."))
ENGINE_PACKAGES = ("gridgames.engine", "bitbully", "bitbully_databases")
_LONG_PREFIX, _LONG_SHARE_PREFIX = "\\\\?\\", "\\\\?\\unc\\"
_KERNEL_PREFIX = "\\??\\"
"""Python takes this for a folder on the current drive, but Windows lets it name any share."""


class FileOwner(Enum):
    """Who a file belongs to, which decides what a bot may do with it."""

    OWN = auto()
    PYTHON = auto()
    """Python's, or an installed package's. It may be read."""
    ENGINE = auto()
    """The engine's or the book's, where those are forbidden."""
    ELSEWHERE = auto()


def is_engine(module: str) -> bool:
    """Return whether a module's name is that of the engine or the book."""
    return any(f"{module}.".startswith(f"{package}.") for package in ENGINE_PACKAGES)


def is_stream(path: str) -> bool:
    """Return whether a path such as `a.txt:b` names data that Windows keeps hidden in a file."""
    return sys.platform == "win32" and ":" in os.path.splitdrive(path)[1]


def library_folders() -> list[str]:
    """Return the entries of `sys.path` that are Python's own, or hold installed packages."""
    homes = tuple(os.path.join(_real(home), "") for home in (sys.prefix, sys.base_prefix))
    return [
        entry
        for entry in sys.path
        if _real(entry).startswith(homes)
        or entry.endswith(("site-packages", "dist-packages"))
        or os.path.isdir(os.path.join(entry, "numpy"))
    ]


class Reach:
    """Maps folders to owners. A file has the owner of the innermost folder that holds it."""

    def __init__(self, folder: str, *, engine: bool) -> None:
        """Map a bot's own folder, Python's, and the engine's unless it may use the `engine`."""
        self.folder = folder
        libraries = library_folders()
        readable = [*libraries, PACKAGE]
        if getattr(sys, "frozen", False):
            readable.append(sys.executable)  # A packaged app's modules are inside its exe.
        if sys.platform != "win32":
            readable += ["/dev/urandom", "/usr/share/zoneinfo"]
        self.owners = {_real(folder): FileOwner.OWN} | dict.fromkeys(
            map(_real, readable), FileOwner.PYTHON
        )
        if not engine:
            for home, name in product([*libraries, os.path.dirname(PACKAGE)], ENGINE_PACKAGES):
                if os.path.isdir(path := os.path.join(home, *name.split("."))):
                    self.owners[_real(path)] = FileOwner.ENGINE
        # Following a DFS name or a link leads to another share. Files are opened by both names.
        self._drives = {_drive(path) for path in (folder, *readable, *self.owners)}

    def owner_of(self, path: str) -> FileOwner:
        """Return a file's owner, once links and `..` have been followed."""
        if self._is_unknown_share(path):
            return FileOwner.ELSEWHERE  # Even following such a path would call another computer.
        path = _real(path)
        while path not in self.owners:
            path, name = os.path.split(path)
            if not name:
                return FileOwner.ELSEWHERE
        return self.owners[path]

    def _is_unknown_share(self, path: str) -> bool:
        """Return whether a path names a Windows share or device that holds none of our folders."""
        if os.path.normcase(path).startswith(_KERNEL_PREFIX):
            return True
        drive = _drive(path)
        return drive.startswith("\\\\") and drive not in self._drives

    def is_own_code(self, filename: str) -> bool:
        """Return whether the code with this `co_filename` is the bot's."""
        return filename.startswith(self.folder) and self.owner_of(filename) is FileOwner.OWN


def _real(path: str) -> str:
    """Return the canonical form of a path, with links followed."""
    return _plain(os.path.realpath(path))


def _drive(path: str) -> str:
    """Return a path's drive or share as it is written, without asking any disk."""
    return os.path.splitdrive(_plain(os.path.abspath(path)))[0]


def _plain(path: str) -> str:
    """Return a path in one case, and without the prefix that Windows has for long paths."""
    path = os.path.normcase(path)
    if path.startswith(_LONG_SHARE_PREFIX):
        return "\\\\" + path.removeprefix(_LONG_SHARE_PREFIX)
    is_on_a_lettered_drive = path[5:6] == ":"
    return path.removeprefix(_LONG_PREFIX) if is_on_a_lettered_drive else path
