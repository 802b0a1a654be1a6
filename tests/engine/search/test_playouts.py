"""Monte Carlo tree search, for three or more players with falling discs."""

from random import Random

import pytest

from gridgames.engine.search.limits import YES
from gridgames.engine.search.searcher import CROWD_DEPTH
from gridgames.model import Rules
from tests.engine.search.forms import after_looks, both_forms, compiled_only, load, patient, skimmed
from tests.engine.search.games import move, played, random_game

FOR_THREE = Rules.of("connect4", players=3)
SLOW_WIN = "B G B D C B C C F B D F F F G D D C F D C"  # G then wins in 19 plies.


@compiled_only
def test_playouts_find_a_win_that_is_too_far_off_for_the_search():
    form, game = load("installed"), played(FOR_THREE, SLOW_WIN)
    assert skimmed(form, game, CROWD_DEPTH).analysis().best != move("G")
    analysis = skimmed(form, game, CROWD_DEPTH + 3).analysis()
    assert [value.move for value in analysis.moves if value.worth > 0.9] == [move("G")]
    assert not any(value.proven for value in analysis.moves), "playouts prove nothing"
    judge = form.search.Searcher(FOR_THREE)
    judge.board.load(played(FOR_THREE, SLOW_WIN + " G"))
    judge.budget.allow(patient())
    assert judge.prover.wins_within(1, 18) == YES


@pytest.mark.parametrize("game", ["connect4", "popout"])
def test_both_forms_play_out_alike_whatever_came_before(game):
    rules, chance = Rules(game, 4, 4, 4, players=3), Random(1)
    installed, source = load("installed"), load("source")
    used, earlier = installed.search.Searcher(rules), random_game(rules, chance, 4)
    skimmed(installed, earlier, CROWD_DEPTH + 1, used)
    later = random_game(rules, chance, 5)
    expected = skimmed(source, later, CROWD_DEPTH + 1).analysis()
    assert skimmed(installed, later, CROWD_DEPTH + 1, used).analysis() == expected


@both_forms
@pytest.mark.parametrize("looks", [0, 1, 7])
def test_playouts_that_are_cut_short_leave_the_board_as_it_was(form, looks):
    game = random_game(Rules.of("popout", players=4), Random(2), 9)
    board = (searcher := form.search.Searcher(game.rules)).board
    board.load(game)
    searcher.budget.allow(after_looks(looks))
    searcher.score(board.encode(game.position.legal_moves()[0]), 50, -(10**6), False)
    assert searcher.budget.run_out
    assert board.key() == board.key_of(game.position)


def test_a_full_tree_stops_growing_and_still_scores(monkeypatch):
    form = load("source")  # Plain Python notices an index past the end of an array.
    game = played(FOR_THREE, SLOW_WIN)
    monkeypatch.setattr(form.search.playouts, "MAX_MOVES", 7)
    monkeypatch.setattr(form.search.playouts, "NODES", 80)
    assert len({value.worth for value in skimmed(form, game, CROWD_DEPTH + 1).analysis().moves}) > 1
