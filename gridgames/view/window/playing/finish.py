"""The banner that says who has won a match, and by what score."""

import tkinter as tk

from gridgames.model.match import Match
from gridgames.view.art.palette import INK, PIECES
from gridgames.view.art.plates import Plate
from gridgames.view.window.kit.surfaces import Canvas
from gridgames.view.window.theme import Theme
from gridgames.view.words.match import finish

MARGIN, MOST_LINES = 12, 3


class FinishBanner(Canvas):
    """Large words on the champion's colour. Its parent must stretch it."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        """Start empty."""
        super().__init__(parent, theme)
        self.text = self._colour = ""
        self.bind("<Configure>", lambda _event: self._draw())

    def show(self, match: Match) -> None:
        """Show the finish of a match that has a champion."""
        assert match.champion
        self.text, self._colour = finish(match), PIECES[match.champion - 1]
        self._draw()

    def _draw(self) -> None:
        """Write the words in the largest font that fits a few lines, and make room for them."""
        theme, width, margin = self.theme, self.winfo_width(), self.theme.px(MARGIN)
        if width <= 2 * margin:
            return
        self.delete("all")
        words = self.create_text(width // 2, margin, text=self.text, fill=INK, anchor="n")
        for font in ("title", "strong"):
            self.itemconfigure(words, font=font, justify="center", width=width - 2 * margin)
            height = self.bbox(words)[3] + margin
            if height <= MOST_LINES * theme.line_height("title") + 3 * margin:
                break
        self._plate = theme.plate(Plate(self.paper, self._colour), width, height)
        self.tag_lower(self.create_image(0, 0, image=self._plate, anchor="nw"))
        self.configure(height=height)
