"""Recognising a game when it is pasted or opened, so that it cannot score or undo twice."""

from collections import deque
from typing import NamedTuple

from gridgames.model import Game
from gridgames.model.match import Match

REMEMBERED = 20


class _RecentGame(NamedTuple):
    """A match that has been on the board, and how many moves it came with."""

    match: Match
    given: int


class RecentGames:
    """The latest games of this run. The last is the one on the board."""

    def __init__(self) -> None:
        """Start with none."""
        self._loaded: deque[_RecentGame] = deque(maxlen=REMEMBERED)

    def add(self, match: Match) -> None:
        """Add a match that has just been put on the board."""
        self._loaded.append(_RecentGame(match, len(match.game.moves)))

    def original_of(self, game: Game) -> Match | None:
        """Return the recent match of which `game` is a shorter, longer or altered copy."""
        for age, (match, given) in enumerate(reversed(self._loaded)):
            played, common = len(match.game.moves), moves_in_common(game, match.game)
            if not played or common is None:
                continue
            shares_most = common * 2 >= played
            if age == 0 and (shares_most or common == len(game.moves)):
                return match
            # An opening that was handed out may start one game after another.
            is_opening = len(game.moves) <= given and not game.positions[-1].over
            if shares_most and not is_opening:
                return match
        return None


def moves_in_common(one: Game, other: Game) -> int | None:
    """Count the moves with which two games both begin. None means other rules."""
    if one.rules != other.rules:
        return None
    pairs = enumerate(zip(one.moves, other.moves, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one.moves), len(other.moves)))
