"""Text: as it is, wrapped, cut to one line, or as a page that scrolls."""

import tkinter as tk

import ttkbootstrap as ttk

from gridgames.view.window.kit.surfaces import Card, paper_of
from gridgames.view.window.theme import FontName, Theme, add_scrollbar


class Label(ttk.Label):
    """Text that is as wide as it needs to be."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        text: str = "",
        font: FontName = "TkDefaultFont",
        colour: str | None = None,
    ) -> None:
        """Write in one of the theme's fonts, by default in the colour of ordinary text."""
        ink, paper = colour or theme.palette.text, paper_of(parent, theme)
        super().__init__(parent, font=font, foreground=ink, background=paper, borderwidth=0)
        self.theme, self.text = theme, ""
        self._adapt()
        self.show(text)

    def _adapt(self) -> None:
        """Prepare to follow the width that is given, if this kind of label does."""

    def show(self, text: str) -> None:
        """Replace the text."""
        self.text = text
        self.configure(text=text)


class Paragraph(Label):
    """Text that wraps. It asks for no width, so it has to be stretched."""

    def _adapt(self) -> None:
        """Wrap at the width that is given."""
        self.configure(width=1, wraplength=10_000, anchor="nw")
        self.bind("<Configure>", lambda event: self.configure(wraplength=event.width - 4))


class Line(Label):
    """One line that ends in an ellipsis if it must. It too has to be stretched."""

    def _adapt(self) -> None:
        """Cut the text afresh for each width."""
        self.configure(width=1)
        self.bind("<Configure>", lambda _: self.show(self.text))

    def show(self, text: str) -> None:
        """Replace the text."""
        self.text, width = text, self.winfo_width()
        if width > 1:
            text = self.theme.fit(text, self.cget("font"), width - 2)
        self.configure(text=text)


class Page(ttk.Text):
    """Read-only text that scrolls, and never takes the focus."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        """Start empty."""
        super().__init__(parent, autostyle=False, width=1, height=1, wrap="word", takefocus=False)
        self.configure(font="TkDefaultFont", cursor="arrow", state="disabled", borderwidth=0)
        self.configure(background=paper_of(parent, theme), foreground=theme.palette.text)
        self.configure(highlightthickness=0, padx=theme.px(8))
        add_scrollbar(self)
        self.bind("<Button-1>", lambda _: "break")


class Toast(Card):
    """A message that floats over its parent, and so moves nothing. A click puts it away."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        """Stay out of sight until there is something to say."""
        super().__init__(parent, theme, theme.palette.tint, padding=(14, 9))
        self.message = Label(self, theme)
        self.message.pack()
        for widget in (self, self.message):
            widget.bind("<Button-1>", lambda _: self.say(""))

    def say(self, text: str, *, error: bool = False, at_top: bool = False) -> None:
        """Show a message, or with none, go away."""
        theme = self.message.theme
        room = min(theme.px(620), max(theme.px(300), self.master.winfo_width() - theme.px(60)))
        ink = theme.palette.error if error else theme.palette.text
        self.message.configure(foreground=ink, wraplength=room)
        self.message.show(text)
        if not text:
            self.place_forget()
        elif at_top:
            self.place(relx=0.5, rely=0, y=theme.px(4), anchor="n")
        else:
            self.place(relx=0.5, rely=1, y=-theme.px(12), anchor="s")
        self.lift()
