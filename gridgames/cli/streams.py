"""Getting output and errors to the user, with a console, a pipe, or neither."""

import io
import os
import sys
from collections.abc import Callable

from gridgames.model import InputError

INTERRUPTED = 130


class NoConsole(io.StringIO):
    """Stands in for the standard streams, which the windowed exe does not have."""


def run_with_streams(command: Callable[[], int]) -> int:
    """Run a command. With no console, show what it printed in a window."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the console's code page lacks must not stop the game.
            stream.reconfigure(errors="replace")
    printed = NoConsole()
    sys.stdin = sys.stdin or NoConsole()
    sys.stdout, sys.stderr = sys.stdout or printed, sys.stderr or printed
    status = _run(command)
    if text := printed.getvalue().strip():
        from gridgames.view.window.dialogs import show_text

        show_text(text)
    return status


def has_console() -> bool:
    """Return whether there is somewhere to print as things happen."""
    return not isinstance(sys.stdout, NoConsole)


def _run(command: Callable[[], int]) -> int:
    """Run a command, and turn every way in which it can end into an exit status."""
    try:
        status = command()
        sys.stdout.flush()
    except SystemExit as request:
        return int(request.code or 0)
    except InputError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
