import errno
import os
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames import POP_OUT, InputError
from gridgames.controller.match import Match
from gridgames.controller.saving import open_match, save_match
from gridgames.controller.setup import LEVELS
from gridgames.model.text import plain
from tests.helpers import DATA, any_game, any_rules, environment, setup_for, until, written

VERSION_1 = (DATA / "saved-v1.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("notepad", [False, True])
def test_version_1_opens_whole_and_saves_the_same(tmp_path, notepad):
    text = "\ufeff" + VERSION_1.replace("\n", "\r\n") if notepad else VERSION_1
    (tmp_path / "in.json").write_bytes(text.encode())
    match = open_match(tmp_path / "in.json", setup_for())
    assert (match.setup.rules, match.setup.starts, match.game.first) == (POP_OUT, "turns", 2)
    assert [(seat.symbol, seat.name) for seat in match.setup.seats] == [("O", "Zoë"), ("X", "明")]
    assert (written(match.game), len(match.game.moves)) == ("D, C, pop D, E", 5)
    assert match.score == {1: 2, 2: 1, 0: 3}
    save_match(match, tmp_path / "out.json")
    assert (tmp_path / "out.json").read_text(encoding="utf-8") == VERSION_1


@given(any_game(any_rules(largest=50)), st.data())
def test_any_match_survives_saving(tmp_path, game, data):
    setup = replace(
        setup_for(game.rules), starts=data.draw(st.sampled_from([2, "random", "turns"]))
    )
    name, plays = data.draw(st.text(max_size=40).map(plain)), data.draw(st.sampled_from(LEVELS))
    setup = setup.with_seat(1, replace(setup.seat(1), name=name))
    setup = setup.with_seat(2, setup.seat(2).taken_by(plays))
    game.go_to(data.draw(st.integers(0, game.cursor)))
    score = Counter(data.draw(st.lists(st.integers(0, game.rules.players), max_size=9)))
    save_match(Match(setup, game, score), tmp_path / "game.json")
    back = open_match(tmp_path / "game.json", setup_for())
    assert (back.setup, back.earlier) == (setup, score)
    assert (back.game.positions, back.game.cursor) == (game.positions, game.cursor)


REFUSED = {
    "is empty": b"\r\n",
    "not a Grid Games saved game": b'{"name": "package"}',
    "cut short": VERSION_1[:150].encode(),
    "newer version": VERSION_1.replace('"version": 1', '"version": 2, "new": 0').encode(),
    "at move 3: Column A is empty": VERSION_1.replace("pop D", "pop A").encode(),
    "Rows must be from 3 to 50": VERSION_1.replace('"rows": 6', '"rows": 6000000').encode(),
    "Expected a whole number, got text in quotation marks at `rules.line`": VERSION_1.replace(
        "4}", '"four"}'
    ).encode(),
    "Unknown key `undoen`": VERSION_1.replace("undone", "undoen").encode(),
    "undone": VERSION_1.replace('"undone": 1', '"undone": 6').encode(),
    "O is taken": VERSION_1.replace('"symbol": "X"', '"symbol": "O"').encode(),
    "A player is human": VERSION_1.replace("human", "evil.py").encode(),
    "not UTF-8": VERSION_1.encode("utf-16"),
    "damaged": b'{"a":' * 100_000,
    "larger than the limit of 2 MB": b" " * 2_000_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_and_the_game_stays(table, tmp_path, cause):
    (tmp_path / "bad.json").write_bytes(REFUSED[cause])
    play = table().type("a")
    with pytest.raises(InputError, match=f"Could not open bad.json. .*{cause}"):
        play.controller.open(tmp_path / "bad.json")
    assert play.moves == "A"


def test_a_name_from_a_file_cannot_command_a_terminal(tmp_path):
    (tmp_path / "g.json").write_text(VERSION_1.replace("Zoë", r"\u001b[2J\n\u202e"), "utf-8")
    assert open_match(tmp_path / "g.json", setup_for()).setup.seat(1).name == "\ufffd[2J \ufffd"


def test_a_text_file_of_moves_opens(tmp_path):
    (tmp_path / "moves.txt").write_bytes(b"\xef\xbb\xbf1. d1 d2\r\n\r\n2. C1 e1\r\n")
    assert written(open_match(tmp_path / "moves.txt", setup_for()).game) == "D, D, C, E"


def test_a_failed_save_says_so_and_leaves_the_old_file(table, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "game.json").write_text(VERSION_1, encoding="utf-8")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match=r"Could not write game\.json\. No space"):
        table().controller.save(tmp_path / "game.json")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [VERSION_1]


def test_a_save_outlasts_a_brief_reader_of_the_old_file(table, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(VERSION_1, encoding="utf-8")
    play, reader = table().type("g"), path.open("rb")
    threading.Timer(0.03, reader.close).start()
    play.controller.save(path)
    until(lambda: reader.closed)
    assert written(open_match(path, setup_for()).game) == "G"


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(VERSION_1, encoding="utf-8")
    script = (
        "import os, sys, time, gridgames.cli\n"
        "os.fsync = lambda descriptor: time.sleep(600)\n"
        "gridgames.cli.main(['--config', sys.argv[2], 'open', sys.argv[1], '--terminal'])"
    )
    (tmp_path / "lab.toml").write_text("remember = false", encoding="utf-8")
    command = [sys.executable, "-c", script, path, tmp_path / "lab.toml"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment(), **pipes) as app:
        app.stdin.write(f"a\nsave {path}\n".encode())
        app.stdin.flush()
        until(lambda: any(draft.stat().st_size for draft in tmp_path.glob("*.tmp")))
        app.kill()
    assert path.read_text(encoding="utf-8") == VERSION_1
