"""Is one bot better than another? A test that may be looked at after every opening.

An ordinary margin, checked again and again, is crossed by luck far more often than it says.
Here gamblers back each bot with a share of their purse on every opening. If the bots are equal
the bets are fair, and the chance that a purse ever grows 40-fold is at most 1 in 40.
"""

from statistics import fmean

from gridgames.classroom.tournament.journal import GameRecord

SHARES = (0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
"""Small bets find a slight edge in the end, and large ones a wide gap soon."""
CLEAR = 40
"""Either bot may be the lucky one, so a wrong answer comes at most 1 time in 20."""


class Comparison:
    """Follows the games between entries 0 and 1."""

    def __init__(self) -> None:
        """Give every gambler a purse of 1."""
        self.better: int | None = None
        self._purses = [dict.fromkeys(SHARES, 1.0), dict.fromkeys(SHARES, 1.0)]
        self._leads: dict[int, int] = {}
        self._next = 1

    def add(self, game: GameRecord) -> None:
        """Count a game. Short games end first, so the bets wait to be settled in order."""
        self._leads[game.number] = {0: 1, None: 0, 1: -1}[game.winner]
        while self.better is None and {self._next, self._next + 1} <= self._leads.keys():
            lead = (self._leads.pop(self._next) + self._leads.pop(self._next + 1)) / 2
            self._next += 2
            for entry, purses in enumerate(self._purses):
                for share in SHARES:
                    purses[share] *= 1 + share * (-lead if entry else lead)
                if fmean(purses.values()) >= CLEAR:
                    self.better = entry
