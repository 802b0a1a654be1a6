"""The time that a bot has for one step, such as loading or a move."""

from typing import NamedTuple

TICK = 0.02
"""Processor time is counted in steps up to this long, so a bot may overrun by this much."""
SMALLEST_SHARE = 1 / 20
"""A bot that gets at least this share of a processor is never out of time by the clock."""


class Times(NamedTuple):
    """Seconds of a bot's processor time, and seconds of wall-clock time."""

    processor: float
    clock: float


class Allowance(NamedTuple):
    """So many `seconds` of processor time, counted from the times at which the step `began`."""

    seconds: float
    began: Times
    spare: float = 5.0
    """The seconds by the clock that it may take beyond those."""

    @property
    def waiting_seconds(self) -> float:
        """How long a bot that never uses the processor is waited for."""
        return self.seconds + self.spare

    def spent(self, now: Times) -> float:
        """Return the processor time that the step has taken."""
        return now.processor - self.began.processor

    def is_used_up(self, now: Times) -> bool:
        """Return whether the bot has used more processor time than is allowed."""
        return self.spent(now) > self.seconds + TICK

    def has_waited_too_long(self, now: Times) -> bool:
        """Return whether the wall-clock limit has passed. Work extends it, for a busy PC."""
        earned = self.spent(now) / SMALLEST_SHARE
        return now.clock - self.began.clock > self.waiting_seconds + earned
