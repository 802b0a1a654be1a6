"""The jobs that a worker process can be given. Each says in its type what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Generic, TypeVar

from gridgames.engine.clock import Clock
from gridgames.engine.values import Analysis
from gridgames.model import Game, Move
from gridgames.model.setup import Level

if TYPE_CHECKING:
    from gridgames.engine.analysis import Analyst

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class JobTools(Generic[Answer]):
    """What a running job can use. `report` sends a partial answer before the final one."""

    analyst: "Analyst"
    cancelled: Callable[[], bool]
    report: Callable[[Answer], None]

    def clock(self, seconds: float) -> Clock:
        """Return a clock that also runs out if the job is cancelled."""
        return Clock(seconds, self.cancelled)


@dataclass(frozen=True)
class Job(ABC, Generic[Answer]):
    """Work for a worker process, on a copy of a game."""

    game: Game

    def __post_init__(self) -> None:
        """Keep a copy, since the game on the board may move on before the job is sent."""
        object.__setattr__(self, "game", copy(self.game))

    @abstractmethod
    def run(self, tools: JobTools[Answer]) -> Answer:
        """Work out the answer. This runs in the worker's process."""


@dataclass(frozen=True)
class ChooseMove(Job[Move]):
    """Choose a computer player's move."""

    level: Level
    seed: int
    seconds: float

    def run(self, tools: JobTools[Move]) -> Move:
        """Return the move."""
        from gridgames.engine.levels import choose_move  # Only the worker loads the search.

        chance, clock = Random(self.seed), tools.clock(self.seconds)
        return choose_move(tools.analyst, self.game, self.level, chance, clock)


@dataclass(frozen=True)
class Analyse(Job[Analysis]):
    """Value every legal move."""

    seconds: float

    def run(self, tools: JobTools[Analysis]) -> Analysis:
        """Report the values as they come, and return them all."""
        return tools.analyst.analyze(self.game, tools.clock(self.seconds), tools.report)
