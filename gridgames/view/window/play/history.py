"""The list of moves, in which a click goes to that point of the game."""

import tkinter as tk
from collections.abc import Callable, Mapping

import ttkbootstrap as ttk

from gridgames.model.match import Match
from gridgames.view.window.look import Look, add_scrollbar


class History(ttk.Frame):
    """Row 0 is the start, and row N the position after move N."""

    def __init__(self, parent: tk.Misc, look: Look, go_to: Callable[[int], None]) -> None:
        """Call `go_to` with the number of each row that is clicked."""
        super().__init__(parent)
        palette = look.palette
        self.rows = rows = ttk.Listbox(self, autostyle=False, width=1, height=2, font="TkFixedFont")
        rows.configure(background=palette.field, foreground=palette.text, borderwidth=0)
        rows.configure(selectbackground=palette.accent, selectforeground=palette.on_accent)
        rows.configure(highlightthickness=1, highlightbackground=palette.border, activestyle="none")
        rows.configure(exportselection=False, takefocus=False, cursor="hand2")
        add_scrollbar(rows)
        rows.pack(fill="both", expand=True)
        self._marks: Mapping[int, str] = {}

        def clicked(event: "tk.Event[tk.Listbox]") -> str:
            """Go to the row, without taking the focus from the entry box."""
            go_to(rows.nearest(event.y))
            return "break"

        rows.bind("<Button-1>", clicked)
        rows.bind("<B1-Motion>", clicked)
        rows.bind("<Configure>", lambda _: self._follow())
        rows.bind("<ButtonRelease-1>", lambda _: "break")

    def _row(self, match: Match, number: int) -> str:
        """Return the text of a row."""
        if not number:
            return "      Start"
        symbol = match.setup.seat(match.game.positions[number - 1].to_move).symbol
        move = match.game.moves[number - 1]
        return f"{number:>4}  {symbol}  {move!s:<6} {self._marks.get(number, '')}".rstrip()

    def rewrite(self, match: Match, since: int = 0) -> None:
        """Replace the rows from one number on."""
        self.rows.delete(since, "end")
        self.rows.insert(
            "end", *(self._row(match, n) for n in range(since, len(match.game.moves) + 1))
        )

    def show(self, match: Match, marks: Mapping[int, str]) -> None:
        """Highlight the position on the board, and put marks beside moves by their numbers."""
        changed = {number for number, _ in marks.items() ^ self._marks.items()}
        self._marks = marks
        for number in changed:
            if number <= len(match.game.moves):
                self.rows.insert(number, self._row(match, number))
                self.rows.delete(number + 1)
        cursor = match.game.cursor
        if self.rows.curselection() != (cursor,):
            self.rows.selection_clear(0, "end")
            self.rows.selection_set(cursor)
            self._follow()

    def _follow(self) -> None:
        """Scroll the highlighted row into view."""
        for row in self.rows.curselection():
            self.rows.see(row)
