"""The start screen's entry fields for the players and for the board."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gridgames.controller.actions import BOT
from gridgames.controller.form import Form
from gridgames.model.errors import Field, Size
from gridgames.model.rules import SIZES
from gridgames.model.setup import PERSON, Bot, Level, Plays
from gridgames.view.window.dialogs import ask_file_to_read
from gridgames.view.window.look import Look, wrap_to_width

WHO: dict[Plays, str] = {
    PERSON: "A person",
    **{level: f"Computer: {level}" for level in Level},
    Bot(): "A bot's file...",
}
Key = tuple[Field, int | None]
"""A field, and whose it is, as a RulesError names them."""


class Fields(ttk.Frame):
    """Entries that write straight into a form, each row with room for a complaint under it."""

    def __init__(self, parent: tk.Misc, look: Look, form: Form, edited: Callable[[], None]) -> None:
        """Call `edited` after every change."""
        super().__init__(parent)
        self.look, self.form, self.edited = look, form, edited
        self.widgets: dict[Key, ttk.Entry | ttk.Combobox] = {}
        self._texts: dict[Key, tk.StringVar] = {}
        self._rows: dict[Key, int] = {}
        self.complaint = ttk.Label(self, foreground=look.palette.error)
        wrap_to_width(self.complaint)

    def heading(self, text: str, column: int) -> None:
        """Put a small label above a column."""
        label = ttk.Label(self, text=text, font="Small", foreground=self.look.palette.muted)
        label.grid(row=0, column=column, sticky="w")

    def entry(self, key: Key, value: str, keep: Callable[[str], None], width: int) -> ttk.Entry:
        """Return an entry that starts with `value`, and hands each change to `keep`."""
        text = self._texts[key] = tk.StringVar(self, value)

        def typed(*trace: object) -> None:
            """Copy the text into the form."""
            keep(text.get())
            self.edited()

        text.trace_add("write", typed)
        return ttk.Entry(self, textvariable=text, width=width)

    def add(self, key: Key, widget: ttk.Entry | ttk.Combobox, row: int, column: int) -> None:
        """Place a field. Every second row of the grid is kept for complaints."""
        self.widgets[key], self._rows[key] = widget, row * 2
        gap = self.look.px(2)
        widget.grid(row=row * 2 - 1, column=column, sticky="ew", padx=(0, gap * 5), pady=gap)

    def complain(self, key: Key, message: str) -> None:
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
        for column, size in enumerate(SIZES):
            self.heading(size.title(), column)
            entry = self.entry((size, None), self.form.sizes[size], partial(self._keep, size), 7)
            self.add((size, None), entry, 1, column)
        self.columnconfigure(len(SIZES), weight=1)

    def _keep(self, size: Size, text: str) -> None:
        """Copy a size into the form."""
        self.form.sizes[size] = text

    def reload(self) -> None:
        """Show the form's sizes, after something else has changed them."""
        for size, text in list(self.form.sizes.items()):
            self._texts[size, None].set(text)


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
            self._add_seat(player, computers)

    def _add_seat(self, player: int, computers: bool) -> None:
        """Add one player's fields."""
        seat = self.form.seats[player - 1]

        def keep_name(text: str) -> None:
            """Copy the name into the form."""
            seat.name = text

        def keep_symbol(text: str) -> None:
            """Copy the symbol into the form."""
            seat.symbol = text

        def show_who() -> None:
            """Show who plays the seat: for a bot, its file."""
            file = seat.plays.file if isinstance(seat.plays, Bot) else None
            who.set(file.name if file else WHO[seat.plays])

        def picked(event: object) -> None:
            """Take the choice of who plays the seat. For a bot, ask for its file."""
            if not isinstance(plays := list(WHO)[who.current()], Bot):
                seat.plays = plays
            elif file := ask_file_to_read(self, BOT):
                seat.plays = Bot(file)
            show_who()
            who.selection_clear()
            self.edited()

        name: Key = "name", player
        symbol: Key = "symbol", player
        self.add(name, self.entry(name, seat.name, keep_name, 12), player, 1)
        self.add(symbol, self.entry(symbol, seat.symbol, keep_symbol, 6), player, 2)
        if computers:
            who = ttk.Combobox(self, values=list(WHO.values()), state="readonly", width=18)
            who.bind("<<ComboboxSelected>>", picked)
            self.add(("plays", player), who, player, 3)
            show_who()
