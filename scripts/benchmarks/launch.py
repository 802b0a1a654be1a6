"""Timing a program from its start until its window has been painted, as seen from outside."""

import os
import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import psutil
from PIL import ImageColor

from gridgames.view.art.palette import PALETTES

BOARD_COLOUR = PALETTES["light"].board
LAUNCHES = 15
SETTLE_SECONDS = 0.5
PATIENCE_SECONDS = 30
# One row of pixels that crosses the board, and the start screen's small boards.
ROW = 420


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
    wanted = bytes(reversed(ImageColor.getrgb(BOARD_COLOUR)))
    deadline = perf_counter() + PATIENCE_SECONDS
    # Xvfb keeps its pixels in a file, so looking costs the server nothing.
    with Path(os.environ["XVFB_PIXELS"]).open("rb", buffering=0) as pixels:
        header = struct.unpack(">25I", pixels.read(100))
        header_size, row_size, colours = header[0], header[12], header[19]
        start = header_size + colours * 12 + ROW * row_size
        while pixels.seek(start) and (wanted in pixels.read(row_size)) != painted:
            if perf_counter() > deadline:
                raise TimeoutError("The window did not come or go.")
            sleep(0.001)
