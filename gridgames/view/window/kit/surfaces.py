"""What other widgets stand on: plain frames, rounded cards, and the hairlines between them."""

import tkinter as tk

import ttkbootstrap as ttk

from gridgames.view.art.plates import Plate
from gridgames.view.window.kit.styles import paper_of, style
from gridgames.view.window.theme import Theme

Padding = int | tuple[int, int] | tuple[int, int, int, int]
"""In pixels at 100%: all round, or across and down, or left, top, right and bottom."""


class Frame(ttk.Frame):
    """A rectangle of some colour, by default its parent's."""

    def __init__(
        self, parent: tk.Misc, look: Theme, paper: str | None = None, padding: Padding = 0
    ) -> None:
        """Keep `padding` free inside the edge."""
        self.paper = paper or paper_of(parent, look)
        sides = [look.px(side) for side in ((padding,) if isinstance(padding, int) else padding)]
        super().__init__(parent, style=self._style(parent, look), padding=tuple(sides))

    def _style(self, parent: tk.Misc, look: Theme) -> str:
        """Return the style to be drawn in."""
        return style(look, f"Flat{self.paper[1:]}.TFrame", background=self.paper)


class Card(Frame):
    """A frame with round corners and an outline, by default in the page's colour."""

    def __init__(
        self, parent: tk.Misc, look: Theme, paper: str | None = None, padding: Padding = 12
    ) -> None:
        """Keep `padding` free inside the edge. Less than 4 would cover the corners."""
        super().__init__(parent, look, paper or look.palette.page, padding)

    def _style(self, parent: tk.Misc, look: Theme) -> str:
        """Return the style to be drawn in."""
        plate = Plate(paper_of(parent, look), self.paper, look.palette.border, radius=9)
        return style(look, f"Card{self.paper[1:]}On{plate.paper[1:]}.TFrame", {"": plate})


class Rule(Frame):
    """A hairline, along whichever way it is stretched."""

    def __init__(self, parent: tk.Misc, look: Theme) -> None:
        """Be as thin as can be seen."""
        super().__init__(parent, look, look.palette.border)
        self.configure(width=max(1, look.px(1)), height=max(1, look.px(1)))


class Canvas(ttk.Canvas):
    """A canvas in its parent's colour, with no border."""

    def __init__(self, parent: tk.Misc, look: Theme, width: int = 1, height: int = 1) -> None:
        """Ask for a size in real pixels."""
        self.look, self.paper = look, paper_of(parent, look)
        super().__init__(parent, autostyle=False, width=width, height=height, takefocus=False)
        self.configure(background=self.paper, highlightthickness=0, borderwidth=0)
