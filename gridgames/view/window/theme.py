"""The theme and the scale: colours, fonts and sizes that every widget is built with."""

import tkinter as tk
from bisect import bisect
from collections.abc import Callable
from tkinter import font

import ttkbootstrap as ttk
from PIL import ImageTk
from ttkbootstrap.style import ThemeDefinition

from gridgames.view.art.palette import PALETTES, Palette
from gridgames.view.art.plates import Plate, draw_plate

# Name, pixels at 100% and weight. Tk's own named fonts are here so that menus and dialogs follow.
FONTS = {
    "TkDefaultFont": (14, "normal"),
    "TkTextFont": (14, "normal"),
    "TkMenuFont": (14, "normal"),
    "TkFixedFont": (14, "normal"),
    "Small": (12, "normal"),
    "SmallStrong": (12, "bold"),
    "Strong": (14, "bold"),
    "Prompt": (16, "bold"),
    "Heading": (18, "bold"),
    "Box": (18, "normal"),
    "Title": (20, "bold"),
}
POINTS_PER_PIXEL = 3 / 4
ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"

Font = str | tuple[str, int, str]
"""One of FONTS, or a family with a size and a style."""


class Theme:
    """A theme at a scale. Widgets do not follow a change: they are built again."""

    def __init__(self, app: ttk.App, name: str, theme: str, scale: float) -> None:
        """Register the theme as `name`. `scale` is the screen's density times the zoom."""
        self.palette, self.scale = PALETTES[theme], scale
        self.family = font.nametofont("TkDefaultFont").actual("family")
        self.styles: dict[str, list[ImageTk.PhotoImage]] = {}
        """The kit's styles that this theme has by now, each with the images that it needs kept."""
        self._app = app
        app.style.register_theme(ThemeDefinition(name, _colours(self.palette), theme))

    def apply(self) -> None:
        """Bring the fonts, and Tk's own lengths, to this scale."""
        call, known = self._app.tk.call, font.names()
        call("tk", "scaling", self.scale / POINTS_PER_PIXEL)
        for role, (pixels, weight) in FONTS.items():
            if role not in known:
                call("font", "create", role, "-family", self.family)
            call("font", "configure", role, "-size", -self.px(pixels), "-weight", weight)

    def measure(self, text: str, font: Font) -> int:
        """Return the width of a line of text."""
        return int(self._app.tk.call("font", "measure", font, "-displayof", ".", text))

    def line_height(self, font: Font) -> int:
        """Return the height of a line of text."""
        return int(self._app.tk.call("font", "metrics", font, "-linespace"))

    def fit(self, text: str, font: Font, width: float, keep: int = 0) -> str:
        """Return text that fits a width, cut with an ellipsis before its last `keep` letters."""
        if self.measure(text, font) <= width:
            return text
        head, tail = text[: len(text) - keep], ELLIPSIS + text[len(text) - keep :]
        lengths = range(1, len(head))
        fitting = bisect(lengths, width, key=lambda n: self.measure(head[:n] + tail, font))
        return head[:fitting].rstrip() + tail

    def plate(self, plate: Plate, width: int, height: int) -> ImageTk.PhotoImage:
        """Return a rounded rectangle, which shows only for as long as it is kept."""
        return ImageTk.PhotoImage(draw_plate(plate, width, height, self.scale), master=self._app)

    def px(self, pixels: float) -> int:
        """Return a length, given for 100%, at this scale."""
        return round(pixels * self.scale)


def _colours(palette: Palette) -> dict[str, str]:
    """Return a palette under ttkbootstrap's names."""
    return {
        **dict.fromkeys(("primary", "success", "info", "selectbg"), palette.accent),
        **dict.fromkeys(("danger", "warning"), palette.error),
        **dict.fromkeys(("fg", "inputfg"), palette.text),
        **dict.fromkeys(("border", "active"), palette.border),
        "secondary": palette.muted,
        "light": PALETTES["light"].page,
        "dark": PALETTES["dark"].page,
        "bg": palette.page,
        "inputbg": palette.field,
        "selectfg": palette.on_accent,
    }


def add_scrollbar(page: tk.Text | tk.Canvas, moved: Callable[[], object] = tuple) -> None:
    """Give a widget a scroll bar inside its right edge, built when there is first more to see."""
    bar: ttk.Scrollbar | None = None

    def scrolled(first: float, last: float) -> None:
        """Move the bar, or hide it."""
        nonlocal bar
        if float(last) - float(first) < 1 and page.winfo_height() > 1:
            bar = bar or ttk.Scrollbar(page, command=page.yview, bootstyle="round", takefocus=False)
            bar.set(first, last)
            bar.place(relx=1, relheight=1, anchor="ne", bordermode="outside")
        elif bar:
            bar.place_forget()
        moved()

    page.configure(yscrollcommand=scrolled)


def on_enter(widget: tk.Misc, action: Callable[[], object]) -> None:
    """Have both Enter keys do something, and nothing else."""

    def pressed(event: object) -> str:
        """Act, and keep the key from the widget's class."""
        action()
        return "break"

    for key in ("<Return>", "<KP_Enter>"):
        widget.bind(key, pressed)
