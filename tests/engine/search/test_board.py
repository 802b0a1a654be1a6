"""The fast board is a second copy of the rules, so it is held to the model."""

from dataclasses import replace
from operator import mul
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridgames.engine.search.features import UNITS, load_weights
from gridgames.engine.search.limits import WHOLE
from gridgames.model import POP_OUT, VARIANTS, Game, Place, Pop, Rules
from tests.engine.search.forms import both_forms
from tests.engine.search.games import played, random_game, small_rules


def facts(board):
    players = range(1, board.players + 1)
    return (
        board.key(),
        board.mover,
        board.winner,
        board.empties,
        [board.lacking(player, pieces) for player in players for pieces in range(board.line)],
        [board.wins_at(player, cell) for player in players for cell in range(board.size)],
    )


def can_win(position, player):
    turned = replace(position, to_move=player)
    return any(turned.play(move).winner == player for move in turned.legal_moves())


@both_forms
@settings(max_examples=60, deadline=None, derandomize=True)
@given(small_rules(), st.randoms(use_true_random=True))
def test_it_agrees_with_the_model_and_takes_every_move_back(form, rules, chance):
    game = Game(rules, first=chance.randint(1, rules.players))
    board, loaded = (form.search.board.FastBoard(rules) for _ in range(2))
    board.load(game)
    loaded.load(game)
    history = []
    while not game.position.over and game.cursor < 60:
        player = chance.randint(1, rules.players)
        assert board.can_win(player) == can_win(game.position, player)
        move = chance.choice(game.position.legal_moves())
        code = board.encode(move)
        assert board.decode(code) == move
        history.append((code, facts(board)))
        board.play(code)
        loaded.play(code)
        game.play(move)
        if not game.position.winner:
            assert loaded.drawn() == game.position.over
        loaded.load(game)
        assert (board.winner or None) == game.position.winner
        assert board.key() == board.key_of(game.position)
        assert facts(board) == facts(loaded)
    for code, before in reversed(history):
        board.undo(code)
        assert facts(board) == before


@both_forms
@pytest.mark.parametrize("game", VARIANTS)
def test_the_evaluation_depends_on_the_position_and_not_on_the_way_there(form, game):
    rules, chance = Rules(game, 7, 8, 4), Random(1)
    used = form.search.Searcher(rules)
    for plies in range(20, 30):
        position = random_game(rules, chance, plies)
        fresh = form.search.Searcher(rules)
        used.board.load(position)
        fresh.board.load(position)
        amounts = used.evaluator.features()
        assert amounts == fresh.evaluator.features()
        # Tuning relies on the score being this network's answer.
        weights = load_weights(rules)
        first, *others = (sum(map(mul, amounts, weights[unit::UNITS])) for unit in range(UNITS))
        firing = [max(total, 0) for total in others]
        lead = (first + sum(firing[::2]) - sum(firing[1::2])) // WHOLE
        waits = rules.gravity and used.board.empties % 2 == 0
        assert used.evaluator.score() == (-lead if waits else lead)


@both_forms
@pytest.mark.parametrize(
    ("moves", "grades"),
    [
        ("7,5 0,0 7,6 0,14", (2, 0)),
        ("7,5 7,4 7,6 0,14", (1, 0)),
        ("7,5 0,0 7,6 0,14 5,7 14,0 6,7 14,14", (2, 2)),
        ("7,4 7,3 7,5 0,0 7,6 0,14 5,5 14,0 6,6 14,14", (3, 2)),
        ("7,4 0,0 7,5 0,14 7,6 14,0", (4, 0)),
    ],
    ids=["open three", "closed three", "two threes", "four and three", "open four"],
)
def test_the_pattern_that_a_piece_would_make(form, moves, grades):
    rules = Rules("tictactoe", 15, 15, 5)
    board = form.search.board.FastBoard(rules)
    board.load(played(rules, moves))
    assert divmod(board.pattern(1, board.encode(Place(7, 7))), 5) == grades


@both_forms
def test_a_third_occurrence_is_a_draw_and_a_second_is_not(form):
    board = form.search.board.FastBoard(POP_OUT)
    for moves, drawn in (("A B -A", False), ("A B -A -B A B -A", True)):
        board.load(played(POP_OUT, moves))
        board.play(board.encode(Pop(1)))
        assert board.drawn() == drawn


@both_forms
def test_a_pop_cannot_close_a_gap_in_its_own_column(form):
    board = form.search.board.FastBoard(Rules.of("popout", rows=8))
    board.load(played(Rules.of("popout", rows=8), "A G A A A G A F"))
    assert not board.can_win(1)
