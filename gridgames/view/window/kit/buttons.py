"""Buttons. The mouse shades one, and the focus draws a ring in it, so the two never look alike."""

import tkinter as tk
from collections.abc import Callable
from typing import Literal

import ttkbootstrap as ttk

from gridgames.view.art.palette import blend
from gridgames.view.art.plates import Plate
from gridgames.view.window.kit.styles import paper_of, style
from gridgames.view.window.theme import Theme, on_enter
from gridgames.view.window.timers import FIRST_FRAME_MS, Timers

Kind = Literal["primary", "outline", "link"]
ICON = 16
_INSIDE = "Button.padding -sticky nswe -children {Button.label -sticky nswe}"


class Button(ttk.Button):
    """`primary` for the one thing to do next, `outline` for others, and `link` for quiet ones."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Theme,
        text: str,
        command: Callable[[], object],
        kind: Kind = "outline",
        icon: str = "",
    ) -> None:
        """Show some text, one of Bootstrap's icons, or both."""
        name = _style(look, kind, paper_of(parent, look))
        super().__init__(parent, text=text, command=command, style=name, width=0, cursor="hand2")
        self._look, self._kind, self._timers = look, kind, Timers(self)
        on_enter(self, self.invoke)
        if icon and self.winfo_toplevel().winfo_ismapped():
            self.show_icon(icon)
        elif icon:  # Icons are slow to draw, so the board is shown first.
            self._timers.start("icon", FIRST_FRAME_MS, lambda: self.show_icon(icon))

    def show_icon(self, icon: str) -> None:
        """Show an icon, in place of any other."""
        self._timers.cancel("icon")
        palette, assets = self._look.palette, ttk.Assets(ttk.Style())
        ink = palette.on_accent if self._kind == "primary" else palette.accent
        usual, greyed = (assets.icon(icon, ICON, colour) for colour in (ink, palette.disabled))
        self["image"] = usual, "disabled", greyed
        self["compound"] = "left" if self["text"] else "image"

    def enable(self, enabled: object) -> None:
        """Let the button be pressed, or grey it out."""
        if self.instate(["disabled"]) == bool(enabled):
            self.state(["!disabled" if enabled else "disabled"])
            self.configure(cursor="hand2" if enabled else "")

    def destroy(self) -> None:
        """Stop waiting to draw the icon."""
        self._timers.cancel_all()
        super().destroy()


def _style(look: Theme, kind: Kind, paper: str) -> str:
    """Return the style for a kind of button on some colour."""
    palette, ink = look.palette, look.palette.accent
    if kind == "primary":
        usual, ink = Plate(paper, palette.accent), palette.on_accent
        shaded = usual._replace(fill=blend(palette.accent, palette.text, 0.25))
        greyed = usual._replace(fill=palette.hover)
    else:
        usual = (
            Plate(paper, paper) if kind == "link" else Plate(paper, palette.page, palette.border)
        )
        shaded, greyed = usual._replace(fill=palette.hover), usual._replace(fill=paper)
    focused = usual._replace(ring=ink) if kind == "primary" else Plate(paper, usual.fill, ink, 2)
    return style(
        look,
        f"Kit{kind}On{paper[1:]}.TButton",
        {"disabled": greyed, "pressed": shaded, "focus": focused, "active": shaded, "": usual},
        _INSIDE,
        background=usual.fill,
        foreground={"disabled": palette.disabled, "": ink},
        font="Strong" if kind == "primary" else "TkDefaultFont",
        anchor="center",
        padding=(look.px(9), look.px(6)) if kind == "link" else (look.px(14), look.px(8)),
    )
