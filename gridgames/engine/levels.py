"""The computer opponents, from a beginner to the strongest play that the engine has."""

from dataclasses import dataclass
from random import Random

from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.search import Searcher, Study, endings, winning_moves
from gridgames.model import Game, Move
from gridgames.model.setup import Level

BLOCK_CHANCE = 0.5  # How often the easy level notices that the next player is about to win.
BEGINNERS_CHOICES = 12


@dataclass(frozen=True)
class Handicap:
    """The limits that weaken a level. None of them depends on the machine's speed."""

    dropping_depth: int
    placing_depth: int
    positions: int
    duel_noise: float
    crowd_noise: float
    sees_sequences: bool


HANDICAPS = {
    Level.MEDIUM: Handicap(
        2, 1, positions=2_000, duel_noise=7, crowd_noise=1.8, sees_sequences=False
    ),
    Level.HARD: Handicap(
        5, 2, positions=20_000, duel_noise=2, crowd_noise=0.4, sees_sequences=True
    ),
}


def choose_move(analyst: Analyst, game: Game, level: Level, chance: Random, clock: Clock) -> Move:
    """Return the move that easy, medium, hard or expert plays in an unfinished game."""
    if game.position.over:
        raise ValueError("A finished game has no move to choose.")
    if level == Level.EASY:
        return _beginners_move(analyst.searcher, game, chance)
    clock = clock.share(0.97)  # A search takes a moment to stop.
    if level == Level.EXPERT:
        return analyst.choose(game, chance, clock)
    return _limited_move(analyst.searcher, game, HANDICAPS[level], chance, clock)


def _beginners_move(searcher: Searcher, game: Game, chance: Random) -> Move:
    """Take a win, sometimes block one, and otherwise play something that looks useful."""
    board = searcher.board
    board.load(game)
    if wins := winning_moves(board, game.position):
        return chance.choice(wins)
    # Even a beginner does not pop a rival's line into place. There is always a drop instead.
    winners = endings(board, game.position)
    codes = [board.encode(move) for move in game.position.legal_moves() if not winners.get(move)]
    blocks = [c for c in codes if c < board.size and board.wins_at(board.after(board.mover), c)]
    if blocks and chance.random() < BLOCK_CHANCE:
        return board.decode(chance.choice(blocks))
    others = [code for code in codes if code not in blocks] or blocks
    others.sort(key=board.off_centre)
    choices = sorted(others, key=searcher.stack.appeal, reverse=True)[:BEGINNERS_CHOICES]
    return board.decode(chance.choices(choices, weights=range(len(choices), 0, -1))[0])


def _limited_move(
    searcher: Searcher, game: Game, handicap: Handicap, chance: Random, clock: Clock
) -> Move:
    """Search the safest moves a little way, with some noise in their scores."""
    searcher.forget()
    study = Study(searcher, game)
    noise = handicap.duel_noise if game.rules.players == 2 else handicap.crowd_noise
    moves = study.play_safe(chance, noise)
    if len(moves) > 1:
        depth = handicap.dropping_depth if game.rules.gravity else handicap.placing_depth
        study.skim(clock, depth, handicap.positions, sequences=handicap.sees_sequences)
    return study.best().move
