"""Ruling on a lesson's `hold` position at once, where other exercises have to ask the solver."""

from collections.abc import Sequence

from gridgames.engine.coach.attempts import Goal, Ruling, TryResult
from gridgames.engine.coach.lookahead import Lookahead
from gridgames.engine.values import WORTH, MoveValue, Result
from gridgames.model import Game, Move


def rule_by_results(game: Game, move: Move, results: Sequence[Result]) -> Ruling:
    """Rule on one move, given what each legal move leads to with perfect play."""
    value = MoveValue(move, results[game.position.legal_moves().index(move)])
    if value.worth == max(map(WORTH.__getitem__, results)):
        return Ruling(TryResult.RIGHT, value)
    return Ruling(TryResult.WRONG, value, line=(move,))


def best_by_results(game: Game, results: Sequence[Result]) -> MoveValue:
    """Return the most central of the moves with the best result."""
    values = map(MoveValue, game.position.legal_moves(), results)
    middle = game.rules.columns // 2
    return max(values, key=lambda value: (value.worth, -abs(value.move.column - middle)))


def rule_on_draw(game: Game, goal: Goal, move: Move) -> Ruling:
    """Accept a move of a drawn tic-tac-toe game, in which looking ahead has found no loss.

    On three by three, looking ahead finds every loss, so the game is still drawn.
    """
    ahead, value = Lookahead(game).after(move), MoveValue(move, "draw")
    if ahead.game.position.over:
        return Ruling(TryResult.RIGHT, value)
    reply = ahead.best_defence()
    goes_on = goal.moves > 1 and not ahead.game.after(reply).over
    return Ruling(
        TryResult.RIGHT, value, reply, Goal(goal.aim, goal.moves - 1) if goes_on else None
    )
