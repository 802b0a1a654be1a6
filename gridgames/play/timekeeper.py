"""Measuring the time that passes, and taking it from a match's clocks."""

from collections.abc import Callable
from math import inf
from time import monotonic

from gridgames.model.match import Match


class Timekeeper:
    """A stopwatch that runs for one player at a time."""

    def __init__(self) -> None:
        """Start with no clock running."""
        self.now: Callable[[], float] = monotonic
        """Gives the time in seconds. Tests replace it."""
        self.running: int | None = None
        """The player whose clock is running."""
        self._since, self._until = 0.0, inf

    def start(self, player: int, until: float = inf) -> None:
        """Run a player's clock. Time after the moment `until` is not counted."""
        self.running, self._since, self._until = player, self.now(), until

    def stop(self, match: Match) -> None:
        """Stop the running clock, and take the time from it. That may end the game."""
        player, self.running = self.running, None
        if player:
            match.spend(player, self._elapsed())

    def times_left(self, match: Match) -> list[float]:
        """Return the seconds on each player's clock at this moment."""
        return [
            max(0.0, seconds - self._elapsed()) if player == self.running else seconds
            for player, seconds in enumerate(match.times_left, 1)
        ]

    def _elapsed(self) -> float:
        """Return the seconds that count since the clock was started."""
        return max(0.0, min(self.now(), self._until) - self._since)
