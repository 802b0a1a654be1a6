"""Ratings on the Elo scale, with 95% margins, from a Bradley-Terry fit to all the games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import exp, log, pi, sqrt
from statistics import fmean
from typing import NamedTuple

AVERAGE = 1500
ELO = 400 / log(10)
"""Rating points for one unit of strength, where a lead of 1 gives odds of e to 1."""
PRIOR_DEVIATION = 350 / ELO
"""The standard deviation of the normal prior on strength. It keeps a perfect score finite."""
PRIOR_WEIGHT = 3
"""How many players the prior counts as, when its deviation is estimated from the class."""
LARGEST_DEVIATION = 700 / ELO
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
    """A rating, and half the width of its 95% confidence interval."""

    value: int
    margin: int

    def on_scale(self, lowest: int, highest: int) -> list[float]:
        """Return the interval's start, middle and end as fractions of a scale."""
        values = self.value - self.margin, self.value, self.value + self.margin
        return [(value - lowest) / (highest - lowest or 1) for value in values]


Scores = Sequence[Mapping[int, Score]]
"""For each player, the score against each opponent whom they have met."""


def rate(scores: Scores) -> list[Rating | None]:
    """Return each player's rating, or None for one who has not played."""
    players = {me: _RatedPlayer(mine) for me, mine in enumerate(scores) if mine}
    if not players:
        return [None] * len(scores)
    # Ratings are measured from the mean, which includes the player. That shrinks the variance.
    centring = (1 - 1 / len(players)) ** 2
    _fit(players, centring)
    # A draw is closer to what was expected than a win or a loss, so it adds less variance.
    draws = sum(score.draws for mine in scores for score in mine.values())
    noise = max(0.1, 1 - draws / 4 / sum(1 / player.variance for player in players.values()))
    scale = Z_95 * ELO * sqrt(noise * centring)
    ratings = {
        me: Rating(round(AVERAGE + ELO * player.strength), round(scale * sqrt(player.variance)))
        for me, player in players.items()
    }
    return [ratings.get(me) for me in range(len(scores))]


@dataclass(slots=True)
class _RatedPlayer:
    """A player's results, their likeliest strength so far, and the variance of that."""

    scores: Mapping[int, Score]
    strength: float = 0.0
    variance: float = 0.0


def _fit(players: Mapping[int, _RatedPlayer], centring: float) -> None:
    """Find the maximum a posteriori strengths by Newton's method, one player at a time."""
    deviation = PRIOR_DEVIATION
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
            gradient, information = points - me.strength / deviation**2, deviation**-2
            for other, games in opponents:
                # As in Glicko, a lead that is itself uncertain counts for less.
                weight = 1 / sqrt(1 + pi / 8 * centring * (me.variance + other.variance))
                chance = 1 / (1 + exp(weight * (other.strength - me.strength)))
                gradient -= games * chance
                information += games * weight**2 * chance * (1 - chance)
            step = max(-1.0, min(1.0, gradient / information))
            largest = max(largest, abs(step), abs(sqrt(me.variance) - sqrt(1 / information)))
            me.strength, me.variance = me.strength + step, 1 / information
        average = fmean(player.strength for player in players.values())
        for player in players.values():
            player.strength -= average
        # Estimate the prior's deviation from the class itself (empirical Bayes).
        squares = sum(player.strength**2 + player.variance for player in players.values())
        deviation = sqrt(
            (squares + PRIOR_WEIGHT * PRIOR_DEVIATION**2) / (len(players) + PRIOR_WEIGHT)
        )
        deviation = min(deviation, LARGEST_DEVIATION)
        if largest * ELO < 0.1:
            return


def span(ratings: Iterable[Rating | None]) -> tuple[int, int]:
    """Return the ends of a scale that has room for every margin."""
    ends = [r.value + side * r.margin for r in ratings if r for side in (-1, 1)] or [AVERAGE]
    return min(ends), max(ends)
