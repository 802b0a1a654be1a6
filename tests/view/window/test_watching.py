import pytest

from gridgames import CONNECT_FOUR, TIC_TAC_TOE, read_moves
from gridgames.model.match import Match
from gridgames.model.setup import Bot, Seat, Setup
from gridgames.play import timekeeper
from gridgames.play.waiting import GoAhead, Replay


@pytest.fixture
def clock(monkeypatch):
    """The table's clock, which stands still until it is moved."""
    now = [0.0]
    monkeypatch.setattr(timekeeper, "monotonic", lambda: now[0])
    return now


def test_the_arrow_keys_step_while_looking_back_with_the_box_empty(user):
    me = user().type(*"abcd").shortcut("back")
    assert me.press("Left", "Right").moves == "A, B, C"
    assert me.press("Home", "Left").moves == ""
    assert me.message.startswith("This is the start.")
    assert me.press("End", "Control-Left").write("e").press("Left", "Home").moves == "A, B, C"


def test_a_game_plays_back_at_the_chosen_speed_and_pauses(user, clock):
    def after(seconds):
        clock[0] += seconds
        me.controller.poll()
        return me.controller.match.game.cursor

    me = user().type(*"abababa")
    me.pace(0.5)
    me.shortcut("watch")
    assert [after(0.9), after(0.1), after(0.5)] == [0, 1, 1]
    assert me.shortcut("faster").screen.sidebar.steps.speed.cget("text") == "2×"
    assert [after(0), after(0.5)] == [2, 3]
    assert me.type("g").message.startswith("This is a replay.")
    me.screen.box.set_text("")
    assert (me.press("space").controller.busy, after(9)) == (False, 3)
    me.press("space")
    assert [after(0.5) for _ in range(5)] == [4, 5, 6, 7, 7]
    assert (me.controller.busy, me.controller.match.score[1]) == (False, 1)
    assert not me.shortcut("watch").press("Right").controller.busy


def test_the_speed_has_ends_and_never_slows_an_opponent(user, clock):
    me = user(O="easy")
    me.type("d").settle().pace(0.5)
    assert me.shortcut("slower").shortcut("slower").shortcut("slower").message.startswith("¼× is")
    me.type("d")
    clock[0] += 0.5
    assert me.settle().controller.match.game.cursor == 4


def test_a_game_between_programs_pauses_and_goes_on(user, clock):
    me = user(TIC_TAC_TOE, X="easy", O="easy").settle()
    me.pace(1)
    me.type("again").use_button("Pause")
    assert me.controller.waiting == GoAhead(1)
    assert me.prompt.startswith("Computer (easy, X) is paused")
    me.pace(0)
    assert me.press("space").settle().controller.match.over


def test_replaying_a_bots_game_never_asks_for_its_file(user):
    me, seats = user(), (Seat("X", "one", Bot()), Seat("O", "two", Bot()))
    me.controller.playing.load(
        Match(Setup(CONNECT_FOUR, seats), read_moves("abababa", CONNECT_FOUR))
    )
    me.press("Home")
    for _ in range(7):
        assert (me.controller.waiting, "file" in me.prompt) == (Replay(running=False), False)
        me.press("Right")
    assert me.shortcut("watch").settle().screen.box.result.text == "one (X) wins!"


def test_a_space_before_a_move_never_starts_a_replay(user):
    me = user().type("a", "b", "c", "undo", " d", "back", " e")
    assert me.moves == "A, B, E"
