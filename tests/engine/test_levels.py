"""The computer opponents."""

from copy import copy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.levels import choose_move
from gridgames.model import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Game, Rules
from tests.engine.search.forms import after_looks, both_forms, compiled_only, patient
from tests.engine.search.games import move, played, random_game, small_rules

LEVELS = ("easy", "medium", "hard", "expert")
FIVE_IN_A_ROW = Rules.of("tictactoe", rows=15, columns=15, line=5)


def play_out(analyst, game, levels, chance):
    """Finish a game between levels, given in seat order, and return the winner."""
    while not game.position.over:
        level = levels[game.position.to_move - 1]
        game.play(choose_move(analyst, game, level, chance, patient()))
    return game.position.winner


def loses_at_once(game, move):
    after = game.after(move)
    if after.over:
        return after.winner not in (None, game.position.to_move)
    return any(after.play(reply).winner == after.to_move for reply in after.legal_moves())


@both_forms
@settings(max_examples=60, deadline=None, derandomize=True)
@given(small_rules(longest=6), st.integers(0, 10_000), st.sampled_from([0, 3, 20]))
def test_no_win_in_one_is_missed_or_allowed_however_short_the_time(form, rules, seed, looks):
    chance, analyst = Random(seed), form.analysis.Analyst(rules)
    game = random_game(rules, chance, chance.randrange(rules.rows * rules.columns))
    moves = game.position.legal_moves()
    wins = [move for move in moves if game.after(move).winner == game.position.to_move]
    safe = [move for move in moves if not loses_at_once(game, move)]
    for level in LEVELS:
        chosen = form.choose_move(analyst, game, level, chance, after_looks(looks))
        assert chosen in (wins or (level != "easy" and safe) or moves)


@both_forms
@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize(
    ("rules", "moves", "answers"),
    [
        (CONNECT_FOUR, "A B A B A", "A"),
        (POP_OUT, "D A A B B C C D D G G", "-A -B -C -D"),
        (Rules.of("connect4", players=3), "A G F A G F A", "A"),
        (FIVE_IN_A_ROW, "7,4 7,3 7,5 0,0 7,6 0,1 7,8", "7,7"),
    ],
    ids=["drop", "pop", "a later player", "gap"],
)
def test_threats_are_stopped_with_no_time_at_all(form, level, rules, moves, answers):
    analyst, game = form.analysis.Analyst(rules), played(rules, moves)
    chosen = form.choose_move(analyst, game, level, Random(0), Clock(0))
    assert chosen in map(move, answers.split())


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_pops_a_rivals_line_into_place(level):
    analyst, game = Analyst(POP_OUT), played(POP_OUT, "D B A A B B C")
    gifts = {move for move in game.position.legal_moves() if game.after(move).winner == 1}
    chosen = {choose_move(analyst, game, level, Random(s), after_looks(2)) for s in range(200)}
    assert gifts
    assert not gifts & chosen


def test_easy_blocks_only_sometimes():
    analyst, game = Analyst(CONNECT_FOUR), played(CONNECT_FOUR, "A B A B A")
    chosen = [choose_move(analyst, game, "easy", Random(seed), patient()) for seed in range(60)]
    assert 15 < chosen.count(move("A")) < 45


@pytest.mark.parametrize("expert", [1, 2])
def test_expert_is_perfect_in_every_line_of_tic_tac_toe(expert):
    analyst, chance = Analyst(TIC_TAC_TOE), Random(0)

    def worst(game):
        """Return the expert's worst result from here, checking that it never slips back."""
        if game.position.over:
            return {expert: 1, None: 0}.get(game.position.winner, -1)
        moves = game.position.legal_moves()
        promised = None
        if game.position.to_move == expert:
            promised = analyst.best(game, patient()).worth
            moves = [choose_move(analyst, game, "expert", chance, patient())]
        results = []
        for move_ in moves:
            after = copy(game)
            after.play(move_)
            results.append(worst(after))
        assert promised in (None, min(results))
        return min(results)

    assert worst(Game(TIC_TAC_TOE)) == 0


@compiled_only
def test_expert_plays_a_best_move_at_connect_four_and_varies_among_equals():
    analyst, chance, varied = Analyst(CONNECT_FOUR), Random(1), 0
    for plies in (1, 3, 6, 18, 20, 22, 24, 26, 28, 30):
        game = random_game(CONNECT_FOUR, chance, plies)
        values = analyst.analyze(game, patient()).moves
        top = max(value.rank for value in values)
        chosen = {choose_move(analyst, game, "expert", Random(s), patient()) for s in range(12)}
        assert chosen <= {value.move for value in values if value.rank == top}
        varied += len(chosen) > 1
    assert varied


@compiled_only
@pytest.mark.parametrize("defender", ["medium", "hard"])
def test_expert_wins_pop_out_when_it_moves_first(defender):
    assert play_out(Analyst(POP_OUT), Game(POP_OUT), ("expert", defender), Random(2)) == 1


@compiled_only
@pytest.mark.parametrize("rules", [CONNECT_FOUR, POP_OUT, FIVE_IN_A_ROW], ids=str)
@pytest.mark.parametrize("levels", [("medium", "easy"), ("hard", "medium")], ids=str)
def test_each_level_beats_the_one_below(rules, levels):
    analyst, chance = Analyst(rules), Random(3)
    winners = [play_out(analyst, random_game(rules, chance, 2), levels, chance) for _ in range(20)]
    assert winners.count(1) + winners.count(None) / 2 >= 14


@pytest.mark.parametrize(
    ("rules", "level"),
    [*((POP_OUT, level) for level in LEVELS[:3]), (TIC_TAC_TOE, "expert")],
    ids=str,
)
def test_a_seed_repeats_a_game_whatever_came_before(rules, level):
    def moves(analyst, seed):
        game = Game(rules)
        play_out(analyst, game, (level, level), Random(seed))
        return game.played

    used = Analyst(rules)
    first, second = moves(used, 1), moves(used, 2)
    used.analyze(Game(rules, first[:2]), after_looks(50))
    assert moves(used, 1) == first != second


@both_forms
@pytest.mark.parametrize(
    "rules",
    [
        Rules("tictactoe", 50, 50, 5, players=8),
        Rules("tictactoe", 50, 50, 50),
        Rules("popout", 50, 50, 4, players=8),
        Rules("connect4", 3, 50, 50),
    ],
    ids=str,
)
def test_every_level_stops_when_told_on_the_largest_boards(form, rules):
    analyst, game = form.analysis.Analyst(rules), random_game(rules, Random(4), 12)
    for level in LEVELS:
        chosen = form.choose_move(analyst, game, level, Random(0), after_looks(20))
        assert chosen in game.position.legal_moves()
