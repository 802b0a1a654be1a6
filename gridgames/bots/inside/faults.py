"""Turning an error in a bot into a fault, with the line of the bot's code that caused it."""

import errno
import linecache
import os
import sys
from collections.abc import Iterable
from traceback import FrameSummary, StackSummary, format_exception_only, walk_stack, walk_tb
from types import FrameType

from gridgames.bots.guard.reach import Reach
from gridgames.bots.messages import WROTE_TOO_MUCH, Load, Trace
from gridgames.bots.styles.answers import BotFault
from gridgames.model.faults import LONGEST_TRACEBACK, Fault, FaultKind

MOST_CALLS = 12
"""A traceback shows the first and the last so many."""
NAMES_ON_PYPI = {"sklearn": "scikit-learn", "cv2": "opencv-python", "yaml": "pyyaml"}


class FaultReporter:
    """Makes faults and tracebacks that show only the bot's own files, by their short names."""

    def __init__(self, request: Load, reach: Reach) -> None:
        """Keep the request that loaded the bot, and the map of its files."""
        self._request, self._reach = request, reach

    def without_folder(self, text: str) -> str:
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
            return self._at(place, trace.traceback or ending[:2000])
        return trace

    def _own(self, frames: Iterable[tuple[FrameType, int]]) -> list[FrameSummary]:
        """Return those of the calls that are in the bot's files."""
        calls = [(f.f_code.co_filename, number, f.f_code.co_name) for f, number in frames if number]
        own = set(filter(self._reach.is_own_code, {file for file, _, _ in calls}))
        return [FrameSummary(*call, lookup_line=False) for call in calls if call[0] in own]

    def _trace(self, calls: list[FrameSummary], ending: str) -> Trace:
        """Return the last call's line, and a traceback that ends with the error text `ending`."""
        if not calls:
            return Trace()
        parts = [part[:300].rstrip("\n") + "\n" for part in StackSummary.from_list(calls).format()]
        if len(parts) > 2 * MOST_CALLS:
            parts[MOST_CALLS:-MOST_CALLS] = ["  ...\n"]
        heading = "Traceback (most recent call last):\n"  # data: as Python writes it
        return self._at(calls[-1], "".join([heading, *parts, ending]))

    def _at(self, call: FrameSummary, traceback: str) -> Trace:
        """Return a call's file, line number and code, with a traceback."""
        file, line = self.without_folder(call.filename), call.lineno or 0
        code = linecache.getline(call.filename, line).strip()[:80]
        return Trace(file, line, code, self.without_folder(traceback)[-LONGEST_TRACEBACK:])

    def fault_of(self, error: BaseException) -> Fault:
        """Return the fault that an error in the bot stands for."""
        modules = (frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__))
        is_guarded = self._request.terms.guarded
        if is_guarded and any(str(name).startswith("multiprocessing.") for name in modules):
            return FaultKind.FORK.fault()
        # Python has no error classes for a wrong encoding, so its messages are matched.
        match error:
            case BotFault():
                return error.fault
            case SystemExit():
                return FaultKind.EXITED.fault()
            case MemoryError():
                return FaultKind.OUT_OF_MEMORY.fault()
            case OSError(errno=errno.EFBIG) if is_guarded:
                return WROTE_TOO_MUCH
            case ModuleNotFoundError(name=str(name)):
                return self._missing(name)
            case SyntaxError() | ValueError() if "cannot contain null bytes" in str(error):  # data
                return FaultKind.IMPORTS_UTF_16.fault()
            case SyntaxError() if "can't decode" in error.msg or "Non-UTF-8" in error.msg:  # data
                return FaultKind.NOT_UTF_8.fault()
            case SyntaxError():
                return FaultKind.SYNTAX.fault(message=error.msg)
        name, last_line = type(error).__name__, format_exception_only(error)[0].strip()
        if message := self.without_folder(last_line.partition(": ")[2])[:200].removesuffix("."):
            return FaultKind.RAISED.fault(error=name, message=message)
        return FaultKind.RAISED_BARE.fault(error=name)

    def _missing(self, module: str) -> Fault:
        """Return the fault for a module that was not found. Its kind says how to get the module."""
        package, is_frozen = module.partition(".")[0], getattr(sys, "frozen", False)
        if package in self._request.neighbours:
            return FaultKind.IMPORTS_ENTRY.fault(module=module)
        if is_frozen and package in sys.stdlib_module_names:
            return FaultKind.NOT_PACKAGED.fault(module=module)
        if package in sys.stdlib_module_names or package in sys.modules:
            return FaultKind.NO_SUCH_MODULE.fault(module=module)
        python = "python" if is_frozen else f'"{sys.executable}"'
        command = f"{python} -m pip install {NAMES_ON_PYPI.get(package, package)}"  # data
        kind = FaultKind.NOT_INSTALLABLE if is_frozen else FaultKind.NOT_INSTALLED
        return kind.fault(module=module, command=command)
