import pickle
from copy import copy, deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames import CONNECT_FOUR, Drop, Game, Position
from gridgames.model.match import Match
from tests.helpers import any_game, setup_for


@pytest.mark.parametrize("twin_of", [copy, deepcopy, lambda g: pickle.loads(pickle.dumps(g))])
@given(game=any_game(), data=st.data())
def test_every_kind_of_copy_has_the_whole_history(twin_of, game, data):
    game.go_to(data.draw(st.integers(0, game.cursor)))
    twin = twin_of(game)
    assert (twin.positions, twin.moves, twin.first) == (game.positions, game.moves, game.first)
    assert twin.cursor == game.cursor
    assert twin.moves is not game.moves


def test_a_game_from_a_set_position_cannot_become_a_match_and_so_cannot_be_saved_as_another():
    position = Position.start(CONNECT_FOUR).play(Drop(3))
    with pytest.raises(ValueError, match="empty board"):
        Match(setup_for(), Game.starting_at(position, [Drop(2)]))
