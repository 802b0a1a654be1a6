"""The window's yes-or-no questions, answered with keys."""

import pytest

from gridgames.view.window import question
from gridgames.view.window.board import box_keys
from tests.helpers import until


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    for module in (box_keys, question):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


def answering(me, *keys):
    """Have keys pressed in the next dialog, as soon as it has the focus."""

    def press():
        until(lambda: "toplevel" in str(me.window.focus_get()), me.window.update)
        for key in keys:
            me.window.focus_get().event_generate(f"<{key}>")

    def wait():
        me.window.after(10, press if me.window.grab_current() else wait)

    wait()
    return me


@pytest.mark.parametrize(
    ("keys", "resigns"),
    [
        *((keys, True) for keys in ("y", "Y", "Left Return", "Left KP_Enter")),
        *((keys, False) for keys in ("n", "Return", "Left Escape", "Left Right Return")),
    ],
)
def test_keys_answer_and_no_is_the_default(user, keys, resigns):
    me = answering(user().type("d"), *keys.split()).type("resign")
    assert me.controller.match.finished == resigns
    until(lambda: me.window.focus_get() is me.screen.box.entry, me.window.update)


def test_an_enter_after_y_does_not_start_the_next_game_but_a_later_one_does(user, clock):
    me = answering(user().type("d"), "y").type("resign")
    clock[0] += 1
    assert me.press("Return").moves == "D"
    assert me.press("Return").moves == ""
    answering(me.type("e"), "y").type("resign")
    clock[0] += 2
    assert me.press("Return").moves == ""


def test_an_enter_after_y_does_nothing_on_the_screen_that_follows(user, clock):
    me = answering(user().type("d"), "y").type("forget")
    screen = me.screen
    assert me.press("Return").screen is screen
    assert me.press("Return").screen is not screen
