"""Matches to a number of wins, clocks and resigning, as a front end drives them."""

import json
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from gridgames.model import Ending, InputError, Rules
from gridgames.play.notation.copied import write_game
from gridgames.play.notation.snapshot import Snapshot, read_match
from gridgames.play.notation.typed import read_clock
from tests.helpers import SetTime, Table, until, write_bot

STARTER_WINS = "abababa"


@pytest.fixture
def table(home):
    """Opens tables on one folder. Each has a `time` that only the test moves."""
    with ExitStack() as stack:

        def open_one(clock=None, first_to=None, **options):
            made = stack.enter_context(closing(Table(home=home, **options)))
            made.time, made.playing = SetTime(made.controller), made.controller.playing
            clock = clock and read_clock(clock)
            made.playing.start(replace(made.match.setup, clock=clock, first_to=first_to))
            made.front_end.confirm = lambda question: True
            return made

        yield open_one


def listed(me):
    games = me.controller.games.new_list()
    games.read()
    return [game.summary for game in games.listed]


def test_paste_restore_and_a_side_line_cannot_miscount_a_match(table):
    me = table(first_to=2).type(*STARTER_WINS, "y", "resign")
    assert (me.match.champion, me.match.score) == (1, {1: 2})
    assert [summary.champion for summary in listed(me)] == [1, None]
    me.type("restore", "restore")
    assert (me.match.champion, me.match.score) == (1, {1: 2})
    me.type("undo", "c", "resign", "undo", "d", "resign")
    assert me.type(write_game(me.match)).match.score == {1: 2}
    me.type("back", "e")
    assert read_match(Snapshot.of(me.match).encode().decode()).score == {1: 2}
    assert (me.type(*"fefefe").match.winner, listed(me)[0].champion) == (1, None)
    assert me.type("again").match.score == {}
    assert not me.refusals


def test_a_game_pasted_after_the_finish_belongs_to_a_new_match(table):
    me = table(first_to=1).type(*STARTER_WINS, "paste g f")
    assert (me.moves, me.match.score) == ("G, F", {})


def test_only_the_mover_is_charged_and_looking_back_is_not_free(table):
    me = table("1+2")
    me.time.passes(10)
    me.type("d", "back")
    me.time.passes(5)
    me.type("last", "z", "pop d")
    me.time.passes(1)
    assert me.playing.times_left == [52, 54]
    assert me.type(write_game(me.match)).playing.times_left == [52, 54]


@pytest.mark.parametrize("way_out", ["screen", "exercise"])
def test_the_clocks_stop_while_the_game_is_left(table, way_out):
    me = table("1")
    me.time.passes(10)
    me.playing.leave_match() if way_out == "screen" else me.type("puzzle")
    me.time.passes(1000)
    me.controller.poll()
    me.playing.return_to_match()
    me.time.passes(1)
    assert me.playing.times_left == [49, 60]


def test_closing_and_restoring_keep_the_times(table):
    me = table("1", first_to=3).type("d")
    me.time.passes(20)
    me.close()
    me = table()
    assert me.playing.resume()
    assert (me.playing.times_left, me.match.setup.first_to) == ([60, 40], 3)
    me.type("e").time.passes(5)
    assert me.type("new", "restore").playing.times_left == [55, 40]


@pytest.mark.parametrize(
    "way", ["resume", "continue_game", "replay", "review", "restore", "open", "paste"]
)
def test_a_game_that_is_taken_up_keeps_its_clocks_stopped_until_a_move(table, way, tmp_path):
    file = tmp_path / "game.json"
    table("1").type("d", "e", f"save {file}").close()
    me = table("1")
    if way == "resume":
        me.playing.resume()
    elif way in ("restore", "open", "paste"):
        me.type({"open": f"open {file}", "paste": "paste d e"}.get(way, way))
    else:
        (kept,) = me.memory.library.games()
        getattr(me.controller.games, way)(kept)
    me.type("stop", "last", "pop a", wait=False).time.passes(1000)
    me.controller.poll()
    assert (me.playing.times_left, me.playing.clocks_wait, me.moves) == ([60, 60], True, "D, E")
    me.type("c").time.passes(5)
    assert (me.playing.times_left, me.playing.clocks_wait) == ([60, 55], False)
    me.type("new").time.passes(5)
    assert me.playing.times_left == [55, 60]


def test_the_computers_move_does_not_start_the_clock_of_a_person_who_is_away(table):
    me = table("1", O="easy").type("paste d")
    me.time.passes(1000)
    me.controller.poll()
    assert (me.match.game.cursor, me.playing.times_left) == (2, [60, 60])


@pytest.mark.parametrize(
    ("first_to", "entries", "resumes"),
    [
        (2, [], True),
        (2, ["back"], True),
        (2, ["n", "undo", "a"], True),
        (2, ["n"], False),
        (2, ["n", "back", "last"], False),
        (1, [], False),
        (None, [], False),
    ],
)
def test_a_match_is_resumed_between_its_games(table, first_to, entries, resumes):
    table(first_to=first_to).type(*STARTER_WINS, *entries).close()
    me = table()
    assert me.playing.resume() == resumes
    if resumes:
        assert (me.type("again").match.score, me.match.game.first) == ({1: 1}, 2)


def test_a_move_after_the_flag_does_not_count(table):
    me = table("1+5").type("d")
    me.time.passes(60)
    assert me.type("e").said == "The time ran out before that move."
    assert (me.moves, me.match.outcome.reason, me.match.winner) == ("D", Ending.TIME, 1)
    assert [(game.reason, game.winner) for game in listed(me)] == [(Ending.TIME, 1)]


def test_time_that_runs_out_during_the_question_comes_before_resigning(table):
    me = table("1")
    me.front_end.confirm = lambda question: me.time.passes(61) or True
    assert me.type("resign", "y").match.score == {2: 1}
    assert [game.reason for game in listed(me)] == [Ending.TIME]


def test_the_computer_is_charged_only_its_share_however_late_it_answers(table):
    me = table("0.1", O="expert").type("d", wait=False)
    me.session.table.pace = 50
    me.time.passes(100)
    assert me.settle().playing.times_left == [6, pytest.approx(6 - 5.5 / 20)]
    assert me.match.game.cursor == 2


def test_a_bot_pays_for_its_thinking_but_not_the_pause_and_can_lose_on_time(table, tmp_path):
    me = table("1", O=write_bot(tmp_path, "bot", "def choose(position): return 'A'"))
    me.session.table.pace = 10
    me.type("d", wait=False).time.passes(3)
    until(lambda: not me.playing.running_clock, me.controller.poll)
    me.time.passes(7)
    assert me.settle().playing.times_left == [60, 57]
    me.type("d", wait=False).time.passes(57)
    assert (me.settle().match.outcome.reason, me.moves) == (Ending.TIME, "D, A, D")


def test_the_person_resigns_even_while_the_computer_thinks(table):
    me, asked = table(O="easy").type("d", wait=False), []
    me.front_end.confirm = lambda question: asked.append(question) or True
    me.type("resign")
    assert asked == ["Player 1 (X), resign this game?"]
    assert (me.match.winner, me.moves) == (2, "D")
    assert me.type("undo").match.game.cursor == 2


def test_no_leaves_the_game_alone_and_among_three_nobody_scores(table):
    me = table(rules=Rules.of("connect4", players=3)).type("d")
    me.front_end.confirm = lambda question: False
    assert not me.type("resign").match.finished
    me.front_end.confirm = lambda question: True
    assert (me.type("resign").match.outcome.loser, me.match.score) == (2, {})
    assert me.type("resign").said == "The game is already over."


@pytest.mark.parametrize(
    ("text", "clock"),
    [("3+2", "3+2"), (" 3 + 2 ", "3+2"), ("0,5", "0.5+0"), (".5|1", "0.5+1"), ("5 min", "5+0")],
)
def test_a_clock_is_read_as_people_type_it(text, clock):
    assert str(read_clock(text)) == clock


@pytest.mark.parametrize("text", ["", "0", "3+", "3 2", "1:30", "-1", "nan", "181", "3+181"])
def test_a_bad_clock_is_refused_with_the_range(text):
    with pytest.raises(InputError, match=r"0\.01 to 180 minutes"):
        read_clock(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"first_to": 0}, "from 1 to 99"),
        ({"players": [{"symbol": "X", "wins": 2}, {"symbol": "O"}]}, 'below "first_to"'),
        ({"clock": {"minutes": 0}}, "180 minutes"),
        ({"clock": None}, 'needs a "clock"'),
        ({"times_left": [1]}, "a time for each player"),
        ({"times_left": [1, -1]}, "times_left"),
    ],
)
def test_a_save_with_impossible_terms_is_refused(table, change, cause):
    saved = json.loads(Snapshot.of(table("1", first_to=2).match).encode())
    with pytest.raises(InputError, match=cause):
        read_match(json.dumps(saved | change))
