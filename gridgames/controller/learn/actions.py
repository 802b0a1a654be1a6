"""What the commands for learning do. Their package is imported late: two people never need it."""

from gridgames.controller.session import Session


def learn(session: Session, lesson: str) -> None:
    """Open a lesson."""
    from gridgames.controller.learn import open_lesson

    open_lesson.learn(session, lesson)


def puzzle(session: Session, wanted: str) -> None:
    """Open a puzzle."""
    from gridgames.controller.learn import open_lesson

    open_lesson.puzzle(session, wanted)


def mistakes(session: Session, game: str) -> None:
    """Set a slip from the kept games as a puzzle."""
    from gridgames.controller.learn import open_lesson

    open_lesson.mistakes(session, game)


def skip(session: Session, argument: str) -> None:
    """Go on to the next position or puzzle."""
    from gridgames.controller.learn import open_lesson

    open_lesson.skip(session)
