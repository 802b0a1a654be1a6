"""The analyst: what it answers, and how it joins the solvers to the general search."""

from random import Random

import pytest

from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.search import Study
from gridgames.engine.values import Analysis, MoveValue
from gridgames.model import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Game, Rules
from tests.engine.search.brute_force import true_values
from tests.engine.search.forms import after_looks, both_forms, compiled_only, load, patient
from tests.engine.search.games import move, played, random_game

WIDE = Rules.of("connect4", rows=7, columns=9)


def test_the_source_form_says_that_it_is_not_compiled():
    assert not load("source").analysis.COMPILED


def test_a_finished_game_has_no_moves():
    game, analyst = played(CONNECT_FOUR, "A B A B A B A"), Analyst(CONNECT_FOUR)
    assert analyst.analyze(game, patient()) == Analysis(None, ())
    with pytest.raises(ValueError, match="finished"):
        analyst.best(game, patient())


@both_forms
def test_the_first_moves_of_connect_four(form):
    analysis = form.analysis.Analyst(CONNECT_FOUR).analyze(Game(CONNECT_FOUR), patient())
    assert analysis[analysis.best] == MoveValue(move("D"), "win", 41)
    results = [value.result for value in analysis.moves]
    assert results == ["loss", "loss", "draw", "win", "draw", "loss", "loss"]


@both_forms
@pytest.mark.parametrize(
    ("rules", "result"),
    [
        (TIC_TAC_TOE, "draw"),
        (Rules("tictactoe", 3, 4, 3), "win"),
        (Rules("tictactoe", 4, 4, 4), "draw"),
        (Rules("connect4", 4, 4, 4), "draw"),
    ],
    ids=str,
)
def test_small_games_come_out_proven(form, rules, result):
    analysis = form.analysis.Analyst(rules).analyze(Game(rules), patient())
    assert analysis[analysis.best].result == result
    assert all(value.proven for value in analysis.moves)


@compiled_only
def test_pop_out_is_won_from_the_middle():
    best = Analyst(POP_OUT).best(Game(POP_OUT), patient())
    assert (best.move, best.result) == (move("D"), "win")


@compiled_only
def test_a_pop_out_defence_is_proven_lost_by_the_win_that_follows_it():
    analyst, game = Analyst(POP_OUT), played(POP_OUT, "D")
    assert list(analyst._refute(game, [move("D")], patient())) == [MoveValue(move("D"), "loss")]


@pytest.mark.parametrize(
    ("rules", "plies"),
    [(TIC_TAC_TOE, 2), (Rules("connect4", 4, 4, 3), 6), (Rules("popout", 3, 3, 3), 9)],
    ids=str,
)
def test_every_question_gets_the_true_answer(rules, plies):
    analyst, chance = Analyst(rules), Random(1)
    for extra in range(3):
        game = random_game(rules, chance, plies + extra)
        truth = true_values(game)
        top = max(value.rank for value in truth)
        assert list(analyst.analyze(game, patient()).moves) == truth
        assert analyst.best(game, patient()).rank == top
        for true_value in truth:
            best, value = analyst.compare(game, true_value.move, patient())
            assert best in truth
            assert best.rank == top
            assert value.result == true_value.result


def test_a_review_of_connect_four_needs_only_the_solver():
    analyst = Analyst(CONNECT_FOUR)
    best, value = analyst.compare(Game(CONNECT_FOUR), move("A"), patient())
    assert (best, value) == (MoveValue(move("D"), "win", 41), MoveValue(move("A"), "loss", 40))
    assert "searcher" not in vars(analyst)


@both_forms
def test_estimates_compare_fairly(form):
    analyst, game = form.analysis.Analyst(WIDE), played(WIDE, "E E D")
    for looks in (30, 60, 120):
        best, value = analyst.compare(game, move("F"), after_looks(looks))
        assert not best.proven
        assert best.worth >= value.worth
        best, value = analyst.compare(game, move("A"), after_looks(looks))
        assert (best.proven, value.result) == (False, "loss")


@compiled_only
def test_expert_drops_a_move_that_the_solver_refutes(monkeypatch):
    # With no time to search, the check is all that stands between it and an open three.
    monkeypatch.setattr(Study, "run", lambda study, clock: iter(()))
    monkeypatch.setattr(Study, "skim", lambda *_: None)
    monkeypatch.setattr(Study, "_initial_order", lambda study, candidate: candidate.code)
    monkeypatch.setattr(Analyst, "_prove_best", lambda *_: None)
    chosen = Analyst(WIDE).choose(played(WIDE, "E E F"), Random(0), after_looks(30))
    assert chosen == move("D")


def test_one_drawing_move_does_not_make_the_position_a_draw():
    rules = Rules.of("popout", rows=7, columns=9)
    game = played(rules, "A E -A -E A E -A")
    best, value = Analyst(rules).compare(game, move("-E"), after_looks(50))
    assert value.result == "draw"
    assert not best.proven


@both_forms
@pytest.mark.parametrize("rules", [CONNECT_FOUR, POP_OUT, WIDE], ids=str)
def test_with_no_time_every_move_is_listed_and_a_win_in_one_is_seen(form, rules):
    analyst, game = form.analysis.Analyst(rules), played(rules, "A B A B A B")
    analysis = analyst.analyze(game, Clock(0))
    assert [value.move for value in analysis.moves] == game.position.legal_moves()
    assert analysis[analysis.best] == analyst.best(game, Clock(0)) == MoveValue(move("A"), "win", 1)


def test_partial_results_are_reported_and_the_game_is_left_alone():
    game, reports = played(WIDE, "E E D F C"), []
    game.undo()
    game.events.subscribe(lambda event: pytest.fail(f"The game was changed: {event}"))
    Analyst(WIDE).analyze(game, after_looks(100), reports.append)
    assert reports
    for report in reports:
        assert [value.move for value in report.moves] == game.position.legal_moves()
        assert report[report.best].worth == max(value.worth for value in report.moves)


@compiled_only
def test_a_win_against_two_rivals_is_proven_on_a_large_board():
    rules = Rules("tictactoe", 9, 9, 4, players=3)
    game = played(rules, "4,2 0,0 0,8 4,3 8,0 8,8 2,4 0,3 8,5 3,4 5,8 0,5")
    best = Analyst(rules).best(game, patient())
    assert (best.result, best.plies) == ("win", 4)
