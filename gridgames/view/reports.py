"""What `show`, `analyze` and `review` print, as text and as JSON."""

from gridgames.controller import advice
from gridgames.controller.coach import Review
from gridgames.engine.values import Analysis
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.view import wording

Json = dict[str, object]


def position_text(match: Match) -> str:
    """Return the board, and the result or whose turn it is."""
    lines = [match.game.position.diagram(match.setup.symbols), wording.status(match)]
    return "\n".join([*lines, wording.ending(match)] if match.over else lines)


def position_json(match: Match) -> Json:
    """Return the position as `show --json` has it."""
    position = match.game.position
    return {
        "board": position.rows(match.setup.symbols),
        "to_move": None if position.over else position.to_move,
        "winner": position.winner,
        "over": position.over,
        "legal": [str(move) for move in position.legal_moves()],
        "reason": position.outcome.reason.value if position.outcome else None,
    }


def analysis_table(analysis: Analysis, setup: Setup, most: int | None = None) -> str:
    """Return the values of the moves, or of the best few, the best first."""
    values = advice.ranked(analysis)[:most]
    lines = [f"  {value.move!s:<8}{advice.label(value, setup)}" for value in values]
    return "\n".join([*lines, advice.KEY]) if lines else ""


def analysis_json(analysis: Analysis) -> Json:
    """Return the values as `analyze --json` has them."""
    moves = [
        {
            "move": str(value.move),
            "proven": value.proven,
            "result": value.result,
            "plies": value.plies,
            "estimate": None if value.proven else round(value.estimate, 3),
        }
        for value in analysis.moves
    ]
    return {"best": str(analysis.best) if analysis.best else None, "moves": moves}


def review_summary(review: Review, setup: Setup) -> str:
    """Return a review's turning points, for the terminal during play."""
    lines = [f"Review: {advice.summary(review)}."]
    lines += [f"  {advice.turning_point(found, setup)}" for found in review.errors]
    if review.errors:
        lines.append('Type "try", or "try" and a move\'s number, to look for a better move.')
    return "\n".join(lines)


def review_table(review: Review, setup: Setup) -> str:
    """Return the verdict on every move, and their sum."""
    lines = [
        f"{number:>4}. {found.played.move!s:<7} {found.verdict:<8} {advice.judgement(found, setup)}"
        for number, found in sorted(review.judgements.items())
    ]
    return "\n".join([*lines, f"{advice.summary(review)}."])


def review_json(review: Review, setup: Setup) -> Json:
    """Return the verdicts as `review --json` has them."""
    moves = [
        {
            "move": str(found.played.move),
            "verdict": found.verdict,
            "proven": found.proven,
            "best": str(found.best.move),
            "reason": advice.judgement(found, setup),
            "player": found.player,
            "result": found.played.result,
        }
        for _, found in sorted(review.judgements.items())
    ]
    return {"moves": moves}
