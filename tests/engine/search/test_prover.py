"""The prover on its own, since in a study the other search finds most wins before it does."""

from random import Random

from gridgames.engine.search.limits import NO, YES
from gridgames.model import Rules
from tests.engine.search.brute_force import true_values
from tests.engine.search.forms import both_forms, patient
from tests.engine.search.games import played, random_game

SMALL_POP_OUT = Rules("popout", 3, 3, 3)


@both_forms
def test_cycles_hide_no_win(form):
    searcher, chance = form.search.Searcher(SMALL_POP_OUT), Random(1)
    for plies in range(2, 14):
        game = random_game(SMALL_POP_OUT, chance, plies)
        searcher.board.load(game)
        searcher.budget.allow(patient())
        mover = game.position.to_move
        for value in true_values(game):
            searcher.board.play(code := searcher.board.encode(value.move))
            for player, result in ((mover, "win"), (game.rules.after(mover), "loss")):
                assert searcher.prover.wins_ever(player) == (YES if value.result == result else NO)
            searcher.board.undo(code)


@both_forms
def test_what_was_proven_with_one_past_is_not_used_with_another(form):
    searcher = form.search.Searcher(SMALL_POP_OUT)
    direct = played(SMALL_POP_OUT, "C A C C B -A -B B B")
    # The same position, but the way to win leads through one that has been seen twice.
    roundabout = played(SMALL_POP_OUT, "C A C C B -A B A -B -A -B B B")
    assert direct.position == roundabout.position
    for game, answer in ((direct, YES), (roundabout, NO), (direct, YES)):
        searcher.board.load(game)
        searcher.budget.allow(patient())
        assert searcher.prover.wins_ever(1) == searcher.prover.wins_within(1, 13) == answer
