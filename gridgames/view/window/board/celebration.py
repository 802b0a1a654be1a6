"""Rings and confetti for a win. It is decoration over a board that already shows the result."""

import tkinter as tk
from collections.abc import Sequence
from itertools import chain
from math import cos, pi, sin
from random import Random
from time import monotonic
from typing import NamedTuple

from gridgames.view.art.palette import HIGHLIGHT, PIECES

FRAME_MS = 20
GAME_SECONDS, MATCH_SECONDS = 1.1, 2.2
GAME_SCRAPS, MATCH_SCRAPS = 48, 110
RING_SECONDS, WAVE_SECONDS = 0.35, 0.25
"""How long one ring spreads, and how long the rings take to run along the line."""
GRAVITY = 2.6
"""Lengths are in heights of the canvas, and times in seconds."""
TAG = "celebration"

Point = tuple[float, float]


class _Scrap(NamedTuple):
    """A piece of confetti, which is thrown from `start` after a `delay`."""

    item: int
    delay: float
    start: Point
    speed: Point
    spin: float


class Celebration:
    """Runs on a canvas until its time is up or `finish` is called."""

    def __init__(
        self, canvas: tk.Canvas, line: Sequence[Point], cell: int, winner: int, for_match: bool
    ) -> None:
        """Throw confetti from the cells of a `line`, and for a match, from the corners too."""
        self._canvas, self._cell, self._chance = canvas, cell, Random()
        width, self._height = canvas.winfo_width(), canvas.winfo_height()
        self._seconds = MATCH_SECONDS if for_match else GAME_SECONDS
        self._rings = [(self._ring(), n * WAVE_SECONDS / len(line), p) for n, p in enumerate(line)]
        colour, middle = PIECES[winner - 1], (width / 2, self._height / 2)
        self._scraps = [
            self._scrap(colour, delay=WAVE_SECONDS, start=start, lean=0, force=1.1)
            for start in self._chance.choices(line or [middle], k=GAME_SCRAPS)
        ]
        for number in range(MATCH_SCRAPS if for_match else 0):
            corner, lean = ((0, self._height), 0.5) if number % 2 else ((width, self._height), -0.5)
            colour = self._chance.choice(PIECES[:-1])
            self._scraps.append(self._scrap(colour, delay=0.8, start=corner, lean=lean, force=2.5))
        self._began = monotonic()
        self._timer: str | None = canvas.after(FRAME_MS, self._step)

    def _ring(self) -> int:
        """Return a ring that is not yet shown."""
        return self._canvas.create_oval(0, 0, 0, 0, outline=HIGHLIGHT, state="hidden", tags=TAG)

    def _scrap(self, colour: str, delay: float, start: Point, lean: float, force: float) -> _Scrap:
        """Return a scrap that is thrown within `delay`, upwards and to the side that it leans."""
        between = self._chance.uniform
        angle, speed = lean + between(-0.9, 0.9) / (1 + 2 * abs(lean)), force * between(0.5, 1)
        item = self._canvas.create_polygon(0, 0, 0, 0, fill=colour, tags=TAG)
        velocity = speed * sin(angle), -speed * cos(angle)
        return _Scrap(item, between(0, delay), start, velocity, between(6, 14))

    def _step(self) -> None:
        """Draw the next frame, or finish."""
        now = monotonic() - self._began
        if now >= self._seconds:
            self.finish()
            return
        for item, delay, centre in self._rings:
            self._spread(item, centre, (now - delay) / RING_SECONDS)
        # The scraps shrink to nothing at the end, so that they do not vanish all at once.
        size = self._height * 0.018 * min(1, 4 * (self._seconds - now))
        for scrap in self._scraps:
            if now > scrap.delay:
                self._fly(scrap, now - scrap.delay, size)
        self._timer = self._canvas.after(FRAME_MS, self._step)

    def _spread(self, item: int, centre: Point, progress: float) -> None:
        """Show a ring that grows and thins as `progress` goes from 0 to 1."""
        if 0 <= progress < 1:
            (x, y), radius = centre, self._cell * (0.48 + 0.35 * progress)
            self._canvas.coords(item, x - radius, y - radius, x + radius, y + radius)
            self._canvas.itemconfigure(item, state="normal", width=self._cell * (1 - progress) / 9)
        else:
            self._canvas.itemconfigure(item, state="hidden")

    def _fly(self, scrap: _Scrap, seconds: float, size: float) -> None:
        """Put a scrap where it is some time after it was thrown."""
        x = scrap.start[0] + self._height * scrap.speed[0] * seconds
        y = scrap.start[1] + self._height * (scrap.speed[1] + GRAVITY * seconds / 2) * seconds
        angles = (scrap.spin * seconds + corner for corner in (0, 1, pi, pi + 1))
        corners = [(x + size * cos(angle), y + size * sin(angle)) for angle in angles]
        self._canvas.coords(scrap.item, list(chain(*corners)))

    def finish(self) -> None:
        """Stop, and take everything off the canvas."""
        if self._timer:
            self._canvas.after_cancel(self._timer)
        self._timer = None
        self._canvas.delete(TAG)
