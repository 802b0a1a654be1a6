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
        self.prepare()

    def prepare(self) -> None:
        """Make a new `runner` for the next `run`, since one that was stopped stays so."""
        save_games = any(self.results.folder.glob(f"{GAMES}.json"))
        self.runner = Tournament(self.results, usable_cores(), save_games=save_games)
        self._began = monotonic(), self.results.played

    def run(self) -> None:
        """Play until the end or until the runner is stopped, or raise InputError."""
        due = 0.0
        try:
            with closing(self.runner.play()) as steps:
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

    @property
    def seconds_left(self) -> float | None:
        """An estimate of the time for the remaining games, once enough have been played."""
        began, before = self._began
        if (done := self.results.played - before) < 2 * usable_cores():
            return None
        return (monotonic() - began) / done * (self.results.total - self.results.played)
