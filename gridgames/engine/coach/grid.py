"""Sets of cells as the bits of one number, so that a whole board is examined in a few steps.

Each column has a bit for every cell, from the bottom up, and then a spare bit that keeps lines from
wrapping into the next column. A drop or a placed piece is the bit of its cell, and a pop is minus
the bit of the disc that leaves.
"""

from collections.abc import Iterator
from functools import lru_cache

from gridgames.model import EMPTY, SYMBOLS, Board, Cell, Drop, Move, Place, Pop, Rules

REMEMBERED_SETS = 20_000
_DIGITS = [b"0" * player + b"1" + b"0" * (255 - player) for player in range(len(SYMBOLS) + 1)]


def each_bit(cells: int) -> Iterator[int]:
    """Yield the cells of a set, one by one."""
    while cells:
        yield (cell := cells & -cells)
        cells ^= cell


class Grid:
    """Bitboard operations for one rule set."""

    def __init__(self, rules: Rules) -> None:
        """Work out the sets that never change."""
        self.rules, self.gravity, self.pops = rules, rules.gravity, rules.pops
        self._height = height = rules.rows + 1
        self._column = (1 << rules.rows) - 1
        self._bottom = sum(1 << column * height for column in range(rules.columns))
        self.cells = self._bottom * self._column
        self._slants = (height, height + 1, height - 1)
        # The same pieces come up again and again in a search.
        self._ends = lru_cache(REMEMBERED_SETS)(self._find_ends)
        cells = [(row, column) for row in range(rules.rows) for column in range(rules.columns)]
        self._rank = {self.bit(cell): self._off_centre(cell) for cell in cells}

    def _off_centre(self, cell: Cell) -> int:
        """Return a number that grows with a cell's distance from the middle of the board."""
        down, across = 2 * cell[0] + 1 - self.rules.rows, 2 * cell[1] + 1 - self.rules.columns
        return across**2 if self.gravity else across**2 + down**2

    # To and from the model

    def pieces(self, board: Board, player: int) -> int:
        """Return the cells that hold a player's pieces, or for EMPTY, the empty ones."""
        return int(bytes(1).join(reversed(board)).translate(_DIGITS[player]), 2) & self.cells

    def filled(self, board: Board) -> int:
        """Return the cells that hold anybody's piece."""
        return self.cells ^ self.pieces(board, EMPTY)

    def bit(self, cell: Cell) -> int:
        """Return the bit that stands for a cell."""
        row, column = cell
        return 1 << column * self._height + self.rules.rows - 1 - row

    def cell(self, bit: int) -> Cell:
        """Return the (row, column) of a single bit."""
        column, height = divmod(bit.bit_length() - 1, self._height)
        return self.rules.rows - 1 - height, column

    def move(self, bit: int) -> Move:
        """Return the model's move for a bit, which is negative for a pop."""
        row, column = self.cell(abs(bit))
        return Pop(column) if bit < 0 else Drop(column) if self.gravity else Place(row, column)

    # Moves

    def playable(self, filled: int) -> int:
        """Return the cells where the next piece can go."""
        return (filled + self._bottom) & self.cells if self.gravity else self.cells ^ filled

    def central_first(self, cells: int) -> list[int]:
        """List some cells from the middle outwards, since the middle is usually the strongest."""
        return sorted(each_bit(cells), key=self._rank.__getitem__)

    def pop_moves(self, mine: int) -> list[int]:
        """List a player's pops."""
        return [-disc for disc in self.central_first(mine & self._bottom)] if self.pops else []

    def after_pop(self, pieces: int, pop: int) -> int:
        """Return where some pieces are once a column has been popped."""
        column = -pop * self._column
        return pieces & ~column | (pieces & column) >> 1 & column

    # Lines

    def winning_cells(self, mine: int, filled: int) -> int:
        """Return the empty cells that would complete a line, playable yet or not."""
        return self._ends(mine)[0] & ~filled

    def pop_completes(self, pieces: int, pop: int) -> bool:
        """Return whether a pop drops one of some pieces into a line of them."""
        return bool(self._ends(pieces)[1] & -pop * self._column)

    def wins(self, mine: int, filled: int) -> list[int]:
        """List the moves that win at once."""
        ends, falls = self._ends(mine)
        cells = ends & self.playable(filled)
        moves = self.central_first(cells) if cells else []
        if falls and self.pops:
            moves += [pop for pop in self.pop_moves(mine) if self.pop_completes(mine, pop)]
        return moves

    def _find_ends(self, pieces: int) -> tuple[int, int]:
        """Return the cells that would complete a line, and those into which a piece could fall."""
        slanted = 0
        for step in self._slants:
            slanted |= self._ends_along(pieces, step)
        # A pop moves a whole column together, so it never makes an upright line.
        return slanted | self._ends_along(pieces, 1), slanted & pieces >> 1

    def _ends_along(self, pieces: int, step: int) -> int:
        """Return the cells whose neighbours on both sides, in one direction, add up to a line."""
        line = self.rules.line
        # behind[n] holds the cells that have n pieces in a row just behind them.
        behind = [cells := self.cells]
        for shift in range(step, line * step, step):
            behind.append(cells := cells & pieces << shift)
        ends, ahead = behind.pop(), self.cells
        while behind and (ahead := ahead & pieces >> (line - len(behind)) * step):
            ends |= behind.pop() & ahead
        return ends

    def useful_columns(self, mine: int, filled: int) -> int:
        """Return all cells of the columns in which a player could help a line within two moves."""
        tops = filled + self._bottom
        gains = tops | tops << 1 | tops << 2
        if self.pops:
            gains |= tops >> 1 | mine >> 1 | mine >> 2
        cells = self.within_reach(mine, gains & self.cells & ~mine, 2)
        # Adding a full column to one that is not empty carries into its spare bit.
        spare = (cells + self.cells) & ~self.cells
        return spare - (spare >> self.rules.rows)

    def within_reach(self, mine: int, empty: int, moves: int) -> int:
        """Return the empty cells of the lines that so many more pieces would complete."""
        cells = 0
        for step in (1, *self._slants):
            shifts = range(0, self.rules.line * step, step)
            # starts[n] holds the first cells of the lines that lack at most n pieces so far.
            starts = [self.cells] * (moves + 1)
            for shift in shifts:
                own, gap = mine >> shift, empty >> shift
                for lacking in range(moves, 0, -1):
                    starts[lacking] = starts[lacking] & own | starts[lacking - 1] & gap
                starts[0] &= own
                if not starts[moves]:
                    break
            else:
                for shift in shifts:
                    cells |= starts[moves] << shift
        return cells & empty


@lru_cache(maxsize=4)
def grid_for(rules: Rules) -> Grid:
    """Return the grid of a rule set. Grids are reused, since each has a cache."""
    return Grid(rules)
