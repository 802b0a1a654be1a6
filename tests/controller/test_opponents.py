import multiprocessing

import psutil
import pytest

from gridgames import TIC_TAC_TOE, Rules
from gridgames.play.waiting import GoAhead
from tests.helpers import start, until, write_bot


def test_undo_goes_back_to_the_last_human_turn(table):
    play = table(O="medium").type("d", "a")
    assert play.match.game.cursor == 4
    assert play.type("undo").match.game.cursor == 2
    assert play.type("redo").match.game.cursor == 4


def test_undo_is_safe_when_only_the_computer_has_moved(table):
    play = table(X="easy").settle().type("undo")
    assert (play.match.game.cursor, play.said) == (1, "There is no move to undo.")


def test_a_stale_move_never_lands(table):
    play = table(O="medium").type(*"a")
    play.type("undo")
    for _ in range(20):
        play.type("g", wait=False).controller.poll()
        play.type("undo", wait=False).controller.poll()
    assert (play.settle().moves, play.controller.busy) == ("", False)
    assert play.type("d").match.game.cursor == 2


def test_a_person_cannot_move_for_the_computer(table):
    play = table(O="easy").type("a", "b", wait=False)
    assert (play.moves, play.said) == ("A", "It is O's turn, not yours.")


def test_the_computer_waits_while_earlier_moves_are_looked_at(table):
    play = table(O="easy").type("a", "back")
    assert (play.match.game.cursor, play.controller.waiting) == (1, GoAhead(2))
    assert play.type("continue").match.game.cursor == 2


def test_computers_play_each_other_and_a_seed_repeats_the_game(table):
    def game(seed):
        play = table(seed=seed, X="easy", O="medium").settle()
        assert play.match.over
        return play.moves

    assert game(1) == game(1) != game(2)


def test_a_worker_that_dies_is_restarted(table):
    play = table(O="easy").type("a")
    (worker,) = multiprocessing.active_children()
    worker.kill()
    worker.join()
    assert play.type("b").match.game.cursor == 4


def test_every_level_moves_on_the_largest_board(table):
    rules = Rules.of("popout", rows=50, columns=50, line=10, players=5)
    assert table(rules, O="easy", S="medium", T="hard", W="expert").type("z").match.game.cursor == 5


@pytest.mark.parametrize("stuck", [False, True])
def test_no_process_outlives_a_killed_app(tmp_path, monkeypatch, stuck):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # The bot's private copy is made there.
    # The bot's power never lets another thread run.
    source = "def choose(p):\n    open(__file__ + '.ran', 'w').close()\n    return 9**9**9"
    who = write_bot(tmp_path, "stuck", source) if stuck else "expert"
    seats = "--seat", f"X={who}", "--seat", "O=expert"
    with start("play", "connect4", "--rows", 20, "--columns", 20, "--terminal", *seats) as app:
        if stuck:
            until(lambda: list(tmp_path.rglob("stuck.py.ran")))
        else:
            until(lambda: "played" in app.stdout.readline())
        family = psutil.Process(app.pid).children(recursive=True)
        assert family
        app.kill()
    until(lambda: not any(map(_is_running, family)))


def _is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_expert_against_itself_draws_tic_tac_toe(table):
    position = table(TIC_TAC_TOE, X="expert", O="expert").settle().match.game.position
    assert (position.over, position.winner) == (True, None)
