"""Moves that are run together, such as `4453`. A run is a whole game, and so stands alone."""

import re
from collections.abc import Iterable
from itertools import pairwise

from gridgames.model import Rules, column_name
from gridgames.model.text import quoted
from gridgames.play.notation.typed import MoveListError, has_one_digit_labels

COLUMNS_BEFORE_P = 15
SHORTEST_WRAPPED_LINE = 60
_SCORED = re.compile(r"(?P<run>[0-9]{2,})[ ,;]+(?P<score>-?[0-9]{1,2})")
_NOTHING = "(?!)"
_ONE_POP = re.compile(r"(?:pop|p|-)[a-z0-9]")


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
            f"This looks like a game and a solver's score, but {quoted(score)} could be moves. "
            "Leave out the score, or run all the moves together."
        )
    return run


def check_runs_stand_alone(words: Iterable[str], rules: Rules) -> None:
    """Raise MoveListError if more moves stand beside a run. Only a pop may interrupt one."""
    # Two moves together may be one turn, as in "dd ce".
    run, moves = _run(rules, fewest=3), _run(rules, fewest=1)
    for pair in pairwise(words):
        if (
            any(map(run.fullmatch, pair))
            and all(moves.fullmatch(word.removeprefix("-")) for word in pair)
            and not (rules.pops and any(map(_ONE_POP.fullmatch, pair)))
        ):
            raise MoveListError(
                f"This looks like more than one game: {quoted(pair[1])} follows {quoted(pair[0])}. "
                "Give one game, with its moves all run together or all apart."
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
    return re.compile("|".join(f"(?:{move}){{{fewest},}}" for move in moves) or _NOTHING)
