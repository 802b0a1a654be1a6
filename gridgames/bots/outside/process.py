"""The outside of a bot's process: it holds the bot to its limits, and never waits for it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from multiprocessing.util import Finalize
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from gridgames.bots.errors import ForfeitError, MachineError
from gridgames.bots.files.own_files import BotFiles, own_files
from gridgames.bots.files.private_copy import PrivateCopy
from gridgames.bots.files.saved import SavedFiles
from gridgames.bots.guard.process_tree import ProcessTree
from gridgames.bots.inside import start
from gridgames.bots.messages import (
    LOADING_SECONDS,
    LONGEST_OUTPUT,
    WROTE_TOO_MUCH,
    BotTerms,
    Choose,
    Failed,
    Load,
    Loaded,
    Moved,
    Reached,
    Where,
    decode,
)
from gridgames.bots.outside.allowance import TICK, Allowance, Times
from gridgames.engine.worker.child import READY, ChildEndedError, UntrustedChild
from gridgames.model import Game, Position
from gridgames.model.faults import Fault, FaultKind
from gridgames.model.text import plain_lines
from gridgames.storage.files import StorageError

MEMORY_MB = 500
STARTING_SECONDS = 60.0
SPARE_FOR_LOADING = 30.0
"""A virus scanner can hold up the first import of numpy for a long time."""
LAST_WORD_SECONDS = 0.25
"""The processor time in which a bot that has broken a limit may say which line it is on."""
LONGEST_GAP = 1.0
"""The most that the clock counts between two polls. In a longer gap, the PC may have slept."""
NOT_SAVED = "(What the bot wrote could not be kept for its next game. {cause})\n"


class TimedMove(NamedTuple):
    """A move as it would be typed, and the processor time that it took."""

    move: str
    seconds: float


class _Stage(Enum):
    """What the process is doing."""

    STARTING = auto()
    LOADING = auto()
    PAUSED = auto()
    THINKING = auto()


class BotProcess:
    """One bot in one game."""

    def __init__(
        self, file: Path, game: Game, terms: BotTerms, seed: int, given: BotFiles | None
    ) -> None:
        """Start the bot, or raise ForfeitError or MachineError.

        A guarded bot runs in a private copy of its files. In a tournament those are `given`.
        At the board they come from its folder, and what it writes is saved for its next game.
        """
        self._terms, self._reserve = terms, terms.reserve
        self._copy: PrivateCopy | None = None
        refused: frozenset[str] = frozenset()
        with ExitStack() as undo:
            file = file.resolve()
            if terms.guarded:
                files = given or own_files(file)
                self._copy = PrivateCopy(files, None if given else SavedFiles(file))
                undo.callback(self._copy.close)
                file, refused = self._copy.folder / files.main, files.refused
            try:
                self._child = UntrustedChild(start.serve)
            except OSError as error:
                raise MachineError(f"{error.strerror}.") from error
            undo.callback(self._child.kill)
            self._family = ProcessTree(self._child.pid, alone=terms.guarded)
            undo.callback(self._family.end)
            # Python asks its children to stop when it exits, and a paused one would never hear.
            self._close = Finalize(self, undo.pop_all().close, exitpriority=1)
        self._child.send(Load(str(file), game.rules, game.first, terms, seed, refused))
        self._clock, self._last_look = 0.0, monotonic()
        self._printed, self._room = "", 2 * LONGEST_OUTPUT
        self._position: Position | None = None
        self._fault: Fault | None = None
        self.is_guess = False
        """Whether it is only a guess that the file is a bot at all."""
        self._step = _Stage.STARTING
        self._allowance = Allowance(STARTING_SECONDS, self._now()[0])

    @property
    def loaded(self) -> bool:
        """Whether the bot's file has run, and its function has been found."""
        return self._step in (_Stage.PAUSED, _Stage.THINKING)

    def ask(self, position: Position) -> None:
        """Ask for a move. Its time counts from now, or from when the file has loaded."""
        self._position = position
        if self._step is _Stage.PAUSED:
            self._think(position)

    def _think(self, position: Position) -> None:
        """Wake the bot. Whatever its threads have done since its last answer is charged too."""
        began = Times(self._allowance.began.processor, self._read_clock())
        self._step = _Stage.THINKING
        self._allowance = Allowance(self._terms.seconds + self._reserve, began)
        self._child.send(Choose(position, self._reserve))
        self._family.resume()

    def poll(self) -> TimedMove | None:
        """Return the move if it has come, or raise ForfeitError or MachineError."""
        with self._settling_faults():
            try:
                while (message := self._child.receive()) is not None:
                    if answer := self._take(message):
                        return answer
            except ChildEndedError:
                raise ForfeitError(self._fault or FaultKind.EXITED.fault()) from None
            if self._step is not _Stage.PAUSED:
                self._hold_to_limits()
        return None

    @contextmanager
    def _settling_faults(self) -> Iterator[None]:
        """Blame the PC for a fault that comes before the bot's code, and keep a loser's log."""
        try:
            yield
        except ForfeitError as fault:
            if self._step is _Stage.STARTING:
                raise MachineError("Its process did not start.") from fault
            self._family.pause()
            if not self._wrote_too_much():
                self._save_files()
            raise

    def _take(self, message: bytes) -> TimedMove | None:
        """Handle one message, and return the move if it is one."""
        if message == READY and self._step is _Stage.STARTING:
            self._step = _Stage.LOADING
            self._allowance = Allowance(LOADING_SECONDS, self._now()[0], SPARE_FOR_LOADING)
            return None
        if reply := decode(message):
            self._printed += reply.printed[: self._room]
            self._room = max(0, self._room - len(reply.printed))
        match reply:
            case Failed():
                # A bot could raise that error itself, so the disk is tried before it is believed.
                if reply.disk_full and self._copy and not self._wrote_too_much():
                    self._copy.check_room()
                raise ForfeitError(reply.fault)
            case Reached() if self._fault:
                raise ForfeitError(reply.trace.locate(self._fault))
            case _ if self._fault:
                raise ForfeitError(self._fault)
            case Loaded() if self._step is _Stage.LOADING:
                self._pause()
                self.is_guess = bool(reply.guess)
                if self._position:
                    self._think(self._position)
                return None
            case Moved() if self._step is _Stage.THINKING:
                seconds = self._pause()
                overrun = max(0.0, seconds - self._terms.seconds - TICK)
                self._reserve = max(0.0, self._reserve - overrun)
                return TimedMove(reply.move, seconds)
        raise ForfeitError(FaultKind.TAMPERED.fault())

    def _pause(self) -> float:
        """Stop the bot at the end of a step, and return that step's processor time."""
        self._family.pause()
        now, megabytes = self._now()
        if fault := self._broken_limit(now, megabytes):
            raise ForfeitError(fault)
        self._save_files()
        seconds = self._allowance.spent(now)
        self._step, self._allowance = _Stage.PAUSED, Allowance(0, now)
        return seconds

    def _wrote_too_much(self) -> bool:
        """Return whether a guarded bot has more on the disk than it may."""
        return bool(self._copy and self._copy.is_past_limit(self._child.pid))

    def _save_files(self) -> None:
        """Keep what a bot at the board has written. If that fails, its author is told."""
        try:
            if self._copy:
                self._copy.save()
        except StorageError as error:
            self._printed += NOT_SAVED.format(cause=error)
        except OSError as error:
            self._printed += NOT_SAVED.format(cause=f"{error.strerror}.")

    def _read_clock(self) -> float:
        """Return the seconds for which we have been watching the bot."""
        before, self._last_look = self._last_look, monotonic()
        self._clock += min(self._last_look - before, LONGEST_GAP)
        return self._clock

    def _now(self) -> tuple[Times, float]:
        """Return the times, and the megabytes in use."""
        usage = self._family.usage()
        return Times(usage.seconds, self._read_clock()), usage.megabytes

    def _broken_limit(self, now: Times, megabytes: float) -> Fault | None:
        """Return the fault if the bot has broken a limit."""
        allowance, terms = self._allowance, self._terms
        if megabytes > MEMORY_MB:
            return FaultKind.MEMORY_LIMIT.fault(megabytes=MEMORY_MB)
        if self._wrote_too_much():
            return WROTE_TOO_MUCH
        if not (allowance.is_overspent(now) or allowance.is_overslept(now)):
            return None
        if self._step is not _Stage.THINKING:
            return FaultKind.SLOW_TO_LOAD.fault(seconds=f"{LOADING_SECONDS:g}")
        if not allowance.is_overspent(now):
            return FaultKind.WAITED.fault(seconds=round(allowance.waiting_seconds))
        seconds = f"{terms.seconds:g}"
        if terms.reserve:
            return FaultKind.RESERVE_USED.fault(seconds=seconds, reserve=f"{terms.reserve:g}")
        return FaultKind.SLOW.fault(seconds=seconds)

    def _hold_to_limits(self) -> None:
        """Once a limit is broken, give the process a moment to say which line it is on."""
        now, megabytes = self._now()
        if self._fault:
            is_late = self._allowance.is_overspent(now) or self._allowance.is_overslept(now)
            if is_late or megabytes > 1.5 * MEMORY_MB:
                raise ForfeitError(self._fault)
        elif fault := self._broken_limit(now, megabytes):
            if fault == WROTE_TOO_MUCH:  # In that moment it could write hundreds of MB more.
                raise ForfeitError(fault)
            self._fault, self._allowance = fault, Allowance(LAST_WORD_SECONDS, now)
            self._child.send(Where())

    def take_printed(self) -> str:
        """Return what the bot has printed since the last call, as plain text."""
        printed, self._printed = self._printed, ""
        return plain_lines(printed)

    def wait(self, seconds: float) -> None:
        """Wait until there may be something to `poll`."""
        self._child.wait(seconds)

    def close(self) -> None:
        """End the process and any that it started, and delete its private folder."""
        self._close()
