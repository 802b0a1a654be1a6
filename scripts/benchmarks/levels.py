"""Each level against the one below, and the cost of a reply."""

import multiprocessing
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from random import Random
from time import perf_counter

import psutil

from benchmarks.figure import Figure
from benchmarks.match import computer, play, random_openings
from benchmarks.window import long_game
from gridgames import CONNECT_FOUR, POP_OUT, Rules
from gridgames.model.setup import Level, Seat
from gridgames.play.limits import PlayerLimits
from gridgames.play.players import ComputerPlayer

GAMES = 60
MATCH_SECONDS = 0.1
MATCHES = {
    "Connect Four": CONNECT_FOUR,
    "Pop Out": POP_OUT,
    "15×15 five in a row": Rules.of("tictactoe", rows=15, columns=15, line=5),
}
BOARDS = [
    *MATCHES.values(),
    Rules.of("connect4", rows=5, columns=9),
    Rules.of("connect4", rows=7, columns=16),
    Rules.of("connect4", rows=7, columns=9, players=3),
    Rules.of("tictactoe", rows=4, columns=4, line=4),
    Rules.of("tictactoe", rows=50, columns=50, line=5),
    Rules.of("tictactoe", rows=50, columns=50, line=5, players=8),
    Rules.of("popout", rows=50, columns=50, line=10, players=8),
    Rules.of("connect4", rows=50, columns=50, line=50),
]


def run() -> Iterator[Figure]:
    """Yield the levels' figures."""
    yield from _replies()
    for title, rules in MATCHES.items():
        for lower, higher in pairwise(Level):
            with computer(higher, MATCH_SECONDS) as ours, computer(lower, MATCH_SECONDS) as theirs:
                record = play(random_openings(rules, 2), ours, theirs, GAMES)
            yield record.figure(f"{title}: {higher} against {lower}", 0.7)


def _replies() -> Iterator[Figure]:
    """Yield the slowest reply and the worker's largest size, over many boards."""
    slowest = largest = 0.0
    with closing(ComputerPlayer(PlayerLimits().computer_seconds, Random(1))) as player:
        for rules in BOARDS:
            for share in (0.02, 0.3):
                game = long_game(rules, int(rules.rows * rules.columns * share), Random(1))
                for level in Level:
                    start = perf_counter()
                    player.ask(game, Seat("X", plays=level))
                    while not player.poll():
                        player.wait(0.01)
                        (worker,) = multiprocessing.active_children()
                        largest = max(largest, psutil.Process(worker.pid).memory_info().rss / 1e6)
                    slowest = max(slowest, perf_counter() - start)
    name = f"Slowest of {len(BOARDS) * 2 * len(Level)} replies, up to 50×50 with 8 players"
    yield Figure(name, f"{slowest:.2f} s", "about 1 s", slowest <= 1.2)
    yield Figure("The worker's most memory meanwhile", f"{largest:.0f} MB", "150 MB", largest < 150)
