"""The windows of a board: every run of cells that is just long enough to be a line."""

from gridgames.engine.search.limits import EVEN_ROW, ODD_ROW, SLANTED, UPRIGHT
from gridgames.model import Rules


def windows(rules: Rules) -> list[range]:
    """List each window's cells. Cells count up each column in turn.

    >>> [list(window) for window in windows(Rules.of("tictactoe"))][2:4]
    [[6, 7, 8], [0, 3, 6]]
    """
    rows, reach = rules.rows, rules.line - 1
    found = []
    for right, up in ((0, 1), (1, 0), (1, 1), (1, -1)):
        step = right * rows + up
        for column in range(rules.columns - right * reach):
            for height in range(rows):
                if 0 <= height + up * reach < rows:
                    start = column * rows + height
                    found.append(range(start, start + step * rules.line, step))
    return found


def shape(rules: Rules, run: range) -> int:
    """Return which way a window runs and, if it is level, on which kind of row."""
    if run.step == rules.rows:
        return ODD_ROW if (rules.rows - 1 - run.start % rules.rows) % 2 else EVEN_ROW
    return UPRIGHT if run.step == 1 else SLANTED


def crossings(rules: Rules, runs: list[range]) -> list[list[int]]:
    """List, for each cell, the numbers of the windows that run through it."""
    through: list[list[int]] = [[] for _ in range(rules.rows * rules.columns)]
    for number, run in enumerate(runs):
        for cell in run:
            through[cell].append(number)
    return through
