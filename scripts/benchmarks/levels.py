"""Each level against the one below, on the tournament runner, and the cost of a reply."""

import multiprocessing
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from random import Random
from time import perf_counter

import psutil

from benchmarks.figure import Figure
from benchmarks.window import long_game
from gridgames import CONNECT_FOUR, POP_OUT, Rules
from gridgames.classroom.tournament import Standings, Tournament, entrants, usable_cores
from gridgames.controller.table.limits import Limits
from gridgames.controller.table.players import ComputerPlayer
from gridgames.model.setup import Level, Seat

GAMES = 60
MATCH_SECONDS = 0.25
MATCHES = {
    "Connect Four": CONNECT_FOUR,
    "Pop Out": POP_OUT,
    "15×15 five in a row": Rules.of("tictactoe", rows=15, columns=15, line=5),
}
BOARDS = [
    *MATCHES.values(),
    Rules.of("connect4", rows=5, columns=9),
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
            seats = entrants([higher, lower])
            standings = Standings(seats)
            for result in Tournament(rules, seats, GAMES, MATCH_SECONDS, 1).play(usable_cores()):
                standings.add(result.match)
            row = next(row for _, row in standings.ranked() if row.name == higher)
            share = row.points / GAMES
            measured = f"{share:.0%} (+{row.wins} ={row.draws} −{row.losses})"
            yield Figure(f"{title}: {higher} against {lower}", measured, "70%", share >= 0.7)


def _replies() -> Iterator[Figure]:
    """Yield the slowest reply and the worker's largest size, over many boards."""
    slowest = largest = 0.0
    with closing(ComputerPlayer(Limits().computer_seconds, Random(1))) as computer:
        for rules in BOARDS:
            for share in (0.02, 0.3):
                game = long_game(rules, int(rules.rows * rules.columns * share), Random(1))
                for level in Level:
                    start = perf_counter()
                    computer.ask(game, Seat("X", plays=level))
                    while not computer.poll():
                        computer.wait(0.01)
                        (worker,) = multiprocessing.active_children()
                        largest = max(largest, psutil.Process(worker.pid).memory_info().rss / 1e6)
                    slowest = max(slowest, perf_counter() - start)
    name = f"Slowest of {len(BOARDS) * 2 * len(Level)} replies, up to 50×50 with 8 players"
    yield Figure(name, f"{slowest:.2f} s", "about 1 s", slowest <= 1.2)
    yield Figure("The worker's most memory meanwhile", f"{largest:.0f} MB", "150 MB", largest < 150)
