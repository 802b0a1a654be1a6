"""The outside of a bot's process: it holds the bot to its limits, and never waits for it."""

from contextlib import suppress
from pathlib import Path
from time import monotonic

import psutil

from gridgames.engine.processes.bots import host
from gridgames.engine.processes.bots.host import GRACE_SECONDS, LOADING_SECONDS, WHERE, Load, Reply
from gridgames.engine.processes.child import Child, ChildEndedError
from gridgames.model import Game, Position
from gridgames.model.text import plain

MEMORY_MB = 500
STARTING_SECONDS = 60.0
LAST_WORD_SECONDS = 0.3


class ForfeitError(Exception):
    """A bot has lost the game by its own fault. The message follows its name."""

    traceback = ""


class BotProcess:
    """One bot in one game."""

    def __init__(self, file: Path, game: Game, seconds: float, seed: int) -> None:
        """Start the bot's process, allowing it `seconds` for each move."""
        self._child = Child(host.serve)
        self._child.send(Load(str(file), game.rules, game.first, seconds, seed))
        self._usage = psutil.Process(self._child.pid)
        self._seconds = seconds
        self._printed = ""
        self._loaded = False
        self._position: Position | None = None
        self._fault = ""
        self._allow(STARTING_SECONDS, "did not start")

    @property
    def loaded(self) -> bool:
        """Whether the bot's file has run, and its function has been found."""
        return self._loaded

    def _allow(self, seconds: float, excuse: str) -> None:
        """Set the next deadline, and what to say if it is missed."""
        self._deadline, self._excuse = monotonic() + seconds, excuse

    def ask(self, position: Position) -> None:
        """Ask for a move. Its time counts from now, or from when the file has loaded."""
        self._position = position
        if self._loaded:
            self._child.send(position)
            self._allow(self._seconds + GRACE_SECONDS, f"took more than {self._seconds:g} s")

    def poll(self) -> str | None:
        """Return the move as it would be typed, if it has come, or raise ForfeitError."""
        was_ready = self._child.ready
        try:
            for reply in self._child.receive():
                if (move := self._take(reply)) is not None:
                    return move
        except ChildEndedError:
            raise ForfeitError(self._fault or "exited") from None
        if self._child.ready and not was_ready and not self._loaded:
            self._allow(LOADING_SECONDS, f"took more than {LOADING_SECONDS:g} s to load")
        self._hold_to_limits()
        return None

    def _take(self, reply: Reply) -> str | None:
        """Handle one reply, and return the move if it is one."""
        self._printed += reply.printed
        if reply.kind == "fault":
            raise ForfeitError(plain(reply.text))
        if self._fault:
            raise ForfeitError(plain(self._fault + (reply.text if reply.kind == WHERE else "")))
        if reply.kind == "move":
            return reply.text
        self._loaded = True
        if self._position:
            self.ask(self._position)
        return None

    def _hold_to_limits(self) -> None:
        """Once a limit is broken, give the process a moment to say which line it is on."""
        late = monotonic() > self._deadline
        if self._fault:
            if late:
                raise ForfeitError(self._fault)
        elif late or self._megabytes() > MEMORY_MB:
            self._fault = self._excuse if late else f"used more than {MEMORY_MB} MB of memory"
            self._child.send(WHERE)
            self._allow(LAST_WORD_SECONDS, self._fault)

    def _megabytes(self) -> float:
        """Return the memory that the process is using."""
        try:
            return self._usage.memory_info().rss / 10**6
        except psutil.Error:
            return 0.0

    def take_printed(self) -> str:
        """Return what the bot has printed since the last call, as plain text."""
        printed, self._printed = self._printed, ""
        return "".join(f"{plain(line)}\n" for line in printed.splitlines())

    def wait(self, seconds: float) -> None:
        """Wait until there may be something to `poll`."""
        self._child.wait(seconds)

    def close(self) -> None:
        """End the process, and any that it started."""
        with suppress(psutil.Error):
            for process in self._usage.children(recursive=True):
                process.kill()
        self._child.kill()
