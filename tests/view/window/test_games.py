from tkinter import filedialog

import pytest

from gridgames import POP_OUT, TIC_TAC_TOE
from gridgames.controller.commands import COMMANDS
from gridgames.model.setup import Level, Seat, Setup
from gridgames.play.notation.saved import open_match
from gridgames.storage.config import Config
from gridgames.view.window.games import screen as screen_module
from gridgames.view.window.shell import Shell
from tests.helpers import setup_for, until, written


@pytest.fixture(autouse=True)
def three_games(table, home):
    play = table(home=home, O="easy").type("paste abababa")
    play.controller.playing.start(Setup(POP_OUT, (Seat("X", "Zoë"), Seat("O", "[exit] $x"))))
    play.type("d", "c", "pop d").controller.playing.start(setup_for(TIC_TAC_TOE))
    play.type("1 1", "new").close()


def lines(me):
    return [" | ".join(row.texts[1:]) for _, row in sorted(me.screen.rows.drawn.items())]


def test_the_games_are_listed_newest_first_with_the_record(user):
    me = user(None).shortcut("games")
    assert lines(me) == [
        "Player #1 v Player #2 | Tic-tac-toe, 3 × 3, line of 3 | Unfinished, 1 move",
        "Zoë v [exit] $x | Pop Out, 7 × 6, line of 4 | Unfinished, 3 moves",
        "Player 1 v Computer (easy) | Connect Four, 7 × 6, line of 4 | Player 1 won, 7 moves"
        " | Pasted or opened",
    ]
    assert me.screen.details.records[Level.EASY].text == "not tried"


def test_the_keyboard_alone_finds_a_game_and_plays_on_in_it(user):
    me = user(None).shortcut("games").write("zoe")
    assert (len(lines(me)), me.screen.count.text) == (1, "1 of 3")
    assert me.screen.details.records[Level.EASY].text == "not tried"
    assert me.write("x").screen.nothing.winfo_ismapped()
    me.press("Return", "Escape", "Down", "Return").type("a")
    assert me.moves == "D, C, pop D, A"
    assert [line.endswith("4 moves") for line in lines(me.shortcut("games"))] == [1, 0, 0]


def test_replay_review_and_save_leave_the_game_as_it_is(user, home, tmp_path, monkeypatch):
    def use(action):
        me.shortcut("games").press("Next").screen.buttons[action].invoke()
        return me.settle()

    before = {path: path.stat().st_mtime_ns for path in home.glob("kept-games/*")}
    monkeypatch.setattr(filedialog, "asksaveasfilename", lambda **_: str(tmp_path / "copy.json"))
    me = user(None)
    assert use(me.controller.games.replay).moves == "A, B, A, B, A, B, A"
    assert use(me.controller.games.review).controller.coach.review.done
    use(me.controller.games.save).close()
    assert written(open_match(tmp_path / "copy.json", setup_for()).game) == "A, B, A, B, A, B, A"
    assert before == {path: path.stat().st_mtime_ns for path in home.glob("kept-games/*")}


def test_deleting_and_forgetting_ask_first(user, home, monkeypatch):
    answers = [False, True, False, True]
    monkeypatch.setattr(Shell, "confirm", lambda *_, **__: answers.pop(0))
    me = user(None).shortcut("games").press("Down", "Tab")
    assert len(lines(me.press("Delete"))) == 3
    assert [line[:8] for line in lines(me.press("Delete"))] == ["Player #", "Player 1"]
    me.screen.forget_all.invoke()
    assert len(list(home.glob("kept-games/*"))) == 2
    me.screen.forget_all.invoke()
    assert (lines(me.shortcut("games")), me.screen.nothing.winfo_ismapped()) == ([], True)


def chosen(me):
    return lines(me)[me.screen.rows.index]


@pytest.mark.parametrize("first_slice", [0, 60])
def test_coming_back_keeps_the_search_and_the_chosen_game(user, monkeypatch, first_slice):
    monkeypatch.setattr(screen_module, "FIRST_SLICE_SECONDS", first_slice)

    def visit():
        me.shortcut("games")
        until(lambda: "of" in me.screen.count.text, me.window.update)
        return me.screen.search.get(), me.screen.rows.index, chosen(me)[:8]

    me = user(None).shortcut("games").write("u")
    until(lambda: len(me.screen.found) == 2, me.window.update)
    me.press("Down", "Return")
    assert visit() == ("u", 1, "Player 1")
    me.press("Return", "Control-Left").type("g").settle()
    assert visit() == ("u", 2, "Player 1")
    assert lines(me)[0].endswith(" | Side line")


def test_delete_in_the_search_field_edits_text_if_it_can_and_else_deletes_a_game(user, monkeypatch):
    asked = []
    monkeypatch.setattr(Shell, "confirm", lambda *text, **_: asked.append(text) or True)
    me = user(None).shortcut("games").write("ox").press("Left", "Delete")
    assert (me.screen.search.get(), asked) == ("o", [])
    me.screen.search.selection_range(0, "end")
    assert (me.press("Delete").screen.search.get(), asked) == ("", [])
    assert chosen(me.press("Down", "Delete")).startswith("Player 1 v")
    assert chosen(me.write("o").press("Down", "Down", "Delete")).startswith("Player #1")
    assert (len(asked), len(lines(me)), me.focus) == (2, 1, me.screen.search)


def test_forgetting_everything_forgets_the_search_too(user, monkeypatch):
    monkeypatch.setattr(Shell, "confirm", lambda *_, **__: True)
    me = user(None).shortcut("games").write("zoe")
    me.screen.forget_all.invoke()
    assert me.shortcut("games").screen.search.get() == ""
    me.write("al").shortcut("new").window.run(COMMANDS["forget"])
    assert me.shortcut("games").screen.search.get() == ""


def test_a_long_list_fills_in_behind_the_search_and_survives_a_new_theme(user, monkeypatch):
    monkeypatch.setattr(screen_module, "FIRST_SLICE_SECONDS", 0)
    me = user(None, Config(hints=False)).shortcut("games").write("computer").shortcut("theme")
    assert until(lambda: lines(me), me.window.update)[0].startswith("Player 1 v Computer (easy)")
    assert (len(me.screen.found), me.controller.games.review in me.screen.buttons) == (1, False)
