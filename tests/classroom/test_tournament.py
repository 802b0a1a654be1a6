import csv
import json
import os
import signal
import sys
from collections import Counter

import pytest

from gridgames import POP_OUT, Drop, Rules
from gridgames.classroom.tournament import Tournament, entrants
from gridgames.controller.notation.saved import open_match, save_match
from gridgames.model import match
from tests.helpers import AS_IN_A_SHELL, run, setup_for, start, until, write_bot

RANDOM = "import random\ndef choose(position):\n    return random.choice(position.legal_moves())\n"


def test_a_class_is_ranked_and_every_game_opens(tmp_path):
    folder, out = tmp_path / "class", tmp_path / "out"
    write_bot(folder, "=1+1", f"print('hello')\n{RANDOM}")
    write_bot(folder, "broken", "def choose(position):\n    oops")
    write_bot(folder, "_helper", "")
    done = run(
        "tournament", "connect4", folder, "medium", "--seconds", 20, "--seed", 1, "--out", out
    )
    assert done.returncode == 0
    assert "6/6" in done.stderr
    assert "Points against" in done.stdout
    assert "broken forfeited: it raised NameError" in done.stdout
    with (out / "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(r["name"], r["wins"], r["losses"], r["forfeits"]) for r in csv.DictReader(file)]
    assert rows == [("medium", "4", "0", "0"), ("'=1+1", "2", "2", "0"), ("broken", "0", "4", "4")]
    matches = [open_match(path, setup_for()) for path in out.glob("*.json")]
    winners = Counter(match.setup.seat(match.winner).name for match in matches)
    assert winners == {"medium": 4, "=1+1": 2}
    assert "=1+1: hello" in "".join(log.read_text("utf-8") for log in out.glob("*.log"))
    again = run("tournament", "connect4", "easy", "easy", "--out", out)
    assert (again.returncode, "earlier tournament" in again.stderr) == (1, True)


def test_a_seed_repeats_every_game(tmp_path):
    bots = [write_bot(tmp_path / folder, "bot", RANDOM) for folder in "ab"]

    def games(name):
        options = "--games", 4, "--seed", 7, "--seconds", 20, "--json", "--out", tmp_path / name
        report = json.loads(run("tournament", "popout", *bots, *options).stdout)
        assert {row["name"] for row in report["standings"]} == {"bot", "bot-2"}
        return [path.read_bytes() for path in sorted((tmp_path / name).glob("*.json"))]

    first = games("one")
    assert first == games("two")
    assert len(set(first)) == 4


def test_starts_alternate_on_each_varied_opening():
    fixtures = list(Tournament(POP_OUT, entrants(["easy", "hard"]), 20, 1, 3).fixtures())
    for one, other in zip(fixtures[::2], fixtures[1::2], strict=True):
        assert (one.opening, one.seats) == (other.opening, other.seats[::-1])
    assert len({fixture.opening for fixture in fixtures}) > 5
    assert all(isinstance(move, Drop) for fixture in fixtures for move in fixture.opening)


def test_a_game_that_reaches_the_cap_is_a_draw_and_reopens_as_one(tmp_path, monkeypatch):
    monkeypatch.setattr(match, "move_cap", lambda rules: 5)
    bot = str(write_bot(tmp_path, "bot", RANDOM))
    (result,) = Tournament(Rules.of("popout", rows=7), entrants([bot, bot]), 1, 20, 1).play(1)
    save_match(result.match, tmp_path / "game.json")
    back = open_match(tmp_path / "game.json", setup_for())
    assert (back.game.cursor, back.over, back.score) == (5, True, {match.DRAW: 1})


def test_a_killed_run_keeps_the_games_that_ended(tmp_path):
    bot, out = write_bot(tmp_path, "bot", RANDOM), tmp_path / "out"
    with start("tournament", "tictactoe", bot, bot, "--games", 9999, "--out", out) as app:
        until(lambda: len(list(out.glob("*.json"))) >= 3)
        app.kill()
    assert all(open_match(path, setup_for()).over for path in out.glob("*.json"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_gives_the_standings_so_far_and_no_traceback(tmp_path):
    bot, out = write_bot(tmp_path, "bot", RANDOM), tmp_path / "out"
    with start(
        "tournament", "tictactoe", bot, bot, "--games", 9999, "--out", out, **AS_IN_A_SHELL
    ) as app:
        until(lambda: len(list(out.glob("*.json"))) >= 3)
        os.killpg(app.pid, signal.SIGINT)
        printed, complaints = app.communicate()
    assert (app.returncode, "Traceback" in complaints) == (130, False)
    assert "Points against" in printed
    assert (out / "standings.csv").exists()
