"""The log of unexpected errors."""

import time
from pathlib import Path

from gridgames.storage.files import StorageError, write_atomically
from gridgames.storage.ownership import OwnFile

LARGEST_LOG = 200_000
# Up to version 1.1.0, only the traceback named the app.
_SIGNATURE = rb"[-:,\d]+Unexpectederror(inGridGames|Traceback.*gridgames[/\\](cli|view)[/\\])"
LOG = OwnFile("errors.log", _SIGNATURE)
OLDER_LOG = OwnFile("errors.log.1", _SIGNATURE)


def log_error(folder: Path, error: BaseException) -> Path | None:
    """Add an error and its traceback to the log, and return the log's path if that worked."""
    import traceback  # Late, since it costs start-up time and is seldom needed.

    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Unexpected error in Grid Games\n"  # data
    entry = "".join([heading, *traceback.format_exception(error)]).encode(errors="replace")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = LOG.path_in(folder)
        if path.exists() and path.stat().st_size + len(entry) > LARGEST_LOG:
            path.replace(OLDER_LOG.path_in(folder))
        if path.exists():
            with path.open("ab") as file:
                file.write(entry)
        else:
            write_atomically(path, entry)  # An empty log would have no signature.
    except (OSError, StorageError):
        return None
    return path
