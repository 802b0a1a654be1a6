"""Doing lessons and puzzles as a player would."""

from gridgames.controller.learn.puzzles import puzzles_of
from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.coach.lookahead import Lookahead, reach
from tests.helpers import PATIENCE


def right_move(game):
    ahead = Lookahead(game)
    if win := ahead.quickest_win(reach(game.rules)):
        return str(win[0])
    if game.rules.gravity and game.cursor > 2:
        return str(ahead.best_defence())
    return str(Analyst(game.rules).best(game, Clock(PATIENCE)).move)


def losing_move(game):
    ahead = Lookahead(game)
    return str(next(m for m in game.position.legal_moves() if ahead.loses_in(m) is not None))


def solve(table):
    task = table.controller.activity
    for _ in range(9):
        if not task.progress.solved:
            table.type(right_move(task.game))
    assert (task.progress.solved, table.refusals) == (True, [])
    return task


def first_puzzle(game, is_win=True, depth=1):
    return next(p for p in puzzles_of(game) if (p.is_win, p.depth) == (is_win, depth))
