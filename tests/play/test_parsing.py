import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames import (
    CONNECT_FOUR,
    POP_OUT,
    TIC_TAC_TOE,
    Drop,
    InputError,
    Place,
    Pop,
    Rules,
    read_move,
    read_moves,
)
from gridgames.controller.commands import COMMANDS
from gridgames.model.match import Match
from gridgames.play.notation.copied import read_game, write_game
from tests.helpers import any_game, any_rules, setup_for, written

WIDE = Rules.of("popout", columns=50)
TWELVE = Rules.of("popout", columns=12)
GOMOKU = Rules.of("tictactoe", rows=15, columns=15, line=5)


@pytest.mark.parametrize(
    ("rules", "texts", "move"),
    [
        (POP_OUT, ["b", "B", " drop  b ", "Ｂ", "\ufeffb\r"], Drop(1)),
        (POP_OUT, ["pop b", "p b", "pb", "-b", "POP B", "popb", "ｐｏｐ　ｂ", "−b"], Pop(1)),
        (WIDE, ["p", "drop p"], Drop(15)),
        (WIDE, ["pp", "pop p", "p p", "-p"], Pop(15)),
        (WIDE, ["ab"], Drop(27)),
        (WIDE, ["pab", "pop AB"], Pop(27)),
        (TIC_TAC_TOE, ["1 2", "1,2", "1, 2", "(1, 2)", "12", "１　２", "1\t2"], Place(1, 2)),
        (GOMOKU, ["12 3"], Place(12, 3)),
    ],
)
def test_ways_to_type_a_move(rules, texts, move):
    assert {read_move(text, rules) for text in texts} == {move}


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (CONNECT_FOUR, " ", "Nothing was typed. Type a column from A to G."),
        (CONNECT_FOUR, "ab", "no column AB"),
        (CONNECT_FOUR, "z", "no column Z"),
        (CONNECT_FOUR, "p", "no column P"),
        (CONNECT_FOUR, "4", "letters, not numbers"),
        (CONNECT_FOUR, "a b", "one move at a time"),
        (CONNECT_FOUR, "hepl", '"hepl" is not a move or a command'),
        (CONNECT_FOUR, "a" * 99, "too long"),
        (WIDE, "pop", "column is missing"),
        (TIC_TAC_TOE, "1", "two numbers"),
        (TIC_TAC_TOE, "1.5 2", "whole numbers"),
        (TIC_TAC_TOE, "1_0 1", "not a move"),
        (TIC_TAC_TOE, "1 1 0 0", "one move at a time"),
        (GOMOKU, "12", "two numbers"),
    ],
)
def test_a_refusal_names_its_cause(rules, text, cause):
    with pytest.raises(InputError, match=cause):
        read_move(text, rules)


def test_no_command_is_also_a_move():
    for word in COMMANDS:
        with pytest.raises(InputError):
            read_move(word, WIDE)


@pytest.mark.parametrize(
    ("rules", "texts", "moves"),
    [
        (
            CONNECT_FOUR,
            [
                *("D, D, C, E", "d d c e", "d;D;c;E;", "d\td\r\n\r\nc\ne\n", "ddce", "dd ce"),
                *("1. d1 d2 2. c1 e1", "1) D D 2) C E", "1.d 2.d 3.c 4.e", "d1d2c1e1"),
                *("4 4 3 5", "4435", "1. 4 4 2. 3 5", "['D', 'D', 'C', 'E']", "４４３５"),
                *(
                    "https://connect4.gamesolver.org/?pos=4435",
                    "connect4.gamesolver.org/en/?pos=4435",
                ),
            ],
            "D, D, C, E",
        ),
        (
            POP_OUT,
            ["D, C, pop D", "d c pd", "d c -d", "dcpd", "4 3 pop 4", "d1 c1 pop d1"],
            "D, C, pop D",
        ),
        (WIDE, ["p b", "16 2", "p1 b1"], "P, B"),
        (WIDE, ["ab, p, pop ab, pp", "AB P -ab pop p"], "AB, P, pop AB, pop P"),
        (TWELVE, ["12 1", "la"], "L, A"),
        (
            TIC_TAC_TOE,
            [
                *("1 1, 0 0, 2 1", "1,1 0,0 2,1", "(1, 1), (0, 0), (2, 1)", "11 00 21"),
                *(
                    "1. 1 1 2. 0 0 3. 2 1",
                    "1) (1,1) 2) (0,0) 3) (2,1)",
                    "1 1\n0 0\n2 1",
                    "b2 a3 b1",
                ),
            ],
            "1 1, 0 0, 2 1",
        ),
        (GOMOKU, ["11 12, 0 14"], "11 12, 0 14"),
    ],
)
def test_ways_to_write_a_list(rules, texts, moves):
    assert {text: written(read_moves(text, rules)) for text in texts} == dict.fromkeys(texts, moves)


@pytest.mark.parametrize(
    ("rules", "text", "complaint"),
    [
        (CONNECT_FOUR, "d d z", "move 3: There is no column Z"),
        (CONNECT_FOUR, "4 4 0", "move 3: .* from 1 to 7"),
        (CONNECT_FOUR, "d1 d3", "move 2: D is played in row 2"),
        (CONNECT_FOUR, "1 d 2 d", "move 2: .* mixes letters with numbers"),
        (CONNECT_FOUR, "4 4 5.", "move 3: .* no move follows"),
        (CONNECT_FOUR, "d pop", "move 2: .* needs a column"),
        (TWELVE, "4435", "move 1: .* need separators"),
        (WIDE, "ddce", 'move 1: "ddce" is not a move'),
        (TIC_TAC_TOE, "1 1, 0", "move 2: The column is missing"),
        (TIC_TAC_TOE, "1.5 2", "move 1: .* not a whole number"),
        (CONNECT_FOUR, None, "longer than the limit"),
    ],
)
def test_a_faulty_list_is_refused_at_its_move(rules, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_moves(text or "d" * 2_000_001, rules)


@given(any_game(any_rules(largest=50)), st.permutations("XO7ABZRU"), st.booleans())
def test_a_copied_game_pastes_back_the_same_under_any_rules(game, symbols, one_line):
    setup = setup_for(game.rules).with_symbols(symbols[: game.rules.players])
    text = write_game(Match(setup, game))
    pasted = read_game(text.replace("\n", " ") if one_line else text, setup_for(TIC_TAC_TOE))
    assert (pasted.game.positions, pasted.setup.symbols) == (game.positions, setup.symbols)


@given(any_rules(largest=50), st.text("abdpo -,.;()0129\n\x1b²") | st.text())
def test_any_text_is_read_or_refused_in_plain_words(rules, text):
    for read in (read_move, read_moves):
        try:
            read(text, rules)
        except InputError as error:
            assert not {"\x1b", "\n", "\0"} & set(str(error))
