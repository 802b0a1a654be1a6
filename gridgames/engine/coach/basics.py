"""Counting the two things that every player must get right: taking a win, and blocking one."""

from dataclasses import dataclass

from gridgames.engine.coach.lookahead import replay
from gridgames.model import Game


@dataclass
class Basics:
    """How often a player could win at once or had to block, and how often they did."""

    wins_offered: int = 0
    wins_taken: int = 0
    blocks_needed: int = 0
    blocks_made: int = 0


def count_basics(game: Game, start: int = 0) -> dict[int, Basics]:
    """Return each player's counts after `start` moves. A block is needed only if it can work."""
    counts = {player: Basics() for player in range(1, game.rules.players + 1)}
    for ahead, move in replay(game, start):
        player = ahead.game.position.to_move
        if wins := ahead.wins_at_once():
            counts[player].wins_offered += 1
            counts[player].wins_taken += move in wins
        elif ahead.wins_at_once(game.rules.after(player)):
            made = ahead.loses_in(move, 1) is None
            counts[player].blocks_made += made
            counts[player].blocks_needed += made or ahead.loses_in(ahead.best_defence(1), 1) is None
    return counts
