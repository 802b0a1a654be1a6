"""Watching a game: playing its moves back, or letting programs play, at a chosen speed."""

from gridgames.controller.errors import CommandError
from gridgames.controller.session import Session
from gridgames.language import _
from gridgames.play.waiting import GoAhead

SPEEDS = {0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×", 8: "8×"}


class Playback:
    """Starts and pauses a game that moves by itself."""

    def __init__(self, session: Session) -> None:
        """Work on a session's table."""
        self._session, self._table = session, session.table

    @property
    def speed(self) -> float:
        """How fast games are watched: one of SPEEDS."""
        return self._table.speed

    def play_or_pause(self) -> None:
        """Pause a game that is moving by itself. Otherwise start it, if need be from move one."""
        table, match = self._table, self._table.match
        if table.busy:
            table.pause()
        elif match.game.at_end and isinstance(table.waiting, GoAhead):
            table.resume()
        elif match.game.moves:
            if match.game.at_end:
                match.look_at(0)
            table.play_back()

    def change_speed(self, step: int) -> None:
        """Go to the next faster (+1) or slower (-1) speed, or raise CommandError."""
        if further := [each for each in list(SPEEDS)[::step] if (each - self.speed) * step > 0]:
            self.set_speed(further[0])
        elif step > 0:
            raise CommandError(_("{speed} is as fast as it goes.", speed=SPEEDS[self.speed]))
        else:
            raise CommandError(_("{speed} is as slow as it goes.", speed=SPEEDS[self.speed]))

    def set_speed(self, speed: float) -> None:
        """Change to one of SPEEDS, and tell the user."""
        self._table.set_speed(speed)
        self._session.tell(_("Games are watched at {speed} speed.", speed=SPEEDS[speed]))
