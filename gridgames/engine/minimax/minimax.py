"""Minimax with alpha-beta pruning, as a textbook has it. It yields each step that it takes."""

from collections.abc import Callable, Generator
from math import inf
from typing import Literal, NamedTuple

from gridgames.engine.minimax.estimate import estimate
from gridgames.model import Move, Position

MAX = 1
"""The player who wants high values. The other one, MIN, wants low values."""


class SearchStep(NamedTuple):
    """One thing that the search did at a position, and how matters stood there afterwards."""

    kind: Literal["enter", "leaf", "rise", "cut"]
    value: float  # The best that the player to move has found so far.
    alpha: float  # MAX can get at least this, here or further up.
    beta: float  # MIN can hold MAX down to this, here or further up.
    untried: int  # How many of the moves have not been tried.


def search(
    position: Position,
    depth: int,
    order: Callable[[Position], list[Move]] = Position.legal_moves,
    pruning: bool = True,
    alpha: float = -inf,
    beta: float = inf,
) -> Generator[SearchStep, None, float]:
    """Return the position's value, looking `depth` moves ahead."""
    if position.over or depth == 0:
        value = score(position)
        yield SearchStep("leaf", value, alpha, beta, 0)
        return value

    moves = order(position)
    best = -inf if position.to_move == MAX else inf
    yield SearchStep("enter", best, alpha, beta, len(moves))
    while moves:
        child = position.play(moves.pop(0))
        value = yield from search(child, depth - 1, order, pruning, alpha, beta)
        if position.to_move == MAX:
            best = max(best, value)
            alpha = max(alpha, value)
        else:
            best = min(best, value)
            beta = min(beta, value)
        yield SearchStep("rise", best, alpha, beta, len(moves))
        if pruning and moves and alpha >= beta:
            # The other player has as good a choice further up, and need never come here.
            yield SearchStep("cut", best, alpha, beta, len(moves))
            break
    return best


def score(position: Position) -> float:
    """Return a leaf's value: +1 if MAX has won, -1 if MIN has, 0 for a draw, or else a guess."""
    if not position.over:
        return estimate(position)
    if position.winner is None:
        return 0
    return 1 if position.winner == MAX else -1
