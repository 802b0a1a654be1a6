"""The players, whose turn it is, and the score."""

import tkinter as tk

import ttkbootstrap as ttk
from PIL import ImageTk

from gridgames.model.match import DRAW, Match
from gridgames.model.setup import Setup
from gridgames.view import wording
from gridgames.view.art.sprites import Sprites
from gridgames.view.window.look import Look


class Scoreboard(ttk.Frame):
    """One row for each player, and one for the draws."""

    def __init__(self, parent: tk.Misc, look: Look, setup: Setup) -> None:
        """Lay out the rows for a set-up."""
        super().__init__(parent)
        palette = look.palette
        size = look.px(38 if len(setup.seats) <= 4 else 26)
        sprites = Sprites(palette, size, setup.symbols, setup.rules.gravity)
        self._pieces = []
        self._rows: list[tuple[ttk.Label, ttk.Label, ttk.Label]] = []
        self._shown: dict[int, object] = {}
        self.columnconfigure(1, weight=1)
        for row in range(len(setup.seats)):
            self._pieces.append(
                ImageTk.PhotoImage(sprites.piece(row + 1, palette.page), master=self)
            )
            ttk.Label(self, image=self._pieces[-1]).grid(row=row, padx=(0, look.px(6)))
            name = ttk.Label(self, text=wording.name(setup, row + 1), width=1)
            status = ttk.Label(self, font="Small", foreground=palette.accent, width=8, anchor="e")
            wins = ttk.Label(self, font="Prompt", width=-2, anchor="e")
            for column, label in enumerate((name, status, wins), 1):
                label.grid(row=row, column=column, sticky="ew")
            self._rows.append((name, status, wins))
        self._draws = ttk.Label(self, foreground=palette.muted)
        self._draws.grid(columnspan=4, sticky="e")

    def show(self, match: Match) -> None:
        """Show the turn or the winner, and the score."""
        score, to_move = match.score, None if match.over else match.game.position.to_move
        for player, (name, status, wins) in enumerate(self._rows, 1):
            word = "to move" if player == to_move else "winner" if player == match.winner else ""
            if self._shown.get(player) != (word, score[player]):
                self._shown[player] = word, score[player]
                name.configure(font="Strong" if word else "TkDefaultFont")
                seat = match.setup.seat(player)
                status.configure(text=word or ("" if seat.is_human else str(seat.plays)))
                wins.configure(text=str(score[player]))
        self._draws.configure(text=f"Draws {score[DRAW]}")
