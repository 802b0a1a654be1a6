"""Games that the search plays against itself, and the examples that they give to learn from."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from gridgames.engine.clock import Clock
from gridgames.engine.search import Searcher
from gridgames.engine.search.limits import NO_MOVE, ODDS, PROVEN, WIN
from gridgames.model import Game, Rules

DEPTHS = {"connect4": 7, "popout": 5, "tictactoe": 2}
WIDTH = 12  # How many moves are searched in a position.
LONGEST = 120  # Plies, after which a game counts as drawn.
RANDOM_MOVES = 0.05  # Mistakes show what good moves are worth.
HINDSIGHT = 0.85  # How much of a position's label comes from later in its game.


class Turn(NamedTuple):
    """A move on the search's board, the search's score before it, and whether chance chose it."""

    move: int
    score: int
    random: bool


def play(searcher: Searcher, rules: Rules, chance: Random) -> list[Turn]:
    """Play a game, from a few random moves."""
    board, game, turns = searcher.board, Game(rules), []
    opening = chance.randint(1, 6)
    searcher.forget()
    searcher.budget.allow(Clock(math.inf))
    board.load(game)
    while not game.position.over and game.cursor < LONGEST:
        moves = [board.encode(move) for move in game.position.legal_moves()]
        chance.shuffle(moves)
        score, move = -WIN, NO_MOVE
        likely = sorted(moves, key=searcher.stack.appeal, reverse=True)[:WIDTH]
        for candidate in likely:
            if (found := searcher.score(candidate, DEPTHS[rules.game], score, True)) > score:
                score, move = found, candidate
        slip = game.cursor < opening or (
            _is_quiet(searcher, score) and chance.random() < RANDOM_MOVES
        )
        if slip:
            move = chance.choice(moves if game.cursor < opening else likely)
        turns.append(Turn(move, score, slip))
        game.play(board.decode(move))
        board.play(move)
    board.load(Game(rules))
    return turns


def examples(searcher: Searcher, turns: list[Turn]) -> Iterator[tuple[Sequence[int], float]]:
    """Yield each quiet position's features, and its mover's chance of winning."""
    board = searcher.board
    for turn in turns:
        board.play(turn.move)
    label = float(board.winner == board.mover) if board.winner else 0.5
    for turn in reversed(turns):
        board.undo(turn.move)
        expected = (1 + math.tanh(turn.score / (2 * ODDS))) / 2
        # What follows a random move says nothing about the position before it.
        label = expected if turn.random else HINDSIGHT * (1 - label) + (1 - HINDSIGHT) * expected
        if _is_quiet(searcher, turn.score):
            yield searcher.evaluator.features(), label


def _is_quiet(searcher: Searcher, score: int) -> bool:
    """Return whether the search would evaluate the board: it has no threat to block, and no win."""
    board = searcher.board
    return score < PROVEN and board.winning_cell(board.after(board.mover)) == NO_MOVE
