"""How a bot played one game, as the coach sees it."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from gridgames.engine.coach.basics import count_basics
from gridgames.engine.coach.slips import slips
from gridgames.engine.worker.jobs import Job, JobTools

FIRST_SLIPS = 4
"""The most slips in a report. Each is the first of its game, since later ones often repeat it."""


class Chances(Struct, frozen=True, array_like=True):
    """How often something could be done, and how often it was."""

    had: int = 0
    taken: int = 0

    def __add__(self, other: "Chances") -> "Chances":
        """Return the two counts together."""
        return Chances(self.had + other.had, self.taken + other.taken)


class Conduct(Struct, frozen=True, omit_defaults=True):
    """One player's wins in one, blocks and first slip."""

    wins_in_one: Chances
    blocks: Chances
    slip: Annotated[int, Meta(ge=1)] | None = None
    """The number of the move."""


@dataclass(frozen=True)
class JudgeConduct(Job[dict[int, Conduct]]):
    """Go through the moves after the `opening`. `wanted` says whose slip is still needed."""

    opening: int
    wanted: dict[int, bool]

    def run(self, tools: JobTools[dict[int, Conduct]]) -> dict[int, Conduct]:
        """Return the conduct of each player who is asked about."""
        counts, found = count_basics(self.game, self.opening), {}
        for player, wanted in self.wanted.items():
            numbers = (s.number for s in slips(self.game, player) if s.number > self.opening)
            found[player] = Conduct(
                Chances(counts[player].wins_offered, counts[player].wins_taken),
                Chances(counts[player].blocks_needed, counts[player].blocks_made),
                next(numbers, None) if wanted else None,
            )
        return found
