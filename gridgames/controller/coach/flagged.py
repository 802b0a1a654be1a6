"""Choosing what "Show me" and "Try again" are about, and beginning them."""

from copy import copy

from gridgames.controller.activity import Activity
from gridgames.controller.coach import advice
from gridgames.controller.coach.coach import Review
from gridgames.controller.coach.exercise import Exercise
from gridgames.controller.coach.showing import Showing
from gridgames.controller.coach.trying import Trying
from gridgames.controller.errors import CommandError
from gridgames.controller.session import Session
from gridgames.engine.coach.deciding import Finish, Moment
from gridgames.engine.coach.review import Judgement
from gridgames.model import Game


def show(session: Session, number: int | None) -> None:
    """Show the flagged move with a number, or else what is in hand, or raise CommandError."""
    coach, activity = session.coach, session.activity
    if number is None and isinstance(activity, Exercise):
        activity.reveal()
    elif number is None and (hint := coach.hint):
        line, story = hint.line or (hint.value.move,), advice.hint(hint, activity.setup)
        coach.put_hint_on_show()
        Showing(session, activity.setup, activity.game, line, story).begin()
    elif not coach.review:
        raise CommandError('There is nothing to show yet. Ask for a "hint" or a "review" first.')
    elif number is None and isinstance(activity, Showing) and activity.number:
        turn(session, +1)
    else:
        _show(session, _chosen(session, number))


def try_again(session: Session, number: int | None) -> None:
    """Set a flagged move as an exercise: the one given or in view, or during one, the next."""
    if number is None and isinstance(session.activity, Trying):
        turn(session, +1)
    else:
        _try(session, _chosen(session, number))


def turn(session: Session, step: int) -> None:
    """Show the next (+1) or the previous (-1) flagged move, or during an exercise, set it."""
    moment = _chosen(session, None)
    moments = session.coach.review.moments if session.coach.review else [moment]
    moment = moments[(moments.index(moment) + step) % len(moments)]
    (_try if isinstance(session.activity, Trying) else _show)(session, moment)


def close_review(session: Session) -> None:
    """Close the review, and whatever has been opened from it."""
    session.return_to_match()
    session.coach.stop_review()


def moment_in_view(review: Review, activity: Activity) -> Moment | None:
    """Return the flagged move that is being shown, tried or looked at, or else the leading one."""
    if isinstance(activity, Trying | Showing):
        number = activity.number
    else:
        # The last move is on the board only because the game has come that far.
        number = None if activity.game.at_end else activity.game.cursor
    return (review.moment_at(number) if number else None) or next(iter(review.moments), None)


def _chosen(session: Session, number: int | None) -> Moment:
    """Return the flagged move with a number, or else the one in view, or raise CommandError."""
    if not (review := session.coach.review):
        raise CommandError('There is no review open. "review" starts one.')
    if number is None:
        moment = moment_in_view(review, session.activity)
    else:
        moment = review.moment_at(number)
    if moment:
        return moment
    if number is not None and not 0 < number <= review.total:
        raise CommandError(f"The game's moves are numbered from 1 to {review.total}.")
    if not review.done and number not in review.judgements:
        raise CommandError("The review has not come that far yet.")
    if number is None:
        raise CommandError("The review found no slip or mistake.")
    raise CommandError(f"The review found no slip or mistake at move {number}.")


def _show(session: Session, moment: Moment) -> None:
    """Show a flagged move's line."""
    session.coach.hint_on_show = None
    setup, line = session.match.setup, moment.line
    if isinstance(moment, Judgement):
        line = line or (moment.telling_value.move,)
    story = f"{advice.heading(moment)}. {advice.explanation(moment, setup)}"
    game = _game_before(session, moment)
    if not isinstance(moment, Finish) and line[0] == game.moves[game.cursor] and len(line) > 1:
        game.redo()  # That move was really played, so the numbers begin with the answer to it.
        line = line[1:]
    Showing(session, setup, game, line, story, moment.number).begin()


def _try(session: Session, moment: Moment) -> None:
    """Set a flagged move as an exercise."""
    session.coach.hint_on_show = None
    session.begin(Trying(session, _game_before(session, moment), moment))


def _game_before(session: Session, moment: Moment) -> Game:
    """Return a copy of the match's game that stands just before a flagged move."""
    game = copy(session.match.game)
    game.go_to(moment.number - 1)
    return game
