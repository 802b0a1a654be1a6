"""The engine's answers: the value of a move, proven or estimated, and of all legal moves."""

from dataclasses import dataclass
from typing import Literal

from gridgames.model import Move

Result = Literal["win", "draw", "loss"]
WORTH: dict[Result, float] = {"win": 1.0, "draw": 0.0, "loss": -1.0}


@dataclass(frozen=True, slots=True)
class MoveValue:
    """A move's worth to the player who makes it.

    `result` is None unless it is proven. `plies` counts single moves to the end under best play,
    this one included, and is None for a draw or where the exact distance is unknown. `estimate`
    is the search's guess, strictly between -1 (losing) and 1 (winning).
    """

    move: Move
    result: Result | None = None
    plies: int | None = None
    estimate: float = 0.0

    @property
    def proven(self) -> bool:
        """Whether the result is certain."""
        return self.result is not None

    @property
    def worth(self) -> float:
        """The result as 1, 0 or -1 where it is proven, and the estimate elsewhere."""
        return self.estimate if self.result is None else WORTH[self.result]

    @property
    def rank(self) -> tuple[float, float]:
        """A key that sorts better moves higher: quick wins first, and slow losses before quick."""
        if self.result in ("win", "loss"):
            return self.worth, self.worth / self.plies if self.plies else 0.0
        return self.worth, 0.0


@dataclass(frozen=True, slots=True)
class Analysis:
    """The best move, and the value of every legal move. A finished game has neither."""

    best: Move | None
    moves: tuple[MoveValue, ...]

    def __getitem__(self, move: Move) -> MoveValue:
        """Return the value of a legal move."""
        for value in self.moves:
            if value.move == move:
                return value
        raise KeyError(move)
