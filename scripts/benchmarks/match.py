"""Matches at equal CPU time, in which each random opening is played once from every seat."""

import json
import math
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import astuple, dataclass
from itertools import islice
from pathlib import Path
from random import Random

from environment import ROOT

from benchmarks.figure import Figure
from gridgames.engine.clock import Clock
from gridgames.engine.search import Searcher, Study
from gridgames.model import Game, Move, Rules

EVEN = 0.1

Player = Callable[[Game, int], Move]
"""Chooses a move, given the game and a seed."""


@dataclass
class Record:
    """How one side's games ended."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    def __str__(self) -> str:
        """Return the record as `+3 =1 −2`."""
        return f"+{self.won} ={self.drawn} −{self.lost}"

    def figure(self, name: str, target: float) -> Figure:
        """Report the share of the points, where a draw is half a win."""
        share = (self.won + self.drawn / 2) / (self.won + self.drawn + self.lost)
        return Figure(name, f"{share:.1%} ({self})", f"{target:.0%}", share >= target)


@contextmanager
def computer(level: str, seconds: float, project: Path = ROOT) -> Iterator[Player]:
    """Start a level of the version of the project that is in a folder."""
    with subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("player.py")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": str(project)},
    ) as process:

        def choose(game: Game, seed: int) -> Move:
            steps = zip(game.positions, game.played, strict=False)
            choices = [position.legal_moves().index(move) for position, move in steps]
            question = [astuple(game.rules), choices, level, seconds, seed]
            print(json.dumps(question), file=process.stdin, flush=True)
            if not (answer := process.stdout and process.stdout.readline()):
                raise RuntimeError(f"The player in {project} has stopped.")
            return game.position.legal_moves()[int(answer)]

        yield choose


def random_openings(rules: Rules, plies: int, seed: int = 0) -> Iterator[Game]:
    """Yield games of a few random moves, too few to make a line."""
    chance = Random(seed)
    while True:
        game = Game(rules)
        for _ in range(plies):
            game.play(chance.choice(game.position.legal_moves()))
        yield game


def even_openings(rules: Rules, seed: int = 0) -> Iterator[Game]:
    """Yield random openings that a short search finds about even.

    From most others, two strong players each win the game in which they have the better side.
    """
    searcher = Searcher(rules)
    for game in random_openings(rules, 4, seed):
        searcher.forget()
        study = Study(searcher, game)
        study.skim(Clock(math.inf), depth=8 if rules.gravity else 5, positions=10**6)
        if abs(study.best().worth) < EVEN:
            yield game


def play(openings: Iterator[Game], ours: Player, theirs: Player, games: int) -> Record:
    """Play `ours` against `theirs`, who takes all the other seats."""
    record, chance = Record(), Random(0)
    pairings = ((game, seat) for game in openings for seat in range(1, game.rules.players + 1))
    for opening, seat in islice(pairings, games):
        game = copy(opening)
        while not game.position.over:
            player = ours if game.position.to_move == seat else theirs
            game.play(player(game, chance.getrandbits(32)))
        if game.position.winner is None:
            record.drawn += 1
        elif game.position.winner == seat:
            record.won += 1
        else:
            record.lost += 1
    return record
