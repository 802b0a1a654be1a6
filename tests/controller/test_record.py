"""Only a game that was played here from the start is in the record, once, with its first end."""

import json
from dataclasses import astuple, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridgames import CONNECT_FOUR, read_move
from gridgames.controller.games.game_list import GameList
from gridgames.model import Ending
from gridgames.model.setup import Level
from tests.helpers import DATA, contents_of, run, setup_for

WIN, LOSS = "abababa", "abababgb"
NOTHING, ONE_WIN, ONE_LOSS = (0, 0, 0), (1, 0, 0), (0, 0, 1)


def enter(play, *entries):
    """Type commands, and make both players' moves, so that the computer never has to think."""
    for entry in entries:
        if len(entry) == 1:
            play.attempt(play.match.play, read_move(entry, CONNECT_FOUR))
        else:
            play.type(entry, wait=False)
    return play


def listed(play):
    games = GameList(play.memory)
    games.read()
    return games


def record(play):
    return astuple(listed(play).records("connect4")[Level.EASY])


def origins(play):
    return sorted(game.summary.origin for game in listed(play).listed)


@pytest.fixture
def play(table, home):
    made = table(home=home, O="easy")
    made.front_end.confirm_resigning = lambda player: True
    return made


def test_a_side_line_changes_neither_the_record_nor_the_score(play):
    enter(play, *WIN, "back", "g")
    assert play.match.score == {1: 1}
    assert enter(play, "b").match.winner == 2
    assert (record(play), play.match.score) == (ONE_WIN, {1: 1})
    assert origins(play) == ["played", "side line"]
    assert enter(play, "undo", "c", "b", "paste abababdb").match.score == {1: 1}
    enter(play, "again", *LOSS)
    assert (record(play), play.match.score) == ((1, 0, 1), {1: 1, 2: 1})


def test_restore_brings_back_the_game_from_a_side_line(table):
    play = table().type(*WIN, "back", "g")
    assert play.match.is_side_line
    assert play.type("restore").moves == "A, B, A, B, A, B, A"


def test_a_side_line_is_still_one_in_a_later_run(play, table, home):
    enter(play, *WIN, "back", "g").close()
    later = table(home=home)
    assert later.controller.playing.resume()
    assert (record(enter(later, "b")), later.match.score) == (ONE_WIN, {1: 1})


def test_a_side_line_does_not_win_a_match_again_or_keep_it_going(play):
    play.controller.playing.start(replace(setup_for(), first_to=1))
    enter(play, *WIN, "goto 4", *"cbca", *"cgc")
    assert (play.match.winner, play.match.champion) == (1, None)
    assert enter(play, "again").match.score == {}


@pytest.mark.parametrize("way_back", ["goto 4", "undo"])
def test_playing_the_same_moves_again_is_the_same_game(play, way_back):
    enter(play, *WIN, way_back)
    enter(play, *WIN[play.match.game.cursor :])
    assert (record(play), origins(play), play.match.score) == (ONE_WIN, ["played"], {1: 1})


def test_undo_takes_a_loss_off_the_score_but_not_off_the_record(play):
    enter(play, *LOSS, "undo")
    assert (record(play), play.match.score) == (ONE_LOSS, {})
    enter(play, "a")
    assert (record(play), play.match.score) == (ONE_LOSS, {1: 1})
    assert origins(play) == ["played", "taken back"]


def test_after_a_take_back_only_the_first_line_can_count(play):
    enter(play, *LOSS[:-1], "undo", "a")
    assert (record(play), play.match.score) == (NOTHING, {1: 1})
    assert record(enter(play, "restore", "b")) == ONE_LOSS


@pytest.mark.parametrize("way_back", [("undo",), ("back", "b")])
def test_a_resignation_stays_in_the_record(play, way_back):
    enter(play, *WIN[:-1], "resign")
    assert enter(play, *way_back, "a").match.winner == 1
    assert record(play) == ONE_LOSS


def test_undoing_a_loss_and_resigning_is_one_loss(play):
    enter(play, *LOSS, "undo", "resign")
    assert play.match.outcome.reason is Ending.RESIGNED
    assert record(play) == ONE_LOSS


@pytest.mark.parametrize(
    "entries", [[f"paste {WIN}"], [f"paste {WIN[:-1]}", "a"], [*"ab", f"paste {WIN}"]]
)
def test_a_pasted_win_is_not_in_the_record(play, entries):
    assert enter(play, *entries).match.winner == 1
    assert (record(play), origins(play)) == (NOTHING, ["elsewhere"])
    assert record(enter(play, "again", *WIN)) == ONE_WIN


def test_a_file_counts_only_where_it_was_played(play, table, tmp_path):
    file = tmp_path / "win.json"
    enter(play, *WIN, f"save {file}", "new", f"open {file}", "undo", "redo")
    assert json.loads(file.read_bytes())["origin"] == "played"
    assert (record(play), origins(play)) == (ONE_WIN, ["played"])
    other = table(home=tmp_path / "other").type(f"open {file}", "new", f"open {file}")
    assert (record(other), origins(other)) == (NOTHING, ["elsewhere"])


def test_an_opened_game_that_was_resigned_before_any_move_does_not_count(play, table, tmp_path):
    file = tmp_path / "resigned.json"
    assert record(enter(play, "resign", f"save {file}")) == ONE_LOSS
    other = table().type(f"open {file}", "new", f"open {file}")
    assert (record(other), origins(other)) == (NOTHING, ["elsewhere"])


def test_a_game_that_is_resumed_and_continued_counts_once(play, table, home):
    enter(play, *WIN[:2]).close()
    later = table(home=home)
    later.controller.playing.resume()
    enter(later, *WIN[2:4], "new")
    later.controller.games.continue_game(listed(later).listed[0].kept)
    assert (record(enter(later, *WIN[4:])), origins(later)) == (ONE_WIN, ["played"])


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from([*"aabbg", "undo", "back", "redo", "restore", f"paste {WIN}"]), max_size=25
    )
)
def test_nothing_changes_a_result_that_is_in_the_record(table, entries):
    play = enter(table(O="easy"), *LOSS)
    for entry in entries:
        assert record(enter(play, entry)) == ONE_LOSS


@pytest.mark.parametrize(("undone", "counted"), [(0, ONE_WIN), (1, NOTHING)])
def test_an_old_game_counts_as_it_did_and_looking_changes_no_file(play, home, undone, counted):
    old = json.loads((DATA / "saved-v1.json").read_bytes()) | {
        "rules": {"game": "connect4", "rows": 6, "columns": 7, "line": 4},
        "players": [{"symbol": "X"}, {"symbol": "O", "plays": "easy"}],
        "first": "X",
        "moves": list(WIN),
        "undone": undone,
    }
    (home / "kept-games" / "old.json").write_text(json.dumps(old), encoding="utf-8")
    before = contents_of(home / "kept-games")
    assert record(enter(play, "restore", "first", "forward")) == counted
    assert contents_of(home / "kept-games") == before


def test_the_games_command_marks_them(play, home):
    enter(play, *WIN, "back", "g", "new", "paste dd").close()
    games = [json.loads(line) for line in run("games", "--json").stdout.splitlines()]
    assert [game["origin"] for game in games] == ["elsewhere", "side line", "played"]
    text = run("games").stdout
    assert ("| Side line\n" in text, "| Pasted or opened\n" in text) == (True, True)
