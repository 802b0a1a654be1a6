"""The time that each player gets in a game with clocks."""

from dataclasses import dataclass

from gridgames.language import N_, _
from gridgames.model.errors import RulesError

FEWEST_MINUTES, MOST_MINUTES = 0.01, 180
LONGEST_INCREMENT = 180
_ALLOWED = N_("A clock has {fewest} to {most} minutes, plus 0 to {longest} seconds a move.")


@dataclass(frozen=True)
class TimeControl:
    """The `minutes` that each player starts with, and the seconds that each move adds.

    >>> print(TimeControl(0.5, 2))
    0.5+2
    """

    minutes: float
    increment: float = 0

    def __post_init__(self) -> None:
        """Raise RulesError if either number is out of range."""
        has_minutes = FEWEST_MINUTES <= self.minutes <= MOST_MINUTES
        if not (has_minutes and 0 <= self.increment <= LONGEST_INCREMENT):
            raise RulesError("clock", allowed_clocks())

    def __str__(self) -> str:
        """Return the time control as players write it."""
        return f"{self.minutes:g}+{self.increment:g}"

    @property
    def seconds(self) -> float:
        """The time that each player starts with."""
        return self.minutes * 60


def allowed_clocks() -> str:
    """Return a sentence that gives the range of both numbers."""
    return _(_ALLOWED, fewest=FEWEST_MINUTES, most=MOST_MINUTES, longest=LONGEST_INCREMENT)
