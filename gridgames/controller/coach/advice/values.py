"""The worth of a move in a few characters, for the analysis."""

from gridgames.engine.values import Analysis, MoveValue
from gridgames.model.setup import Setup

KEY = "Win 3, Loss 3: proven, in 3 of your moves. ~ is an estimate, -1 to +1."


def own_moves(value: MoveValue, setup: Setup) -> int | None:
    """Return how many of the player's own moves a proven result takes, this one included."""
    return -(-value.plies // setup.rules.players) if value.plies else None


def label(value: MoveValue, setup: Setup) -> str:
    """Return such as `Win 3` or `Draw` for a proof, and `~ +0.2` for an estimate."""
    if value.result is None:
        # An estimate never rounds up to a certainty, nor shows a sign on nothing.
        guess = max(-0.9, min(0.9, round(value.estimate, 1)))
        return f"~ {guess:+.1f}" if guess else "~ 0"
    return f"{value.result.title()} {own_moves(value, setup) or ''}".strip()


def ranked(analysis: Analysis) -> list[MoveValue]:
    """Return the values with the best move first."""
    return sorted(analysis.moves, key=lambda v: (v.move == analysis.best, v.rank), reverse=True)
