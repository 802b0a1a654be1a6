"""What the coach's commands do. Activities are imported late: two people never need them."""

from gridgames.controller.actions import move_number
from gridgames.controller.session import Session


def review(session: Session, argument: str) -> None:
    """Judge every move of the match's game."""
    session.return_to_match()
    session.coach.start_review(session.match.game)


def try_again(session: Session, number: str) -> None:
    """Set a flagged move as an exercise."""
    from gridgames.controller.activities import flagged

    flagged.try_again(session, move_number(number))


def show(session: Session, number: str) -> None:
    """Draw the line of an exercise's answer, a hint or a flagged move on the board."""
    from gridgames.controller.activities import flagged

    flagged.show(session, move_number(number))


def stop(session: Session, argument: str) -> None:
    """Take an exercise's line away, or else leave the activity, or else close the review."""
    from gridgames.controller.activities.exercise import Exercise

    if isinstance(session.activity, Exercise) and session.activity.shows_line:
        session.activity.take_line_away()
    elif session.activity is not session.playing:
        session.return_to_match()
    else:
        session.coach.stop_review()
