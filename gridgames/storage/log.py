"""The log of unexpected errors."""

from pathlib import Path

LARGEST_LOG = 200_000


def log_error(folder: Path, error: BaseException) -> Path | None:
    """Add an error and its traceback to the log, and return the log's path if that worked."""
    import logging.handlers  # Late, since it costs start-up time and is seldom needed.

    path = folder / "errors.log"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            path, maxBytes=LARGEST_LOG, backupCount=1, encoding="utf-8", errors="replace"
        )
    except OSError:
        return None
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    details = (type(error), error, error.__traceback__)
    handler.handle(logging.makeLogRecord({"msg": "Unexpected error", "exc_info": details}))
    handler.close()
    return path
