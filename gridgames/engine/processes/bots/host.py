"""The inside of a bot's process: it loads the file, asks for moves and reports what went wrong."""

import faulthandler
import io
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from queue import SimpleQueue
from types import FrameType
from typing import Any, BinaryIO, NamedTuple, NoReturn, cast

from gridgames.engine.processes.bots import kaggle
from gridgames.engine.processes.bots.loading import BotFault, load
from gridgames.engine.processes.child import Parent
from gridgames.model import Move, Position, Rules

LONGEST_OUTPUT = 10_000
"""Bytes of a bot's printing that are kept in one game."""
LOADING_SECONDS = 15.0
GRACE_SECONDS = 0.2
"""Added to each move's limit, for a busy machine's delays."""
WHERE = "where"
"""Asks which line the bot has reached."""


class Load(NamedTuple):
    """Asks for a bot's file to be run, for one game."""

    file: str
    rules: Rules
    first: int
    seconds: float
    seed: int


class Reply(NamedTuple):
    """`kind` is `loaded`, `move`, `fault` or `where`; `printed` is what was printed meanwhile."""

    kind: str
    text: str
    printed: str


class _Output(io.RawIOBase):
    """Keeps the start of what is printed."""

    def __init__(self) -> None:
        """Start empty."""
        self._parts: list[bytes] = []
        self._room = LONGEST_OUTPUT

    def writable(self) -> bool:
        """Allow writing."""
        return True

    def write(self, data: Any) -> int:
        """Keep as much as there is room for."""
        if self._room > 0:
            self._parts.append(bytes(data[: self._room]))
            self._room -= len(data)
            if self._room <= 0:
                self._parts.append(b"\n(Further printing is not shown.)\n")
        return len(data)

    def take(self) -> str:
        """Return what was printed since the last call."""
        parts, self._parts = self._parts, []
        return b"".join(parts).decode(errors="replace")


class _NoInput(io.TextIOBase):
    """Stands in for standard input, which nobody is there to type on."""

    def read(self, size: int | None = -1) -> NoReturn:
        """Refuse."""
        raise BotFault("tried to read input")

    readline = read


class Host:
    """Serves one bot for one game."""

    def __init__(self, parent: Parent) -> None:
        """Cut the process off from the terminal."""
        self._parent = parent
        self._inbox: SimpleQueue[Load | Position] = SimpleQueue()
        self._file = ""
        self._output = _Output()
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(self._nowhere, stream)
        sys.stdin = _NoInput()
        sys.stdout = sys.stderr = io.TextIOWrapper(
            cast("BinaryIO", self._output), "utf-8", errors="replace", write_through=True
        )

    def serve(self) -> None:
        """Load the bot and answer positions, until it fails or the parent ends us."""
        self._parent.listen(self._receive)
        try:
            self._play()
        except BaseException as error:
            frames = traceback.walk_tb(error.__traceback__)
            self._reply("fault", _describe(error) + self._place(reversed(list(frames)), error))
        threading.Event().wait()

    def _play(self) -> None:
        """Load the bot, and then answer each position."""
        request = self._inbox.get()
        assert isinstance(request, Load)
        self._file = request.file
        random.seed(request.seed)
        choose, is_agent = self._guarded(LOADING_SECONDS, load, Path(request.file))
        if is_agent:
            choose = kaggle.adapt(
                choose, request.rules, request.first, request.seconds, GRACE_SECONDS
            )
        self._reply("loaded")
        while True:
            answer = self._guarded(request.seconds, choose, self._inbox.get())
            self._reply("move", _as_typed(answer))

    def _guarded(self, seconds: float, function: Callable[[Any], Any], argument: object) -> Any:
        """Call a function. If it hangs so that no thread of ours can run, end all the same."""
        faulthandler.dump_traceback_later(seconds + 3, file=self._nowhere, exit=True)
        try:
            return function(argument)
        finally:
            faulthandler.cancel_dump_traceback_later()

    def _receive(self, message: Any) -> None:
        """Queue a request, or say at once where the bot is."""
        if message == WHERE:
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            self._reply("where", self._place(traceback.walk_stack(frame)))
        else:
            self._inbox.put(message)

    def _reply(self, kind: str, text: str = "") -> None:
        """Send a reply, with what was printed since the last one."""
        self._parent.send(Reply(kind, text, self._output.take()))

    def _place(self, frames: Iterable[tuple[FrameType, int]], error: object = None) -> str:
        """Name and quote the first of these lines that is in the bot's file, if any is."""
        import linecache

        numbers = [number for frame, number in frames if frame.f_code.co_filename == self._file]
        if isinstance(error, SyntaxError) and error.filename == self._file and error.lineno:
            numbers = [error.lineno]
        if not numbers or not numbers[0]:
            return ""
        code = linecache.getline(self._file, numbers[0]).strip()[:80]
        return f" ({Path(self._file).name}, line {numbers[0]}: {code})"


def _as_typed(answer: object) -> str:
    """Return a bot's answer as the text of a move."""
    match answer:
        case str():
            return answer[:100]
        case (int() as row, int() as column):
            return f"{row} {column}"
    if isinstance(answer, Move):
        return str(answer)
    raise BotFault(f"returned {answer!r:.40}, not one of position.legal_moves() or a typed move")


def _describe(error: BaseException) -> str:
    """Say what a bot did, to follow its name."""
    match error:
        case BotFault():
            return str(error)
        case SystemExit():
            return "exited"
        case MemoryError():
            return "used too much memory"
        case ModuleNotFoundError() if getattr(sys, "frozen", False):
            return (
                f"imports {error.name}, which this packaged app does not include; "
                "run Grid Games from source to use it"
            )
        case SyntaxError():
            return f"has a syntax error: {error.msg}"
    return f"raised {type(error).__name__}: {error!s:.200}".removesuffix(": ")


def serve(parent: Parent) -> None:
    """Be a bot's process."""
    Host(parent).serve()
