import csv

import pytest

from gridgames import (
    CONNECT_FOUR,
    POP_OUT,
    TIC_TAC_TOE,
    Drop,
    Ending,
    IllegalMoveError,
    InputError,
    Place,
    Pop,
    Position,
    Rules,
    RulesError,
    read_moves,
)
from tests.helpers import DATA

with (DATA / "rule-cases.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what it shows"])
def test_rule_case(case):
    words = case["options"].split()
    sizes = {key[2:]: int(value) for key, value in zip(words[::2], words[1::2], strict=True)}
    try:
        position = read_moves(case["moves"], Rules.of(case["game"], **sizes)).position
        ended = f"player {position.winner}" if position.winner else "draw"
        result = ended if position.over else "unfinished"
    except InputError as error:
        result = str(error).partition(":")[0].lower()
    assert result == case["expected"]


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"rows": 2}, "rows", "from 3 to 50"),
        ({"columns": 51}, "columns", "from 3 to 50"),
        ({"players": 1}, "players", "from 2 to 8"),
        ({"players": 9}, "players", "from 2 to 8"),
        ({"line": 2}, "line", "from 3 to 7"),
        ({"line": 10}, "line", "needs at least 10 rows or columns"),
        ({"line": 99}, "line", "from 3 to 7"),
    ],
)
def test_limits_are_refused_with_the_range(changes, field, words):
    with pytest.raises(RulesError, match=words) as caught:
        Rules.of("popout", **changes)
    assert caught.value.field == field


@pytest.mark.parametrize(
    ("rules", "move"),
    [
        (CONNECT_FOUR, Drop(-1)),
        (CONNECT_FOUR, Drop(7)),
        (CONNECT_FOUR, Place(0, 0)),
        (POP_OUT, Pop(-1)),
        (TIC_TAC_TOE, Drop(0)),
        (TIC_TAC_TOE, Place(0, -1)),
    ],
)
def test_play_checks_every_move(rules, move):
    with pytest.raises(IllegalMoveError):
        Position.start(rules).play(move)


def test_undone_positions_do_not_count_as_repetitions():
    game = read_moves("A, B, pop A, pop B, A, B, pop A, pop B", POP_OUT)
    assert game.position.outcome.reason is Ending.REPETITION
    game.go_to(3)
    game.play(Pop(1))
    assert not game.position.over
    for move in (Drop(0), Drop(1), Pop(0), Pop(1)):
        game.play(move)
    assert game.position.outcome.reason is Ending.REPETITION


def test_wide_boards_print_in_line():
    lines = str(read_moves("0 11, 10 0", Rules.of("tictactoe", rows=11, columns=12)).position)
    assert lines.splitlines()[:2] == [
        "    0  1  2  3  4  5  6  7  8  9 10 11",
        " 0  _  _  _  _  _  _  _  _  _  _  _  X",
    ]
