"""Ratings on the Elo scale, with 95% margins, from a Bradley-Terry fit to all the games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import exp, log, pi, sqrt
from statistics import fmean
from typing import NamedTuple

AVERAGE = 1500
ELO = 400 / log(10)
"""Rating points for one unit of strength, in which a lead of 1 wins e times as often."""
USUAL_SPREAD = 350 / ELO
"""How far apart players are taken to be before they play. It keeps a perfect score finite."""
WEIGHT = 3
"""That guess counts as much as so many players."""
WIDEST_SPREAD = 700 / ELO
"""Where the better bot always wins, the games alone would push the ratings apart for ever."""
Z_95 = 1.96


@dataclass(slots=True)
class Score:
    """One player's results against another, or against all."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        """The number of games."""
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        """One for a win and a half for a draw."""
        return self.wins + self.draws / 2


class Rating(NamedTuple):
    """A rating, which is within `margin` of the truth 19 times in 20."""

    value: int
    margin: int


Scores = Sequence[Mapping[int, Score]]
"""For each player, the score against each opponent whom they have met."""


def rate(scores: Scores) -> list[Rating | None]:
    """Return each player's rating, or None for one who has not played."""
    players = {me: _RatedPlayer(mine) for me, mine in enumerate(scores) if mine}
    if not players:
        return [None] * len(scores)
    # A rating is measured from the average, of which each player is a part.
    own_part = (1 - 1 / len(players)) ** 2
    _fit(players, own_part)
    # A draw is closer to what was expected than a win or a loss, so draws mean less luck.
    draws = sum(score.draws for mine in scores for score in mine.values())
    luck = max(0.1, 1 - draws / 4 / sum(1 / player.doubt for player in players.values()))
    scale = Z_95 * ELO * sqrt(luck * own_part)
    ratings = {
        me: Rating(round(AVERAGE + ELO * player.strength), round(scale * sqrt(player.doubt)))
        for me, player in players.items()
    }
    return [ratings.get(me) for me in range(len(scores))]


@dataclass(slots=True)
class _RatedPlayer:
    """A player's results, their likeliest strength so far, and the variance of that."""

    scores: Mapping[int, Score]
    strength: float = 0.0
    doubt: float = 0.0


def _fit(players: Mapping[int, _RatedPlayer], own_part: float) -> None:
    """Improve one player's strength at a time, by Newton's method, until none moves."""
    spread = USUAL_SPREAD
    meetings = [
        (
            me,
            sum(s.points for s in me.scores.values()),
            [(players[n], s.games) for n, s in me.scores.items()],
        )
        for me in players.values()
    ]
    for _ in range(300):
        largest = 0.0
        for me, points, opponents in meetings:
            surplus, information = points - me.strength / spread**2, spread**-2
            for other, games in opponents:
                # As in Glicko, a lead that is itself in doubt promises less.
                weight = 1 / sqrt(1 + pi / 8 * own_part * (me.doubt + other.doubt))
                chance = 1 / (1 + exp(weight * (other.strength - me.strength)))
                surplus -= games * chance
                information += games * weight**2 * chance * (1 - chance)
            step = max(-1.0, min(1.0, surplus / information))
            largest = max(largest, abs(step), abs(sqrt(me.doubt) - sqrt(1 / information)))
            me.strength, me.doubt = me.strength + step, 1 / information
        average = fmean(player.strength for player in players.values())
        for player in players.values():
            player.strength -= average
        # How far apart this class is shows only as the fit goes on.
        squares = sum(player.strength**2 + player.doubt for player in players.values())
        spread = sqrt((squares + WEIGHT * USUAL_SPREAD**2) / (len(players) + WEIGHT))
        spread = min(spread, WIDEST_SPREAD)
        if largest * ELO < 0.1:
            return


def span(ratings: Iterable[Rating | None]) -> tuple[int, int]:
    """Return the ends of a scale that has room for every margin."""
    ends = [r.value + side * r.margin for r in ratings if r for side in (-1, 1)] or [AVERAGE]
    return min(ends), max(ends)
