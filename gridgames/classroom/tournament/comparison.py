"""Is one bot better than another? A sequential probability ratio test, over a mixture of edges.

A confidence interval that is checked after every game is wrong far more often than it says. Here
each opening multiplies a likelihood ratio, which is a martingale if the bots are equal. By Ville's
inequality, the chance that it ever reaches 40 is then at most 1 in 40.
"""

from statistics import fmean

from gridgames.classroom.tournament.journal import GameRecord

EDGES = (0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
"""The alternative hypotheses. Small ones find a slight edge, and large ones a wide gap soon."""
THRESHOLD = 40
"""Each bot is tested at 1 in 40, so the two-sided significance level is 5%."""


class Comparison:
    """Follows the games between entries 0 and 1."""

    def __init__(self) -> None:
        """Start each bot's likelihood ratios at 1."""
        self.better: int | None = None
        self._ratios = [dict.fromkeys(EDGES, 1.0), dict.fromkeys(EDGES, 1.0)]
        self._leads: dict[int, int] = {}
        self._next = 1

    def add(self, game: GameRecord) -> None:
        """Count a game. Short games end first, so openings wait to be counted in order."""
        self._leads[game.number] = {0: 1, None: 0, 1: -1}[game.winner]
        while self.better is None and {self._next, self._next + 1} <= self._leads.keys():
            lead = (self._leads.pop(self._next) + self._leads.pop(self._next + 1)) / 2
            self._next += 2
            for entry, ratios in enumerate(self._ratios):
                for edge in EDGES:
                    ratios[edge] *= 1 + edge * (-lead if entry else lead)
                if fmean(ratios.values()) >= THRESHOLD:
                    self.better = entry
