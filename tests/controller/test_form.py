from dataclasses import replace

import pytest

from gridgames import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Rules, RulesError
from gridgames.controller.playing.setup_form import SetupForm
from gridgames.model.setup import Level, Setup
from gridgames.storage.config import Config
from tests.helpers import setup_for


@pytest.mark.parametrize(
    ("field", "player", "text"),
    [
        ("rows", None, "1_0"),
        ("line", None, "9"),
        ("symbol", 2, "x"),
        ("symbol", 1, ""),
        ("name", 1, "n" * 41),
    ],
)
def test_a_form_names_the_field_of_its_mistake(field, player, text):
    form = SetupForm.of(setup_for())
    (vars(form.seats[player - 1]) if player else form.sizes)[field] = text
    with pytest.raises(RulesError) as caught:
        form.setup()
    assert (caught.value.field, caught.value.player) == (field, player)


def test_choosing_o_leaves_x_to_player_two():
    form = SetupForm.of(setup_for())
    form.seats[0].symbol, form.sizes["rows"] = " o", " ８ "
    assert (form.setup().symbols, form.setup().rules.rows) == (("O", "X"), 8)


def test_the_instructors_game_comes_before_the_remembered_one():
    last = setup_for(TIC_TAC_TOE, O="easy")
    assert SetupForm.first(Config(), last).setup() == last
    assert SetupForm.first(Config(game="popout", rows=9), last).rules() == Rules.of(
        "popout", rows=9
    )


@pytest.mark.parametrize("rules", [CONNECT_FOUR, POP_OUT])
def test_friends_take_turns_even_after_a_set_up_with_the_old_default(rules):
    usual = Setup.usual(rules)
    form = SetupForm.first(Config(), usual)
    assert form.setup().starts == "turns"
    form = SetupForm.of(form.setup())
    form.play_against(Level.EASY)
    assert form.setup().starts == usual.starts


@pytest.mark.parametrize(("starts", "chosen"), [(1, True), (2, False), ("random", False)])
def test_a_starter_that_was_chosen_is_kept(starts, chosen):
    last = replace(setup_for(), starts=starts)
    assert SetupForm.first(Config(), last, chosen).setup() == last
