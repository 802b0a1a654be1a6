"""Which files a bot may read and write."""

# Paths are plain strings here, since this runs at every `open` and pathlib is far slower.
# ruff: noqa: PTH100, PTH112, PTH118, PTH120

import os
import sys
from enum import Enum, auto

PACKAGE = os.path.realpath(os.path.join(os.path.dirname(__file__), "..", "..", ".."))
SHARED_MODULES = (
    "gridgames.model",
    "gridgames.controller.notation",
    "gridgames.engine.processes.bots",
)
"""The parts of Grid Games that a bot can import even when the engine is out of its reach."""
ENGINE_PACKAGES = ("gridgames", "bitbully", "bitbully_databases")


class Place(Enum):
    """Whose a file is."""

    OWN = auto()
    PYTHON = auto()
    """Python's, or an installed package's. It may be read."""
    ENGINE = auto()
    """The engine's or the book's, where those are forbidden."""
    ELSEWHERE = auto()


def is_engine(module: str) -> bool:
    """Return whether a module's name is that of the engine or the book, or of a way to them."""
    is_shared = any(f"{module}.".startswith(f"{shared}.") for shared in SHARED_MODULES)
    return module.partition(".")[0] in ENGINE_PACKAGES and not is_shared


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
    """A map of folders. The innermost one that holds a file says whose it is."""

    def __init__(self, folder: str, *, engine: bool) -> None:
        """Map a bot's own folder, Python's, and the engine's unless it may use the `engine`."""
        self.folder = folder
        libraries = library_folders()
        readable = [*libraries, *(_in_package(module) for module in SHARED_MODULES)]
        if getattr(sys, "frozen", False):
            readable.append(sys.executable)  # A packaged app's modules are inside its exe.
        if sys.platform != "win32":
            readable += ["/dev/urandom", "/usr/share/zoneinfo"]
        self.places = {_real(folder): Place.OWN} | dict.fromkeys(map(_real, readable), Place.PYTHON)
        self.places[_real(PACKAGE)] = Place.PYTHON if engine else Place.ENGINE
        if not engine:
            for path in (os.path.join(a, b) for a in libraries for b in ENGINE_PACKAGES):
                if os.path.isdir(path):
                    self.places[_real(path)] = Place.ENGINE
        self._drives = {os.path.splitdrive(path)[0] for path in self.places}

    def place_of(self, path: str) -> Place:
        """Return whose a file is, once links and `..` have been followed."""
        drive = os.path.splitdrive(os.path.normcase(os.path.abspath(path)))[0]
        if drive.startswith("\\\\") and drive not in self._drives:
            return Place.ELSEWHERE  # Even following such a path would call another computer.
        path = _real(path)
        while path not in self.places:
            path, name = os.path.split(path)
            if not name:
                return Place.ELSEWHERE
        return self.places[path]

    def is_own_code(self, filename: str) -> bool:
        """Return whether the code with this `co_filename` is the bot's."""
        return filename.startswith(self.folder) and self.place_of(filename) is Place.OWN


def _in_package(module: str) -> str:
    """Return the folder of one of our packages."""
    return os.path.join(PACKAGE, *module.split(".")[1:])


def _real(path: str) -> str:
    """Return the one spelling of a path."""
    return os.path.normcase(os.path.realpath(path))
