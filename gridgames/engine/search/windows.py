"""The windows of a board: every run of cells that is just long enough to be a line."""

from gridgames.model import Rules


def windows(rules: Rules) -> list[range]:
    """List each window's cells, upright windows first. Cells count up each column in turn.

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


def crossings(rules: Rules, runs: list[range]) -> list[list[int]]:
    """List, for each cell, the numbers of the windows that run through it."""
    through: list[list[int]] = [[] for _ in range(rules.rows * rules.columns)]
    for number, run in enumerate(runs):
        for cell in run:
            through[cell].append(number)
    return through
