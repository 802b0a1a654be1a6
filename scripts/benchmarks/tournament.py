"""A class's tournament: its time, its use of a second core, its memory, and how true it is."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import perf_counter, sleep

import psutil

from benchmarks.figure import Figure, ratio
from benchmarks.simulation import compare, simulate
from benchmarks.window import APP
from gridgames.classroom.tournament.pairing import usual_rounds

LARGE_CLASS = 300
INSTANT = """\
import random

def choose(position):
    return random.choice(position.legal_moves())
"""
THINKER = """\
import random

def choose(position):
    sum(range(3_000_000))
    return random.choice(position.legal_moves())
"""


def run() -> Iterator[Figure]:
    """Yield the tournament's figures."""
    yield from simulated()
    seconds, _ = _tournament(INSTANT, bots=30, cores=2)
    name = "30 instant bots, 870 games, two cores, with every report"
    yield Figure(name, f"{seconds:.0f} s", "71 s, 1.25× version 1.0.0's", seconds <= 71)
    one, two = (_tournament(THINKER, bots=5, cores=cores)[0] for cores in (1, 2))
    measured = f"{two:.1f} against {one:.1f} s: {one / two:.2f}× faster"
    yield Figure("5 bots that think, two cores against one", measured, "1.7×", one / two >= 1.7)
    yield from large_class(LARGE_CLASS)


def large_class(bots: int) -> Iterator[Figure]:
    """Yield the time and the memory of a Swiss tournament, with its reports."""
    seconds, sizes = _tournament(INSTANT, bots, cores=2)
    name = f"{bots} instant bots, {usual_rounds(bots)} Swiss rounds, two cores, with every report"
    yield Figure(name, f"{seconds:.0f} s", "600 s", seconds <= 600)
    name = "The runner's memory at its most, against a fifth of the way in"
    yield ratio(name, max(sizes), sizes[len(sizes) // 5], "MB", 1.15)


def simulated() -> Iterator[Figure]:
    """Yield how true the ranks, the margins and the verdicts are where the truth is known."""
    dice, rounds = Random(1), usual_rounds(LARGE_CLASS)
    for spread in (200, 400):
        swiss = [simulate(LARGE_CLASS, spread, rounds, dice) for _ in range(10)]
        robin = [simulate(30, spread, None, dice) for _ in range(100)]
        truth = fmean(each.correlation for each in swiss)
        name = f"{LARGE_CLASS} simulated bots, ratings spread by {spread}: rank against true rank"
        yield Figure(name, f"{truth:.2f}", "0.9", truth >= 0.9)
        for name, runs in (("their Swiss", swiss), ("a round robin of 30", robin)):
            covered, margin = fmean(r.covered for r in runs), fmean(r.margin for r in runs)
            measured, met = f"{covered:.1%} within ± {margin:.0f}", 0.93 <= covered <= 0.97
            yield Figure(f"True ratings within the margin, in {name}", measured, "93–97%", met)
    wrong = fmean(compare(0, dice)[0] is not None for _ in range(1000))
    yield Figure("Equal bots, of which one is called better", f"{wrong:.1%}", "5%", wrong <= 0.05)
    for lead in (100, 200):
        verdicts = [compare(lead, dice) for _ in range(300)]
        right, games = fmean(v[0] == 0 for v in verdicts), median(v[1] for v in verdicts)
        yield Figure(f"A lead of {lead} is found", f"{right:.0%}, in a median of {games:.0f} games")


def _tournament(source: str, bots: int, cores: int) -> tuple[float, list[float]]:
    """Run the command, and return its seconds and its memory in MB as it went."""
    assert sys.platform == "linux"
    us = psutil.Process()
    allowed, sizes = us.cpu_affinity(), []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(bots):
            Path(folder, f"bot{number}.py").write_text(source, encoding="utf-8")
        command = [*APP, "tournament", "connect4", folder, "--seed", "1", "--out", f"{folder}/out"]
        us.cpu_affinity(allowed[:cores])
        start = perf_counter()
        with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as runner:
            us.cpu_affinity(allowed)
            while runner.poll() is None:
                sizes.append(runner.memory_info().rss / 1e6)
                sleep(0.1)
        seconds = perf_counter() - start
        games = [path.read_text(encoding="utf-8") for path in Path(folder, "out").glob("*.json")]
        expected = bots * (usual_rounds(bots) or bots - 1)
        assert sum('"ending": null' in game for game in games) == expected
        assert len(list(Path(folder, "out", "reports").iterdir())) == bots
    return seconds, sizes
