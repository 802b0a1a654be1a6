"""The general search on its own, with no exact solver to help it."""

from copy import copy
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from gridgames.engine.search.limits import NO_MOVE, YES
from gridgames.engine.solver import Solver
from gridgames.model import CONNECT_FOUR, POP_OUT, Game, Rules
from tests.engine.search.brute_force import true_values, wins_within
from tests.engine.search.forms import after_looks, both_forms, compiled_only, load, patient, skimmed
from tests.engine.search.games import move, played, random_game

FIVE_IN_A_ROW = Rules.of("tictactoe", rows=15, columns=15, line=5)
SMALL = [
    (Rules("tictactoe", 3, 3, 3), 2),
    (Rules("tictactoe", 4, 4, 3), 9),
    (Rules("tictactoe", 4, 4, 4), 9),
    (Rules("connect4", 4, 4, 3), 6),
    (Rules("connect4", 4, 5, 4), 11),
    (Rules("popout", 3, 3, 3), 14),
    (Rules("tictactoe", 3, 4, 3, players=3), 6),
    (Rules("connect4", 4, 4, 3, players=3), 8),
    (Rules("connect4", 3, 5, 3, players=4), 7),
]


def studied(form, game, clock=None, searcher=None):
    searcher = searcher or form.search.Searcher(game.rules)
    study = form.search.Study(searcher, game, game.position.legal_moves())
    for _ in study.run(clock or patient()):
        pass
    return study


def proofs(values):
    return [(value.move, value.result, value.plies) for value in values]


@pytest.mark.parametrize(("rules", "plies"), SMALL, ids=str)
def test_small_boards_are_solved_as_brute_force_solves_them(rules, plies):
    chance = Random(1)
    searchers = {name: load(name).search.Searcher(rules) for name in ("installed", "source")}
    for extra in range(4):
        game = random_game(rules, chance, plies + extra)
        truth = proofs(true_values(game))
        for name, searcher in searchers.items():
            assert proofs(studied(load(name), game, searcher=searcher).analysis().moves) == truth


def test_pop_out_for_three_is_solved_as_brute_force_solves_it():
    game = played(Rules("popout", 3, 3, 3, players=3), "A B C A B B")
    study = studied(load("installed"), game, after_looks(300))
    assert proofs(study.analysis().moves) == proofs(true_values(game))


@pytest.mark.parametrize(("rules", "plies"), SMALL, ids=str)
def test_a_search_that_is_cut_short_claims_nothing_false(rules, plies):
    form = load("source")  # It looks at the clock most often, so it can be cut at most places.
    game = random_game(rules, Random(2), plies)
    truth = {value.move: value for value in true_values(game)}
    searcher = form.search.Searcher(rules)
    for looks in range(40):
        study = studied(form, game, after_looks(looks), searcher)
        for value in study.analysis().moves:
            assert value.result in (None, truth[value.move].result)
            assert value.plies in (None, truth[value.move].plies)
            assert -1 < value.estimate < 1
        if (best := study.best()).proven:
            assert best.worth == max(value.worth for value in truth.values())


@both_forms
def test_skipping_unpromising_moves_proves_nothing_false(form):
    rules, chance, proven = Rules("tictactoe", 6, 6, 4), Random(3), 0
    judge = load("installed").search.Searcher(rules)
    for plies in range(8, 20):
        game = random_game(rules, chance, plies)
        values = skimmed(form, game, depth=2).analysis().moves
        for value in [value for value in values if value.proven][:3]:
            proven += 1
            judge.board.load(game)
            judge.board.play(judge.board.encode(value.move))
            judge.budget.allow(patient())
            mover = game.position.to_move
            winner = mover if value.result == "win" else rules.after(mover)
            assert YES in (judge.prover.wins_within(winner, plies) for plies in range(30))
    assert proven > 10


def test_pop_out_wins_hold_under_the_real_rule_of_repetition():
    form, rules, chance, checked = load("installed"), Rules("popout", 3, 3, 3), Random(4), 0
    searcher = form.search.Searcher(rules)
    for _ in range(25):
        game = random_game(rules, chance, 60)
        for value in studied(form, game, searcher=searcher).analysis().moves:
            after, mover = copy(game), game.position.to_move
            after.play(value.move)
            for player, result in ((mover, "win"), (rules.after(mover), "loss")):
                soon = value.result == result and value.plies <= 5
                assert wins_within(after, player, 4) == soon
                checked += soon and bool(searcher.board.history_key)
    assert checked > 10


@both_forms
def test_a_draw_by_repetition_stays_with_its_own_game(form):
    searcher = form.search.Searcher(POP_OUT)
    for moves, result in (("A B -A -B A B -A", "draw"), ("A B -A", None)):
        study = studied(form, played(POP_OUT, moves), after_looks(60), searcher)
        assert study.value(move("-B")).result == result


@both_forms
def test_an_open_three_must_be_blocked(form):
    study = skimmed(form, played(FIVE_IN_A_ROW, "7,6 0,0 7,7 0,14 7,8"), depth=1)
    not_lost = {value.move for value in study.analysis().moves if value.result != "loss"}
    assert not_lost == {move("7,5"), move("7,9")}


@both_forms
def test_it_sees_a_win_by_a_sequence_of_threats(form):
    # The threat at 7,7 gains the piece that the diagonal needs for an open four.
    game = played(FIVE_IN_A_ROW, "7,4 7,3 7,5 0,0 7,6 0,14 8,8 14,0 9,9 0,7")
    board = (searcher := form.search.Searcher(FIVE_IN_A_ROW)).board
    board.load(game)
    searcher.budget.allow(patient())
    plies = form.search.threats.ThreatSearch(board, searcher.budget).forced_win()
    assert plies == 5
    assert board.key() == board.key_of(game.position)


@compiled_only
def test_the_evaluation_mostly_knows_who_wins_when_the_end_is_too_far_off_to_see():
    searcher, solver = load("installed").search.Searcher(CONNECT_FOUR), Solver(CONNECT_FOUR)
    chance, agreed = Random(1), []
    while len(agreed) < 200:
        game = random_game(CONNECT_FOUR, chance, chance.randint(14, 24))
        best = solver.best(game.position, patient())
        if best.plies and best.plies > 12:
            searcher.board.load(game)
            agreed.append((searcher.evaluator.score() > 0) == (best.result == "win"))
    assert sum(agreed) > 0.7 * len(agreed)


@compiled_only
def test_estimates_do_not_swing_with_the_depth():
    game = played(Rules.of("connect4", rows=7, columns=9), "E E D F")
    estimates = [skimmed(load("installed"), game, depth).best().estimate for depth in range(4, 10)]
    assert max(estimates) - min(estimates) < 0.15


@compiled_only
@pytest.mark.parametrize(("columns", "rows"), [(7, 7), (9, 7), (9, 8), (10, 6), (13, 9), (16, 12)])
def test_first_moves_are_valued_higher_toward_the_middle(columns, rows):
    form, game = load("installed"), Game(Rules("connect4", rows, columns, 4))
    worths = [value.worth for value in skimmed(form, game, depth=7).analysis().moves]
    for side in (worths[: columns // 2], worths[::-1][: columns // 2]):
        assert all(outer < inner for outer, inner in pairwise(side))
    hint = form.search.Study(form.search.Searcher(game.rules), game)
    hint.skim(patient(), 8, positions=10**9)
    assert abs(hint.best().move.column - (columns - 1) / 2) <= 1


@compiled_only
@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (Rules("connect4", 7, 16, 4), ""),
        (Rules("popout", 7, 9, 4), "E E"),
        (Rules("connect4", 7, 9, 4, players=3), "E"),
        (FIVE_IN_A_ROW, "7,7 5,7"),
    ],
    ids=str,
)
def test_mirror_images_are_valued_alike_on_a_symmetric_board(rules, moves):
    values = skimmed(load("installed"), played(rules, moves), depth=6).analysis().moves
    worths = {value.move: value.worth for value in values}
    for move_, worth in worths.items():
        assert worths[replace(move_, column=rules.columns - 1 - move_.column)] == worth
    assert len(set(worths.values())) > 3


@both_forms
def test_mirror_images_are_searched_apart_once_a_position_could_draw_by_repeating(form):
    game = played(POP_OUT, "A G -A -G")  # The empty board has now been seen twice.
    board = form.search.Searcher(POP_OUT).board
    board.load(game)
    assert len({each.pair for each in form.search.candidate.candidates(board, game.position)}) == 7


@compiled_only
def test_the_edge_of_a_very_wide_board_is_not_taken_for_a_lost_cause():
    study = skimmed(load("installed"), Game(Rules("connect4", 6, 50, 4)), depth=2)
    assert -0.7 < study.value(move("A")).worth < study.best().worth


def test_two_windows_with_the_same_gaps_are_no_double_threat():
    form = load("source")  # Compiled, `fork` is hidden from Python.
    # X at 0,1 or 0,4 threatens only the other, so O may play anywhere.
    game = played(Rules("tictactoe", 6, 6, 5), "0,0 5,0 0,2 5,5 0,3 3,1 0,5")
    board = (searcher := form.search.Searcher(game.rules)).board
    board.load(game)
    assert searcher.stack.fork(1) == NO_MOVE
    board.load(played(game.rules, "0,1 5,0 0,2 5,5 0,3"))
    assert searcher.stack.fork(1) == board.encode(move("0,4"))


@both_forms
def test_a_cell_under_any_rivals_threat_is_tried_last(form):
    # The third player, who is not the next, threatens the second cell of D.
    game = played(Rules.of("connect4", players=3), "A B A C G B G G C")
    board = (searcher := form.search.Searcher(game.rules)).board
    board.load(game)
    shunned = [m for m in game.position.legal_moves() if searcher.stack.appeal(board.encode(m)) < 0]
    assert shunned == [move("D")]


def test_both_forms_score_alike():
    for rules in (POP_OUT, Rules("tictactoe", 9, 9, 5), Rules("connect4", 6, 7, 4, players=3)):
        game = random_game(rules, Random(5), 8)
        installed, source = (skimmed(load(name), game, 3) for name in ("installed", "source"))
        assert installed.analysis() == source.analysis()


def test_a_saving_move_is_found_however_badly_the_moves_are_ordered(monkeypatch):
    form = load("source")
    monkeypatch.setattr(form.search.ordering.MoveStack, "appeal", lambda stack, move: 0)
    study = skimmed(form, played(Rules("tictactoe", 9, 9, 5), "4,4 0,0 4,5 8,0"), depth=2)
    assert not study.value(move("4,3")).proven


@both_forms
def test_a_sequence_of_threats_fails_when_it_ignores_a_counter_threat(form):
    study = skimmed(form, played(Rules("tictactoe", 6, 6, 4), "2,1 1,2 0,1 2,3 1,4 5,3 0,4"), 2)
    assert study.value(move("4,2")).result != "loss"
