"""Discs falling down a column. It is decoration over a board that has already changed."""

import tkinter as tk
from time import monotonic

from PIL import Image, ImageTk

from gridgames.model import Pop
from gridgames.model.events import Played
from gridgames.view.art.sprites import Face, Sprites
from gridgames.view.window.board.layout import BoardLayout

FRAME_MS = 15
SECONDS = 0.16


class Fall:
    """Covers one column with moving discs, until they land or `finish` is called."""

    def __init__(
        self, canvas: tk.Canvas, layout: BoardLayout, sprites: Sprites, event: Played
    ) -> None:
        """Show the first frame of a drop or a pop whose cell is in sight."""
        row, column = event.move.cell(event.before.board)
        pieces, size, first = event.position.board[column], sprites.size, layout.first_row
        if isinstance(event.move, Pop):
            # The popped disc ends up one cell below the board.
            ends = dict(enumerate([*pieces, event.before.to_move]))
            self._distance = size
        else:
            ends = {row: pieces[row]}
            self._distance = (row - first) * size
        self._discs = {(r - first) * size: sprites.loose(who) for r, who in ends.items() if who}
        self._frame = Image.new("RGB", (size, (row - first + 1) * size))
        self._holes = Image.new("L", self._frame.size)
        for top in range(0, self._frame.height, size):
            self._frame.paste(sprites[Face()], (0, top))
            self._holes.paste(sprites.opening, (0, top))
        self._canvas, self._hole = canvas, sprites.palette.hole
        self._photo = ImageTk.PhotoImage("RGB", self._frame.size, master=canvas)
        corner = layout.left + (column - layout.first_column) * size, layout.top
        self._item = canvas.create_image(*corner, image=self._photo, anchor="nw")
        self._timer: str | None = None
        self._start = monotonic()
        self._step()

    def _step(self) -> None:
        """Draw the next frame, or finish."""
        progress = (monotonic() - self._start) / SECONDS
        if progress >= 1:
            self.finish()
            return
        behind = Image.new("RGB", self._frame.size, self._hole)
        for end, disc in self._discs.items():
            behind.paste(disc, (0, end - round(self._distance * (1 - progress**2))))
        self._photo.paste(Image.composite(behind, self._frame, self._holes))
        self._timer = self._canvas.after(FRAME_MS, self._step)

    def finish(self) -> None:
        """Stop the animation, and uncover the board."""
        if self._timer:
            self._canvas.after_cancel(self._timer)
        self._timer = None
        self._canvas.delete(self._item)
