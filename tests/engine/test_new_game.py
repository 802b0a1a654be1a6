"""A new row in VARIANTS is all that the engine needs to play a game."""

from random import Random

import pytest

from gridgames import Game, Rules, analyze
from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.coach.hints import find_hint
from gridgames.engine.coach.review import review
from gridgames.engine.levels import choose_move
from gridgames.engine.search.features import load_weights
from gridgames.model import VARIANTS, Drop, Place, Pop
from gridgames.model.rules import Variant
from gridgames.model.setup import Level


@pytest.mark.parametrize(
    ("kinds", "like"), [((Drop,), "connect4"), ((Drop, Pop), "popout"), ((Place,), "tictactoe")]
)
def test_a_new_game_is_analysed_played_and_reviewed(kinds, like, monkeypatch):
    name = f"like-{like}"  # Grids are cached by their rules, so each game needs its own name.
    monkeypatch.setitem(VARIANTS, name, Variant("New", kinds, rows=4, columns=4, line=3))
    rules, chance = Rules.of(name), Random(1)
    assert load_weights(rules) == load_weights(Rules.of(like))
    analyst, game = Analyst(rules), Game(rules)
    assert [value.move for value in analyze(game, 0.02).moves] == game.position.legal_moves()
    for level in (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT):
        game = Game(rules)
        while not game.position.over:
            game.play(choose_move(analyst, game, level, chance, Clock(0.02)))
    assert len(list(review(analyst, game, 0.01))) == len(game.moves)


def test_a_new_game_finds_its_forced_win(monkeypatch):
    monkeypatch.setitem(VARIANTS, "new", Variant("New", (Drop,), rows=5, columns=5, line=3))
    game = Game(Rules.of("new"), [Drop(2), Drop(2)])
    value = analyze(game, 20)[Drop(1)]
    assert (value.result, value.plies) == ("win", 3)
    assert find_hint(Analyst(game.rules), game, Clock(20)).value.plies == 3


def test_a_mix_of_moves_that_the_search_cannot_play_is_refused(monkeypatch):
    monkeypatch.setitem(VARIANTS, "mix", Variant("Mix", (Drop, Place), rows=4, columns=4, line=3))
    with pytest.raises(ValueError, match="only drops, drops and pops, or placing"):
        analyze(Game(Rules.of("mix")))
