"""Every game is kept, once, and nothing but the user removes one."""

import errno
import json
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridgames import CONNECT_FOUR, TIC_TAC_TOE, read_move
from gridgames.controller.games import game_list as catalogue_module
from gridgames.controller.games.game_list import GameList, RecordAgainstLevel
from gridgames.controller.user_data import UserData
from gridgames.model.setup import Level
from gridgames.play.notation.snapshot import read_match
from gridgames.storage import locks
from tests.helpers import DATA, run, setup_for, written

WIN = "abababa"
TERMINAL = "play", "connect4", "--terminal", "--first", "X"


def kept(memory):
    """The moves of each kept game that has any, newest first."""
    library = memory.library
    games = (read_match(library.read(game)).game for game in library.games())
    return ["".join(map(str, game.moves)).lower() for game in games if game.moves]


def on_disk(home):
    with closing(UserData(home)) as memory:
        return kept(memory)


def listed(memory):
    catalogue = GameList(memory)
    catalogue.read()
    return catalogue


@pytest.fixture(params=["a folder", "no folder"])
def folder(request, home):
    return home if request.param == "a folder" else None


def test_restore_steps_through_every_game_and_changes_none(table, folder):
    games = [first + second for first in "abcd" for second in "efg"]
    play = table(home=folder)
    for game in games:
        play.type(*game, "new")
    seen = [play.type("restore").moves.replace(", ", "").lower() for _ in range(25)]
    assert seen == (games[::-1] * 3)[:25]
    assert kept(play.memory) == games[::-1]


def test_undoing_and_playing_the_same_again_adds_nothing(table, folder):
    play = table(home=folder).type(
        *"cc", "new", *["d", "undo"] * 20, *["e", "undo", "d", "undo"] * 5
    )
    assert sorted(kept(play.memory)) == ["cc", "d", "e"]
    play.type("new", *WIN, "undo", "undo", "undo", *"aba")
    assert sorted(kept(play.memory)) == [WIN, "cc", "d", "e"]


def test_a_line_that_is_played_over_is_kept_whole_with_its_result(table, home):
    play = table(home=home).type(*WIN, "undo", "g")
    assert [(game.summary.moves, game.summary.winner) for game in listed(play.memory).listed] == [
        (7, None),
        (7, 1),
    ]


def test_every_game_of_every_match_is_kept_with_its_score(table, home):
    play = table(home=home).type(*WIN, "y", *WIN, "y")
    play.controller.playing.start(setup_for())
    play.type(*WIN)
    wins = [game.summary.setup.players[0].wins for game in listed(play.memory).listed]
    assert (wins, len(play.memory.library.games())) == ([1, 2, 1], 3)


def test_opening_or_pasting_a_game_that_is_kept_makes_no_copy(table, folder, tmp_path):
    file = tmp_path / "game.json"
    play = table(home=folder).type(*"dce", f"save {file}", "new", f"open {file}", "new")
    play.type("paste dce", "paste d c e", "new", f"open {file}", "f")
    assert kept(play.memory) == ["dcef"]
    assert kept(play.type("paste dcefg").memory) == ["dcefg"]


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from([*"aabbc", "undo", "back", "redo", "new", "restore", "y"]), max_size=60
    )
)
def test_whatever_is_typed_no_moves_are_ever_lost(table, entries):
    play, played = table(), set()
    for entry in entries:
        played.add("".join(map(str, play.type(entry).match.game.moves)).lower())
    games = kept(play.memory)
    assert all(any(game.startswith(moves) for game in games) for moves in played if moves)
    assert set(games) <= played


def test_two_apps_that_play_on_in_one_game_both_keep_their_moves(table, home):
    one = table(home=home).type(*"dd")
    one.memory.library.unwritten()
    two = table(home=home).type("restore", "a")
    two.memory.library.unwritten()
    one.type("g", "g").memory.library.unwritten()
    two.type("a").memory.library.unwritten()
    assert sorted(on_disk(home)) == ["ddaa", "ddgg"]


def test_a_game_that_another_app_has_played_on_in_is_not_deleted(table, home):
    one = table(home=home).type(*"dd")
    (game,) = one.memory.library.games()
    table(home=home).type("restore", "a").close()
    one.memory.library.delete(game)
    assert kept(one.memory) == ["dda"]


def test_a_full_disk_loses_nothing_and_the_games_are_written_once_there_is_room(
    table, home, monkeypatch
):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    play = table(home=home).type(*"dc")
    assert not play.memory.library.unwritten()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        play.type("e", "new", "a")
        assert (len(play.memory.library.unwritten()), on_disk(home)) == (2, ["dc"])
        assert ["cannot remember" in notice for notice in play.memory.take_notices()] == [True]
        assert play.type("restore").moves == "D, C, E"
    assert (play.memory.library.unwritten(), sorted(on_disk(home))) == ([], ["a", "dce"])
    assert play.memory.take_notices() == []


def test_the_terminal_prints_the_games_that_it_could_not_keep(home):
    home.touch()
    farewell = run(*TERMINAL, typed="d\nc\nnew\na\nundo\n").stdout.partition("could not be kept")[2]
    assert farewell.splitlines()[2::2] == ["D, C", "A"]


def test_a_score_with_no_move_yet_is_resumed_but_not_listed(table, home):
    table(home=home).type(*WIN, "y").close()
    play = table(home=home)
    assert play.controller.playing.resume()
    assert (play.moves, play.match.score, len(listed(play.memory).listed)) == ("", {1: 1}, 1)
    assert (kept(play.type("g").memory), len(play.memory.library.games())) == (["g", WIN], 2)


def test_restore_passes_over_an_empty_board_that_waits_to_be_resumed(table, home):
    table(home=home).type(*WIN, "y").close()
    assert table(home=home).type("restore").match.game.cursor == len(WIN)
    assert table(home=home).controller.playing.resume()


def test_a_game_that_another_run_has_finished_is_not_offered_for_resuming(table, home):
    table(home=home).type(*WIN[:-1]).close()
    play = table(home=home).type("restore")
    play.memory.library.unwritten()
    play.type("a").close()
    assert not table(home=home).memory.library.has_unfinished


def test_a_game_is_noted_for_resuming_before_its_file_is_there(table, home, monkeypatch):
    order, replace = [], os.replace
    monkeypatch.setattr(os, "replace", lambda a, b: order.append(Path(b).suffix) or replace(a, b))
    table(home=home).type("d").close()
    assert order == [".txt", ".json"]


def test_a_dropped_game_is_kept_but_not_resumed(table, home):
    table(home=home).type("d", "new").close()
    assert (table(home=home).controller.playing.resume(), on_disk(home)) == (False, ["d"])


@pytest.mark.parametrize("content", [b"", b'{"format": "gridgames", "version": 3}', b"\xff\xfe"])
def test_a_game_that_cannot_be_opened_is_listed_with_its_cause_and_left_alone(table, home, content):
    table(home=home).type("c", "new", "d").close()
    file = home / "kept-games" / table(home=home).memory.library.games()[0].name
    file.write_bytes(content)
    play = table(home=home)
    assert not play.controller.playing.resume()
    assert file.name in play.memory.take_notices()[0]
    assert [bool(game.problem) for game in listed(play.memory).listed] == [True, False]
    assert (play.type("restore").moves, file.read_bytes()) == ("C", content)


def test_only_games_that_have_changed_are_replayed_for_the_list(table, home, monkeypatch):
    play, replayed = table(home=home).type("a", "new", "b"), []
    listed(play.memory)
    monkeypatch.setattr(
        catalogue_module, "read_match", lambda text: replayed.append(text) or read_match(text)
    )
    assert [game.summary.moves for game in listed(play.type("b").memory).listed] == [2, 1]
    assert len(replayed) == 1


def test_any_changed_byte_in_the_cache_leads_to_the_right_list_and_a_new_cache(home, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # Only for speed.
    shutil.copytree(DATA / "home-1.1.0", home)
    with closing(UserData(home)) as memory:
        right = [game.summary for game in listed(memory).listed]
        memory.library.unwritten()
        whole = (cache := home / "kept-games.cache").read_bytes()
        for place, byte in enumerate(whole):
            cache.write_bytes(whole[:place] + bytes([byte ^ 1 << place % 8]) + whole[place + 1 :])
            assert [game.summary for game in listed(memory).listed] == right
            memory.library.unwritten()
            assert cache.read_bytes() == whole


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_file_name_that_is_not_utf_8_is_listed_played_on_and_resumed(home):
    (home / "kept-games").mkdir(parents=True)
    file = shutil.copy(DATA / "saved-v1.json", home / "kept-games" / os.fsdecode(b"Zo\xeb.json"))
    assert run(*TERMINAL, typed="games\nrestore\nlast\na\ngames\nb\n").stdout.count("Zoë v ") == 2
    assert json.loads(run("games", "--json").stdout)["file"] == str(file)
    with closing(UserData(home)) as memory:
        assert written(memory.take_unfinished()[0].game).endswith("A, B")
    assert {path.name for path in home.iterdir()} == {"kept-games", "kept-games.cache", "runs"}


def test_the_record_counts_finished_games_of_one_person_against_one_level(table, home):
    play = table(home=home)
    for seats, moves in [
        ({"O": "easy"}, WIN),
        ({"X": "easy"}, WIN),
        ({"X": "hard"}, f"g{WIN}"),
        ({"O": "hard"}, "ab"),
        ({"X": "easy", "O": "hard"}, WIN),
        ({}, WIN),
    ]:
        play.controller.playing.start(setup_for(**seats))
        for move in moves:
            play.match.play(read_move(move, CONNECT_FOUR))
    records = listed(play.memory).records("connect4")
    assert list(records.values()) == [
        RecordAgainstLevel(won=1, lost=1),
        RecordAgainstLevel(),
        RecordAgainstLevel(won=1),
        RecordAgainstLevel(),
    ]
    assert listed(play.memory).records(TIC_TAC_TOE.game)[Level.EASY] == RecordAgainstLevel()


def test_a_deleted_game_stays_deleted_unless_it_is_played_on(table, folder):
    play = table(home=folder).type("a", "new", "b")
    play.front_end.confirm = lambda question: True
    play.controller.games.delete(play.memory.library.games()[0])
    assert kept(play.type("back", "last").memory) == ["a"]
    assert listed(play.type("undo", "redo").memory).listed[0].summary.board[1].count(1) == 1
    assert kept(play.type("c").memory) == ["bc", "a"]


def test_games_lists_files_that_open(home):
    run(*TERMINAL, typed="\n".join([*WIN, "y", "d", "c"]))
    games = [json.loads(line) for line in run("games", "--json").stdout.splitlines()]
    assert [(g["game"], "".join(g["moves"]), g["over"], g["winner"]) for g in games] == [
        ("connect4", "DC", False, None),
        ("connect4", WIN.upper(), True, 1),
    ]
    assert (
        "starts\nD, C, E\n" in run("open", games[0]["file"], "--terminal", typed="e\ncopy").stdout
    )
    text = run("games").stdout
    assert (text.count(".json"), "Unfinished, 3 moves | Score 1–0" in text) == (2, True)


@pytest.mark.parametrize("command", [("forget",), TERMINAL], ids=["command line", "typed"])
def test_forget_asks_and_then_leaves_no_name_behind_and_nothing_else_touched(home, command):
    shutil.copytree(DATA / "home-1.0.0", home)
    (home / "essay.json").write_text("mine", encoding="utf-8")
    word = "forget\n" if command is TERMINAL else ""
    assert "Zoë" in run("games").stdout
    assert "Nothing was forgotten" in run(*command, typed=f"{word}\nperhaps\nn\n").stdout
    assert "Zoë" in run("games").stdout
    assert "are forgotten" in run(*command, typed=f"{word} YES\n").stdout
    left = {path.name: path.read_text("utf-8") for path in home.rglob("*") if path.is_file()}
    assert (set(left), "Zoë" in str(left)) == ({"essay.json", "settings.json"}, False)
    assert json.loads(left["settings.json"])["theme"] == "dark"


def test_with_remember_off_the_games_are_neither_written_nor_read(home, tmp_path):
    (lab := tmp_path / "lab.toml").write_text("remember = false", encoding="utf-8")
    assert "Unfinished, 1 move" in run(*TERMINAL, "--config", lab, typed="d\ngames\n").stdout
    assert "No games yet" in run("games", "--config", lab).stdout
    assert (run("forget", "--yes", "--config", lab).returncode, home.exists()) == (0, False)


def test_forget_clears_what_was_kept_before_remembering_was_turned_off(home, tmp_path):
    shutil.copytree(DATA / "home-1.0.0", home)
    (lab := tmp_path / "lab.toml").write_text("remember = false", encoding="utf-8")
    run("forget", "--yes", "--config", lab)
    left = {path.name: path.read_text("utf-8") for path in home.rglob("*") if path.is_file()}
    assert (set(left), "Zoë" in str(left)) == ({"settings.json"}, False)


def test_a_full_disk_hides_no_game_from_version_1_0_0(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    shutil.copytree(DATA / "home-1.0.0", home)
    monkeypatch.setattr(os, "fsync", full)
    assert len(on_disk(home)) == 8


def test_a_folder_from_version_1_0_0_opens_whole(table, home):
    shutil.copytree(DATA / "home-1.0.0", home)
    old = sorted(home.glob("autosave/**/*.json"))
    for age, path in enumerate(old):
        os.utime(path, (1e9 - age, 1e9 - age))
    before = {path.read_bytes() for path in old}
    on_boards = [read_match(p.read_text("utf-8")) for p in old if p.parent.name == "autosave"]
    for board in on_boards:
        play = table(home=home)
        assert play.controller.playing.resume()
        match = play.match
        assert (match.setup, match.score) == (board.setup, board.score)
        assert (match.game.moves, written(match.game)) == (board.game.moves, written(board.game))
    assert not table(home=home).controller.playing.resume()
    assert sorted(path.read_bytes() for path in home.glob("kept-games/*")) == sorted(before)
    assert (play.memory.settings.zoom, play.memory.last_setup.seat(1).name) == (125, "Zoë")
    assert (play.memory.take_notices(), (home / "autosave").exists()) == ([], False)


def test_a_game_that_version_1_0_0_is_still_playing_is_left_to_it(home):
    shutil.copytree(DATA / "home-1.0.0", home)
    game = min(home.glob("autosave/*.json"))
    with game.with_suffix(".lock").open("xb") as lock:
        assert locks.acquire(lock)
        UserData(home).close()
        assert list(home.glob("autosave/**/*.json")) == [game]
