"""Which search to run: from where, how deep, in what order, and whether to prune."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import StrEnum

from gridgames.engine.minimax.minimax import SearchStep, search
from gridgames.model import EMPTY, Move, Place, Position


class Order(StrEnum):
    """The order in which moves are tried. It changes what pruning saves, never the value."""

    PLAIN = "plain"
    CENTRE = "centre"

    def moves(self, position: Position) -> list[Move]:
        """List the legal moves in this order. Those equally near the centre stay as they were."""
        moves, rules = position.legal_moves(), position.rules

        def distance(move: Move) -> int:
            """Return a number that grows with the move's distance from the centre."""
            down = 2 * move.row - (rules.rows - 1) if isinstance(move, Place) else 0
            return down**2 + (2 * move.column - (rules.columns - 1)) ** 2

        return sorted(moves, key=distance) if self is Order.CENTRE else moves


@dataclass(frozen=True)
class SearchPlan:
    """The arguments of one search."""

    position: Position
    depth: int
    pruning: bool = True
    order: Order = Order.PLAIN

    def steps(self) -> Generator[SearchStep, None, float]:
        """Run the search."""
        return search(self.position, self.depth, self.order.moves, self.pruning)


def within_game(position: Position, depth: int) -> int:
    """Return a depth, or less if the game cannot last so long."""
    end = moves_to_the_end(position)
    return depth if end is None else min(depth, end)


def moves_to_the_end(position: Position) -> int | None:
    """Return the most moves that the game can still last, or None if pops can prolong it."""
    if position.over:
        return 0
    return None if position.rules.pops else b"".join(position.board).count(EMPTY)
