"""How a game ended, from the match to its save, its summary and its words."""

import json
import os
import zipfile
from dataclasses import replace

import pytest

from gridgames import CONNECT_FOUR, POP_OUT, Ending, Rules, read_moves
from gridgames.classroom.tournament.results import Results
from gridgames.model.faults import Fault
from gridgames.model.match import DRAW, Match
from gridgames.model.setup import Level
from gridgames.play.notation.snapshot import Snapshot, read_match
from gridgames.view.words import playing
from tests.helpers import DATA, run, setup_for

VERSION_1 = (DATA / "saved-v1.json").read_text(encoding="utf-8")
VERSION_2 = (DATA / "saved-v2.json").read_text(encoding="utf-8")
OLD_TEXT = "raised KeyError: {0} (bot.py, line 3)"
OLD_FORFEIT = VERSION_1.replace('"undone": 1', '"undone": 0').replace('""\n', f'"{OLD_TEXT}"\n')


def match_of(moves, rules=CONNECT_FOUR):
    return Match(setup_for(rules), read_moves(moves, rules))


@pytest.mark.parametrize("loser", [1, 2])
@pytest.mark.parametrize(
    ("reason", "words"), [(Ending.RESIGNED, "resigned"), (Ending.TIME, "ran out of time")]
)
def test_either_player_can_lose_early_and_it_is_saved(reason, words, loser):
    match = match_of("d, c")
    match.end_early(reason, loser)
    back = read_match(Snapshot.of(match).encode().decode())
    assert back.outcome == match.outcome
    assert (back.outcome.reason, back.outcome.loser, back.winner) == (reason, loser, 3 - loser)
    assert back.score == {3 - loser: 1}
    assert playing.ending(back) == f"Player {loser} {words}."


def test_an_early_ending_holds_only_after_the_last_move():
    match = match_of("d, c")
    match.end_early(Ending.RESIGNED, 1)
    match.look_at(1)
    assert (match.outcome, match.finished, match.score) == (None, True, {2: 1})
    match.play(match.game.position.legal_moves()[0])
    assert (match.outcome, match.is_side_line, match.score) == (None, True, {2: 1})


def test_among_three_nobody_wins_or_draws_by_a_resignation():
    match = match_of("d", Rules.of("connect4", players=3))
    match.end_early(Ending.RESIGNED, 3)
    assert (match.over, match.winner, match.score) == (True, None, {})
    assert playing.result(match) == "The game is stopped."


def test_the_move_cap_draws_only_a_game_between_programs(monkeypatch):
    monkeypatch.setattr("gridgames.model.match.move_cap", lambda rules: 2)
    match = match_of("d, c", POP_OUT)
    assert match.outcome is None
    match.setup = match.setup.with_player(1, Level.EASY).with_player(2, Level.EASY)
    assert (match.outcome.reason, match.score) == (Ending.MOVE_CAP, {DRAW: 1})


def test_version_2_opens_whole_and_saves_the_same():
    match = read_match(VERSION_2)
    assert (match.outcome.reason, match.outcome.loser, match.winner) == (Ending.FORFEIT, 1, 2)
    assert str(match.fault) == (
        "The bot raised ZeroDivisionError: division by zero. (mine.py, line 3: return 1 / 0)"
    )
    match.forfeit(replace(match.fault, traceback="is never saved"))
    assert Snapshot.of(match).encode().decode() == VERSION_2


def test_a_forfeit_of_version_1_keeps_its_text():
    match = read_match(OLD_FORFEIT)
    assert (match.outcome.loser, match.winner, str(match.fault)) == (1, 2, f"It {OLD_TEXT}.")
    assert read_match(Snapshot.of(match).encode().decode()).outcome == match.outcome


@pytest.mark.parametrize("text", [VERSION_1, OLD_FORFEIT], ids=["unfinished", "forfeited"])
def test_opening_a_kept_game_of_version_1_neither_copies_nor_changes_it(
    table, home, tmp_path, text
):
    kept = home / "kept-games" / "20260101-120000-0001-0123abcd.json"
    kept.parent.mkdir(parents=True, exist_ok=True)
    for path in (kept, tmp_path / "copy.json"):
        path.write_bytes(text.encode())
    os.utime(kept, (10**9, 10**9))
    play = table(home=home).type(f"open {tmp_path / 'copy.json'}")
    assert len(play.match.game.moves) == 5
    assert not play.memory.library.unwritten()
    assert list(kept.parent.iterdir()) == [kept]
    assert (kept.read_bytes(), kept.stat().st_mtime) == (text.encode(), 10**9)


def test_the_list_of_games_gives_each_reason(home):
    resigned = match_of("d")
    resigned.end_early(Ending.RESIGNED, 1)
    texts = [Snapshot.of(match).encode() for match in (resigned, match_of("abababa"))]
    (home / "kept-games").mkdir(parents=True, exist_ok=True)
    for number, text in enumerate([*texts, VERSION_1.encode(), OLD_FORFEIT.encode()]):
        (home / "kept-games" / f"{number}.json").write_bytes(text)
    for _ in ("from the games", "from the cache"):
        games = map(json.loads, run("games", "--json").stdout.splitlines())
        reasons = [game["reason"] for game in sorted(games, key=lambda game: game["file"])]
        assert reasons == ["resigned", "line", None, "forfeit"]


def test_a_journal_of_version_1_keeps_its_faults(tmp_path):
    zipfile.ZipFile(DATA / "tournament-1.1.0.zip").extractall(tmp_path)
    results = Results(next(tmp_path.rglob("*.jsonl")).parent)
    assert {str(row.fault) for row in results.standings.ranked() if row.fault} == {
        "The entry holds only report.pdf.",
        "It raised ZeroDivisionError: division by zero (bot.py, line 3: return 1 / 0).",
        "It has a syntax error: '(' was never closed (bot.py, line 1: def choose(position:).",
    }
    assert "SyntaxError" in results.standings.absent[2].traceback


def test_a_fault_of_an_unknown_kind_or_without_its_blanks_still_has_words():
    assert "does not know" in str(read_match(VERSION_2.replace('"raised"', '"new"')).fault)
    assert str(Fault("raised", {"message": "{0.x}", "other": ""})) == "The bot raised ?: {0.x}."


def test_an_untrusted_fault_is_cut_short_and_made_plain():
    evil = "\x1b\ud800" * 10_000
    fault = Fault(evil, {f"{n}{evil}": evil for n in range(99)}, evil, -(10**99), evil, evil, evil)
    kept = json.dumps(vars(fault.cleaned()), ensure_ascii=False)
    assert len(kept) < 25_000
    assert "\\u001b" not in kept
    assert "\ud800" not in kept
