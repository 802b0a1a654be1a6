import pytest

from gridgames import CONNECT_FOUR, TIC_TAC_TOE, read_moves
from gridgames.controller.activities.exercise import Exercise, Progress
from gridgames.engine.coach.attempts import Aim, Goal
from tests.helpers import setup_for, written


class Recorded(Exercise):
    def report(self):
        self.reports = [*getattr(self, "reports", []), self.progress]


@pytest.fixture
def exercise(table):
    def begin(moves, goal, rules=CONNECT_FOUR):
        play, game = table(rules), read_moves(moves, rules)
        play.controller.do(lambda s: s.begin(Recorded(s, setup_for(rules), game, goal)))
        return play, play.controller.activity

    return begin


def test_a_win_is_played_out_against_the_best_defence_without_a_search(exercise):
    play, task = exercise("d d c c", Goal(Aim.WIN, 2))
    assert task.waiting.question == "X to move. Win in 2 moves."
    play.type("e", wait=False)
    assert written(task.game).endswith("E, B")
    assert task.waiting.question == "X to move. Win in 1 move."
    play.type("f", wait=False)
    assert task.reports == [Progress(solved=True)]
    assert task.waiting.remark == "Yes, F wins. The idea: an open three."
    assert not play.type("stpo").controller.in_match
    assert play.type("a").controller.in_match
    assert play.moves == ""


def test_a_slower_win_is_not_called_wrong(exercise):
    play, task = exercise("11 01 00 02", Goal(Aim.WIN, 1), TIC_TAC_TOE)
    play.type("1 0", wait=False)
    assert task.waiting.remark == "(1, 0) wins too, but takes 2 moves. Can you win in 1 move?"
    assert (task.progress, task.game.cursor) == (Progress(slower=1), 4)


def test_a_wrong_try_is_refuted_on_the_board_and_costs_nothing(exercise):
    play, task = exercise("d d c", Goal(Aim.DEFEND, 2))
    play.type("c", wait=False)
    assert (task.pointers.numbered_from, task.game.position.winner) == (3, 1)
    assert "both ends open" in task.waiting.remark
    assert play.type("back").controller.activity.game.cursor == 6
    assert written(play.type("").controller.activity.game) == "D, D, C"
    play.type("e", wait=False)
    assert written(task.game) == "D, D, C, E, B"
    play.type("a", wait=False)
    assert task.progress == Progress(solved=True, wrong=1)


def test_a_draw_is_held_to_the_end(exercise):
    play, task = exercise("11", Goal(Aim.HOLD, 9), TIC_TAC_TOE)
    while not task.progress.solved:
        play.type(str(play.type("hint").coach.hint.value.move))
    assert task.game.position.over
    assert (task.game.position.winner, task.progress.helped) == (None, True)


def test_the_answer_can_be_shown(exercise):
    play, task = exercise("d d c c", Goal(Aim.WIN, 2))
    task.reveal()
    assert (task.game.position.winner, task.progress) == (1, Progress(helped=True))
    assert play.type("").controller.activity.game.cursor == 4
