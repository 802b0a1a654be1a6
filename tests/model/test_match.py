"""A match to a number of wins, the clocks, and ending a game early."""

from dataclasses import replace
from random import Random

import pytest

from gridgames.model import CONNECT_FOUR, POP_OUT, Drop, Ending, Rules, RulesError
from gridgames.model.match import Match
from gridgames.model.setup import Level, Setup
from gridgames.model.time_control import TimeControl

STARTER_WINS = [0, 1, 0, 1, 0, 1, 0]


def match_of(rules=CONNECT_FOUR, **terms):
    return Match.fresh(replace(Setup.usual(rules), **terms), Random(0))


def play(match, columns):
    for column in columns:
        match.play(Drop(column))
    return match


def test_a_match_to_two_wins_alternates_ends_and_begins_again():
    match, seen = match_of(first_to=2), []
    for _ in range(4):
        seen.append((match.game.first, play(match, STARTER_WINS).champion, dict(match.score)))
        match = match.next_game(Random(0))
    assert seen == [
        (1, None, {1: 1}),
        (2, None, {1: 1, 2: 1}),
        (1, 1, {1: 2, 2: 1}),
        (2, None, {2: 1}),
    ]


def test_undo_takes_the_title_back_and_looking_back_does_not():
    match = play(match_of(first_to=1), STARTER_WINS)
    match.look_at(2)
    assert match.champion == 1
    match.look_at(7)
    match.undo()
    assert match.champion is None
    match.redo()
    assert match.champion == 1


def test_turns_in_pop_out_follow_from_a_first_game_drawn_by_lot():
    setup = replace(Setup.usual(POP_OUT), starts="turns")
    matches = [Match.fresh(setup, Random(seed)) for seed in range(10)]
    pairs = {(match.game.first, match.next_game(Random(0)).game.first) for match in matches}
    assert pairs == {(1, 2), (2, 1)}


def test_a_move_earns_the_increment_once_and_undo_gives_no_time_back():
    match = match_of(clock=TimeControl(1, 2))
    match.spend(1, 10)
    play(match, [0]).undo()
    assert play(match, [1]).times_left == (52, 60)


def test_time_that_runs_out_loses_after_the_moves_that_count():
    match = play(match_of(clock=TimeControl(1)), [0, 1, 2, 3])
    match.undo()
    match.look_at(1)
    match.spend(match.next_mover, 61)
    assert (match.outcome.reason, match.winner, match.times_left) == (Ending.TIME, 1, (60, 0))
    assert len(match.game.moves) == match.game.cursor == 3


def test_undo_after_a_loss_on_time_plays_on_without_clocks():
    match = play(match_of(clock=TimeControl(1)), [0])
    match.spend(2, 60)
    match.undo()
    match.spend(1, 60)
    assert (match.finished, match.is_timed, match.game.cursor) == (False, False, 1)


def test_the_next_person_skips_the_computer():
    setup = Setup.usual(Rules.of("connect4", players=3)).with_player(2, Level.EASY)
    match = Match.fresh(setup, Random(0))
    assert [match.next_person, play(match, [0]).next_person] == [1, 3]


@pytest.mark.parametrize("numbers", [(0, 0), (181, 0), (1, -1), (1, 181), (float("nan"), 0)])
def test_a_clock_out_of_range_is_refused_with_the_range(numbers):
    with pytest.raises(RulesError, match=r"0\.01 to 180 minutes, plus 0 to 180 seconds"):
        TimeControl(*numbers)
