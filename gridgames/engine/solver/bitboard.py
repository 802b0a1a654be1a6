"""A board as the bits of one number, so that one operation looks at every cell at once.

Each column takes its rows and one spare bit, which keeps lines from wrapping round. On 7×6:

    6 13 20 27 34 41 48    spare
    5 12 19 26 33 40 47
    4 11 18 25 32 39 46
    3 10 17 24 31 38 45
    2  9 16 23 30 37 44
    1  8 15 22 29 36 43
    0  7 14 21 28 35 42

A position is two such numbers: `mine`, the discs of the player to move, and `filled`, all discs.
"""

from array import array

from gridgames.model import EMPTY, Position, Rules

WORD_BITS = 64


def fits(rules: Rules, words: int) -> bool:
    """Return whether the game is for two, on a board that so many words can hold."""
    return rules.players == 2 and rules.columns * (rules.rows + 1) <= words * WORD_BITS


def words(values: list[int], times: int = 1) -> "array[int]":
    """Return 64-bit words that compiled code can index directly."""
    return array("Q", values) * times


def high(cells: int) -> int:
    """Return the upper of a number's two words."""
    return cells >> WORD_BITS


def low(cells: int) -> int:
    """Return the lower of a number's two words."""
    return cells & (1 << WORD_BITS) - 1


def join(upper: int, lower: int) -> int:
    """Return the number that has these two words."""
    return upper << WORD_BITS | lower


class BitLayout:
    """Which bit stands for which cell on a board of one size."""

    def __init__(self, rules: Rules) -> None:
        """Work out the masks for the board of these rules."""
        self.rows, self.line = rules.rows, rules.line
        self.height = rules.rows + 1
        self.bits = self.height * rules.columns
        self.cells = rules.rows * rules.columns
        self.columns = [((1 << self.rows) - 1) << c * self.height for c in range(rules.columns)]
        self.bottom = sum(1 << c * self.height for c in range(rules.columns))
        self.board = sum(self.columns)
        # The top row, and every second row below it.
        self.uppers = sum(self.bottom << row for row in range(self.rows - 1, -1, -2))
        self.centre_first = sorted(
            range(rules.columns), key=lambda column: abs(2 * column + 1 - rules.columns)
        )

    def discs(self, position: Position, player: int) -> tuple[int, int]:
        """Return one player's discs, and all discs."""
        mine = filled = 0
        for column, pieces in enumerate(position.board):
            cell = 1 << column * self.height
            for owner in reversed(pieces):
                if owner == EMPTY:
                    break
                filled |= cell
                if owner == player:
                    mine |= cell
                cell <<= 1
        return mine, filled

    def playable(self, filled: int) -> int:
        """Return the cells where a disc can land: adding one to a column carries up to there."""
        return (filled + self.bottom) & self.board

    def column_of(self, cells: int) -> int:
        """Return the column of the last of some cells."""
        return (cells.bit_length() - 1) // self.height

    def mirrored(self, cells: int) -> int:
        """Return the cells with left and right swapped."""
        last = len(self.columns) - 1
        return sum(
            (cells & mask) >> column * self.height << (last - column) * self.height
            for column, mask in enumerate(self.columns)
        )
