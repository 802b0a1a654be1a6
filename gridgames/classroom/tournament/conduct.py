"""How a bot played one game, as the coach sees it."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from gridgames.controller.coach.advice.reviews import explanation, topic
from gridgames.engine.coach.basics import count_basics
from gridgames.engine.coach.slips import slips
from gridgames.engine.worker.jobs import Job, JobTools
from gridgames.model.setup import Setup

FIRST_SLIPS = 4
"""For a report. Each is the first of its game, since later ones mostly repeat it."""


class Chances(Struct, frozen=True, array_like=True):
    """How often something could be done, and how often it was."""

    had: int = 0
    taken: int = 0

    def __add__(self, other: "Chances") -> "Chances":
        """Return the two counts together."""
        return Chances(self.had + other.had, self.taken + other.taken)


class NotedSlip(Struct, frozen=True):
    """A slip in the coach's words, which know the players only by their symbols."""

    number: Annotated[int, Meta(ge=1)]
    title: str
    sentence: str
    better: str


class Conduct(Struct, frozen=True, omit_defaults=True):
    """One player's wins in one, blocks and first slip."""

    wins_in_one: Chances
    blocks: Chances
    slip: NotedSlip | None = None


@dataclass(frozen=True)
class JudgeConduct(Job[dict[int, Conduct]]):
    """Go through the moves after the `opening`. `wanted` says whose slip is still needed."""

    opening: int
    wanted: dict[int, bool]

    def run(self, desk: JobTools[dict[int, Conduct]]) -> dict[int, Conduct]:
        """Return the conduct of each player who is asked about."""
        counts, setup = count_basics(self.game, self.opening), Setup.usual(self.game.rules)
        found = {}
        for player, wanted in self.wanted.items():
            own = (slip for slip in slips(self.game, player) if slip.number > self.opening)
            noted = (
                NotedSlip(s.number, topic(s), explanation(s, setup), str(s.better)) for s in own
            )
            found[player] = Conduct(
                Chances(counts[player].wins_offered, counts[player].wins_taken),
                Chances(counts[player].blocks_needed, counts[player].blocks_made),
                next(noted, None) if wanted else None,
            )
        return found
