from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from gridgames import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Drop, Game, MoveValue, Rules, read_moves
from gridgames.controller import advice
from gridgames.engine.analysis import Analyst
from gridgames.engine.coach.review import Fault, judge, review
from tests.helpers import random_game, setup_for


@cache
def worth(position):
    """Brute force: 1, 0 or -1 for the player who has just moved."""
    if position.over:
        return 1 if position.winner else 0
    return -max(worth(position.play(move)) for move in position.legal_moves())


@pytest.mark.parametrize("rules", [TIC_TAC_TOE, Rules.of("connect4", rows=3, columns=4, line=3)])
def test_a_move_is_blamed_exactly_when_it_worsens_the_result(rules):
    chance, analyst, seen = Random(3), Analyst(rules), Counter()
    for _ in range(25):
        game = random_game(rules, chance, 99)
        for found in review(analyst, game, 60):
            could, did = (
                -worth(game.positions[found.number - 1]),
                worth(game.positions[found.number]),
            )
            expected = {"best", "good"} if did == could else {"mistake" if did == 0 else "blunder"}
            assert found.proven
            assert found.verdict in expected
            seen[found.verdict] += 1
    assert len(seen) == 4


def test_every_fault_is_true_of_the_position():
    chance, seen = Random(4), Counter()
    for _ in range(300):
        game = random_game(Rules.of("popout", rows=4, columns=5, line=3), chance, 60)
        game.go_to(game.cursor - chance.randint(1, 3))
        position, best = game.position, chance.choice(game.position.legal_moves())
        for move in position.legal_moves():
            found = judge(game, MoveValue(best, "win"), MoveValue(move, "loss"))
            after, threat = game.after(move), found.threat
            seen[found.fault] += 1
            if found.fault is Fault.MISSED_WIN:
                assert position.play(best).winner == found.player
            elif found.fault is Fault.POPPED_LINE:
                assert after.winner == threat.player != found.player
            elif found.fault:
                assert after.play(threat.move).winner == threat.player != found.player
            if found.fault is Fault.PLAYED_UNDER:
                assert threat.move == move
            if found.fault is Fault.LEFT_OPEN:
                assert (
                    replace(position, to_move=threat.player).play(threat.move).winner
                    == threat.player
                )
    assert min(seen[fault] for fault in Fault) >= 10


@pytest.mark.parametrize(
    ("best", "played", "verdict"),
    [(0.2, 0.0, "good"), (0.3, -0.3, "mistake"), (0.4, -0.7, "blunder"), (-0.55, -0.99, "good")],
)
def test_estimated_verdicts_are_cautious_and_labelled(best, played, verdict):
    values = MoveValue(Drop(3), estimate=best), MoveValue(Drop(0), estimate=played)
    found = judge(Game(POP_OUT), *values)
    assert (found.verdict, found.proven) == (verdict, False)
    assert advice.judgement(found, setup_for(POP_OUT)).endswith("(an estimate).")


@pytest.mark.parametrize(
    ("moves", "verdict", "words"),
    [
        ("H A H A H I", "blunder", "O's I left column H open"),
        ("D A F C E B D", None, "would have won at once"),
    ],
)
def test_a_win_in_one_is_never_overlooked_where_the_rest_is_estimated(moves, verdict, words):
    game = read_moves(moves, Rules.of("connect4", rows=7, columns=9))
    found = next(review(Analyst(game.rules), game, 0.3))
    assert verdict in (None, found.verdict)
    assert words in advice.judgement(found, setup_for(game.rules))


def test_a_turning_point_in_words():
    game = read_moves("a b a b a c a", CONNECT_FOUR)
    found = next(f for f in review(Analyst(CONNECT_FOUR), game, 60) if f.number == 6)
    sentence = advice.judgement(found, setup_for())
    assert sentence.startswith("O's C left column A open; A would have ")
