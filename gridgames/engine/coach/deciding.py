"""The one move that decided a game, chosen for what the loser can learn from it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

from gridgames.engine.coach.ideas import Point
from gridgames.engine.coach.lookahead import Lookahead, MoveClass, replay
from gridgames.engine.coach.naming import point_of_loss, point_of_win
from gridgames.engine.coach.plans import point_of_trap
from gridgames.engine.coach.review import Judgement
from gridgames.engine.coach.slips import Slip, find_slip
from gridgames.model import Game, Move


@dataclass(frozen=True)
class Finish:
    """The move with which the winner set up the win, and the `line` from there to the end."""

    number: int
    player: int
    point: Point
    line: tuple[Move, ...]


Moment = Slip | Judgement | Finish
"""A move that a review flags: a slip, a deeper error, or the start of the win."""


def losing_slip(game: Game) -> Slip | None:
    """Return the loser's first slip in the final run of moves (see `_start_of_final_run`)."""
    winner = game.positions[-1].winner
    for ahead, move in replay(game, _start_of_final_run(game)):
        if ahead.game.position.to_move != winner and (slip := find_slip(ahead, move)):
            return slip
    return None


def what_decided(game: Game, judgements: Iterable[Judgement]) -> Moment | None:
    """Return the move that decided a game, or None if nobody has won it.

    Without a losing slip, it is the loser's last missed win or blunder that loses soon. Else it is
    the winner's move that made the winning cell, or that began the final run.
    """
    if not (winner := game.positions[-1].winner):
        return None
    if slip := losing_slip(game):
        return slip
    won = []  # The winner's last moves, as far back as each is proven to keep the win.
    is_unbroken = True
    for found in sorted(judgements, key=lambda found: found.number, reverse=True):
        if found.player == winner:
            if is_unbroken := is_unbroken and found.played.result == "win":
                won.append(found.number)
            if found.is_error and found.proven:
                break  # The game was open again after this, so nothing earlier decided it.
        elif found.slip and found.slip.wins_in and found.played.result != "win":
            return found.slip
        elif found.verdict == "blunder" and found.point and found.point.finish and is_unbroken:
            return found.slip or found
    return _trap(game, reversed(won)) or _finish(game, winner)


def _trap(game: Game, numbers: Iterable[int]) -> Finish | None:
    """Return the first of these moves after which the winner already had the winning cell."""
    for number in numbers:
        position, line = game.positions[number - 1], tuple(game.moves[number - 1 :])
        if point := point_of_trap(position, line):
            return Finish(number, position.to_move, point, line)
    return None


def _start_of_final_run(game: Game) -> int:
    """Count the moves before the final run, in which the winner always had a win in SIGHT."""
    game = copy(game)
    ahead = Lookahead(game)
    winner, start = game.positions[-1].winner, len(game.moves)
    while winner and start:
        game.go_to(start - 1)
        kind = ahead.class_of(game.moves[start - 1])
        by_winner = game.position.to_move == winner
        if not (kind < MoveClass.QUIET if by_winner else kind > MoveClass.QUIET):
            break
        start -= 1
    return start


def _finish(game: Game, winner: int) -> Moment:
    """Return the winner's first move of the final run."""
    for ahead, move in replay(game, _start_of_final_run(game)):
        position = ahead.game.position
        if position.to_move == winner:
            line = ahead.line(first=move)
            return Finish(ahead.game.cursor + 1, winner, point_of_win(position, line), line)
    # Among more than two, a player with no safe move may pop somebody else's line into place.
    ahead, move = next(replay(game, len(game.moves) - 1))
    point = point_of_loss(ahead, (move,))
    return Finish(len(game.moves), ahead.game.position.to_move, point, (move,))
