"""Watching a game: playing its moves back, or letting programs play, at a chosen speed."""

from gridgames.controller.errors import CommandError
from gridgames.controller.session import Session
from gridgames.play.waiting import GoAhead

SPEEDS = {0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×", 8: "8×"}


def watch(session: Session) -> None:
    """Pause a game that is moving by itself. Otherwise set it going, if need be from its start."""
    table, match = session.table, session.match
    if table.busy:
        table.pause()
    elif match.game.at_end and isinstance(table.waiting, GoAhead):
        table.resume()
    elif match.game.moves:
        if match.game.at_end:
            match.look_at(0)
        table.play_back()


def change_speed(session: Session, step: int) -> None:
    """Go to the next faster (1) or slower (-1) speed, or raise CommandError."""
    now = session.table.speed
    if not (further := [speed for speed in list(SPEEDS)[::step] if (speed - now) * step > 0]):
        raise CommandError(f"{SPEEDS[now]} is as {'fast' if step > 0 else 'slow'} as it goes.")
    set_speed(session, further[0])


def set_speed(session: Session, speed: float) -> None:
    """Take up one of SPEEDS, and say so."""
    session.table.set_speed(speed)
    session.tell(f"Games are watched at {SPEEDS[speed]} speed.")
