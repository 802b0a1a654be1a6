import json
from contextlib import closing, suppress

import pytest

from gridgames.controller.user_data import UserData
from tests.helpers import DATA, run, start, until, written


def kept(home):
    games = []
    for path in home.glob("kept-games/*.json"):
        with suppress(OSError):
            games.append("".join(json.loads(path.read_bytes())["moves"]))
    return sorted(games)


def type_into(app, text):
    app.stdin.write(text)
    app.stdin.flush()


def test_a_killed_game_resumes_with_its_names_score_and_undo_history(home):
    with start("open", DATA / "saved-v1.json", "--terminal") as app:
        type_into(app, "a\nb\nundo\n")
        until(lambda: any(b'"B"],\n  "undone": 1' in _bytes(p) for p in home.glob("*/*.json")))
        app.kill()
    with closing(UserData(home)) as memory:
        match, _ = until(memory.take_unfinished)
    assert (written(match.game), len(match.game.moves)) == ("D, C, pop D, E, A", 6)
    assert (match.setup.seat(1).name, match.score[1]) == ("Zoë", 2)


def _bytes(path):
    try:
        return path.read_bytes()
    except OSError:
        return b""


def test_two_apps_keep_their_own_games(home):
    command = "play", "connect4", "--terminal", "--first", "X"
    with start(*command) as one, start(*command) as two:
        type_into(one, "a\na\n")
        type_into(two, "g\n")
        until(lambda: kept(home) == ["AA", "G"])
        with closing(UserData(home)) as third:
            assert third.take_unfinished() is None
        one.kill()
        two.kill()
    with closing(UserData(home)) as one, closing(UserData(home)) as two:
        assert {written(until(memory.take_unfinished)[0].game) for memory in (one, two)} == {
            "A, A",
            "G",
        }


def test_a_finished_game_leaves_nothing_to_resume(home):
    run("play", "connect4", "--terminal", typed="\n".join("xabababa"))
    with closing(UserData(home)) as memory:
        assert (memory.library.has_unfinished, kept(home)) == (False, ["ABABABA"])


def test_a_later_run_restores_a_dropped_game_and_a_finished_ones_score():
    command = "play", "connect4", "--terminal", "--first", "X"
    run(*command, typed="\n".join([*"dec", "new", *"abababa", "y", *"abababa", "back"]))
    text = run(*command, typed="restore\nrestore\nrestore\ncopy\n").stdout
    assert "Score: Player 1 (X) 2," in text
    assert "starts\nD, E, C\n" in text


@pytest.mark.parametrize("damage", [(b"125", b"0"), (b"popout", b"chess"), (b"}", b"\xff")])
def test_damaged_settings_are_kept_under_another_name(home, damage):
    content = (DATA / "home-1.1.0" / "settings.json").read_bytes().replace(*damage)
    home.mkdir()
    (home / "settings.json").write_bytes(content)
    with closing(UserData(home)) as memory:
        assert memory.settings.zoom == 100
        (renamed,) = home.rglob("*.damaged")
        assert renamed.read_bytes() == content
        assert renamed.name in memory.take_notices()[0]


def test_settings_that_an_editor_has_saved_again_are_still_read(home):
    text = (DATA / "home-1.1.0" / "settings.json").read_text("utf-8").replace("  ", "\t")
    home.mkdir()
    (home / "settings.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    with closing(UserData(home)) as memory:
        assert memory.settings.zoom == 125


def test_with_no_writable_folder_it_plays_on_and_says_so_once(home):
    home.write_text("A file is in the folder's way.", encoding="utf-8")
    done = run("play", "connect4", "--terminal", typed="\n".join("xabababa"))
    assert done.stdout.count("cannot remember") == 1
    assert "Player 1 (X) wins!" in done.stdout


def test_settings_are_remembered(home):
    with closing(UserData(home)) as memory:
        memory.change(theme="dark", zoom=150, size=(900, 700))
    with closing(UserData(home)) as again:
        assert again.settings == memory.settings
        assert again.settings.zoom == 150
