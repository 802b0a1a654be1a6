"""Choosing what "Show me" shows: an exercise's answer, a hint's line, or a flagged move's."""

from gridgames.controller import advice
from gridgames.controller.activities.exercise import Exercise
from gridgames.controller.activities.showing import Showing
from gridgames.controller.activities.trying import chosen_moment, game_before
from gridgames.controller.errors import CommandError
from gridgames.controller.session import Session
from gridgames.engine.coach.review import Judgement


def show(session: Session, number: int | None) -> None:
    """Show the flagged move with a number, or else what is in hand, or raise CommandError."""
    coach, activity, setup = session.coach, session.activity, session.match.setup
    if number is None and isinstance(activity, Exercise):
        activity.reveal()
    elif number is None and (hint := coach.hint) and activity is session.playing:
        line = hint.line or (hint.value.move,)
        _begin(session, Showing(session, activity.game, line, advice.hint(hint, setup), None))
    elif number is None and not coach.review:
        raise CommandError('There is nothing to show yet. Ask for a "hint" or a "review" first.')
    else:
        moment = chosen_moment(session, number)
        story = f"{advice.heading(moment)}. {advice.explanation(moment, setup)}"
        line = moment.line
        if isinstance(moment, Judgement):
            line = line or (moment.telling_value.move,)
        _begin(session, Showing(session, game_before(session, moment), line, story, moment.number))


def _begin(session: Session, showing: Showing) -> None:
    """Show a line, and have the search finish it if only its first move is known."""
    session.begin(showing)
    if not showing.game.position.over:
        showing.extend()
