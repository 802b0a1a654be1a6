"""Fit the evaluation's weights to games that the search plays against itself. It needs numpy.

Each round plays with the weights so far, and then finds by logistic regression those that best
predict how the games went. The result replaces the game's weights in the package.
"""

import argparse
import json
import math
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from gridgames.engine.clock import Clock
from gridgames.engine.search import Searcher
from gridgames.engine.search.features import FEATURES, ROLES, SIZES, WEIGHTS, start
from gridgames.engine.search.limits import NO_MOVE, ODDS, PROVEN, WHOLE, WIN
from gridgames.model import Game, Rules

Numbers = NDArray[np.float32]
Example = tuple[Sequence[int], float]

# Columns, rows and line. One set of weights has to serve them all.
DROPPING = [
    (7, 6, 4),
    (8, 7, 4),
    (9, 7, 4),
    (9, 8, 4),
    (10, 6, 4),
    (12, 9, 4),
    (14, 10, 4),
    (10, 8, 5),
]
BOARDS = {
    "connect4": DROPPING,
    "popout": DROPPING,
    "tictactoe": [(15, 15, 5), (15, 15, 5), (12, 12, 5), (9, 9, 5), (13, 13, 6)],
}
DEPTHS = {"connect4": 4, "popout": 4, "tictactoe": 2}
WIDTH = 12  # How many moves are searched in a position.
LONGEST = 120  # Plies, after which a game counts as drawn.
RANDOM_MOVES = 0.05  # Mistakes show what good moves are worth.
HINDSIGHT = 0.9  # How much of a position's label comes from later in its game.
SHRINK, KINSHIP = 2.0, 20.0  # How hard weights are pulled to 0, and to the same in other roles.
# The games favour the middle columns only slightly, and by less than a search's scores wobble. So
# that hints favour them too, this one weight is set, and the others are fitted around it.
OFF_CENTRE = {"connect4": -200}


def examples(searcher: Searcher, rules: Rules, chance: Random) -> Iterator[Example]:
    """Play a game, and yield each quiet position's features and its mover's chance of winning."""
    board, game = searcher.board, Game(rules)
    opening = chance.randint(1, 6)
    turns = []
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
        # The search never asks about a position with a threat to block, or a win that it can see.
        quiet = score < PROVEN and board.winning_cell(board.after(board.mover)) == NO_MOVE
        features = searcher.evaluator.features() if quiet else None
        slip = game.cursor < opening or (quiet and chance.random() < RANDOM_MOVES)
        turns.append((features, (1 + math.tanh(score / (2 * ODDS))) / 2, slip))
        if slip:
            move = chance.choice(moves if game.cursor < opening else likely)
        game.play(board.decode(move))
        board.play(move)
    label = 0.5 if game.position.winner is None else game.position.winner == board.mover
    for features, expected, slip in reversed(turns):
        # What follows a random move says nothing about the position before it.
        label = expected if slip else HINDSIGHT * (1 - label) + (1 - HINDSIGHT) * expected
        if features is not None:
            yield features, label


def fit(features: Numbers, labels: Numbers, off_centre: int | None) -> list[int]:
    """Return the weights that best predict the labels, by Newton's method."""
    # What helps the mover in one role should harm them about as much when the rival has it.
    signs = np.array([1, 1, -1, -1])
    apart = np.eye(ROLES) - np.outer(signs, signs) / ROLES
    penalty = SHRINK * np.eye(ROLES * FEATURES) + KINSHIP * np.kron(apart, np.eye(FEATURES))
    fitted = np.zeros(ROLES * FEATURES, np.float32)
    if off_centre:
        fitted[start("off centre") :: FEATURES] = signs * off_centre
    given = features @ fitted / ODDS
    used = np.flatnonzero(features.any(axis=0) & (fitted == 0))
    features, penalty = features[:, used], penalty[used][:, used]
    weights = np.zeros(len(used), np.float32)
    for _ in range(6):
        guesses = (1 + np.tanh((given + features @ weights) / 2)) / 2
        slope = features.T @ (guesses - labels) + penalty @ weights
        scaled = features * np.sqrt(guesses * (1 - guesses))[:, None]
        weights -= np.linalg.solve(scaled.T @ scaled + penalty, slope)
    print(f"{len(labels):,} positions, mean squared error {np.mean((guesses - labels) ** 2):.4f}")
    fitted[used] = np.round(weights * ODDS)
    return list(map(int, fitted))


def save(game: str, weights: list[int]) -> None:
    """Replace a game's weights in the file, one role of one table to a line."""
    games = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    roles = np.reshape(weights, (ROLES, FEATURES))
    tables = {name: roles[:, start(name) :][:, : math.prod(SIZES[name])] for name in SIZES}
    games[game] = {name: table.tolist() for name, table in tables.items() if table.any()}
    text = json.dumps(games, separators=(",", ": "))
    for mark in ("{", "],", "},"):
        text = text.replace(mark, mark + "\n")
    WEIGHTS.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    """Tune one game."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=BOARDS)
    parser.add_argument("rounds", type=int, nargs="+", metavar="GAMES", help="games in a round")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = Random(options.seed)
    for games in options.rounds:
        found: list[Example] = []
        for columns, rows, line in BOARDS[options.game]:
            rules = Rules(options.game, rows, columns, line)
            searcher = Searcher(rules)
            for _ in range(games // len(BOARDS[options.game])):
                found += examples(searcher, rules, chance)
        features, labels = (np.array(part, np.float32) for part in zip(*found, strict=True))
        features /= WHOLE
        save(options.game, fit(features, labels, OFF_CENTRE.get(options.game)))


if __name__ == "__main__":
    main()
