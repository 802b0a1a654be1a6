"""Text: as it is, wrapped, cut to one line, or as a page that scrolls."""

import tkinter as tk

import ttkbootstrap as ttk

from gridgames.view.window.kit.surfaces import Card, paper_of
from gridgames.view.window.theme import Theme, add_scrollbar


class Label(ttk.Label):
    """Text that is as wide as it needs to be."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Theme,
        text: str = "",
        font: str = "TkDefaultFont",
        colour: str | None = None,
    ) -> None:
        """Write in one of the look's fonts, by default in the colour of ordinary text."""
        ink, paper = colour or look.palette.text, paper_of(parent, look)
        super().__init__(parent, font=font, foreground=ink, background=paper, borderwidth=0)
        self.look, self.text = look, ""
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
            text = self.look.fit(text, str(self.cget("font")), width - 2)
        self.configure(text=text)


class Page(ttk.Text):
    """Read-only text that scrolls, and never takes the focus."""

    def __init__(self, parent: tk.Misc, look: Theme) -> None:
        """Start empty."""
        super().__init__(parent, autostyle=False, width=1, height=1, wrap="word", takefocus=False)
        self.configure(font="TkDefaultFont", cursor="arrow", state="disabled", borderwidth=0)
        self.configure(background=paper_of(parent, look), foreground=look.palette.text)
        self.configure(highlightthickness=0, padx=look.px(8))
        add_scrollbar(self)
        self.bind("<Button-1>", lambda _: "break")


class Toast(Card):
    """A message that floats over its parent, and so moves nothing. A click puts it away."""

    def __init__(self, parent: tk.Misc, look: Theme) -> None:
        """Stay out of sight until there is something to say."""
        super().__init__(parent, look, look.palette.tint, padding=(14, 9))
        self.message = Label(self, look)
        self.message.pack()
        for widget in (self, self.message):
            widget.bind("<Button-1>", lambda _: self.say(""))

    def say(self, text: str, *, error: bool = False, at_top: bool = False) -> None:
        """Show a message, or with none, go away."""
        look = self.message.look
        room = min(look.px(620), max(look.px(300), self.master.winfo_width() - look.px(60)))
        ink = look.palette.error if error else look.palette.text
        self.message.configure(foreground=ink, wraplength=room)
        self.message.show(text)
        if not text:
            self.place_forget()
        elif at_top:
            self.place(relx=0.5, rely=0, y=look.px(4), anchor="n")
        else:
            self.place(relx=0.5, rely=1, y=-look.px(12), anchor="s")
        self.lift()
