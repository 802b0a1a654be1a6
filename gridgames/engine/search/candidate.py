"""What has been found out so far about one move."""

from dataclasses import dataclass, field, replace

from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.limits import PROVEN
from gridgames.engine.values import WORTH, MoveValue, Result
from gridgames.model import Move, Position


@dataclass(eq=False, slots=True)
class Candidate:
    """A legal move, with its number on the fast board as `code`."""

    move: Move
    code: int
    pair: int  # It shares this number with its mirror image, if the board is symmetric.
    noise: int = 0  # Added to its score, so that games vary.
    score: int = 0
    lags: list[int] = field(default_factory=list)  # How far it was behind the best, at each depth.
    result: Result | None = None
    winner: int = 0
    plies: int | None = None
    at_least: int = 1  # The winner cannot force the end in fewer plies than this.
    unprovable: bool = False  # Its result or, given that, its distance will never be known.

    @property
    def settled(self) -> bool:
        """Whether nothing is left to prove."""
        return self.result == "draw" or self.plies is not None or self.unprovable

    @property
    def rank(self) -> tuple[float, ...]:
        """A key that sorts better moves higher. It agrees with the rank of their values."""
        if self.result is None:
            return 0.0, self.score, 0.0
        if self.result == "draw":
            return 0.0, 0.0, 1.0, self.score
        return *MoveValue(self.move, self.result, self.plies).rank, self.score

    def mean_lag(self, variation: int) -> int:
        """Return how far it is behind the best on average, within `variation` of the latest lag."""
        latest = self.lags[-1]
        return max(latest - variation, min(sum(self.lags) // len(self.lags), latest + variation))

    def decide(self, winner: int, player: int, plies: int | None = None) -> None:
        """Record that `winner` can force a win after `player` makes this move."""
        self.result = "win" if winner == player else "loss"
        self.winner, self.plies = winner, plies
        if abs(self.score) < PROVEN:
            self.score = int(WORTH[self.result]) * PROVEN


def candidates(board: FastBoard, position: Position) -> list[Candidate]:
    """List a candidate for each legal move. The board must stand at the position."""
    # Positions that would draw by coming back may lie on one side only.
    symmetric = position.board == position.board[::-1] and not board.history_key
    found = []
    for move in position.legal_moves():
        image = replace(move, column=board.columns - 1 - move.column) if symmetric else move
        code = board.encode(move)
        found.append(Candidate(move, code, pair=min(code, board.encode(image))))
    return found
