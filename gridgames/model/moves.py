"""The kinds of move. Each knows when it is legal, what it does and how it is written."""

from dataclasses import dataclass
from typing import Self

from gridgames.model.board import EMPTY, Board, Cell, column_name, with_cell, with_column
from gridgames.model.errors import ColumnFullError, IllegalMoveError
from gridgames.model.text import listed


@dataclass(frozen=True, slots=True)
class Drop:
    """Drop a disc into a column, counted from 0."""

    column: int

    def __str__(self) -> str:
        """Return the move as it is written: `B`."""
        return column_name(self.column)

    @classmethod
    def legal(cls, board: Board, player: int) -> list[Self]:
        """List a drop for every column with room."""
        return [cls(column) for column, pieces in enumerate(board) if pieces[0] == EMPTY]

    def cell(self, board: Board) -> Cell:
        """Return the cell where the disc would land."""
        return board[self.column].rfind(EMPTY), self.column

    def apply(self, board: Board, player: int) -> tuple[Board, range]:
        """Return the new board and the one row filled, or raise IllegalMoveError."""
        if _pieces_in(board, self.column)[0] != EMPTY:
            raise ColumnFullError(f"Column {self} is full.")
        row, column = self.cell(board)
        return with_cell(board, (row, column), player), range(row, row + 1)


@dataclass(frozen=True, slots=True)
class Pop:
    """Take one's own disc from the bottom of a column, counted from 0."""

    column: int

    def __str__(self) -> str:
        """Return the move as it is written: `pop B`."""
        return f"pop {column_name(self.column)}"

    @classmethod
    def legal(cls, board: Board, player: int) -> list[Self]:
        """List a pop for every column that stands on the player's disc."""
        return [cls(column) for column, pieces in enumerate(board) if pieces[-1] == player]

    def cell(self, board: Board) -> Cell:
        """Return the cell of the disc that would leave."""
        return len(board[0]) - 1, self.column

    def apply(self, board: Board, player: int) -> tuple[Board, range]:
        """Return the new board and the rows of the discs that fell, or raise IllegalMoveError."""
        pieces = _pieces_in(board, self.column)
        if pieces[-1] != player:
            raise IllegalMoveError(self._complaint(board, player))
        fallen = bytes([EMPTY]) + pieces[:-1]
        return with_column(board, self.column, fallen), range(fallen.count(EMPTY), len(fallen))

    def _complaint(self, board: Board, player: int) -> str:
        """Say why this column cannot be popped, and which can."""
        name = column_name(self.column)
        if board[self.column][-1] == EMPTY:
            cause = f"Column {name} is empty."
        else:
            cause = f"The bottom disc of column {name} is not yours."
        if choices := [column_name(pop.column) for pop in self.legal(board, player)]:
            return f"{cause} You can pop {listed(choices)}."
        return f"{cause} You have no disc to pop, so drop one."


@dataclass(frozen=True, slots=True)
class Place:
    """Put a piece on an empty cell, counted from 0 at the top left."""

    row: int
    column: int

    def __str__(self) -> str:
        """Return the move as it is written: `1 2`."""
        return f"{self.row} {self.column}"

    @classmethod
    def legal(cls, board: Board, player: int) -> list[Self]:
        """List a move for every empty cell, in reading order."""
        return [
            cls(row, column)
            for row in range(len(board[0]))
            for column, pieces in enumerate(board)
            if pieces[row] == EMPTY
        ]

    def cell(self, board: Board) -> Cell:
        """Return the cell where the piece would go."""
        return self.row, self.column

    def apply(self, board: Board, player: int) -> tuple[Board, range]:
        """Return the new board and the one row filled, or raise IllegalMoveError."""
        rows, columns = len(board[0]), len(board)
        if not (0 <= self.row < rows and 0 <= self.column < columns):
            raise IllegalMoveError(
                f"{self} is off the board. "
                f"Rows run from 0 to {rows - 1}, and columns from 0 to {columns - 1}."
            )
        if board[self.column][self.row] != EMPTY:
            raise IllegalMoveError(f"Cell {self} is taken. Choose an empty one.")
        row, column = self.cell(board)
        return with_cell(board, (row, column), player), range(row, row + 1)


Move = Drop | Pop | Place


def _pieces_in(board: Board, column: int) -> bytes:
    """Return a column's pieces, or raise IllegalMoveError if the board has no such column."""
    if not 0 <= column < len(board):
        name = column_name(column)
        raise IllegalMoveError(
            f"There is no column {name}. Choose one from A to {column_name(len(board) - 1)}."
        )
    return board[column]
