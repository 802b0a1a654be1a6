"""The theme and the scale: colours, fonts and sizes that every widget is built with."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import font

import ttkbootstrap as ttk
from ttkbootstrap.style import ThemeDefinition

from gridgames.view.art.palette import PALETTES, Palette

# Name, pixels at 100% and weight. Tk's own named fonts are here so that menus and dialogs follow.
FONTS = {
    "TkDefaultFont": (14, "normal"),
    "TkTextFont": (14, "normal"),
    "TkMenuFont": (14, "normal"),
    "TkFixedFont": (14, "normal"),
    "Small": (12, "normal"),
    "Strong": (14, "bold"),
    "Prompt": (16, "bold"),
    "Box": (20, "normal"),
    "Title": (21, "bold"),
}
FIRST_FRAME_MS = 80
POINTS_PER_PIXEL = 3 / 4


class Look:
    """A theme at a scale. Widgets do not follow a change: they are built again."""

    def __init__(self, app: ttk.App, name: str, theme: str, scale: float) -> None:
        """Set the fonts and register the theme as `name`. `scale` is the density times the zoom."""
        self.palette, self.scale = PALETTES[theme], scale
        app.tk.call("tk", "scaling", scale / POINTS_PER_PIXEL)
        self.family = font.nametofont("TkDefaultFont").actual("family")
        known = font.names()
        for role, (pixels, weight) in FONTS.items():
            if role not in known:
                app.tk.call("font", "create", role, "-family", self.family)
            app.tk.call("font", "configure", role, "-size", -self.px(pixels), "-weight", weight)
        if name not in app.style.theme_names():
            app.style.register_theme(ThemeDefinition(name, _colours(self.palette), theme))

    def px(self, pixels: float) -> int:
        """Return a length, given for 100%, at this scale."""
        return round(pixels * self.scale)

    def button(
        self, parent: tk.Misc, text: str, icon: str = "", style: str = "ghost"
    ) -> ttk.Button:
        """Return a button in the accent colour. With no text it shows only its icon."""
        button = ttk.Button(parent, text=text, bootstyle=f"primary {style}".strip(), width=0)
        if style == "ghost":
            # ttkbootstrap's own grey is too faint to tell what the button would do.
            ttk.Style().map(button.cget("style"), foreground=[("disabled", self.palette.disabled)])
        if icon:
            add_icon = partial(ttk.apply_icon, button, icon, icon_only=not text)
            if parent.winfo_toplevel().winfo_ismapped():
                add_icon()
            else:
                button.after(
                    FIRST_FRAME_MS, add_icon
                )  # Icons are slow to draw: show the board first.
        return button

    def text(self, parent: tk.Misc) -> tk.Text:
        """Return an empty, read-only page of text that never takes the focus."""
        page = ttk.Text(parent, autostyle=False, width=1, height=1, wrap="word", takefocus=False)
        page.configure(font="TkDefaultFont", cursor="arrow", state="disabled", borderwidth=0)
        page.configure(background=self.palette.page, foreground=self.palette.text)
        page.configure(highlightthickness=0, padx=self.px(8))
        add_scrollbar(page)
        page.bind("<Button-1>", lambda _: "break")
        return page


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


def wrap_to_width(label: ttk.Label) -> None:
    """Have a label wrap its text at whatever width it is given."""
    label.configure(width=1, wraplength=10_000, anchor="nw")
    label.bind("<Configure>", lambda event: label.configure(wraplength=event.width - 4), add=True)


def add_scrollbar(page: tk.Text | tk.Listbox) -> None:
    """Give a widget a scroll bar inside its right edge, shown only when there is more to see."""
    bar = ttk.Scrollbar(page, command=page.yview, bootstyle="secondary", takefocus=False)

    def scrolled(first: float, last: float) -> None:
        """Move the bar, or hide it."""
        bar.set(first, last)
        if float(last) - float(first) < 1:
            bar.place(relx=1, relheight=1, anchor="ne", bordermode="outside")
        else:
            bar.place_forget()

    page.configure(yscrollcommand=scrolled)


def on_enter(widget: tk.Misc, action: Callable[[], object]) -> None:
    """Have both Enter keys do something, and nothing else."""

    def pressed(event: object) -> str:
        """Act, and keep the key from the widget's class."""
        action()
        return "break"

    for key in ("<Return>", "<KP_Enter>"):
        widget.bind(key, pressed)
