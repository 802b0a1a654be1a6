"""Slow and plain answers, worked out on the model alone, for the searches to be held to."""

from functools import cache
from random import Random

from gridgames.engine.clock import Clock
from gridgames.engine.values import MoveValue
from gridgames.model import Drop, Game, Move, Position, Rules

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def ample() -> Clock:
    """Return a clock that no test runs out."""
    return Clock(600)


def stopping_after(questions: int) -> Clock:
    """Return a clock that runs out once it has been asked so often, whatever the time."""
    answers = iter([False] * questions)
    return Clock(600, lambda: next(answers, True))


def after(rules: Rules, columns: str, first: int = 1) -> Position:
    """Return the position after drops in columns counted from 1."""
    return Game(rules, [Drop(int(column) - 1) for column in columns], first).position


def quiet_game(rules: Rules, plies: int, random: Random) -> Game:
    """Play at random, avoiding moves that end the game or let it be won at once."""
    game = Game(rules, first=random.choice([1, 2]))
    while game.cursor < plies:
        moves = game.position.legal_moves()
        random.shuffle(moves)
        move = next((move for move in moves if _is_quiet(game.after(move))), None)
        if move is None:
            game.go_to(game.cursor - random.randint(1, 6))
        else:
            game.play(move)
    return game


def _is_quiet(position: Position) -> bool:
    return not position.over and not any(position.play(m).winner for m in position.legal_moves())


def true_value(position: Position, move: Move) -> MoveValue:
    """Value a move of a game without pops by trying every continuation."""
    child = position.play(move)
    if child.over:
        return MoveValue(move, "win", 1) if child.winner else MoveValue(move, "draw")
    reply = true_best(child)
    return MoveValue(move, OPPOSITE[reply.result], reply.plies and reply.plies + 1)


@cache
def true_best(position: Position) -> MoveValue:
    return max((true_value(position, m) for m in position.legal_moves()), key=lambda v: v.rank)
