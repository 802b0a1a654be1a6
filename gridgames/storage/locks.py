"""File locks, which the system releases however the app ends.

We open the file and let filelock lock it. Its `FileLock` would also make missing folders, delete
the file on Windows, and leave a marker that outlasts a kill on a disk that has no locks.
"""

from pathlib import Path
from typing import BinaryIO


def acquire(file: BinaryIO, *, on_lockless_disk: bool = True) -> bool:
    """Lock an open file until it is closed. Return False if another holder has the lock.

    Some network drives have no locks. There the answer is `on_lockless_disk`.
    """
    import filelock  # Late, since it costs start-up time.

    try:
        return filelock.lock_descriptor(file.fileno(), blocking=False)
    except OSError:
        return on_lockless_disk


def is_held(path: Path, *, on_lockless_disk: bool = False) -> bool:
    """Return whether a running app holds a lock file. One that cannot be opened counts as held."""
    try:
        with path.open("r+b") as file:
            return not acquire(file, on_lockless_disk=not on_lockless_disk)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
