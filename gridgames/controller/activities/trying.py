"""Trying a flagged move of a review again. The match is left as it was."""

from copy import copy

from gridgames.controller.activities.exercise import Exercise
from gridgames.controller.activities.showing import Showing
from gridgames.controller.advice import exercises
from gridgames.controller.errors import CommandError
from gridgames.controller.session import Session
from gridgames.engine.coach.attempts import Aim, Goal
from gridgames.engine.coach.deciding import Finish, Moment
from gridgames.engine.coach.lookahead import reach
from gridgames.engine.coach.slips import Slip
from gridgames.model import Game, Rules

DEFENDING_MOVES = 2
HOLDING_MOVES = 3


class Trying(Exercise):
    """Another go at a flagged move."""

    def __init__(self, session: Session, moment: Moment) -> None:
        """Stand just before the move."""
        self.number = moment.number
        setup, game = session.match.setup, game_before(session, moment)
        intro = exercises.another_go(moment, session.match.game.moves[game.cursor], setup)
        super().__init__(session, setup, game, _goal(moment, setup.rules), intro)

    def go_to(self, cursor: int) -> None:
        """Step through a line, or else stop trying and look at the match."""
        if self.shows_line:
            super().go_to(cursor)
        else:
            self._session.return_to_match()
            self._session.match.look_at(min(cursor, self.number - 1))


def _goal(moment: Moment, rules: Rules) -> Goal:
    """Return what the player could have achieved."""
    match moment:
        case Slip(wins_in=int(moves)):
            return Goal(Aim.WIN, moves)
        case Slip():
            return Goal(Aim.DEFEND, DEFENDING_MOVES)
        case Finish():
            return Goal(Aim.WIN, (len(moment.line) + 1) // 2)
    plies = moment.best.plies
    if moment.best.result == "win" and plies and plies < 2 * reach(rules) and rules.players == 2:
        return Goal(Aim.WIN, (plies + 1) // 2)
    return Goal(Aim.HOLD, HOLDING_MOVES)


def game_before(session: Session, moment: Moment) -> Game:
    """Return a copy of the match's game that stands just before a flagged move."""
    game = copy(session.match.game)
    game.go_to(moment.number - 1)
    return game


def moment_in_view(session: Session) -> Moment | None:
    """Return the flagged move that is being shown, tried or looked at, or else the leading one."""
    review, activity = session.coach.review, session.activity
    if not review or not (moments := review.moments):
        return None
    if isinstance(activity, Trying | Showing) and activity.number:
        return review.moment_at(activity.number)
    game = session.match.game
    # A finished game's last move is on the board only because the game ended there.
    looked_at = None if game.at_end else review.moment_at(game.cursor)
    return looked_at or moments[0]


def chosen_moment(session: Session, number: int | None) -> Moment:
    """Return the flagged move with a number, or else the one in view, or raise CommandError."""
    review = session.coach.review
    if review and number is not None:
        if moment := review.moment_at(number):
            return moment
        if number not in review.judgements and 0 < number <= review.total:
            raise CommandError(f"The review has not come to move {number} yet.")
        raise CommandError(f"The review found no mistake at move {number}.")
    if moment := moment_in_view(session):
        return moment
    if review:
        raise CommandError("The review has found no slip or mistake.")
    raise CommandError('There is no review open. "review" starts one.')


def try_again(session: Session, number: int | None) -> None:
    """Set a flagged move as an exercise: the one given or in view, or during one, the next."""
    moment, review = chosen_moment(session, number), session.coach.review
    if review and number is None and isinstance(session.activity, Trying):
        moments = review.moments
        moment = moments[(moments.index(moment) + 1) % len(moments)]
    session.begin(Trying(session, moment))
