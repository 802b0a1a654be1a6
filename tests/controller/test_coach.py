from gridgames import TIC_TAC_TOE, Drop, Place
from tests.helpers import until

LOST = ("1 1", "0 1", "0 0", "2 2", "1 0", "1 2", "2 0")


def test_advice_never_outlasts_its_position(table):
    play = table().type(*"abab", "a", "hint")
    assert play.coach.hint.value.move == Drop(0)
    play.type("hint", "g", wait=False)
    assert (play.coach.hint, play.settle().coach.hint) == (None, None)


def test_analysis_stays_on_from_move_to_move_and_while_browsing(table):
    play = table(TIC_TAC_TOE).type("analysis")
    for entry in ("1 1", "0 1", "back", "hint", "first"):
        play.type(entry, wait=False)
        assert entry == "hint" or play.coach.analysis is None
        values = play.settle().coach.analysis.moves
        assert [value.move for value in values] == play.match.game.position.legal_moves()
    assert play.type("analysis").coach.analysis is None


def test_trying_again_hides_the_answer_and_leaves_the_game_alone(table):
    play = table(TIC_TAC_TOE).type(*LOST, "analysis", "review")
    before = play.moves
    assert [found.number for found in play.coach.review.errors] == [2]
    trial = play.type("try").controller.activity
    assert (len(trial.game.moves), play.coach.analysis) == (1, None)
    assert play.type("1 0").controller.waiting.remark.startswith("Not (1, 0): X then forces a win")
    assert (trial.pointers.numbered_from, trial.game.position.winner) == (1, 1)
    assert "is taken" in play.type("1 1").said
    play.type("2 2")
    assert trial.game.played[1] == Place(2, 2)
    assert (play.type("stop").moves, play.match.score[1]) == (before, 1)


def test_a_review_can_be_cancelled_and_ends_with_its_game(table):
    play = table().type(*"ddcce", "review", wait=False)
    until(lambda: play.coach.review.judgements, play.controller.poll)
    play.type("stop", wait=False)
    assert (play.coach.review, play.controller.busy) == (None, False)
    assert play.type("review", "first").coach.review.done
    assert play.type("a").coach.review is None
