"""Text that looks like a list of moves and is something else. Each test says what it is instead."""

import re
import unicodedata

from gridgames.model import SYMBOLS, Rules
from gridgames.play.notation.typed import has_one_digit_labels

BOARD = (
    "This is a board, not a list of moves, and a board does not say in what order it was played. "
    'In the game that it came from, "copy" gives the moves.'
)
_CELL_MARKS = set("_.·|+" + "".join(SYMBOLS).lower())
_FEWEST_CELLS = 9
_ONLY_NUMBERS = re.compile(r"""[-0-9\s,;"'()\[\]]*""")
_NUMBER = re.compile(r"[0-9]+")
# Each of these may stand between groups of numbers, with the others inside the groups.
_DIVIDERS = (r"\n", r"[;\n]", r"[,\n]", r"(?<=[0-9]) (?=[0-9])|\n", r"[)\]]")
_IN_BRACKETS = re.compile(r"[(\[] ?[0-9]+(?:[ ,;]+[0-9]+)+ ?[)\]]")
_WIDEST_TABLE = 4
"""A table of moves has at most a move's number, its player, its row and its column."""


def numbers_but_no_moves(text: str, rules: Rules) -> str | None:
    """Say what a list of numbers is, if reading it as moves might succeed and be wrong."""
    numbers = _NUMBER.findall(text)
    # More closing brackets than opening ones are moves that are numbered 1), 2) and so on.
    is_bare = _ONLY_NUMBERS.fullmatch(text) and text.count(")") <= text.count("(")
    is_full = len(numbers) == rules.rows * rules.columns
    if is_bare and is_full and {"0"} <= set(numbers) <= {"0", "1", "2"}:
        return BOARD
    if rules.gravity and len(_IN_BRACKETS.findall(text)) > 1:
        return 'These look like cells, but a move here is only a column. Write "D, D, C".'
    if not is_bare or not numbers:
        return None
    return _not_columns(text) if rules.gravity else _not_cells(text, numbers, rules)


def _not_columns(text: str) -> str | None:
    """Say what numbers are that are not all columns."""
    lines = _groups(text, r"\n")
    firsts = [line[0] for line in lines if len(line) > 1]
    if len(lines) > 2 and firsts == [str(number) for number in range(1, len(lines) + 1)]:
        return 'The lines start with 1, 2, 3. If those are move numbers, add dots: "1. D".'
    if len(lines) > 3 and firsts == [str(1 + turn % 2) for turn in range(len(lines))]:
        return "The lines start with 1, 2, 1, 2. If those are the players, leave them out."
    has_runs = any(len(number) > 2 for line in lines for number in line)
    if not has_runs and any(1 < size <= _WIDEST_TABLE for size in _group_sizes(text)):
        return (
            "These look like columns with their players or rows, but a move here is only a column. "
            'Give only the columns, with one kind of separator: "4 4 3 5".'
        )
    return None


def _not_cells(text: str, numbers: list[str], rules: Rules) -> str | None:
    """Say what numbers are that are not all rows and columns."""
    if has_one_digit_labels(rules) and all(len(number) % 2 == 0 for number in numbers):
        return None  # Such as 11 00 22, where each is a whole cell.
    sizes = _group_sizes(text)
    if 3 in sizes:
        return 'Three numbers are not a cell. Give only a row and a column: "1 1, 0 0, 2 2".'
    if 4 in sizes and 2 not in sizes:
        return 'Four numbers are not a cell. Give only a row and a column: "1 1, 0 0, 2 2".'
    if 2 not in sizes and text.count("[") == 1 and len(numbers) > 2:
        return _cell_numbers(rules)
    if any(len(line) % 2 and len(line) > 1 for line in _groups(text, r"\n")[:-1]):
        return "A line ends between a row and its column. Keep the two numbers of a cell together."
    return None


def _group_sizes(text: str) -> set[int]:
    """Return each size for which some divider splits all the numbers into groups of that size."""
    lengths = ([len(group) for group in _groups(text, divider)] for divider in _DIVIDERS)
    return {each[0] for each in lengths if len(each) > 1 and len(set(each)) == 1}


def _groups(text: str, divider: str) -> list[list[str]]:
    """Return the numbers between one kind of divider."""
    return [numbers for part in re.split(divider, text) if (numbers := _NUMBER.findall(part))]


def what_it_looks_like(text: str, rules: Rules) -> str | None:
    """Say what text is that could not be read as moves, if that can be told."""
    if _is_drawing(text, rules):
        return BOARD
    if rules.gravity or not re.fullmatch(r"[0-9 \n]+|[0-9]+(?:[,;]\s?[0-9]+)+[,;]?", text):
        return None
    numbers = _NUMBER.findall(text)
    if len(numbers) == 1 and rules.rows * rules.columns < 10:
        numbers = list(numbers[0])
    if len(numbers) > 2 and len(set(numbers)) == len(numbers):
        cells = rules.rows * rules.columns
        if all(len(number) <= 4 and int(number) <= cells for number in numbers):
            return _cell_numbers(rules)
    return None


def is_board_row(line: str) -> bool:
    """Return whether a line is a row of a board as the app copies it."""
    return re.fullmatch(rf"\s*[0-9]*(?:\s*[_{''.join(SYMBOLS)}]\b){{3,}}\s*", line) is not None


def _is_drawing(text: str, rules: Rules) -> bool:
    """Return whether the text has an empty cell as we draw it, or is mostly pieces or emoji."""
    if "_" in text.split():
        return True
    columns = {rules.heading(column).lower() for column in range(rules.columns)}
    marks = _CELL_MARKS - columns
    shown = [c for c in text[:20_000] if unicodedata.category(c)[0] in "LS" or c in marks]
    cells = sum(c in marks or unicodedata.category(c) == "So" for c in shown)
    return cells >= _FEWEST_CELLS and cells * 2 >= len(shown)


def _cell_numbers(rules: Rules) -> str:
    """Refuse cells that are numbered one by one."""
    return (
        "These look like cell numbers, but a move needs a row and a column, counted from 0. "
        f'The middle cell is "{rules.rows // 2} {rules.columns // 2}".'
    )
