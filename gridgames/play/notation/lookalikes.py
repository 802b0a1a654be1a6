"""Recognising text that looks like a list of moves, but is a board, a table or cell numbers."""

import re
import unicodedata

from gridgames.language import N_, _
from gridgames.model import SYMBOLS, Rules
from gridgames.play.notation.typed import has_one_digit_labels

_BOARD = N_(
    "This is a board, not a list of moves, and a board does not say in what order it was played. "
    'In the game that it came from, "copy" gives the moves.'
)
_CELL_MARKS = set("_.·|+" + "".join(SYMBOLS).lower())
_BOARD_ROW = re.compile(rf"\s*[0-9]*(?:\s*[_{''.join(SYMBOLS)}]\b){{3,}}\s*")  # data
_FEWEST_CELLS = 9
_ONLY_NUMBERS = re.compile(r"""[-0-9\s,;"'()\[\]]*""")
_NUMBER = re.compile(r"[0-9]+")
# Each of these may stand between groups of numbers, with the others inside the groups.
_DIVIDERS = (r"\n", r"[;\n]", r"[,\n]", r"(?<=[0-9]) (?=[0-9])|\n", r"[)\]]")
_IN_BRACKETS = re.compile(r"[(\[] ?[0-9]+(?:[ ,;]+[0-9]+)+ ?[)\]]")
_WIDEST_TABLE = 4
"""A table of moves has at most a move's number, its player, its row and its column."""


def why_not_moves(text: str, rules: Rules) -> str | None:
    """Return why numbers must not be read as moves, which might give the wrong game, or None."""
    numbers = _NUMBER.findall(text)
    # More closing brackets than opening ones are moves that are numbered 1), 2) and so on.
    is_bare = _ONLY_NUMBERS.fullmatch(text) and text.count(")") <= text.count("(")
    is_full = len(numbers) == rules.rows * rules.columns
    if is_bare and is_full and {"0"} <= set(numbers) <= {"0", "1", "2"}:
        return _(_BOARD)
    if rules.gravity and len(_IN_BRACKETS.findall(text)) > 1:
        return _('These look like cells, but a move here is only a column. Write "D, D, C".')
    if not is_bare or not numbers:
        return None
    return _why_not_columns(text) if rules.gravity else _why_not_cells(text, numbers, rules)


def _why_not_columns(text: str) -> str | None:
    """Return why the numbers look like a table instead of columns, or None."""
    lines = _groups(text, r"\n")
    firsts = [line[0] for line in lines if len(line) > 1]
    if len(lines) > 2 and firsts == [str(number) for number in range(1, len(lines) + 1)]:
        return _('The lines start with 1, 2, 3. If those are move numbers, add dots: "1. D".')
    if len(lines) > 3 and firsts == [str(1 + turn % 2) for turn in range(len(lines))]:
        return _("The lines start with 1, 2, 1, 2. If those are the players, leave them out.")
    has_runs = any(len(number) > 2 for line in lines for number in line)
    if not has_runs and any(1 < size <= _WIDEST_TABLE for size in _group_sizes(text)):
        return _(
            "These look like columns with their players or rows, but a move here is only a column. "
            'Give only the columns, with one kind of separator: "4 4 3 5".'
        )
    return None


def _why_not_cells(text: str, numbers: list[str], rules: Rules) -> str | None:
    """Return why the numbers do not look like pairs of a row and a column, or None."""
    if has_one_digit_labels(rules) and all(len(number) % 2 == 0 for number in numbers):
        return None  # Such as 11 00 22, where each is a whole cell.
    sizes = _group_sizes(text)
    if 3 in sizes:
        return _('Three numbers are not a cell. Give only a row and a column: "1 1, 0 0, 2 2".')
    if 4 in sizes and 2 not in sizes:
        return _('Four numbers are not a cell. Give only a row and a column: "1 1, 0 0, 2 2".')
    if 2 not in sizes and text.count("[") == 1 and len(numbers) > 2:
        return _cell_numbers_message(rules)
    if any(len(line) % 2 and len(line) > 1 for line in _groups(text, r"\n")[:-1]):
        return _(
            "A line ends between a row and its column. Keep the two numbers of a cell together."
        )
    return None


def _group_sizes(text: str) -> set[int]:
    """Return each size for which some divider splits all the numbers into groups of that size."""
    lengths = ([len(group) for group in _groups(text, divider)] for divider in _DIVIDERS)
    return {each[0] for each in lengths if len(each) > 1 and len(set(each)) == 1}


def _groups(text: str, divider: str) -> list[list[str]]:
    """Split the text at a regular expression, and return the numbers in each part."""
    return [numbers for part in re.split(divider, text) if (numbers := _NUMBER.findall(part))]


def what_it_looks_like(text: str, rules: Rules) -> str | None:
    """Return a message if text that failed as moves is a board or cell numbers, or else None."""
    if _is_drawing(text, rules):
        return _(_BOARD)
    if rules.gravity or not re.fullmatch(r"[0-9 \n]+|[0-9]+(?:[,;]\s?[0-9]+)+[,;]?", text):
        return None
    numbers = _NUMBER.findall(text)
    if len(numbers) == 1 and rules.rows * rules.columns < 10:
        numbers = list(numbers[0])
    are_cells = all(len(n) <= 4 and int(n) <= rules.rows * rules.columns for n in numbers)
    if are_cells and len(set(numbers)) == len(numbers) > 2:
        return _cell_numbers_message(rules)
    return None


def is_board_row(line: str) -> bool:
    """Return whether a line is a row of a board as the app copies it."""
    return _BOARD_ROW.fullmatch(line) is not None


def _is_drawing(text: str, rules: Rules) -> bool:
    """Return whether the text has an empty cell as we draw it, or is mostly pieces or emoji."""
    if "_" in text.split():
        return True
    columns = {rules.heading(column).lower() for column in range(rules.columns)}
    marks = _CELL_MARKS - columns
    shown = [c for c in text[:20_000] if unicodedata.category(c)[0] in "LS" or c in marks]
    cells = sum(c in marks or unicodedata.category(c) == "So" for c in shown)  # data
    return cells >= _FEWEST_CELLS and cells * 2 >= len(shown)


def _cell_numbers_message(rules: Rules) -> str:
    """Return the message for cells that are each given by one number."""
    return _(
        "These look like cell numbers, but a move needs a row and a column, counted from 0. "
        'The middle cell is "{cell}".',
        cell=f"{rules.rows // 2} {rules.columns // 2}",
    )
