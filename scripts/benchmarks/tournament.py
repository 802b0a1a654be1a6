"""A class's tournament: its time, its use of a second core, and its memory."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter, sleep

import psutil

from benchmarks.figure import Figure, ratio
from benchmarks.window import APP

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
    seconds, sizes = _tournament(INSTANT, bots=30, cores=2)
    yield Figure(
        "30 instant bots, 870 games, two cores", f"{seconds:.0f} s", "about 60 s", seconds <= 66
    )
    name = "The runner's memory at the end, against a tenth of the way in"
    yield ratio(name, sizes[-3], sizes[len(sizes) // 10], "MB", 1.1)
    one, two = (_tournament(THINKER, bots=6, cores=cores)[0] for cores in (1, 2))
    measured = f"{two:.1f} against {one:.1f} s: {one / two:.2f}× faster"
    yield Figure("6 bots that think, two cores against one", measured, "1.7×", one / two >= 1.7)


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
        assert sum('"forfeit": ""' in game for game in games) == bots * (bots - 1)
    return seconds, sizes
