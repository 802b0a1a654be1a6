"""The players' clocks, in digits that a whole room can read."""

import tkinter as tk
from collections.abc import Callable
from functools import cache
from math import ceil

from PIL import ImageTk

from gridgames.language import _
from gridgames.view.art.plates import Plate
from gridgames.view.window.kit.pictures import piece
from gridgames.view.window.kit.surfaces import Canvas
from gridgames.view.window.screen import ScreenHost
from gridgames.view.window.timers import Timers
from gridgames.view.words.match import TENTHS_BELOW, clock_face

SMALL, LARGE, PRESENTED, GAP = 30, 52, 76, 4
"""The heights of a clock, and the space between two."""
LOW_SECONDS = 20
"""A clock turns red with this much left, or with a third of its time if that is less."""
SHORTEST_TICK_MS = 20
NOTE_HEIGHT = 16


class Clocks(Canvas):
    """One tile for each player. The running clock is filled, and turns red when it is low."""

    def __init__(self, parent: tk.Misc, host: ScreenHost) -> None:
        """Start empty."""
        super().__init__(parent, host.theme)
        self._host, self._controller = host, host.controller
        self.faces: list[tuple[str, str]] = []
        """Each clock's digits and its background."""
        self._compact, self._timers = False, Timers(self)
        self._layout: object = None  # If this is unchanged, the images can be used again.
        # Tk shows an image only while Python has a reference, which these caches hold.
        self._plate: Callable[..., ImageTk.PhotoImage] = cache(self.theme.plate)
        self._piece = cache(piece)
        self.bind("<Configure>", lambda _event: self.show(self._compact))

    def show(self, compact: bool) -> None:
        """Show the times, and wake when they next change. If `compact`, leave the coach room."""
        self._compact, playing = compact, self._controller.playing
        times = playing.times_left
        self._draw([self._face(player, seconds) for player, seconds in enumerate(times, 1)])
        if player := playing.running_clock:
            seconds = times[player - 1]
            step = 0.1 if seconds <= TENTHS_BELOW else 1
            delay = max(SHORTEST_TICK_MS, ceil((seconds % step or step) * 1000))
            self._timers.start("tick", delay, self._tick)
        else:
            self._timers.cancel_all()

    def destroy(self) -> None:
        """Cancel the timer, and destroy the widget."""
        self._timers.cancel_all()
        super().destroy()

    def _tick(self) -> None:
        """Have the game ended if time has run out, and show the times."""
        self._controller.playing.keep_time()
        self.show(self._compact)

    def _face(self, player: int, seconds: float) -> tuple[str, str]:
        """Return a clock's digits and its background."""
        palette, paper = self.theme.palette, self.theme.palette.field
        if player == self._controller.playing.running_clock:
            paper = palette.error if self._is_low(seconds) else palette.accent
        return clock_face(seconds), paper

    def _is_low(self, seconds: float) -> bool:
        """Return whether a player should be warned."""
        clock = self._controller.match.setup.clock
        return clock is not None and seconds <= min(LOW_SECONDS, clock.seconds / 3)

    def _draw(self, faces: list[tuple[str, str]]) -> None:
        """Draw the tiles: two large ones, or else small ones in two columns."""
        px, presenting = self.theme.px, self._host.presenting
        columns = 2 if self._compact or len(faces) > 2 else 1
        height = px(SMALL if columns == 2 else PRESENTED if presenting else LARGE)
        width = (self.winfo_width() + px(GAP)) // columns - px(GAP)
        waits = self._controller.playing.clocks_wait
        tiles = ceil(len(faces) / columns) * (height + px(GAP))
        layout = width, height, waits, self._controller.match.setup
        if width <= height or (faces, layout) == (self.faces, self._layout):
            return
        if layout != self._layout:
            self._plate, self._piece = cache(self.theme.plate), cache(piece)
            self.configure(height=tiles + px(NOTE_HEIGHT) * waits)
        self.faces, self._layout = faces, layout
        self.delete("all")
        for index in range(len(faces)):
            line, column = divmod(index, columns)
            left, top = column * (width + px(GAP)), line * (height + px(GAP))
            self._draw_tile(index + 1, left, top, width, height)
        if waits:
            text = self.theme.fit(
                _("Stopped until the next move"), "small_strong", self.winfo_width()
            )
            ink = self.theme.palette.text
            self.create_text(
                0, tiles, text=text, font="small_strong", fill=ink, anchor="nw", tags="note"
            )

    def _draw_tile(self, player: int, left: int, top: int, width: int, height: int) -> None:
        """Draw a player's piece, and the time in the largest digits that fit."""
        theme, palette, match = self.theme, self.theme.palette, self._controller.match
        (digits, paper), middle = self.faces[player - 1], top + height // 2
        size, margin = height * 3 // 5, height // 6
        plate = self._plate(Plate(self.paper, paper), width, height)
        self.create_image(left, top, image=plate, anchor="nw")
        image = self._piece(theme, match.setup.symbols, player, size, paper)
        self.create_image(left + margin, middle, image=image, anchor="w")
        ink = palette.error if self._is_low(match.times_left[player - 1]) else palette.text
        pixels, room = height * 3 // 4, width - size - 3 * margin
        pixels = min(
            pixels, pixels * room // theme.measure(digits, (theme.family, -pixels, "bold"))
        )
        self.create_text(
            (left + width - margin, middle),
            text=digits,
            font=(theme.family, -max(1, pixels), "bold"),
            fill=ink if paper == palette.field else palette.on_accent,
            anchor="e",
        )
