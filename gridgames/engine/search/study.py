"""Iterative deepening of one position's moves, taking turns with the prover."""

from collections.abc import Collection, Iterator
from random import Random

from gridgames.engine.clock import Clock
from gridgames.engine.search.budget import UNLIMITED
from gridgames.engine.search.candidate import Candidate, candidates
from gridgames.engine.search.limits import PROVEN, WIN
from gridgames.engine.search.proofs import Proofs
from gridgames.engine.search.searcher import Searcher
from gridgames.engine.search.tactics import endings, safest_moves
from gridgames.engine.values import Analysis, MoveValue
from gridgames.model import Game, Move

MAX_DEPTH = 60
NARROWEST = 14  # However deep the search, it still scores this many moves.
FIRST_EFFORT = 500  # Positions for the first round of proofs.
DISTANCE_EFFORT = 200_000  # Positions for finding the exact plies, once the result is known.


class Study:
    """The search of one position. It uses the searcher's board, so run only the newest study."""

    def __init__(self, searcher: Searcher, game: Game, watched: Collection[Move] = ()) -> None:
        """Look for the best move of an unfinished game, and for the values of those `watched`."""
        self._searcher = searcher
        self._board = board = searcher.board
        board.load(game)
        self._player = board.mover
        self._proofs = Proofs(searcher)
        self._by_move = {each.move: each for each in candidates(board, game.position)}
        self._watched = {self._by_move[move] for move in watched}
        self._watches_all = len(self._watched) == len(self._by_move)
        self._safest = set(safest_moves(board, game.position))
        self._ranked = sorted(self._by_move.values(), key=self._initial_order)
        for move, winner in endings(board, game.position).items():
            if winner:
                self._by_move[move].decide(winner, self._player, plies=1)
            else:
                self._by_move[move].result = "draw"
        self._proven_best: Candidate | None = None
        self._depth = 0
        self._top_scores: list[int] = []
        # On a board with few pieces there is little to find, and scores vary from depth to depth.
        self._variation = 4 * searcher.unit // (2 + board.size - board.empties)
        self._effort = FIRST_EFFORT
        self._distance_effort = DISTANCE_EFFORT

    def play_safe(self, chance: Random, noise: float) -> list[Move]:
        """Keep only the safest moves, and return them. The likely ones get up to `noise` units."""
        self._ranked = [candidate for candidate in self._ranked if candidate.move in self._safest]
        self._variation = 0  # Averaging steadies an analysis. In play, the deepest score is better.
        if self._board.pops:
            # With cycles, only the quickest win is sure to make progress.
            self._distance_effort = UNLIMITED
        for candidate in self._ranked[:NARROWEST]:
            candidate.noise = round(chance.random() * noise * self._searcher.unit)
        return [candidate.move for candidate in self._ranked]

    def learn(self, value: MoveValue, *, best: bool = False) -> None:
        """Take a value that was proven elsewhere, perhaps as that of the best move."""
        candidate = self._by_move[value.move]
        rival = self._board.after(self._player)
        if value.result == "draw":
            candidate.result = "draw"
        else:
            winner = self._player if value.result == "win" else rival
            candidate.decide(winner, self._player, value.plies or candidate.plies)
        if best:
            self._proven_best = candidate
            if candidate.settled:
                self._distance_effort = 0
            for other in self._ranked:
                if value.result == "loss" and other.result is None:
                    other.decide(rival, self._player)

    def run(self, clock: Clock) -> Iterator[None]:
        """Work until the clock expires or nothing is left to find, and yield after each step."""
        budget = self._searcher.budget
        while not self.finished and not clock.expired():
            if self._can_deepen():
                before = budget.visited
                self.deepen(clock)
                self._effort = max(self._effort, budget.visited - before)
                yield
            if not self._can_deepen() or self._is_small():
                self._effort = min(self._effort * 3 // 2, UNLIMITED)
            self._prove(clock)
            yield

    def skim(self, clock: Clock, depth: int, positions: int, *, sequences: bool = True) -> None:
        """Search no deeper than `depth`, and start no round after so many positions."""
        limit = self._searcher.budget.visited + positions
        while self._depth < depth and self._can_deepen() and not clock.expired():
            self.deepen(clock, sequences=sequences)
            if self._searcher.budget.visited > limit:
                break

    def deepen(self, clock: Clock, *, sequences: bool = True) -> None:
        """Score the leading moves one ply deeper. Scores change together or not at all."""
        budget = self._searcher.budget
        budget.allow(clock, UNLIMITED)
        depth = self._depth + 1
        width = max(NARROWEST, 48 // (depth - 1)) if depth > 1 else len(self._ranked)
        scores: dict[Candidate, int] = {}
        pairs: set[int] = set()
        exact_scores: dict[int, int] = {}
        top = -WIN
        for candidate in self._open():
            watched, pair = candidate in self._watched, candidate.pair
            if len(pairs) >= width and pair not in pairs and (self._watches_all or not watched):
                continue
            # Shallow scores are all exact, since they choose which moves are searched deeper.
            exact = watched or depth <= 3 or not scores
            floor = -WIN if exact else max(-WIN, top - candidate.noise - 2 * self._variation)
            if (score := exact_scores.get(pair)) is None:
                score = self._searcher.score(candidate.code, depth, floor, sequences)
            if score > floor:
                exact_scores[pair] = score
            if budget.run_out:
                break
            if abs(score) >= PROVEN and self._board.players == 2:
                candidate.score = score
                rival = self._board.after(self._player)
                candidate.decide(self._player if score > 0 else rival, self._player)
                if score > 0 and not self._watched:
                    return
            else:
                scores[candidate] = score + (candidate.noise if abs(score) < PROVEN else 0)
                top = max(top, scores[candidate])
                pairs.add(pair)
        if not budget.run_out or depth == 1:
            self._adopt(scores)
        elif scores and not self._watched and self._has_new_leader(scores):
            # A move that has overtaken the leader is better, even though the round is unfinished.
            leader = max(scores, key=scores.__getitem__)
            leader.score = max(candidate.score for candidate in self._open())
            self._ranked.sort(key=lambda candidate: candidate is not leader)
        if not budget.run_out:
            self._depth = depth

    @property
    def finished(self) -> bool:
        """Whether more searching cannot change the best move or a watched move's value."""
        if not self._can_deepen() and all(candidate.settled for candidate in self._ranked):
            return True
        if self._watches_all or self._distance_effort or self._can_deepen():
            return False
        return all(candidate.result or candidate.settled for candidate in self._watched)

    def best(self) -> MoveValue:
        """Return the best move so far. It is a proven draw or loss only if no other does better."""
        leader = self._leader()
        if self._is_decided():
            return self.value(leader.move)
        return MoveValue(leader.move, estimate=0.0 if leader.result else self._estimate(leader))

    def value(self, move: Move) -> MoveValue:
        """Return what is known of a move."""
        candidate = self._by_move[move]
        if candidate.result:
            return MoveValue(move, candidate.result, candidate.plies)
        return MoveValue(move, estimate=self._estimate(candidate))

    def analysis(self) -> Analysis:
        """Return what is known of every move."""
        return Analysis(self._leader().move, tuple(map(self.value, self._by_move)))

    def _initial_order(self, candidate: Candidate) -> tuple[bool, int, float]:
        """Return a key that puts safe moves first, then appealing ones, then central ones."""
        return (
            candidate.move not in self._safest,
            -self._searcher.stack.appeal(candidate.code),
            self._board.off_centre(candidate.code),
        )

    def _has_new_leader(self, scores: dict[Candidate, int]) -> bool:
        """Return whether a move has passed the first one scored, by more than scores vary."""
        first, *_ = scores.values()
        return max(scores.values()) - first >= 2 * self._variation

    def _adopt(self, scores: dict[Candidate, int]) -> None:
        """Take a round's scores, and rank the moves that it left out below them."""
        if not scores:
            return
        # Having the last move of the search is worth something. Two rounds' mean evens that out.
        self._top_scores = [*self._top_scores[-1:], max(scores.values())]
        top, variation = self._top_scores[-1], 0
        for candidate, score in scores.items():
            candidate.lags.append(top - score)
        if max(map(abs, self._top_scores)) < PROVEN:
            top, variation = sum(self._top_scores) // len(self._top_scores), self._variation
        lags = {candidate: candidate.mean_lag(variation) for candidate in scores}
        top += min(lags.values())
        worst = top - max(lags.values())
        for candidate in self._open():
            if candidate in lags:
                candidate.score = top - lags[candidate]
            else:
                candidate.score = min(candidate.score, worst)
        self._ranked.sort(key=lambda candidate: (-candidate.score, candidate not in scores))

    def _prove(self, clock: Clock) -> None:
        """Run the prover for one round's share of positions, on the best move first."""
        budget, proofs = self._searcher.budget, self._proofs
        ranked = sorted(self._ranked, key=lambda candidate: candidate.rank, reverse=True)
        if self._is_decided() and self._distance_effort:
            budget.allow(clock, self._distance_effort)
            if ranked[0].result == "win":
                proofs.find_quickest_win(ranked)
            else:
                proofs.find_distances(ranked)
            self._distance_effort = 0
        wanted = [c for c in ranked if c in self._watched] if self._is_decided() else ranked
        proofs_come_first = self._is_small() or not self._can_deepen()
        effort = self._effort if proofs_come_first else FIRST_EFFORT + self._effort // 16
        if self._board.players > 2:
            budget.allow(clock, self._effort // 8)
            proofs.find_short_games(wanted)
        budget.allow(clock, effort + len(wanted))
        proofs.find_results(wanted)
        if self._watched:
            budget.allow(clock, self._effort // 4 + 4 * len(wanted))
            # Quick ends are the cheapest to measure.
            watched = (candidate for candidate in wanted if candidate in self._watched)
            proofs.find_distances(sorted(watched, key=lambda candidate: -abs(candidate.score)))

    def _open(self) -> list[Candidate]:
        """List the moves with no proven result, best first."""
        return [candidate for candidate in self._ranked if candidate.result is None]

    def _can_deepen(self) -> bool:
        """Return whether a deeper search could change a score that matters."""
        if self._depth >= (MAX_DEPTH if self._board.pops else min(MAX_DEPTH, self._board.empties)):
            return False
        if self._is_decided():
            return any(candidate.result is None for candidate in self._watched)
        return True

    def _is_small(self) -> bool:
        """Return whether a search to the end of the game has a fair chance."""
        cells = self._board.size if self._board.pops else self._board.empties
        return cells <= (30 if self._board.gravity and not self._board.pops else 20)

    def _is_decided(self) -> bool:
        """Return whether the result of the position as a whole is proven."""
        results = {candidate.result for candidate in self._ranked}
        return self._proven_best is not None or "win" in results or None not in results

    def _leader(self) -> Candidate:
        """Return the best move so far."""
        leader = max(self._ranked, key=lambda candidate: candidate.rank)
        known = self._proven_best
        if known is None or (known.plies is None and known.result == leader.result != "draw"):
            return leader
        return known

    def _estimate(self, candidate: Candidate) -> float:
        """Return the estimate for a move, which cannot beat a best move that only draws."""
        estimate = self._searcher.estimate(candidate.score)
        if self._proven_best and self._proven_best.result == "draw":
            return min(estimate, 0.0)
        return estimate
