"""Timing a program from its start until its window has been painted, as seen from outside."""

import subprocess
from collections.abc import Sequence
from statistics import median
from time import perf_counter, sleep

import psutil
from PIL import ImageColor, ImageGrab

from gridgames.view.art.palette import PALETTES

BOARD_COLOUR = PALETTES["light"].board
LAUNCHES = 15
SETTLE_SECONDS = 0.5
PATIENCE_SECONDS = 30
# One row of pixels that crosses the board, and the start screen's small boards.
STRIP = (0, 200, 960, 201)


def compare(commands: Sequence[Sequence[str]]) -> list[tuple[float, float]]:
    """Launch the commands in turn, many times, and return each one's median ms and MB."""
    rounds = [[_launch(command) for command in commands] for _ in range(LAUNCHES)]
    return [
        (median(ms for ms, _ in runs), median(mb for _, mb in runs))
        for runs in zip(*rounds, strict=True)
    ]


def _launch(command: Sequence[str]) -> tuple[float, float]:
    """Return the milliseconds until the board's colour is on the screen, and the megabytes."""
    _wait_until(painted=False)
    start = perf_counter()
    with subprocess.Popen(command) as app:
        try:
            _wait_until(painted=True)
            elapsed = perf_counter() - start
            sleep(SETTLE_SECONDS)
            return elapsed * 1000, psutil.Process(app.pid).memory_info().rss / 1e6
        finally:
            app.kill()


def _wait_until(painted: bool) -> None:
    """Watch the screen until the board's colour is there, or is gone."""
    wanted, deadline = ImageColor.getrgb(BOARD_COLOUR), perf_counter() + PATIENCE_SECONDS
    while True:
        colours = ImageGrab.grab(STRIP).convert("RGB").getcolors(STRIP[2]) or []
        if any(colour == wanted for _, colour in colours) == painted:
            return
        if perf_counter() > deadline:
            raise TimeoutError("The window did not come or go.")
