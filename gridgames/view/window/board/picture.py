"""The board as one Tk picture, in which only the cells that change are repainted."""

import tkinter as tk
from collections.abc import Iterator, Sequence

from PIL import ImageTk

from gridgames.model import Board, Cell, Line
from gridgames.view.art.board import Overrides, draw_board, rim
from gridgames.view.art.sprites import Face, Sprites

MOST_TILES = 200
"""With more changes than this, drawing the whole picture again is quicker."""


class BoardPicture(ImageTk.PhotoImage):
    """A board with cells of one size."""

    def __init__(
        self,
        master: tk.Misc,
        sprites: Sprites,
        board: Board,
        overrides: Overrides,
        lines: Sequence[Line],
    ) -> None:
        """Draw the whole board."""
        super().__init__(draw_board(board, overrides, sprites, lines), master=master)
        self.sprites = sprites
        self._board, self._overrides, self._lines = board, overrides, lines

    def show(self, board: Board, overrides: Overrides, lines: Sequence[Line]) -> None:
        """Change the picture to another board of the same size."""
        changed = set(self._changed_cells(board, overrides))
        # The band behind a winning line crosses cells, so they cannot be painted one by one.
        if len(changed) > MOST_TILES or (changed and lines) or lines != self._lines:
            self.paste(draw_board(board, overrides, self.sprites, lines))
        else:
            for row, column in changed:
                face = overrides.get((row, column)) or Face(board[column][row])
                self._paint_cell((row, column), face)
        self._board, self._overrides, self._lines = board, overrides, lines

    def _changed_cells(self, board: Board, overrides: Overrides) -> Iterator[Cell]:
        """Yield the cells that may differ from what is painted."""
        yield from (cell for cell, _ in overrides.items() ^ self._overrides.items())
        for column, (old, new) in enumerate(zip(self._board, board, strict=True)):
            if old != new:
                yield from ((row, column) for row in range(len(new)) if old[row] != new[row])

    def _paint_cell(self, cell: Cell, face: Face) -> None:
        """Copy a cell's sprite into the picture."""
        sprite, size = self.sprites[face], self.sprites.size
        # PPM has no transparency, for which Tk would search the whole picture after each copy.
        tile = b"P6 %d %d 255\n" % sprite.size + sprite.tobytes()
        y, x = (rim(size) + index * size for index in cell)
        self.tk.call(str(self), "put", tile, "-format", "ppm", "-to", x, y)
