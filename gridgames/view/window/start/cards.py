"""The start screen's three game cards."""

import tkinter as tk
from collections.abc import Callable, Sequence

import ttkbootstrap as ttk
from PIL import ImageTk

from gridgames.model import VARIANTS, Game, Rules
from gridgames.play.notation.typed import read_move
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.pictures import small_board
from gridgames.view.window.kit.text import Label
from gridgames.view.window.theme import Theme

# A line about each game, and the moves on its small board.
SAMPLES = {
    "connect4": ("Drop discs to make a line", "D D E C F E E D"),
    "popout": ("Drop, or pop your own disc", "B C D D E E F F F F"),
    "tictactoe": ("Place anywhere", "11 00 01 21 22"),
}
TALLEST, LOWEST = 256, 46
WORDS, MARGIN = 76, 16
WITH_BOARDS = 150


class Cards(Choices[str]):
    """The chosen card is tinted, outlined and ticked. Low cards do without their boards."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, game: str, chosen: Callable[[str], object]
    ) -> None:
        """Start on `game`, and call `chosen` with each game that is picked."""
        self._boards: list[ImageTk.PhotoImage] = []
        self._tick = Label(parent, theme)
        self._tick["image"] = ttk.Icon("check-circle-fill", 16, theme.palette.accent)
        self._tick["background"] = theme.palette.tint
        games = [Option(name, game.title, SAMPLES[name][0]) for name, game in VARIANTS.items()]
        super().__init__(parent, theme, games, game, chosen)
        self._tick.lift()
        self.bind("<Configure>", self._draw_boards)

    def show(self, options: Sequence[Option[str]], value: str | None) -> None:
        """Show another choice, and move the tick to it."""
        super().show(options, value)
        card, inset = self.buttons[self._index.get()], self.theme.px(8)
        self._tick.place(in_=card, x=inset, y=inset, bordermode="outside")

    def _style(self) -> str:
        """Return the name of the cards' style, which has larger titles."""
        return self.theme.style(f"game.{super()._style()}", font="prompt", space=self.theme.px(10))

    def _reserve_width(self) -> None:
        """Reserve nothing, since the screen gives the cards their size."""

    def _draw_boards(self, event: "tk.Event[tk.Misc]") -> None:
        """Give each card a board that suits the new size, or none if the cards are too low."""
        theme, px, self._boards = self.theme, self.theme.px, []
        size = event.width // len(self.options) - px(2 * MARGIN + 24), event.height - px(WORDS)
        tall = event.height >= px(WITH_BOARDS)
        for note in self._notes.values():
            note.place(y=-px(12 if tall else 5))
        for option, button in zip(self.options, self.buttons, strict=True):
            button.configure(image="", compound="top")
            if tall:
                rules = Rules.of(option.value)
                moves = [read_move(move, rules) for move in SAMPLES[option.value][1].split()]
                board = Game(rules, moves).position.board
                for paper in (theme.palette.page, theme.palette.tint):
                    picture = small_board(theme, rules, board, *size, paper)
                    self._boards.append(picture)
                button["image"] = self._boards[-2], "selected", self._boards[-1]
