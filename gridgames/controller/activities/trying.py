"""Trying a mistake again: a move is judged, and the match is left as it was."""

from copy import copy

from gridgames.controller import advice
from gridgames.controller.activity import Activity, Pointers
from gridgames.controller.coach import REVIEW_SECONDS
from gridgames.controller.errors import CommandError
from gridgames.controller.session import Session
from gridgames.controller.waiting import Answer
from gridgames.engine.coach.review import Judgement
from gridgames.engine.processes.coach_jobs import JudgeMove
from gridgames.engine.processes.worker import Worker
from gridgames.model import Game, Move
from gridgames.model.setup import Setup


class Trying(Activity):
    """Another go at a mistake, in a copy of the game."""

    def __init__(self, session: Session, mistake: Judgement) -> None:
        """Stand just before the mistake."""
        self.mistake = mistake
        self._session = session
        self._game = copy(session.match.game)
        self._game.go_to(mistake.number - 1)
        self._attempt: Move | None = None
        self._verdict: Judgement | None = None
        self._worker = Worker(background=True)

    @property
    def setup(self) -> Setup:
        """The match's rules and players."""
        return self._session.match.setup

    @property
    def game(self) -> Game:
        """The game as it stood before the mistake."""
        return self._game

    @property
    def waiting(self) -> Answer:
        """A better move."""
        symbol = self.setup.seat(self.mistake.player).symbol
        remark = advice.trial(self.mistake, self._attempt, self._verdict, self.setup)
        return Answer(f"Try again. Where should {symbol} play?", remark)

    @property
    def pointers(self) -> Pointers:
        """The move that was tried last."""
        return Pointers(tried=self._attempt)

    def play(self, move: Move) -> None:
        """Have a move judged without playing it, or raise IllegalMoveError."""
        self._game.after(move)
        self._attempt, self._verdict = move, None
        self._worker.ask(JudgeMove(self._game, move, REVIEW_SECONDS), self._take_verdict)
        self._session.activity_changed()

    def _take_verdict(self, verdict: Judgement) -> None:
        """Show whether the move holds."""
        self._verdict = verdict
        self._session.activity_changed()

    def go_to(self, cursor: int) -> None:
        """Stop trying, and look at the match instead."""
        self._session.return_to_match()
        self._session.match.look_at(cursor)

    @property
    def busy(self) -> bool:
        """Whether a move is being judged."""
        return self._worker.busy

    def poll(self) -> None:
        """Take in the verdict if it has come."""
        self._worker.poll()

    def close(self) -> None:
        """End the judge's process."""
        self._worker.close()


def try_again(session: Session, number: int | None) -> None:
    """Set a mistake as an exercise: the one given, the one on the board, or else the next."""
    review, activity = session.coach.review, session.activity
    if not review or not (errors := review.errors):
        raise CommandError('There is no mistake to try again. "review" looks for them.')
    if number is None:
        if isinstance(activity, Trying):
            earliest = activity.mistake.number + 1
        else:
            earliest = 0 if activity.game.at_end else activity.game.cursor
        mistake = next((error for error in errors if error.number >= earliest), errors[0])
    elif chosen := [error for error in errors if error.number == number]:
        mistake = chosen[0]
    else:
        raise CommandError(f"The review found no mistake at move {number}.")
    session.begin(Trying(session, mistake))
