"""The start screen's three game cards."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk
from PIL import Image, ImageTk

from gridgames.controller.notation.listed import read_moves
from gridgames.model import SYMBOLS, VARIANTS, Rules
from gridgames.view.art.board import draw_board, marks
from gridgames.view.art.sprites import Sprites
from gridgames.view.window.look import Look

# A line about each game, and the moves on its small board.
SAMPLES = {
    "connect4": ("Drop discs to make a line", "D E E F G F F G C G G"),
    "popout": ("Drop, or pop your own disc", "D D C E E C D B B E pd"),
    "tictactoe": ("Place anywhere", "11 00 22 02 01"),
}
BOARD_HEIGHT = 156


class Cards(ttk.Frame):
    """Radio buttons that look like cards. The arrow keys move between them."""

    def __init__(
        self, parent: tk.Misc, look: Look, game: str, chosen: Callable[[str], None]
    ) -> None:
        """Start on `game`, and call `chosen` with each game that is picked."""
        super().__init__(parent)
        self._choice, self._chosen = tk.StringVar(self, game), chosen
        self._pictures = {name: self._picture(look, name) for name in VARIANTS}
        self._style(look)
        self.buttons: dict[str, ttk.Radiobutton] = {}
        for column, (name, variant) in enumerate(VARIANTS.items()):
            card = ttk.Radiobutton(
                self, text=variant.title, value=name, variable=self._choice, style="Card.Toolbutton"
            )
            card.configure(image=self._pictures[name], compound="top")
            card.configure(command=self._picked, takefocus=name == game)
            card.grid(row=0, column=column, sticky="nsew", padx=look.px(6))
            line = ttk.Label(self, text=SAMPLES[name][0], font="Small")
            line.configure(foreground=look.palette.muted)
            line.grid(row=1, column=column, pady=(look.px(3), 0))
            self.columnconfigure(column, weight=1, uniform="card")
            for key, step in (("<Left>", -1), ("<Right>", 1)):
                card.bind(key, lambda _, step=step: self._step(step))  # type: ignore[misc]
            self.buttons[name] = card

    @property
    def current(self) -> ttk.Radiobutton:
        """The card that is chosen."""
        return self.buttons[self._choice.get()]

    def choose(self, game: str) -> None:
        """Pick a game."""
        self.buttons[game].invoke()

    def _picked(self) -> None:
        """Report the choice. Only the chosen card is a stop for Tab, as in any radio group."""
        for card in self.buttons.values():
            card.configure(takefocus=card is self.current)
        self._chosen(self._choice.get())

    def _step(self, step: int) -> str:
        """Pick the card to the left or the right."""
        games = list(self.buttons)
        self.choose(games[(games.index(self._choice.get()) + step) % len(games)])
        self.current.focus_set()
        return "break"

    def _picture(self, look: Look, name: str) -> ImageTk.PhotoImage:
        """Return a game's small board, with a margin below it."""
        rules = Rules.of(name)
        game = read_moves(SAMPLES[name][1], rules)
        sprites = Sprites(look.palette, look.px(BOARD_HEIGHT) // rules.rows, SYMBOLS, rules.gravity)
        board = draw_board(game.position.board, marks(game), sprites)
        picture = Image.new("RGB", (board.width, look.px(BOARD_HEIGHT + 20)), look.palette.page)
        picture.paste(board)
        return ImageTk.PhotoImage(picture, master=self)

    def _style(self, look: Look) -> None:
        """Define the cards' style: the chosen one has an accent border, heavy with the focus."""
        palette, style = look.palette, self.tk.call
        name = "Card.Toolbutton"
        inside = "Button.focus -sticky nswe -children {Button.padding -children Button.label}"
        style("ttk::style", "layout", name, f"Button.border -sticky nswe -children {{{inside}}}")
        ttk.Style().configure(
            name, font="Prompt", padding=look.px(10), relief="raised", anchor="center"
        )
        ttk.Style().configure(name, background=palette.page, foreground=palette.text, borderwidth=2)
        ttk.Style().configure(name, focuscolor=palette.text, focusthickness=look.px(1))
        chosen = "selected", palette.accent
        focused = [("focus", palette.accent), ("!focus", palette.page)]
        ttk.Style().map(
            name,
            background=[("!disabled", palette.page)],
            foreground=[chosen, ("!selected", palette.text)],
            bordercolor=[chosen, ("hover", palette.accent), ("!selected", palette.border)],
            lightcolor=focused,
            darkcolor=focused,
        )
