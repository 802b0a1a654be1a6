"""The prompt, the entry box and the message under it."""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress

import ttkbootstrap as ttk

from gridgames.view.window.look import Look, on_enter, wrap_to_width

LONGEST_SHOWN = 20_000
"""A longer paste would slow the entry down, so it is submitted at once."""


class MoveBox(ttk.Frame):
    """Where moves and commands are typed."""

    def __init__(self, parent: tk.Misc, look: Look, submit: Callable[[str, bool], bool]) -> None:
        """Call `submit` with the text and whether it was pasted. It returns False to refuse it."""
        super().__init__(parent)
        self._look, self._submit = look, submit
        self._pasted = False
        self.prompt = ttk.Label(self, font="Prompt")
        self.entry = ttk.Entry(self, font="Box", width=1, exportselection=False)
        self.message = ttk.Label(self)
        self.buttons = ttk.Frame(self)
        self.columnconfigure(0, weight=1)
        self.prompt.grid(row=0, columnspan=2, sticky="nsew")
        self.entry.grid(row=1, sticky="nsew", pady=look.px(6))
        self.buttons.grid(row=1, column=1, sticky="ns", pady=look.px(6))
        self.message.grid(row=2, columnspan=2, sticky="nsew")
        self._reserve(self.prompt, row=0, lines=1)
        self._reserve(self.message, row=2, lines=2)
        on_enter(self.entry, self.submit)
        self.entry.bind("<<Paste>>", lambda _: self._paste("CLIPBOARD"))
        self.entry.bind("<<PasteSelection>>", lambda _: self._paste("PRIMARY"))
        self.entry.bind("<Key>", self._typed)

    def _reserve(self, label: ttk.Label, row: int, lines: int) -> None:
        """Keep room for some lines, so that the board does not jump as messages come and go."""
        wrap_to_width(label)
        font = str(label.cget("font")) or "TkDefaultFont"
        line = int(self.tk.call("font", "metrics", font, "-linespace"))
        self.rowconfigure(row, minsize=line * lines + self._look.px(4))

    def submit(self) -> None:
        """Hand the text over. If it is refused it stays, selected, for the next key to replace."""
        text, pasted = self.entry.get(), self._pasted
        self.set_text("")
        # An entry that is taken may replace the whole screen, and this box with it.
        if not self._submit(text, pasted):
            self.set_text(text)
            self.entry.selection_range(0, "end")
            self._pasted = pasted

    def set_text(self, text: str) -> None:
        """Replace the text, as if it had been typed."""
        self.entry.delete(0, "end")
        self.entry.insert(0, text)
        self._pasted = False

    def take_over(self, old: "MoveBox") -> None:
        """Carry on with the text in the box that this one replaces."""
        self.set_text(old.entry.get())
        self._pasted = old._pasted
        if old.entry.selection_present():
            self.entry.selection_range(0, "end")

    def say(self, text: str, *, error: bool = False, muted: bool = False) -> None:
        """Show a message under the box."""
        palette = self._look.palette
        colour = palette.error if error else palette.muted if muted else palette.text
        self.message.configure(text=text, foreground=colour)
        self.entry.state(["invalid" if error else "!invalid"])

    def _paste(self, source: str) -> str:
        """Insert pasted text as one line, and remember that it may be a whole game."""
        with suppress(tk.TclError):  # There is nothing to paste.
            text = " ".join(self.tk.call("::tk::GetSelection", self.entry, source).split())
            if len(text) > LONGEST_SHOWN:
                self._submit(text, True)
                return "break"
            if self.entry.selection_present():
                self.entry.delete("sel.first", "sel.last")
            self.entry.insert("insert", text)
            self._pasted = True
        return "break"

    def _typed(self, event: "tk.Event[tk.Entry]") -> None:
        """Forget a paste once typing has replaced all of it."""
        if self._pasted and event.char and event.char.isprintable():
            entry = self.entry
            selected = entry.selection_present() and entry.index("sel.last") - entry.index(
                "sel.first"
            )
            self._pasted = entry.index("end") > selected
