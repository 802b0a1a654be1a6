"""The players that are programs. Each is asked for a move, and then polled until it has one."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Protocol

from gridgames.controller.events import Printed
from gridgames.controller.notation.typed import read_move
from gridgames.controller.table.limits import Limits
from gridgames.engine.processes.bots.process import BotProcess, ForfeitError
from gridgames.engine.processes.jobs import ChooseMove
from gridgames.engine.processes.worker import Worker
from gridgames.model import Game, InputError, Move, Rules
from gridgames.model.events import Event
from gridgames.model.setup import Bot, Level, Plays, Seat
from gridgames.model.text import plain, quoted


class Player(Protocol):
    """A program that takes a seat."""

    def ask(self, game: Game, seat: Seat) -> None:
        """Start thinking about the game's current position."""

    def poll(self) -> Move | None:
        """Return the move if it has come, or raise ForfeitError."""

    def wait(self, seconds: float) -> None:
        """Wait until there may be something to `poll`."""

    def cancel(self) -> None:
        """Stop thinking. No answer to the last question comes after this."""

    def take_printed(self) -> str:
        """Return what the program has printed since the last call."""

    def take_news(self) -> list[Event]:
        """Return what there is to tell of the program since the last call."""

    def close(self) -> None:
        """End the player's process."""


class ComputerPlayer:
    """Our own engine, at the level of whichever seat it is asked for."""

    def __init__(self, seconds: float, chance: Random) -> None:
        """Allow `seconds` for each move, and vary the play by `chance`."""
        self._seconds, self._chance = seconds, chance
        self._worker = Worker()
        self._answers: list[Move] = []
        self.wait, self.close = self._worker.wait, self._worker.close

    def ask(self, game: Game, seat: Seat) -> None:
        """Start thinking about the game's current position."""
        assert isinstance(seat.plays, Level)
        job = ChooseMove(game, seat.plays, self._chance.getrandbits(32), self._seconds)
        self._worker.ask(job, self._answers.append)

    def poll(self) -> Move | None:
        """Return the move if it has come."""
        self._worker.poll()
        return self._answers.pop() if self._answers else None

    def cancel(self) -> None:
        """Stop thinking."""
        self._worker.cancel()

    def take_printed(self) -> str:
        """Return nothing, since the engine never prints."""
        return ""

    def take_news(self) -> list[Event]:
        """Return nothing, since the engine never prints or makes a fault."""
        return []


class BotPlayer:
    """A student's file, run afresh for each game."""

    def __init__(self, file: Path, seconds: float, chance: Random) -> None:
        """Allow `seconds` for each move, and seed the bot's `random` by `chance`."""
        self._file, self._seconds, self._chance = file, seconds, chance
        self._process: BotProcess | None = None
        self._game: Game | None = None
        self._player = 0

    def ask(self, game: Game, seat: Seat) -> None:
        """Put the question, starting the bot's process if it has none."""
        if not self._process:
            seed = self._chance.getrandbits(32)
            self._process = BotProcess(self._file, game, self._seconds, seed)
        self._process.ask(game.position)
        self._game, self._player = game, game.position.to_move

    def poll(self) -> Move | None:
        """Return the bot's move if it has come and is legal, or raise ForfeitError."""
        game = self._game
        if not game or not self._process or (text := self._process.poll()) is None:
            return None
        self._game = None
        try:
            move = read_move(text, game.rules)
            game.after(move)
        except InputError as error:
            cause = str(error).partition(". ")[0].rstrip(".")
            raise ForfeitError(
                plain(f"played the illegal move {quoted(text)} ({cause})")
            ) from error
        return move

    def wait(self, seconds: float) -> None:
        """Wait until there may be something to `poll`."""
        if self._process:
            self._process.wait(seconds)

    def cancel(self) -> None:
        """End the process if it is thinking, since a bot cannot be asked to stop."""
        if self._game:
            self.close()

    def take_printed(self) -> str:
        """Return what the bot has printed since the last call."""
        return self._process.take_printed() if self._process else ""

    def take_news(self) -> list[Event]:
        """Return what there is to tell of the bot since the last call."""
        printed = self.take_printed()
        return [Printed(self._player, printed)] if printed else []

    def close(self) -> None:
        """End the process. The next question loads the file again."""
        if self._process:
            self._process.close()
        self._process = self._game = None


def start(plays: Plays, limits: Limits, chance: Random) -> Player:
    """Return the program that plays as a level, or as a bot with a file."""
    if isinstance(plays, Bot) and plays.file:
        return BotPlayer(plays.file, limits.bot_seconds, chance)
    return ComputerPlayer(limits.computer_seconds, chance)


def loading_fault(
    file: Path, rules: Rules, limits: Limits, stopped: Callable[[], bool] = lambda: False
) -> ForfeitError | None:
    """Load a bot as for a game, and return its fault if it has one. This waits, until `stopped`."""
    try:
        with closing(BotProcess(file, Game(rules), limits.bot_seconds, seed=0)) as process:
            while not process.loaded and not stopped():
                process.wait(0.02)
                process.poll()
    except ForfeitError as fault:
        return fault
    return None
