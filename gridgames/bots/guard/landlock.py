"""Linux's Landlock sandbox, which still limits a bot that gets past the audit hook."""

import ctypes.util
import os
import signal
import sys
from contextlib import suppress

from landlockpy import AccessFS, LandlockError, Ruleset, Scope, supported

from gridgames.bots.guard.reach import FileOwner, Reach

assert sys.platform == "linux"

_SET_PARENT_DEATH_SIGNAL, _ADOPT_ORPHANS = 1, 36
_READ = AccessFS.READ_FILE | AccessFS.READ_DIR
_CHANGE = (
    AccessFS.WRITE_FILE
    | AccessFS.TRUNCATE
    | AccessFS.MAKE_REG
    | AccessFS.MAKE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR
    | AccessFS.REFER
)
_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", f"{sys.base_prefix}/lib"),
    *("/etc/ld.so.cache", "/etc/localtime", "/proc/cpuinfo", "/sys/devices/system/cpu"),
)
"""What compiled modules need in order to load."""


def end_with_parent(*, alone: bool) -> None:
    """Make this process end with the app even while paused, and adopt its orphaned children."""
    prctl = ctypes.CDLL(None).prctl
    # A bot with children is only woken, so that it can end them before it leaves.
    prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL if alone else signal.SIGCONT, 0, 0, 0)
    prctl(_ADOPT_ORPHANS, 1, 0, 0, 0)


def has_landlock() -> bool:
    """Return whether this kernel lets a process give up its rights."""
    # The library would run ldconfig to find libc, in every bot's process. None means our own libc.
    search, ctypes.util.find_library = ctypes.util.find_library, lambda name: None
    try:
        return bool(supported())
    except LandlockError:  # Some containers forbid the question.
        return False
    finally:
        ctypes.util.find_library = search


def confine(reach: Reach) -> None:
    """Permanently give up access to every file, program, port and process out of reach.

    It binds only this thread and those that it goes on to start, so there must be no other yet.
    """
    if not has_landlock():
        return
    forbidden = [path for path, owner in reach.owners.items() if owner is FileOwner.ENGINE]
    readable = [path for path, owner in reach.owners.items() if owner is FileOwner.PYTHON]
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        rules.allow_path(reach.folder, _READ | _CHANGE)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        for path in {*readable, *map(os.path.realpath, _SYSTEM)}:
            _allow_reading(rules, path, forbidden)
        rules.restrict()


def _allow_reading(rules: Ruleset, path: str, forbidden: list[str]) -> None:
    """Allow a file or a folder, except for what is forbidden inside it."""
    with suppress(OSError):  # Not every system has every folder.
        if any(place.startswith(f"{path}/") for place in forbidden):
            # A rule can have no exceptions, so the folder's other contents each get their own.
            rules.allow_path(path, AccessFS.READ_DIR)
            for entry in list(os.scandir(path)):
                if not entry.is_symlink():
                    _allow_reading(rules, entry.path, forbidden)
        elif path not in forbidden:
            is_folder = os.path.isdir(path)  # noqa: PTH112
            rules.allow_path(path, _READ if is_folder else AccessFS.READ_FILE)
