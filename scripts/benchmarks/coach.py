"""The time that a hint takes, and a whole review beside BitBully with its book."""

from collections.abc import Iterator
from contextlib import closing
from random import Random
from time import perf_counter, process_time, sleep

import bitbully

from benchmarks.figure import Figure, ratio
from benchmarks.levels import BOARDS
from benchmarks.window import long_game
from gridgames import CONNECT_FOUR, Game
from gridgames.controller.coach import REVIEW_SECONDS, Coach
from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.coach.review import review
from gridgames.engine.levels import choose_move
from gridgames.model.events import Publisher
from gridgames.model.setup import Level

GAMES = 20


def run() -> Iterator[Figure]:
    """Yield the coach's figures."""
    games = [
        long_game(r, int(r.rows * r.columns * s), Random(1)) for r in BOARDS for s in (0.02, 0.3)
    ]
    slowest = max(map(_hint_seconds, games))
    name = f"Slowest of {len(games)} hints up to 50×50, each with the worker's start"
    yield Figure(name, f"{slowest:.2f} s", "about 1 s", slowest <= 1.2)

    ours = theirs = 0.0
    proven = total = 0
    for game in map(_played_by_medium, range(GAMES)):
        start = process_time()
        judgements = list(review(Analyst(CONNECT_FOUR), game, REVIEW_SECONDS))
        ours += process_time() - start
        theirs += _bitbully_seconds(game)
        proven += sum(found.proven for found in judgements)
        total += len(judgements)
    yield Figure(
        f"Verdicts proven in {GAMES} games", f"{proven} of {total}", "all", proven == total
    )
    name = "A 7×6 game reviewed, against BitBully scoring each position once"
    yield ratio(name, ours / GAMES * 1000, theirs / GAMES * 1000, "ms", 1)


def _hint_seconds(game: Game) -> float:
    """Return how long the first hint of a run takes."""
    with closing(Coach(Publisher(), game)) as coach:
        start = perf_counter()
        coach.ask_hint()
        while not coach.hint:
            coach.poll()
            sleep(0.005)
        return perf_counter() - start


def _played_by_medium(seed: int) -> Game:
    """Return a whole game with the mistakes of a fair player."""
    game, chance, analyst = Game(CONNECT_FOUR), Random(seed), Analyst(CONNECT_FOUR)
    while not game.position.over:
        game.play(choose_move(analyst, game, Level.MEDIUM, chance, Clock(10)))
    return game


def _bitbully_seconds(game: Game) -> float:
    """Return BitBully's CPU time for the same positions, last first, with its book loaded."""
    solver = bitbully.BitBully(opening_book="12-ply-dist")
    columns = [move.column for move in game.moves]
    boards = [bitbully.Board(columns[:ply]) for ply in reversed(range(len(columns)))]
    start = process_time()
    for board in boards:
        solver.mtdf(board)
    return process_time() - start
