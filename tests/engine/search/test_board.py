"""The fast board is a second copy of the rules, so it is held to the model."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from gridgames.model import POP_OUT, Game, Pop, Rules
from tests.engine.search.forms import both_forms
from tests.engine.search.games import played, small_rules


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
