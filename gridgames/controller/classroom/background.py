"""A tournament that plays on a thread, for a front end that must not wait for it."""

from contextlib import closing
from time import monotonic, thread_time

from gridgames.classroom.tournament.plan import usable_cores
from gridgames.classroom.tournament.results import Results
from gridgames.classroom.tournament.runner import Tournament
from gridgames.storage.results_folder import GAMES

SECONDS_BETWEEN_RANKINGS = 0.4
RANKING_SHARE = 0.02
"""The share of the time that ranking a large class again and again may take from the games."""


class BackgroundTournament:
    """Call `run` on a thread. Other threads may read `rows`, which is replaced, never changed."""

    def __init__(self, results: Results) -> None:
        """Rank the results so far."""
        self.results = results
        self.rows = results.standings.ranked()
        self._tournament: Tournament | None = None
        self._began = monotonic(), results.played

    def prepare(self) -> None:
        """Get ready to `run`. From now on it can be stopped."""
        save_games = any(self.results.folder.glob(f"{GAMES}.json"))
        self._tournament = Tournament(self.results, usable_cores(), save_games=save_games)
        self._began = monotonic(), self.results.played

    def run(self) -> None:
        """Play until the end or until `stop`, or raise InputError."""
        assert self._tournament
        due = 0.0
        try:
            with closing(self._tournament.play()) as steps:
                for _ in steps:
                    if not due:  # Loading the bots says nothing of the games' pace.
                        self._began = monotonic(), self.results.played
                    if monotonic() >= due:
                        start = thread_time()
                        self.rows = self.results.standings.ranked()
                        cost = thread_time() - start
                        due = monotonic() + max(SECONDS_BETWEEN_RANKINGS, cost / RANKING_SHARE)
        finally:
            self.rows = self.results.standings.ranked()

    def stop(self) -> None:
        """Make `run` end soon."""
        if self._tournament:
            self._tournament.stop()

    @property
    def bots_checked(self) -> int:
        """How many bots have been loaded once, before the games."""
        return self._tournament.bots_checked if self._tournament else 0

    @property
    def seconds_left(self) -> float | None:
        """An estimate of the time for the remaining games, once enough have been played."""
        began, before = self._began
        if (done := self.results.played - before) < 2 * usable_cores():
            return None
        return (monotonic() - began) / done * (self.results.total - self.results.played)
