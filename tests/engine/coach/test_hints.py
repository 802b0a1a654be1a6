"""Each kind of reason is replayed on the model, to confirm that it is true."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from gridgames import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Drop, MoveValue, Pop, Rules, read_moves
from gridgames.controller import advice
from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.coach.hints import Reason, explain
from tests.helpers import random_game, setup_for


def winner_of(position, player, move):
    turn = replace(position, to_move=player)
    return turn.play(move).winner if move in turn.legal_moves() else None


def confirm(position, hint):
    player, move, (threat, *more) = position.to_move, hint.value.move, hint.threats
    after = position.play(move)
    match hint.reason:
        case Reason.WINS_NOW:
            assert (after.winner, hint.cells) == (player, after.outcome.cells)
        case Reason.TWO_THREATS:
            assert threat.move != more[0].move
            for each in hint.threats:
                assert winner_of(after, player, each.move) == player
                assert winner_of(position, player, each.move) != player
        case Reason.BLOCKS:
            assert winner_of(position, threat.player, threat.move) == threat.player != player
            assert winner_of(after, threat.player, threat.move) != threat.player
        case Reason.AVOIDS_UNDER:
            assert isinstance(threat.move, Drop)
            assert threat.move != move
            assert position.play(threat.move).play(threat.move).winner == threat.player != player
        case Reason.AVOIDS_POP:
            assert isinstance(threat.move, Pop)
            assert position.play(threat.move).winner == threat.player != player
    if hint.reason in (Reason.TWO_THREATS, Reason.AVOIDS_UNDER, Reason.AVOIDS_POP):
        assert all(after.play(reply).winner != after.to_move for reply in after.legal_moves())


def test_every_tactical_reason_is_true_of_whatever_move_it_is_given():
    chance, seen = Random(6), Counter()
    for _ in range(400):
        game_name = chance.choice(["connect4", "popout", "popout", "tictactoe"])
        sizes = chance.randint(4, 6), chance.randint(4, 6), chance.randint(3, 4)
        game = random_game(Rules(game_name, *sizes, chance.choice([2, 2, 3])), chance, 60)
        game.go_to(game.cursor - chance.randint(1, 4))
        for move in game.position.legal_moves():
            hint = explain(game, MoveValue(move))
            seen[hint.reason] += 1
            if hint.reason is not Reason.VALUE:
                confirm(game.position, hint)
            sentence = advice.hint(hint, setup_for(game.rules), game.position.to_move)
            assert hint.reason is Reason.WINS_NOW or "estimate" in sentence
    assert min(seen[reason] for reason in Reason) >= 10


def wins_within(position, player, moves):
    """Whether the player wins by their `moves`th move from now, against every defence."""
    if position.over or (position.to_move == player and moves == 0):
        return position.winner == player
    mine = position.to_move == player
    children = (position.play(move) for move in position.legal_moves())
    return (any if mine else all)(wins_within(child, player, moves - mine) for child in children)


def test_forced_wins_and_kept_draws_hold_against_every_defence():
    chance, analyst, seen = Random(2), Analyst(TIC_TAC_TOE), Counter()
    for _ in range(60):
        game = random_game(TIC_TAC_TOE, chance, chance.randint(2, 4))
        value = analyst.best(game, Clock(60))
        player, after = game.position.to_move, game.after(value.move)
        seen[value.result] += 1
        if value.result == "win":
            moves = advice.own_moves(value, setup_for(TIC_TAC_TOE))
            assert wins_within(after, player, moves - 1)
            assert not wins_within(game.position, player, moves - 1)
        else:
            assert wins_within(after, after.to_move, 5) == (value.result == "loss")
    assert min(seen["win"], seen["draw"]) >= 5


@pytest.mark.parametrize(
    ("rules", "moves", "sentence"),
    [
        (CONNECT_FOUR, "", "D forces a win in 21 moves."),
        (
            CONNECT_FOUR,
            "ddeef",
            "C blocks the line that X would complete there, though X can still force a win.",
        ),
        (CONNECT_FOUR, "ababab", "A wins now: it completes your line."),
        (POP_OUT, "b a c b b d a a c b d d", "pop B wins now: it completes your line."),
        (
            TIC_TAC_TOE,
            "11 00 01",
            "(2, 1) blocks the line that X would complete there, and keeps the draw.",
        ),
    ],
)
def test_hints_in_words(rules, moves, sentence):
    game = read_moves(moves, rules)
    hint = explain(game, Analyst(rules).best(game, Clock(60)))
    assert advice.hint(hint, setup_for(rules), game.position.to_move).lower() == sentence.lower()
