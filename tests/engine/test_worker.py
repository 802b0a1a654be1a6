from contextlib import closing

from gridgames import CONNECT_FOUR, Drop, read_moves
from gridgames.engine.worker.jobs import ChooseMove
from gridgames.engine.worker.worker import Worker
from gridgames.model.setup import Level
from tests.helpers import PATIENCE, until


def winning_move_after(moves):
    return ChooseMove(read_moves(moves, CONNECT_FOUR), Level.EASY, seed=1, seconds=PATIENCE)


def test_an_answer_that_was_already_on_its_way_is_not_taken_for_the_next_jobs():
    answers = []
    with closing(Worker()) as worker:
        worker.ask(winning_move_after("cdcdcd"), answers.append)
        until(lambda: answers, worker.poll)
        # The second answer can land in the very call that sends its job, so try until it has not.
        while not worker.busy:
            answers.clear()
            worker.ask(winning_move_after("ababab"), answers.append)
            worker.poll()
        worker.wait(PATIENCE)
        worker.ask(winning_move_after("gfgfgf"), answers.append)
        until(lambda: not worker.busy, worker.poll)
    assert answers == [Drop(6)]


def test_a_job_is_about_the_game_as_it_stood():
    game, answers = read_moves("ababab", CONNECT_FOUR), []
    with closing(Worker()) as worker:
        worker.ask(ChooseMove(game, Level.EASY, 1, PATIENCE), answers.append)
        game.play(Drop(6))
        until(lambda: answers, worker.poll)
    assert answers == [Drop(0)]
