"""The start screen's entry fields for the players and for the board."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gridgames.controller.form import SIZES, Form
from gridgames.controller.setup import BOT, HUMAN, LEVELS
from gridgames.view.window.dialogs import ask_bot_file
from gridgames.view.window.look import Look, wrap_to_width

WHO = {
    HUMAN: "A person",
    **{level: f"Computer: {level}" for level in LEVELS},
    BOT: "A bot's file...",
}


class Fields(ttk.Frame):
    """Entries that write straight into a form, each row with room for a complaint under it."""

    def __init__(self, parent: tk.Misc, look: Look, form: Form, edited: Callable[[], None]) -> None:
        """Call `edited` after every change."""
        super().__init__(parent)
        self.look, self.form, self.edited = look, form, edited
        self.widgets: dict[str, ttk.Entry | ttk.Combobox] = {}
        self._texts: dict[str, tk.StringVar] = {}
        self._rows: dict[str, int] = {}
        self.complaint = ttk.Label(self, foreground=look.palette.error)
        wrap_to_width(self.complaint)

    def heading(self, text: str, column: int) -> None:
        """Put a small label above a column."""
        label = ttk.Label(self, text=text, font="Small", foreground=self.look.palette.muted)
        label.grid(row=0, column=column, sticky="w")

    def entry(self, key: str, row: int, column: int, width: int) -> None:
        """Add an entry for one of the form's texts."""
        text = self._texts[key] = tk.StringVar(self, self.form.texts[key])
        text.trace_add("write", partial(self._typed, key))
        self.add(key, ttk.Entry(self, textvariable=text, width=width), row, column)

    def add(self, key: str, widget: ttk.Entry | ttk.Combobox, row: int, column: int) -> None:
        """Place a field. Every second row of the grid is kept for complaints."""
        self.widgets[key], self._rows[key] = widget, row * 2
        gap = self.look.px(2)
        widget.grid(row=row * 2 - 1, column=column, sticky="ew", padx=(0, gap * 5), pady=gap)

    def _typed(self, key: str, *trace: object) -> None:
        """Copy an entry's text into the form."""
        self.form.texts[key] = self._texts[key].get()
        self.edited()

    def reload(self) -> None:
        """Show the form's texts, after something else has changed them."""
        for key, value in [(key, self.form.texts[key]) for key in self._texts]:
            self._texts[key].set(value)

    def complain(self, key: str, message: str) -> None:
        """Explain a mistake under its field, and put the focus there."""
        self.complaint.configure(text=message)
        self.complaint.grid(row=self._rows[key], columnspan=self.grid_size()[0], sticky="ew")
        widget = self.widgets[key]
        widget.state(["invalid"])
        self.update_idletasks()
        widget.focus_set()
        widget.selection_range(0, "end")

    def forgive(self) -> None:
        """Take the complaint away."""
        self.complaint.grid_forget()
        for widget in self.widgets.values():
            widget.state(["!invalid"])


class SizeFields(Fields):
    """The columns, the rows, the line and the number of players."""

    def build(self) -> None:
        """Add the entries."""
        for column, key in enumerate(SIZES):
            self.heading(key.title(), column)
            self.entry(key, 1, column, width=7)
        self.columnconfigure(len(SIZES), weight=1)


class PlayerFields(Fields):
    """A name, a symbol and who plays, for each player."""

    def build(self, players: int, computers: bool) -> None:
        """Add a row for each player."""
        self.columnconfigure(1, weight=1)
        self.heading("Name (optional)", 1)
        self.heading("Symbol", 2)
        if computers:
            self.heading("Played by", 3)
        for player in range(1, players + 1):
            label = ttk.Label(self, text=f"Player {player}", width=9)
            label.grid(row=player * 2 - 1, column=0, sticky="w")
            self.entry(f"name {player}", player, 1, width=12)
            self.entry(f"symbol {player}", player, 2, width=6)
            if computers:
                who = ttk.Combobox(self, values=list(WHO.values()), state="readonly", width=18)
                who.bind("<<ComboboxSelected>>", partial(self._picked, player))
                self.add(f"plays {player}", who, player, 3)
                self._show_who(player)

    def _show_who(self, player: int) -> None:
        """Show who plays a seat: for a bot, its file."""
        plays, file = self.form.texts[f"plays {player}"], self.form.bots.get(player)
        who = self.widgets[f"plays {player}"]
        assert isinstance(who, ttk.Combobox)
        who.set(file.name if plays == BOT and file else WHO[plays])

    def _picked(self, player: int, event: "tk.Event[ttk.Combobox]") -> None:
        """Take the choice of who plays a seat. For a bot, ask for its file."""
        plays = list(WHO)[event.widget.current()]
        if plays != BOT:
            self.form.texts[f"plays {player}"] = plays
        elif file := ask_bot_file(self):
            self.form.texts[f"plays {player}"], self.form.bots[player] = BOT, file
        self._show_who(player)
        event.widget.selection_clear()
        self.edited()
