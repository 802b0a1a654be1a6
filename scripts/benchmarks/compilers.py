"""The exact solver built with zig, as on Windows, against the same source built with gcc."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import median

from compiler import ROOT, SOLVER, ZIG, compile_modules, compiled_modules

from benchmarks.figure import Figure, ratio
from benchmarks.solver import quiet_game, timed, unlimited
from gridgames.engine.solver import PopOutProver, Solver
from gridgames.model import POP_OUT, Game, Rules

ROUNDS = 9
MOST = 1.2
TASKS = {
    "7x6": "Solving 30 positions on 7×6, with no book",
    "9x7": "Solving 30 positions on 9×7, which takes 128 bits",
    "popout": "Proving Pop Out's first move, with no table",
}


def run() -> Iterator[Figure]:
    """Build the solver with each compiler, and time the two builds in turns."""
    if not (shutil.which("gcc") and find_spec("ziglang")):
        yield Figure("zig against gcc", "skipped: it needs both gcc and ziglang")
        return
    sources = [path for path in compiled_modules().values() if path.parent == SOLVER]
    with tempfile.TemporaryDirectory() as zig, tempfile.TemporaryDirectory() as gcc:
        for folder, compiler in ((zig, ZIG), (gcc, ["gcc"])):
            shutil.copytree(ROOT / "gridgames", Path(folder, "gridgames"))
            compile_modules(compiler, sources, Path(folder))
        for task, name in TASKS.items():
            rounds = [[_milliseconds(task, build) for build in (zig, gcc)] for _ in range(ROUNDS)]
            with_zig, with_gcc = map(median, zip(*rounds, strict=True))
            yield ratio(f"{name}: zig against gcc", with_zig, with_gcc, "ms of CPU", MOST)


def _milliseconds(task: str, build: str) -> float:
    """Time a task in a new process, which imports the package from the folder `build`."""
    paths = {"PYTHONPATH": os.pathsep.join([build, str(ROOT / "scripts")])}
    command = [sys.executable, "-P", "-m", "benchmarks.compilers", task]
    return 1000 * float(subprocess.check_output(command, env=os.environ | paths))


def _seconds(task: str) -> float:
    """Do a task in this process, and return the CPU time of its searches."""
    if task == "popout":
        prover = PopOutProver(POP_OUT, table=False)
        return timed(partial(prover.win, Game(POP_OUT), unlimited()))[1]
    columns, rows, plies = {"7x6": (7, 6, 10), "9x7": (9, 7, 32)}[task]
    rules, random = Rules.of("connect4", columns=columns, rows=rows), Random(1)
    positions = [quiet_game(rules, plies, random).position for _ in range(30)]
    solver = Solver(rules, book=False)
    return sum(timed(partial(solver.score, position, unlimited()))[1] for position in positions)


if __name__ == "__main__":
    print(_seconds(sys.argv[1]))
