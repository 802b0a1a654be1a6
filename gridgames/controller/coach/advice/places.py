"""Names for the moves, cells, lines and players that the coach's sentences speak of."""

from gridgames.model import Cell, Drop, Line, Move, Place, Rules, column_name
from gridgames.model.setup import Setup

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
_ROWS = ("bottom", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def said(move: Move) -> str:
    """Return a move as it reads in a sentence."""
    return f"({move.row}, {move.column})" if isinstance(move, Place) else str(move)


def where(move: Move) -> str:
    """Return how a win is carried out, to follow a verb."""
    if isinstance(move, Drop):
        return f"in column {move}"
    if isinstance(move, Place):
        return f"at {said(move)}"
    return f"by popping {column_name(move.column)}"


def number(count: int) -> str:
    """Return a number from two up, in words if it is small."""
    return _NUMBERS[count - 2] if count - 2 < len(_NUMBERS) else str(count)


def row_of(cell: Cell, rules: Rules) -> str:
    """Name a cell's row where discs fall. Those rows have no labels, and count from the bottom."""
    height = rules.rows - 1 - cell[0]
    return (
        f"the {_ROWS[height]} row" if height < len(_ROWS) else f"row {height + 1} from the bottom"
    )


def stretch(line: Line, rules: Rules) -> str:
    """Say where a line lies, such as `on the bottom row from A to D`."""
    start, end = min(line, key=lambda cell: cell[1]), max(line, key=lambda cell: cell[1])
    left, right = rules.heading(start[1]), rules.heading(end[1])
    if left == right:
        return f"in column {left}"
    if not rules.gravity:
        return (
            f"in row {start[0]}" if start[0] == end[0] else f"on the diagonal from {start} to {end}"
        )
    if start[0] == end[0]:
        return f"on {row_of(start, rules)} from {left} to {right}"
    if start[0] > end[0]:
        return f"on the diagonal from {left} up to {right}"
    return f"on the diagonal from {left} down to {right}"


def opponent(setup: Setup, player: int) -> str:
    """Name whoever wins when this player loses."""
    return setup.seat(setup.rules.after(player)).symbol if len(setup.seats) == 2 else "the others"
