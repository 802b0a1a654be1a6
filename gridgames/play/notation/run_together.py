"""Telling one game from several. A run is moves with no separators, such as `4453`."""

import re
from collections.abc import Iterable
from itertools import pairwise

from gridgames.language import _
from gridgames.model import Rules, column_name
from gridgames.model.text import quoted
from gridgames.play.notation.typed import MoveListError, has_one_digit_labels

COLUMNS_BEFORE_P = 15
SHORTEST_WRAPPED_LINE = 60
_SCORED = re.compile(r"(?P<run>[0-9]{2,})[ ,;]+(?P<score>-?[0-9]{1,2})")
_NOTHING = "(?!)"
_ONE_POP = re.compile(r"(?:pop|p|-)[a-z0-9]")
_COMMA_BETWEEN_NUMBERS = re.compile(r"(?<![a-z])[0-9]\W{0,3}[,;]\W{0,3}[0-9]")
_CONTINUED = re.compile(r"(?:[,;.-]|pop|drop)\n|\n(?:[,;]|[0-9]+[.)])")
"""A line end that is beside a separator or a move number, or inside a move."""


def unwrapped(text: str, rules: Rules) -> str:
    """Return a long run on one line, if it was cut into lines of one length, or else the text."""
    lines = text.split("\n")
    width = len(lines[0])
    is_wrapped = (
        width >= SHORTEST_WRAPPED_LINE
        and all(len(line) == width for line in lines[:-1])
        and len(lines[-1]) <= width
        and _run(rules).fullmatch("".join(lines))
    )
    return "".join(lines) if is_wrapped else text


def without_score(text: str, rules: Rules) -> str:
    """Return the run in a line of a solver's test set, `445326 -2`, or else the text.

    Raise MoveListError if the score could as well be moves.
    """
    line = _SCORED.fullmatch(text)
    if not line or not rules.gravity or not _run(rules).fullmatch(line["run"]):
        return text
    run, score = line["run"], line["score"]
    if abs(int(score)) > (rules.rows * rules.columns + 1 - len(run)) // 2:
        return text  # A score is at most the number of pieces that a player has left.
    are_columns = all(1 <= int(digit) <= rules.columns for digit in score.lstrip("-"))
    if are_columns and (rules.pops or not score.startswith("-")):
        raise MoveListError(
            _(
                "This looks like a game and a solver's score, but {score} could be moves. "
                "Leave out the score, or run all the moves together.",
                score=quoted(score),
            )
        )
    return run


def check_runs_stand_alone(words: Iterable[str], rules: Rules) -> None:
    """Raise MoveListError if a run is next to other moves, unless one of the two is a pop."""
    # Two moves together may be one turn, as in "dd ce".
    run, moves = _run(rules, fewest=3), _run(rules, fewest=1)
    for pair in pairwise(words):
        if (
            any(map(run.fullmatch, pair))
            and all(moves.fullmatch(word.removeprefix("-")) for word in pair)
            and not (rules.pops and any(map(_ONE_POP.fullmatch, pair)))
        ):
            raise MoveListError(
                _(
                    "This looks like more than one game: {second} follows {first}. "
                    "Give one game, with its moves all run together or all apart.",
                    first=quoted(pair[0]),
                    second=quoted(pair[1]),
                )
            )


def check_lines_continue(text: str, rules: Rules) -> None:
    """Raise MoveListError if lines of numbers may be separate games, or the rows of a table.

    A line end reads as a space. So where a line has commas between its numbers, something
    must show that the list goes on: a separator, a move number, or the length of the line.
    """
    if not rules.gravity:
        return  # A cell may have a comma of its own.
    lines = [line for line in text.split("\n") if re.search(r"\w", line)]
    for first, second in pairwise(lines):
        goes_on = len(first) >= SHORTEST_WRAPPED_LINE or _CONTINUED.search(f"{first}\n{second}")
        if not goes_on and any(map(_COMMA_BETWEEN_NUMBERS.search, (first, second))):
            raise MoveListError(
                _(
                    "This looks like more than one game, or a table: {second} is below {first}. "
                    "Give one game on one line, or end each line with a comma.",
                    first=quoted(first),
                    second=quoted(second),
                )
            )


def _run(rules: Rules, fewest: int = 2) -> re.Pattern[str]:
    """Return the pattern of at least `fewest` moves that are run together."""
    moves = []
    if rules.gravity and rules.columns < 10:
        moves.append("[0-9]")
    if rules.gravity and rules.columns <= COLUMNS_BEFORE_P:
        moves.append(f"(?:pop|p|-)?[a-{column_name(rules.columns - 1).lower()}][0-9]{{0,2}}")
    if not rules.gravity:
        moves.append("[a-z]{1,2}[0-9]{1,2}")
    if not rules.gravity and has_one_digit_labels(rules):
        moves.append("[0-9]{2}")
    # An atomic group keeps `popd` one move, as the parser reads it, and never `po` and `pd`.
    return re.compile("|".join(f"(?>{move}){{{fewest},}}" for move in moves) or _NOTHING)
