"""Frames, cards and canvases, which take their background colour from their parent."""

import tkinter as tk

import ttkbootstrap as ttk

from gridgames.view.window.theme import Theme

Padding = int | tuple[int, int] | tuple[int, int, int, int]
"""In pixels at 100%: all round, or across and down, or left, top, right and bottom."""


def paper_of(widget: tk.Misc | None, theme: Theme) -> str:
    """Return the background colour behind a widget's children."""
    while widget and not hasattr(widget, "paper"):
        widget = widget.master
    return str(getattr(widget, "paper", theme.palette.page))


class Frame(ttk.Frame):
    """A frame in the colour `paper`, which by default is its parent's."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, paper: str | None = None, padding: Padding = 0
    ) -> None:
        """Keep `padding` free inside the edge."""
        self.theme, self.paper = theme, paper or paper_of(parent, theme)
        sides = [theme.px(side) for side in ((padding,) if isinstance(padding, int) else padding)]
        super().__init__(parent, bootstyle=f"@{self.paper}", padding=tuple(sides))


class Card(Frame):
    """A frame with an outline, by default in the page's colour."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, paper: str | None = None, padding: Padding = 12
    ) -> None:
        """Keep `padding` free inside the edge."""
        super().__init__(parent, theme, paper or theme.palette.page, padding)
        self.configure(bootstyle=f"@{self.paper} bordered")


class Canvas(ttk.Canvas):
    """A canvas in its parent's colour, with no border."""

    def __init__(self, parent: tk.Misc, theme: Theme, width: int = 1, height: int = 1) -> None:
        """Request a size in screen pixels."""
        self.theme, self.paper = theme, paper_of(parent, theme)
        super().__init__(parent, autostyle=False, width=width, height=height, takefocus=False)
        self.configure(background=self.paper, highlightthickness=0, borderwidth=0)
