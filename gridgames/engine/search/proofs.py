"""Proving the results of a position's moves, and how long they take, a little at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gridgames.engine.search.candidate import Candidate
from gridgames.engine.search.limits import MAX_PLY, NO, UNKNOWN, YES
from gridgames.engine.search.searcher import Searcher

ANYONE = 0


class Proofs:
    """Works until the searcher's budget runs out, and can go on later from where it stopped."""

    def __init__(self, searcher: Searcher) -> None:
        """Prepare to prove moves of the position on the searcher's board."""
        self._board, self._prover, self._budget = searcher.board, searcher.prover, searcher.budget
        self._player = self._board.mover
        self._rivals = [p for p in range(1, self._board.players + 1) if p != self._player]
        self._longest = MAX_PLY if self._board.pops else min(MAX_PLY, self._board.empties)
        self._no_win_under = 1
        self._horizon = 1

    def find_results(self, candidates: Iterable[Candidate]) -> None:
        """Search each move to the end of the game."""
        for candidate in candidates:
            if candidate.result is None and not candidate.settled and not self._budget.run_out:
                with self._after(candidate):
                    self._find_result(candidate)

    def find_distances(self, candidates: Iterable[Candidate]) -> None:
        """Find the exact plies of each move that is known to win or lose."""
        for candidate in candidates:
            while candidate.winner and not candidate.settled and not self._budget.run_out:
                if self._test(candidate, candidate.winner, candidate.at_least) == NO:
                    candidate.at_least += 1
                    candidate.unprovable = candidate.at_least > MAX_PLY

    def find_quickest_win(self, candidates: list[Candidate]) -> bool:
        """Look one ply further each time for a win, and return whether the search is over."""
        while self._no_win_under <= self._longest:
            for candidate in candidates:
                if candidate.result in (None, "win"):
                    answer = self._test(candidate, self._player, self._no_win_under)
                    if answer != NO:
                        return answer == YES
            self._no_win_under += 1
        return True

    def find_short_games(self, candidates: list[Candidate]) -> None:
        """Look one ply further each time for a win by any player."""
        while self._horizon <= self._longest:
            for candidate in candidates:
                for player in (*self._rivals, self._player):
                    if candidate.result is not None or candidate.settled:
                        break
                    if self._test(candidate, player, self._horizon) == UNKNOWN:
                        return
            self._horizon += 1

    def _test(self, candidate: Candidate, player: int, plies: int) -> int:
        """Return the prover's answer on a win in `plies`, and record a YES. Fewer have failed."""
        with self._after(candidate):
            answer = self._prover.wins_within(player, plies - 1)
        if answer == YES:
            candidate.decide(player, self._player, plies)
        return answer

    def _find_result(self, candidate: Candidate) -> None:
        """Ask of each player whether they can force a win from the board as it stands."""
        for player in (*self._rivals, self._player):
            answer = self._prover.wins_ever(player)
            if answer == YES:
                candidate.decide(player, self._player)
            if answer != NO:
                return
        # With several rivals, one might yet let another win.
        answer = self._prover.wins_ever(ANYONE) if len(self._rivals) > 1 else NO
        if answer == NO:
            candidate.result = "draw"
        candidate.unprovable = answer == YES

    @contextmanager
    def _after(self, candidate: Candidate) -> Iterator[None]:
        """Play a move for the length of a `with` block, and then take it back."""
        self._board.play(candidate.code)
        yield
        self._board.undo(candidate.code)
