from dataclasses import replace

import pytest

from gridgames import POP_OUT, TIC_TAC_TOE, Drop, Rules
from gridgames.controller.activity import Activity
from gridgames.controller.commands import COMMANDS
from gridgames.controller.events import Declined
from gridgames.model.events import Played
from gridgames.model.match import DRAW
from gridgames.play.waiting import Answer, PersonsMove, ProgramsMove, YesOrNo
from gridgames.storage.config import Config
from tests.helpers import setup_for, write_bot

WIN = "abababa"


def test_a_refused_entry_costs_no_turn(table):
    play = table(POP_OUT).type("a", "", "z", "pop a", "pop c", "a b", "ab", "undo 3")
    assert (play.moves, play.match.game.position.to_move) == ("A", 2)
    assert len(play.refusals) == 7


def test_undo_takes_a_win_back_and_redo_counts_it_once(table):
    play = table().type(*WIN)
    assert play.match.score[1] == 1
    assert play.type("undo").match.score[1] == 0
    assert play.type("redo", "undo", "REDO", "redo").match.score[1] == 1
    assert play.type("y", *WIN).match.score[1] == 2


def test_looking_back_leaves_the_result_alone(table):
    play = table().type(*WIN, "back", "first", "redo")
    assert (play.match.score[1], play.match.finished, play.match.winner) == (1, True, None)
    assert play.type("g").match.score[1] == 1
    assert play.type("restore", "back", "undo").match.score[1] == 0


def test_pasting_the_same_game_again_counts_it_once(table):
    play = table().type(*WIN)
    play.type(WIN, pasted=True)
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
    play.controller.playing.start(
        replace(setup_for(Rules.of("connect4", players=3)), starts=starts)
    )
    for _ in range(4):
        seen.append(play.match.game.first)
        play.type("new")
    assert {tuple(seen)} == firsts


def test_a_random_start_varies_and_a_seed_repeats_it(table):
    def first(seed):
        play = table(seed=seed)
        play.controller.playing.start(replace(setup_for(POP_OUT), starts="random"))
        return play.match.game.first

    assert [first(seed) for seed in range(12)] == [first(seed) for seed in range(12)]
    assert {first(seed) for seed in range(12)} == {1, 2}


def test_dropped_moves_and_replaced_games_can_be_got_back(table):
    play = table().type(*"abcd", "back", "back", "g")
    assert play.moves == "A, B, G"
    play.controller.playing.start(setup_for(TIC_TAC_TOE))
    assert play.type("restore").moves == "A, B, G"
    assert play.type("restore").moves == "A, B, C, D"
    assert play.type("restore").moves == "A, B, G"


def test_only_pasted_text_is_read_as_a_list(table):
    play = table().type("a", "ddce")
    assert play.moves == "A"
    play.type("dd z", pasted=True)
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


@pytest.mark.parametrize("browse", ["back", "first", "goto 3"])
def test_a_finished_game_can_be_played_again_from_any_of_its_positions(table, browse):
    play = table().type(*WIN, browse, "again")
    assert (play.moves, play.match.score[1], play.refusals) == ("", 1, [])
    assert "not over" in play.type(*WIN, "undo", "again").said


def test_after_a_forfeit_everything_agrees_that_the_game_is_over(table, tmp_path):
    play = table(O=write_bot(tmp_path, "bad", "def choose(position): 1 / 0")).type("d")
    assert play.controller.waiting == YesOrNo()
    assert play.attempt(play.controller.click, Drop(0)).said == "The game is already over."
    assert play.type("hint").said.startswith("The game is over")
    assert play.controller.obstacle(COMMANDS["continue"])
    assert (play.type("back", "again").moves, play.match.score[1]) == ("", 1)


@pytest.mark.parametrize("way", ["copied", "paste d c g", "paste d", "open"])
def test_with_undo_off_loading_an_earlier_position_takes_nothing_back(table, tmp_path, way):
    play = table(config=Config(undo=False)).type("d", f"save {tmp_path / 'early'}", "c", "e")
    copied = play.type("first", "copy").front_end.notes[-1]
    play.type({"copied": copied, "open": f"open {tmp_path / 'early.json'}"}.get(way, way))
    assert "turned off" in play.said
    assert play.type("last").moves == "D, C, E"
    assert play.type("paste d c e e").moves == "D, C, E, E"
    assert play.type("paste a b").moves == "A, B"


@pytest.mark.parametrize("way", ["paste ababab", "paste abab", "open"])
def test_one_game_never_scores_two_wins(table, tmp_path, way):
    file = tmp_path / "early.json"
    play = table().type(*WIN[:-1], f"save {file}", "a", "back")
    play.type(f"open {file}" if way == "open" else way)
    assert play.type(*WIN[play.match.game.cursor :]).match.score == {1: 1}
    assert play.type("paste cdcdcdc").match.score == {1: 2}


@pytest.mark.parametrize(
    "entries",
    [
        "a|b|c|paste g|paste a b",
        "a|b|c|new|paste a b",
        "a|b|c|new|g|new|paste a b g",
        "a|b|a|b|a|b|a|paste a b a b a a",
    ],
)
def test_with_undo_off_no_way_round_takes_a_move_back(table, entries):
    play = table(config=Config(undo=False)).type(*entries.split("|"))
    assert (len(play.refusals), "turned off" in play.said) == (1, True)


@pytest.mark.parametrize(
    "entries", ["paste d|paste ababab|a", "paste ababac|a", "y|paste abababa|y|paste abababa"]
)
def test_no_way_round_makes_one_game_score_twice(table, entries):
    assert table().type(*WIN, *entries.split("|")).match.score == {1: 1}


def test_an_opening_that_is_handed_out_starts_one_game_after_another(table):
    play = table(config=Config(undo=False)).type(*["paste abab", *"aba", "y"] * 3)
    assert (play.match.score, play.refusals) == ({1: 3}, [])


class Quiz(Activity):
    """All that a new activity has to be."""

    setup, game, waiting = None, None, Answer("Which column is the middle one?")

    def __init__(self, session):
        self.session, self.setup, self.game = session, session.match.setup, session.match.game

    def play(self, move):
        self.waiting = Answer("Well done." if move == Drop(3) else "Try another.")
        self.session.activity_changed()


def test_an_activity_stands_in_front_of_the_match_and_leaves_it_as_it_was(table):
    play = table(O="easy").type("a", wait=False)
    play.session.begin(Quiz(play.session))
    assert play.type("d").controller.waiting == Answer("Well done.")
    assert (play.type("undo").moves, '"stop" returns' in play.said) == ("A", True)
    assert play.type("stop", wait=False).controller.waiting == ProgramsMove(2)
    assert (play.moves, play.settle().controller.waiting) == ("A", PersonsMove(1))


def test_views_hear_of_a_move_after_the_advice_is_dropped_and_the_game_is_kept(table):
    play, seen = table(TIC_TAC_TOE).type("hint"), []

    def view(event):
        if isinstance(event, Played):
            seen.append((play.coach.hint, len(play.memory.library.games())))

    assert play.coach.hint
    play.controller.events.subscribe(view)
    play.type("11")
    assert seen == [(None, 1)]
