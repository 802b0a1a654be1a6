"""The limit on a search: a deadline, and a way to cancel it."""

from collections.abc import Callable
from time import monotonic


class Clock:
    """Tells a search when to stop. Searches ask it every few milliseconds."""

    def __init__(self, seconds: float, cancelled: Callable[[], bool] = lambda: False) -> None:
        """Allow `seconds` from now, or until `cancelled` returns True."""
        self._deadline = monotonic() + seconds
        self.cancelled = cancelled

    @property
    def remaining(self) -> float:
        """The seconds left."""
        return max(0.0, self._deadline - monotonic())

    def expired(self) -> bool:
        """Return whether the search must stop now."""
        return monotonic() >= self._deadline or self.cancelled()

    def share(self, fraction: float) -> "Clock":
        """Return a clock for a fraction of the time that is left."""
        return Clock(self.remaining * fraction, self.cancelled)
