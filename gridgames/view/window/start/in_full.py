"""Every choice: the board's size, who starts, and a name, a symbol and a player for each seat."""

import tkinter as tk
from contextlib import suppress
from functools import partial

from gridgames.controller.front_end import BOT_FILE
from gridgames.controller.playing.setup_form import CONNECT_TEN
from gridgames.model import RulesError
from gridgames.model.errors import Size
from gridgames.model.rules import PLAYERS, SIZES
from gridgames.model.setup import PERSON, Bot, Level, Plays, Setup, Starts
from gridgames.model.text import plain, shortened
from gridgames.play.notation.typed import read_size
from gridgames.view.window.dialogs import ask_file_to_read
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.fields import Dropdown, TextField
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.start.fields import Fields, Key
from gridgames.view.words import wording

WHO: dict[Plays, str] = {
    PERSON: "A person",
    **{level: f"Computer ({level})" for level in Level},
    Bot(): "A bot's file...",
}
IN_ONE_COLUMN = 4
GAP = 6
_SIZES, _SIZE_COMPLAINT, _SEATS, _SEAT_COMPLAINT, _STARTS = range(5)


class InFull(Fields):
    """More than four seats stand in two columns, so that eight fit the smallest window."""

    def build(self) -> None:
        """Add the widgets, in the order that Tab goes through them."""
        theme, px = self.theme, self.theme.px
        self.columnconfigure(0, weight=1)
        self._players = 0
        self._sizes: dict[Size, TextField] = {}
        row = Frame(self, theme)
        row.grid(row=_SIZES, sticky="ew", pady=(0, px(GAP)))
        for column, size in enumerate(SIZES):
            entry = TextField(
                row, theme, "", self.form.sizes[size], partial(self._keep_size, size), 4
            )
            self._sizes[size] = self.add(entry, (size, None))
            self.heading(row, size.title(), "small").grid(row=0, column=column, sticky="w")
            entry.grid(row=1, column=column, sticky="ew", padx=(0, px(GAP)))
        self.boards = self.add(Choices(row, theme, self._boards(), None, self._board))
        self.boards.grid(row=0, rowspan=2, column=len(SIZES), sticky="sew", padx=(px(GAP), 0))
        row.columnconfigure(len(SIZES), weight=1)
        self._seats = Frame(self, theme)
        self._starts_row = Frame(self, theme)
        self.heading(self._starts_row, "Who starts").pack(side="left", padx=(0, px(10)))
        self.starts: Dropdown[Starts] = Dropdown(self._starts_row, theme, {1: ""}, 1, self._starter)
        self.add(self.starts).pack(side="left")
        self._starts_row.grid(row=_STARTS, sticky="w", pady=(px(GAP) // 2, 0))
        self._follow()

    def complaint_row(self, key: Key) -> int:
        """Return the row under the sizes, or under the seats."""
        return _SIZE_COMPLAINT if key[0] in SIZES else _SEAT_COMPLAINT

    def reload(self) -> None:
        """Show the form's sizes, after something else has changed them."""
        for size, text in list(self.form.sizes.items()):
            self._sizes[size].set(text)

    def _keep_size(self, size: Size, text: str) -> None:
        """Copy a size into the form."""
        self.form.sizes[size] = text
        self._follow()
        self.edited()

    @property
    def _usual(self) -> Setup:
        """The chosen game as this lab usually plays it."""
        return Setup.usual(self.host.controller.config.rules(self.form.game))

    def _boards(self) -> list[Option[str]]:
        """Return the boards that have a name."""
        return [
            Option("usual", "Usual board", wording.size(self._usual.rules)),
            Option("ten", "Connect 10", "Pop Out, ten in a line"),
        ]

    def _board(self, name: str) -> None:
        """Fill in the sizes of a board that has a name."""
        if name == "ten":
            self.form.choose_game(Setup.usual(self.host.controller.config.rules("popout")))
            self.form.sizes |= CONNECT_TEN
        else:
            self.form.choose_game(self._usual)
        self.reload()

    def _starter(self, starts: Starts) -> None:
        """Take the choice of who starts."""
        self.form.starts = starts

    def _follow(self) -> None:
        """Follow a change of the sizes: the board's name, and a seat for each player."""
        form, usual, players = self.form, self._usual.rules, self._players or PLAYERS[0]
        with suppress(RulesError):
            typed = read_size(form.sizes["players"], "players")
            players = typed if typed in PLAYERS else players
        if players != self._players:
            self._build_seats(players)
        board = [form.sizes[size] for size in CONNECT_TEN]
        is_ten = form.game == "popout" and board == list(CONNECT_TEN.values())
        is_usual = board == [str(getattr(usual, size)) for size in CONNECT_TEN]
        self.boards.show(self._boards(), "ten" if is_ten else "usual" if is_usual else None)
        starters: dict[Starts, str] = {p: f"Player {p}" for p in range(1, players + 1)}
        starters |= {"random": "At random", "turns": "Taking turns"}
        self.starts.show(starters, form.starts if form.starts in starters else 1)

    def _build_seats(self, players: int) -> None:
        """Replace the seats' rows."""
        self._players, px = players, self.theme.px
        self.widgets = {key: widget for key, widget in self.widgets.items() if key[0] in SIZES}
        self._seats.destroy()
        self._seats = Frame(self, self.theme)
        self._seats.lower(self._starts_row)  # Tab follows this order.
        self._seats.grid(row=_SEATS, sticky="ew")
        lines = players if players <= IN_ONE_COLUMN else -(-players // 2)
        for player in range(1, players + 1):
            side, line = divmod(player - 1, lines)
            fields = self._seat_fields(player)
            # An empty column parts the two sides.
            first = side * (len(fields) + 1)
            for column, (heading, widget) in enumerate(fields.items(), first):
                gap = px(GAP) if column > first else 0
                if not line:
                    label = self.heading(self._seats, f"{heading} ", "small")
                    label.grid(row=0, column=column, sticky="w", padx=(gap, 0))
                widget.grid(
                    row=line + 1, column=column, sticky="ew", padx=(gap, 0), pady=(0, px(3))
                )
            self._seats.columnconfigure(first, weight=1, uniform="name")
            if side:
                self._seats.columnconfigure(first - 1, minsize=px(3 * GAP))

    def _seat_fields(self, player: int) -> dict[str, tk.Widget]:
        """Return one seat's fields by their headings."""
        fields: dict[str, tk.Widget] = {
            "Name": self.seat_entry(self._seats, "name", player, f"Player {player}"),
            "Symbol": self.seat_entry(self._seats, "symbol", player, width=2),
        }
        if self.host.controller.config.computer:
            who = Dropdown(self._seats, self.theme, WHO, PERSON, partial(self._seat_taken, player))
            fields["Played by"] = self.add(who, ("plays", player))
            self._show_who(player)
        return fields

    def _seat_taken(self, player: int, plays: Plays) -> None:
        """Take the choice of who plays a seat. For a bot, ask for its file."""
        seat = self.form.seats[player - 1]
        if not isinstance(plays, Bot):
            seat.plays = plays
        elif file := ask_file_to_read(self, BOT_FILE):
            seat.plays = Bot(file)
        self._show_who(player)
        self.edited()

    def _show_who(self, player: int) -> None:
        """Show who plays a seat: for a bot, its file."""
        plays, who = self.form.seats[player - 1].plays, self.widgets["plays", player]
        assert isinstance(who, Dropdown)
        file = plays.file if isinstance(plays, Bot) else None
        who.show({plays: shortened(plain(file.name), 17), **WHO} if file else WHO, plays)
