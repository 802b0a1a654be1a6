"""A bar that shows how far something has come."""

import tkinter as tk

from PIL import ImageTk

from gridgames.view.art.plates import Plate, draw_plate
from gridgames.view.window.kit.surfaces import Canvas
from gridgames.view.window.theme import Theme

THICKNESS = 7


class Progress(Canvas):
    """It asks for no width, so it has to be stretched."""

    def __init__(self, parent: tk.Misc, look: Theme) -> None:
        """Start empty."""
        super().__init__(parent, look, height=look.px(THICKNESS))
        self.fraction = 0.0
        self._drawn = 0, 0
        self._item = self.create_image(0, 0, anchor="nw")
        self.bind("<Configure>", lambda _: self.show(self.fraction))

    def show(self, fraction: float) -> None:
        """Fill a share of the bar, from 0 to 1."""
        self.fraction = max(0, min(1, fraction))
        look, width, height = self.look, self.winfo_width(), self.look.px(THICKNESS)
        if (filled := round(width * self.fraction), width) != self._drawn:
            self._drawn = filled, width
            empty, full = (
                draw_plate(Plate(self.paper, colour), width, height, look.scale)
                for colour in (look.palette.border, look.palette.accent)
            )
            empty.paste(full.crop((0, 0, filled, height)))
            self._picture = ImageTk.PhotoImage(empty, master=self)
            self.itemconfigure(self._item, image=self._picture)
