"""What the coach's commands do. Activities are imported late: two people never need them."""

from typing import TYPE_CHECKING

from gridgames.controller.playing.actions import move_number
from gridgames.controller.session import Session

if TYPE_CHECKING:
    from gridgames.controller.coach.exercise import Exercise


def review(session: Session, argument: str) -> None:
    """Judge every move of the match's game."""
    session.return_to_match()
    session.coach.start_review(session.match.game)


def try_again(session: Session, number: str) -> None:
    """Set a flagged move as an exercise."""
    from gridgames.controller.coach import flagged

    flagged.try_again(session, move_number(number))


def show(session: Session, number: str) -> None:
    """Draw the line of an exercise's answer, a hint or a flagged move on the board."""
    from gridgames.controller.coach import flagged

    flagged.show(session, move_number(number))


def _exercise(session: Session) -> "Exercise | None":
    """Return the exercise in hand, if there is one."""
    if session.activity is session.playing:
        return None
    from gridgames.controller.coach.exercise import Exercise

    return session.activity if isinstance(session.activity, Exercise) else None


def line_is_in_the_way(session: Session) -> "Exercise | None":
    """Return the exercise in hand, if a refutation or the answer covers its position."""
    exercise = _exercise(session)
    return exercise if exercise and exercise.shows_line else None


def hint(session: Session, argument: str) -> None:
    """Ask for a hint: in an exercise, for the position that is asked about."""
    if exercise := _exercise(session):
        exercise.ask_hint()
    else:
        session.coach.ask_hint()


def stop(session: Session, argument: str) -> None:
    """Take an exercise's line away, or else leave the activity, or else close the review."""
    if exercise := line_is_in_the_way(session):
        exercise.take_line_away()
    elif session.activity is not session.playing:
        session.return_to_match()
    else:
        session.coach.stop_review()
