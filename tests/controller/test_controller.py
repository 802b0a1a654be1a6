from dataclasses import replace

import pytest

from gridgames import POP_OUT, TIC_TAC_TOE, Rules, RulesError
from gridgames.controller.events import Declined, Refused
from gridgames.controller.form import Form
from gridgames.controller.match import DRAW
from gridgames.storage.config import Config
from tests.helpers import setup_for

WIN = "abababa"


def test_a_refused_entry_costs_no_turn(table):
    play = table(POP_OUT).type("a", "", "z", "pop a", "pop c", "a b", "ab", "undo 3")
    assert (play.moves, play.match.game.position.to_move) == ("A", 2)
    assert sum(isinstance(event, Refused) for event in play.events) == 7


def test_undo_takes_a_win_back_and_redo_counts_it_once(table):
    play = table().type(*WIN)
    assert play.match.score[1] == 1
    assert play.type("undo").match.score[1] == 0
    assert play.type("redo", "undo", "REDO", "redo").match.score[1] == 1
    assert play.type("y", *WIN).match.score[1] == 2


def test_looking_back_leaves_the_result_alone(table):
    play = table().type(*WIN, "back", "first", "redo")
    assert (play.match.score[1], play.match.finished, play.match.winner) == (1, True, None)
    assert play.type("g").match.score[1] == 0
    assert play.type("restore", "back", "undo").match.score[1] == 0


def test_pasting_the_same_game_again_counts_it_once(table):
    play = table().type(*WIN)
    play.controller.paste(WIN)
    assert play.match.score[1] == 1


def test_draws_are_counted(table):
    play = table(POP_OUT).type(*["a", "b", "pa", "pb"] * 2, "yes")
    assert (play.match.score, play.moves) == ({DRAW: 1}, "")


def test_after_the_end_only_yes_clears_the_board(table):
    play = table().type(*WIN, "", "c", "maybe", "n")
    assert play.moves == ", ".join(WIN.upper())
    assert isinstance(play.events[-1], Declined)


@pytest.mark.parametrize(("starts", "firsts"), [(2, {(2, 2, 2, 2)}), ("turns", {(1, 2, 3, 1)})])
def test_who_starts_each_rematch(table, starts, firsts):
    play, seen = table(), []
    play.controller.start(replace(setup_for(Rules.of("connect4", players=3)), starts=starts))
    for _ in range(4):
        seen.append(play.match.game.first)
        play.controller.play_again()
    assert {tuple(seen)} == firsts


def test_a_random_start_varies_and_a_seed_repeats_it(table):
    def first(seed):
        play = table(seed=seed)
        play.controller.start(replace(setup_for(POP_OUT), starts="random"))
        return play.match.game.first

    assert [first(seed) for seed in range(12)] == [first(seed) for seed in range(12)]
    assert {first(seed) for seed in range(12)} == {1, 2}


def test_dropped_moves_and_replaced_games_can_be_got_back(table):
    play = table().type(*"abcd", "back", "back", "g")
    assert play.moves == "A, B, G"
    play.controller.start(setup_for(TIC_TAC_TOE))
    assert play.type("restore").moves == "A, B, G"
    assert play.type("restore").moves == "A, B, C, D"
    assert play.type("restore").moves == "A, B, G"


def test_only_pasted_text_is_read_as_a_list(table):
    play = table().type("a", "ddce")
    assert play.moves == "A"
    play.controller.submit("dd z", pasted=True)
    assert (play.moves, play.said[:17]) == ("A", "Refused at move 3")
    play.controller.submit("ddce", pasted=True)
    assert play.moves == "D, D, C, E"
    play.controller.submit("g", pasted=True)
    assert play.moves == "D, D, C, E, G"


def test_with_undo_off_no_move_can_be_taken_back(table):
    play = table(config=Config(undo=False)).type("a", "b", "undo")
    assert play.moves == "A, B"
    play.type("back", "g")
    assert "turned off" in play.said
    assert play.type("last", "c").moves == "A, B, C"


@pytest.mark.parametrize("word", ["hint", "analysis", "review", "try"])
def test_with_hints_off_the_coach_is_silent(table, word):
    play = table(config=Config(hints=False)).type("a", word, wait=False)
    assert "turned off" in play.said
    assert not play.controller.busy


def test_with_computers_off_people_take_their_seats(table):
    play = table(config=Config(computer=False), O="hard").type("a", "b")
    assert play.moves == "A, B"


@pytest.mark.parametrize(
    ("key", "text"),
    [("rows", "1_0"), ("line", "9"), ("symbol 2", "x"), ("symbol 1", ""), ("name 1", "n" * 41)],
)
def test_a_form_names_the_field_of_its_mistake(key, text):
    form = Form.of(setup_for())
    form.texts[key] = text
    with pytest.raises(RulesError) as caught:
        form.setup()
    assert caught.value.field == key


def test_choosing_o_leaves_x_to_player_two():
    form = Form.of(setup_for())
    form.texts |= {"symbol 1": " o", "rows": " ８ "}
    assert (form.setup().symbols, form.setup().rules.rows) == (("O", "X"), 8)


def test_the_instructors_game_comes_before_the_remembered_one():
    last = setup_for(TIC_TAC_TOE, O="easy")
    assert Form.first(Config(), last).setup() == last
    assert Form.first(Config(game="popout", rows=9), last).rules() == Rules.of("popout", rows=9)
