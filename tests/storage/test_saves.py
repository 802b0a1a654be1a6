import errno
import json
import os
import re
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames import POP_OUT, Ending, InputError, Outcome, Pop, Rules
from gridgames.controller.playing import activity
from gridgames.model import SYMBOLS
from gridgames.model.faults import Fault
from gridgames.model.match import Match
from gridgames.model.setup import Level, Seat, Setup
from gridgames.model.text import plain
from gridgames.play.notation.listed import LONGEST_LIST
from gridgames.play.notation.saved import open_match, save_match
from gridgames.play.notation.snapshot import Snapshot
from gridgames.storage import saves
from tests.helpers import DATA, any_game, any_rules, environment, setup_for, until, written

VERSION_1 = (DATA / "saved-v1.json").read_text(encoding="utf-8")
VERSION_2 = (DATA / "saved-v2.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("notepad", [False, True])
def test_version_1_opens_whole_and_saves_as_version_2(tmp_path, notepad):
    text = "\ufeff" + VERSION_1.replace("\n", "\r\n") if notepad else VERSION_1
    (tmp_path / "in.json").write_bytes(text.encode())
    match = open_match(tmp_path / "in.json", setup_for())
    assert (match.setup.rules, match.setup.starts, match.game.first) == (POP_OUT, "turns", 2)
    assert [(seat.symbol, seat.name) for seat in match.setup.seats] == [("O", "Zoë"), ("X", "明")]
    assert (written(match.game), len(match.game.moves)) == ("D, C, pop D, E", 5)
    assert match.score == {1: 2, 2: 1, 0: 3}
    save_match(match, tmp_path / "out.json")
    assert (tmp_path / "out.json").read_text(encoding="utf-8") == VERSION_1.replace(
        '"version": 1', '"version": 2'
    ).replace('"forfeit": ""', '"ending": null,\n  "origin": "played"')


@given(any_game(any_rules(largest=50)), st.data())
def test_any_match_survives_saving(tmp_path, game, data):
    setup = replace(
        setup_for(game.rules), starts=data.draw(st.sampled_from([2, "random", "turns"]))
    )
    name, plays = data.draw(st.text(max_size=40).map(plain)), data.draw(st.sampled_from(Level))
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
    "newer version": VERSION_1.replace('"version": 1', '"version": 3, "new": 0').encode(),
    "at move 3: Column A is empty": VERSION_1.replace("pop D", "pop A").encode(),
    "Rows must be from 3 to 50": VERSION_1.replace('"rows": 6', '"rows": 6000000').encode(),
    "Expected a whole number, got text in quotation marks at `rules.line`": VERSION_1.replace(
        "4}", '"four"}'
    ).encode(),
    "Unknown key `undoen`": VERSION_1.replace("undone", "undoen").encode(),
    "undone": VERSION_1.replace('"undone": 1', '"undone": 6').encode(),
    "O is taken": VERSION_1.replace('"symbol": "X"', '"symbol": "O"').encode(),
    "A player is human": VERSION_1.replace("human", "evil.py").encode(),
    'forfeit needs a "fault"': re.sub(', "fault".*', "},", VERSION_2).encode(),
    "No player has the symbol": VERSION_2.replace('"loser": "O"', '"loser": "Q"').encode(),
    "although its moves end": re.sub(
        '"moves".*', f'"moves": {json.dumps([*"ABABABA"])},', VERSION_2
    ).encode(),
    "not UTF-8": VERSION_1.encode("utf-16"),
    "damaged": b'{"a":' * 100_000,
    "larger than the limit of 25 MB": b" " * 25_000_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_and_the_game_stays(table, tmp_path, cause):
    (tmp_path / "bad.json").write_bytes(REFUSED[cause])
    play = table().type("a")
    assert re.match(
        f"Could not open bad.json. .*{cause}", play.type(f"open {tmp_path}/bad.json").said
    )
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
        save_match(table().match, tmp_path / "game.json")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [VERSION_1]


def test_a_save_outlasts_a_brief_reader_of_the_old_file(table, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(VERSION_1, encoding="utf-8")
    play, reader = table().type("g"), path.open("rb")
    threading.Timer(0.03, reader.close).start()
    save_match(play.match, path)
    until(lambda: reader.closed)
    assert written(open_match(path, setup_for()).game) == "G"


@pytest.mark.parametrize("unseen", [True, False], ids=["nameless draft", "named draft"])
def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file_and_no_litter(table, tmp_path, unseen):
    (folder := tmp_path / "saves").mkdir()
    path = folder / "game.json"
    path.write_text(VERSION_1, encoding="utf-8")
    script = (
        "import os, sys, gridgames.cli, gridgames.storage.files as files\n"
        "os.fsync = lambda descriptor: os._exit(9)\n"
        f"if not {unseen}: files._write_unnamed = lambda *_: False\n"
        "gridgames.cli.main(['--config', sys.argv[2], 'open', sys.argv[1], '--terminal'])"
    )
    (tmp_path / "lab.toml").write_text("remember = false", encoding="utf-8")
    command = [sys.executable, "-c", script, path, tmp_path / "lab.toml"]
    typed = f"a\nsave {path}\n".encode()
    assert (
        subprocess.run(command, env=environment(), input=typed, capture_output=True).returncode == 9
    )
    assert path.read_text(encoding="utf-8") == VERSION_1
    if not unseen or sys.platform != "linux":
        (draft,) = folder.glob("*.tmp")
        os.utime(draft, (0, 0))
        table().type(f"open {path}")
    assert list(folder.iterdir()) == [path]


def test_a_save_never_replaces_what_another_run_has_saved_since(table, tmp_path):
    path = tmp_path / "game.json"
    one = table().type("a", f"save {path}")
    table().type(f"open {path}", "b", f"save {path}")
    assert "has been changed since" in one.type("c", f"save {path}").said
    assert written(open_match(path, setup_for()).game) == "A, B"


def test_the_largest_game_that_can_be_written_is_within_the_limit_on_reading():
    rules = Rules.of("popout", rows=50, columns=50, players=8)
    setup = Setup(rules, tuple(Seat(symbol, "\U0001f642" * 40) for symbol in SYMBOLS))
    score = Counter(dict.fromkeys(range(9), saves.HIGHEST_COUNT + 1))

    long = "\U0001f642" * 10_000
    fault = Fault(long, {f"{n}{long}": long for n in range(99)}, long, 10**99, long, long)
    ending = Outcome(Ending.FORFEIT, loser=1, fault=fault.cleaned())

    def content(moves):
        return Snapshot(setup, score, 1, 0, ending, (Pop(49),) * moves).encode()

    each = len(content(2)) - len(content(1))
    assert len(content(9)) + each * saves.MOST_MOVES <= saves.LARGEST_SAVE
    assert saves.MOST_MOVES >= LONGEST_LIST
    assert saves.decode(content(9).decode()).draws == saves.HIGHEST_COUNT


def test_no_game_is_played_past_the_limit(table, monkeypatch):
    monkeypatch.setattr(activity, "MOST_MOVES", 2)
    play = table().type(*"abc")
    assert (play.moves, play.said) == ("A, B", "This game has reached the limit of 2 moves.")
