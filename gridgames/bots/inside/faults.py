"""Saying what a bot did wrong, and on which of its lines."""

import errno
import linecache
import os
import sys
from collections.abc import Iterable
from traceback import FrameSummary, StackSummary, format_exception_only, walk_stack, walk_tb
from types import FrameType
from typing import NamedTuple

from gridgames.bots.guard.audit_hook import STARTED_A_PROGRAM
from gridgames.bots.guard.reach import Reach
from gridgames.bots.messages import LONGEST_TRACEBACK, WROTE_TOO_MUCH, Load
from gridgames.bots.styles.answers import BotFault

MOST_CALLS = 12
"""A traceback shows the first and the last so many."""
NAMES_ON_PYPI = {"sklearn": "scikit-learn", "cv2": "opencv-python", "yaml": "pyyaml"}


class Trace(NamedTuple):
    """Where a bot is: words to put after a reason, and the traceback. Both may be empty."""

    line: str
    traceback: str


class FaultReporter:
    """Tells of one bot, through its own files alone, named as its author knows them."""

    def __init__(self, request: Load, reach: Reach) -> None:
        """Report on the bot that was asked for."""
        self._request, self._reach = request, reach

    def shorten(self, text: str) -> str:
        """Return the text without the bot's folder, which in a tournament means nothing."""
        folder = os.path.join(self._reach.folder, "")  # noqa: PTH118
        return text.replace(repr(folder)[1:-1], "").replace(folder, "")

    def trace_at(self, frame: FrameType) -> Trace:
        """Return the calls that have led to a frame."""
        return self._trace(self._own(reversed(list(walk_stack(frame)))), "")

    def trace_of(self, error: BaseException) -> Trace:
        """Return the calls that led to an error."""
        calls = self._own(walk_tb(error.__traceback__))
        ending = "" if isinstance(error, BotFault) else "".join(format_exception_only(error))
        trace = self._trace(calls, ending[:2000])
        if isinstance(error, SyntaxError) and self._reach.is_own_code(error.filename or ""):
            place = FrameSummary(error.filename or "", error.lineno or 1, "")
            return Trace(self._quote(place), self.shorten(trace.traceback or ending[:2000]))
        return trace

    def _own(self, frames: Iterable[tuple[FrameType, int]]) -> list[FrameSummary]:
        """Return those of the calls that are in the bot's files."""
        calls = [(f.f_code.co_filename, number, f.f_code.co_name) for f, number in frames if number]
        own = set(filter(self._reach.is_own_code, {file for file, _, _ in calls}))
        return [FrameSummary(*call, lookup_line=False) for call in calls if call[0] in own]

    def _trace(self, calls: list[FrameSummary], ending: str) -> Trace:
        """Write calls out as Python would."""
        if not calls:
            return Trace("", "")
        parts = [part[:300].rstrip("\n") + "\n" for part in StackSummary.from_list(calls).format()]
        if len(parts) > 2 * MOST_CALLS:
            parts[MOST_CALLS:-MOST_CALLS] = ["  ...\n"]
        text = self.shorten("".join(["Traceback (most recent call last):\n", *parts, ending]))
        return Trace(self._quote(calls[-1]), text[-LONGEST_TRACEBACK:])

    def _quote(self, call: FrameSummary) -> str:
        """Name and quote a line."""
        code = linecache.getline(call.filename, call.lineno or 0).strip()[:80]
        return f" ({self.shorten(call.filename)}, line {call.lineno}{': ' if code else ''}{code})"

    def describe(self, error: BaseException) -> str:
        """Say what a bot did, to follow its name."""
        modules = (frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__))
        if self._request.terms.guarded and any(
            str(name).startswith("multiprocessing.") for name in modules
        ):
            return STARTED_A_PROGRAM
        match error:
            case BotFault():
                return str(error)
            case SystemExit():
                return "exited"
            case MemoryError():
                return "used too much memory"
            case OSError(errno=errno.EFBIG) if self._request.terms.guarded:
                return WROTE_TOO_MUCH
            case ModuleNotFoundError(name=str(name)):
                return self._missing(name)
            case SyntaxError() | ValueError() if "cannot contain null bytes" in str(error):
                return "imports a file that is saved as UTF-16. Save it as UTF-8"
            case SyntaxError() if "can't decode" in error.msg or "Non-UTF-8" in error.msg:
                return "has a file that is not saved as UTF-8. Save it as UTF-8"
            case SyntaxError():
                return f"has a syntax error: {error.msg}"
        message = self.shorten(format_exception_only(error)[0].strip().partition(": ")[2])
        return f"raised {type(error).__name__}: {message:.200}".removesuffix(": ")

    def _missing(self, module: str) -> str:
        """Say how to get a module that could not be found."""
        package, is_frozen = module.partition(".")[0], getattr(sys, "frozen", False)
        if package in self._request.neighbours:
            return (
                f"imports {module}, which is another entry or belongs to one. To share a helper, "
                "start its name with _, or give each bot a folder of its own"
            )
        if is_frozen and package in sys.stdlib_module_names:
            return f"imports {module}, which this packaged app leaves out. Run it from source"
        if package in sys.stdlib_module_names or package in sys.modules:
            return f"imports {module}, which does not exist on this computer"
        install = f"-m pip install {NAMES_ON_PYPI.get(package, package)}"
        if is_frozen:
            return (
                f"imports {module}, which is not in its folder or in this packaged app. A package "
                "in pure Python can be copied into the bot's folder. For any other, run Grid Games "
                f"from source, after: python {install}"
            )
        return (
            f"imports {module}, which is not in its folder and is not installed. "
            f'If it is a package, run: "{sys.executable}" {install}'
        )
