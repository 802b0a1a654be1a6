"""The start screen's three game cards."""

import tkinter as tk
from collections.abc import Callable

from PIL import ImageTk

from gridgames.model import VARIANTS, Game, Rules
from gridgames.play.notation.typed import read_move
from gridgames.view.art.plates import Plate
from gridgames.view.art.sprites import draw_tick
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.pictures import small_board
from gridgames.view.window.theme import Theme

# A line about each game, and the moves on its small board.
SAMPLES = {
    "connect4": ("Drop discs to make a line", "D D E C F E E D"),
    "popout": ("Drop, or pop your own disc", "B C D D E E F F F F"),
    "tictactoe": ("Place anywhere", "11 00 01 21 22"),
}
TALLEST, LOWEST = 256, 46
WORDS, MARGIN = 60, 16
WITH_BOARDS = 150


class Cards(Choices[str]):
    """The chosen card is tinted, outlined and ticked. Low cards do without their boards."""

    def __init__(
        self, parent: tk.Misc, look: Theme, game: str, chosen: Callable[[str], object]
    ) -> None:
        """Start on `game`, and call `chosen` with each game that is picked."""
        self._boards: dict[tuple[str, str], ImageTk.PhotoImage] = {}
        self._tick: ImageTk.PhotoImage | None = None
        games = [Option(name, game.title, SAMPLES[name][0]) for name, game in VARIANTS.items()]
        super().__init__(parent, look, games, game, chosen, "cards")

    def _resized(self, event: object) -> None:
        """Draw the boards at the new size too."""
        self._boards.clear()
        super()._resized(event)

    def _draw_option(self, option: Option[str], plate: Plate, left: int, width: int) -> None:
        """Draw one card."""
        look, px, height = self.look, self.look.px, self.winfo_height()
        room = height - px(WORDS + MARGIN)
        if height < px(WITH_BOARDS):
            super()._draw_option(option, plate, left, width)
        else:
            self._lay(plate._replace(radius=10), left, 0, width, height)
            if (key := (option.value, plate.fill)) not in self._boards:
                rules = Rules.of(option.value)
                moves = [read_move(move, rules) for move in SAMPLES[option.value][1].split()]
                board = Game(rules, moves).position.board
                size = width - 2 * px(MARGIN + 4), room
                self._boards[key] = small_board(look, rules, board, *size, plate.fill)
            x, y = left + width // 2, height - px(WORDS)
            self.create_image(x, y - room // 2, image=self._boards[key])
            self._write(option.title, x, y + px(19), width, "Prompt", look.palette.text)
            self._write(option.note, x, y + px(40), width - px(8), "Small", look.palette.muted)
        if option.value == self.value:
            y = height // 2 - px(8) if height < px(WITH_BOARDS) else height - px(WORDS - 19)
            self._draw_tick(left + width / 2 - look.measure(option.title, "Prompt") / 2 - px(14), y)

    def _draw_tick(self, x: float, y: float) -> None:
        """Draw the tick beside the chosen game's name."""
        palette = self.look.palette
        self._tick = self._tick or ImageTk.PhotoImage(
            draw_tick(self.look.px(16), palette.tint, palette.accent, palette.on_accent),
            master=self,
        )
        self.create_image(x, y, image=self._tick)
