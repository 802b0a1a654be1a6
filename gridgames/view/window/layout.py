"""Where a board, its labels and its pop targets go on a canvas."""

from typing import NamedTuple, Self

from gridgames.model import Cell, Drop, Move, Place, Pop, Rules
from gridgames.view.art.board import rim

SMALLEST_CELL = 4


class Layout(NamedTuple):
    """Pixels: a cell's side, the top left of the first cell, and the size of the labels."""

    rules: Rules
    cell: int
    left: int
    top: int
    label: int

    @classmethod
    def fitting(cls, rules: Rules, width: int, height: int, scale: float) -> Self:
        """Return the largest board that fits, in the middle of the space."""
        cell = max(SMALLEST_CELL, min(width // rules.columns, height // rules.rows))
        while True:
            label = round(max(min(10 * scale, cell + 2), min(cell * 0.45, 24 * scale)))
            trial = cls(rules, cell, 0, 0, label)
            side, edge = trial.side_band, rim(cell)
            # The row labels are matched by a margin on the right, to keep the board centred.
            spare_x = width - rules.columns * cell - 2 * (edge + side)
            spare_y = height - rules.rows * cell - 2 * edge - trial.top_band - trial.pop_band
            if min(spare_x, spare_y) >= 0 or cell == SMALLEST_CELL:
                left, top = spare_x // 2 + side + edge, spare_y // 2 + trial.top_band + edge
                return trial._replace(left=left, top=top)
            cell -= 1

    @property
    def stacked(self) -> bool:
        """Whether two-character column labels are too wide, and are written downwards."""
        return len(self.rules.heading(self.rules.columns - 1)) > 1 and self.cell < self.label * 1.8

    @property
    def top_band(self) -> int:
        """The height of the column labels."""
        return round(self.label * (2.5 if self.stacked else 1.5))

    @property
    def side_band(self) -> int:
        """The width of the row labels."""
        return 0 if self.rules.gravity else round(self.label * 1.9)

    @property
    def pop_band(self) -> int:
        """The height of the pop targets."""
        return round(self.label * 1.9) if self.rules.pops else 0

    @property
    def bottom(self) -> int:
        """The lower edge of the board's frame."""
        return self.top + self.rules.rows * self.cell + rim(self.cell)

    def centre(self, cell: Cell) -> tuple[float, float]:
        """Return the middle of a cell."""
        row, column = cell
        return self.left + (column + 0.5) * self.cell, self.top + (row + 0.5) * self.cell

    def pop_centre(self, column: int) -> tuple[float, float]:
        """Return the middle of a column's pop target."""
        return self.centre((0, column))[0], self.bottom + self.pop_band * 0.55

    def move_at(self, x: int, y: int) -> Move | None:
        """Return the move that a point stands for, legal or not."""
        row, column = (y - self.top) // self.cell, (x - self.left) // self.cell
        if not 0 <= column < self.rules.columns:
            return None
        if not self.rules.gravity:
            return Place(row, column) if 0 <= row < self.rules.rows else None
        if self.top - rim(self.cell) - self.top_band <= y < self.bottom:
            return Drop(column)
        return Pop(column) if self.bottom <= y < self.bottom + self.pop_band else None
