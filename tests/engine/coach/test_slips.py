"""The fast search is held to a plain brute force on the model."""

from collections import Counter
from copy import copy
from random import Random

import pytest

from gridgames import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Game, Pop, Rules, read_moves
from gridgames.engine.coach.basics import Basics, count_basics
from gridgames.engine.coach.ideas import Idea
from gridgames.engine.coach.lookahead import Lookahead, MoveClass
from gridgames.engine.coach.slips import find_slip, slips
from tests.engine.coach.plain import careful_game, class_of, replayed, wins_within

SMALL = [
    (TIC_TAC_TOE, 25),
    (Rules("tictactoe", 3, 4, 3), 6),
    (Rules("tictactoe", 4, 4, 4), 4),
    (Rules("connect4", 4, 5, 4), 25),
    (Rules("connect4", 5, 4, 3), 20),
    (Rules("connect4", 3, 9, 3), 12),
    (Rules("popout", 3, 3, 3), 40),
    (Rules("popout", 3, 8, 3), 6),
    (Rules("popout", 4, 4, 4), 12),
    (Rules("popout", 4, 4, 3), 12),
    (Rules("popout", 4, 5, 3, players=3), 40),
    (Rules("tictactoe", 5, 5, 3, players=4), 10),
]


@pytest.mark.parametrize(("rules", "count"), SMALL)
def test_classes_and_slips_are_those_of_a_brute_force(rules, count):
    chance, seen = Random(1), Counter()
    for _ in range(count):
        game = careful_game(rules, chance)
        game.go_to(game.cursor - chance.randint(1, 6))
        ahead = Lookahead(game)
        classes = {move: class_of(game, move) for move in game.position.legal_moves()}
        for move, expected in classes.items():
            assert ahead.class_of(move) == expected
            slip = find_slip(ahead, move)
            assert bool(slip) == (expected > min(classes.values()))
            seen[bool(slip)] += 1
            if slip:
                assert classes[slip.better] == slip.best == min(classes.values())
                assert slip.line[0] == (move if expected > 3 else slip.better)
                winner = replayed(game, slip.line).position.winner
                assert winner
                assert (winner != slip.player) == (expected > 3)
                assert len(slip.line) <= 6
    assert seen[False]


def test_a_draw_by_repetition_is_a_defence():
    chance, rules, changed = Random(5), Rules("popout", 3, 4, 3), 0
    for _ in range(150):
        game = Game(rules)
        while not game.position.over and game.cursor < 30:
            known = {(p.board, p.to_move) for p in game.positions}
            options = [(m, game.after(m)) for m in game.position.legal_moves()]
            again = [m for m, p in options if (p.board, p.to_move) in known]
            pops = [m for m, p in options if isinstance(m, Pop) and not p.over]
            game.play(chance.choice(again or pops * 2 + [m for m, _ in options]))
        if game.position.winner:
            continue
        ahead = Lookahead(game)
        game.go_to(game.cursor - chance.randint(1, 4))
        fresh = Lookahead(Game.starting_at(game.position))
        for move in game.position.legal_moves():
            assert ahead.class_of(move) == class_of(game, move)
            changed += ahead.class_of(move) != fresh.class_of(move)
    assert changed


@pytest.mark.parametrize("rules", [Rules("connect4", 4, 4, 3), Rules("tictactoe", 3, 4, 3)])
def test_longer_wins_have_their_exact_length(rules):
    chance, seen = Random(2), Counter()
    for _ in range(12):
        game = careful_game(rules, chance)
        game.go_to(chance.randint(2, 4))
        player = game.position.to_move
        expected = next((n for n in range(1, 5) if wins_within(copy(game), player, n)), None)
        line = Lookahead(game).line(4)
        assert len(line) == (2 * expected - 1 if expected else 0)
        seen[expected] += 1
    assert len(seen) >= 3


@pytest.mark.parametrize("game_name", ["connect4", "popout"])
def test_on_a_wide_board_no_win_in_two_is_overlooked(game_name):
    chance, seen = Random(7), Counter()
    for _ in range(25):
        game = careful_game(Rules(game_name, chance.randint(3, 5), 12, 4), chance)
        for cursor in range(game.cursor // 2, game.cursor, 3):
            game.go_to(cursor)
            expected = wins_within(copy(game), game.position.to_move, 2)
            assert bool(Lookahead(game).quickest_win(2)) == expected
            seen[expected] += 1
    assert min(seen.values()) >= 20


def test_ignoring_three_in_a_column_is_a_slip_even_in_a_lost_game():
    (slip,) = slips(read_moves("a d a d g d g d", CONNECT_FOUR))
    assert (slip.number, slip.idea, slip.played) == (7, Idea.BLOCK, MoveClass.ALLOWS_WIN)
    assert [str(move) for move in (slip.better, *slip.line)] == ["D", "G", "D"]


@pytest.mark.parametrize("rules", [CONNECT_FOUR, POP_OUT, Rules("tictactoe", 9, 9, 5)])
def test_every_slip_has_a_line_that_replays_to_the_win(rules):
    chance, count = Random(3), 0
    for _ in range(4):
        game = careful_game(rules, chance)
        for slip in slips(game):
            game.go_to(slip.number - 1)
            winner = replayed(game, slip.line).position.winner
            assert winner == (rules.after(slip.player) if slip.allowed_win else slip.player)
            count += 1
    assert count >= 5


@pytest.mark.parametrize(
    ("moves", "first", "second"),
    [
        ("a b a b a c g a", Basics(1, 0, 0, 0), Basics(0, 0, 2, 1)),
        ("d d c c e a b", Basics(1, 1, 0, 0), Basics()),
    ],
)
def test_wins_and_blocks_are_counted_where_they_were_possible(moves, first, second):
    assert count_basics(read_moves(moves, CONNECT_FOUR)) == {1: first, 2: second}
