"""Valuing moves: the exact solvers where they fit and have the time, else the general search."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from pathlib import Path
from random import Random

from gridgames.engine import search, solver
from gridgames.engine.clock import Clock
from gridgames.engine.search import Searcher, Study
from gridgames.engine.solver import PopOutProver, Solver
from gridgames.engine.values import Analysis, MoveValue
from gridgames.model import CONNECT_FOUR, Game, Move, Position, Rules

COMPILED = solver.COMPILED and search.COMPILED
REPORT_SECONDS = 0.1
QUICK_DEPTH, QUICK_POSITIONS = 8, 4_000  # A quick search, in case a solver uses all the time.
EXPERT_NOISE = 0.1
PROOF_SHARE = 0.1  # Of the expert's time, for a solver to look for a proof.
CHECK_SHARE = 0.15  # Of the search's time, for a solver to check its choice.


def why_uncompiled() -> str:
    """Return the cause that the installation noted when it could not compile the search, if any."""
    note = Path(__file__).with_name("uncompiled.log")
    return note.read_text(encoding="utf-8") if not COMPILED and note.exists() else ""


class Analyst:
    """Values the moves of games under one rule set, and keeps its tables between calls."""

    def __init__(self, rules: Rules) -> None:
        """Prepare for some rules. Each table is made when it is first needed."""
        self.rules = rules
        # With its opening book the solver nearly always finishes, so there it goes first.
        self._has_book = rules == CONNECT_FOUR
        self._has_solver = Solver.fits(rules) or PopOutProver.fits(rules)

    @cached_property
    def searcher(self) -> Searcher:
        """The general search."""
        return Searcher(self.rules)

    @cached_property
    def _solver(self) -> Solver | None:
        """The exact solver, if it can play by these rules."""
        return Solver(self.rules) if Solver.fits(self.rules) else None

    @cached_property
    def _pop_out_prover(self) -> PopOutProver | None:
        """The prover of Pop Out wins, if it can play by these rules."""
        return PopOutProver(self.rules) if PopOutProver.fits(self.rules) else None

    def analyze(
        self, game: Game, clock: Clock, report: Callable[[Analysis], None] = lambda _: None
    ) -> Analysis:
        """Value every legal move, and pass partial results to `report` along the way."""
        moves = game.position.legal_moves()
        if not moves:
            return Analysis(None, ())
        reporter = _ProgressFilter(report)
        known: list[MoveValue] = []
        if self._has_book:
            for value in self._solve(game.position, moves, clock.share(0.9)):
                known.append(value)
                if len(known) == len(moves):
                    known_by_move = {value.move: value for value in known}
                    return Analysis(known[0].move, tuple(known_by_move[move] for move in moves))
                if reporter.pause.expired():
                    reporter.offer(self._quick_search(self._study(game, moves, known), clock))
        study = self._study(game, moves, known)
        for _ in self._run_all(study, game, moves, clock):
            reporter.offer(study)
        return study.analysis()

    def best(self, game: Game, clock: Clock) -> MoveValue:
        """Return the strongest move of an unfinished game."""
        return self._best_and_values(game, [], clock)[0]

    def compare(self, game: Game, move: Move, clock: Clock) -> tuple[MoveValue, MoveValue]:
        """Return the values of the best move and of a legal move, searched equally deep."""
        best, value = self._best_and_values(game, [move], clock)
        return best, value

    def choose(self, game: Game, chance: Random, clock: Clock) -> Move:
        """Return the strongest move, choosing at random among equally good ones."""
        self.searcher.forget()
        study = Study(self.searcher, game)
        moves = study.play_safe(chance, EXPERT_NOISE)
        # Shuffle before searching, so that timing cannot change which random numbers are drawn.
        chance.shuffle(moves)
        if len(moves) == 1 or study.best().plies == 1:
            return moves[0]
        self._quick_search(study, clock)
        best = self._prove_best(game, clock if self._has_book else clock.share(PROOF_SHARE))
        if best and best.move in moves:
            return self._first_equal(game.position, best, moves, clock.share(0.5))
        for _ in self._search_and_check(study, game, clock):
            pass
        return study.best().move

    def _best_and_values(self, game: Game, moves: list[Move], clock: Clock) -> list[MoveValue]:
        """Return the best move's value, and then the value of each of `moves`."""
        if game.position.over:
            raise ValueError("A finished game has no best move.")
        known = list(self._solve(game.position, moves, clock.share(0.9))) if self._has_book else []
        known_by_move = {value.move: value for value in known}
        if known and all(move in known_by_move for move in moves):
            return [known[0], *(known_by_move[move] for move in moves)]
        study = self._study(game, moves, known)
        for _ in self._run_all(study, game, moves, clock):
            pass
        return [study.best(), *map(study.value, moves)]

    def _study(self, game: Game, watched: list[Move], known: list[MoveValue]) -> Study:
        """Return a new study that has the solver's `known` values, the first being the best."""
        study = Study(self.searcher, game, watched)
        for value in known:
            study.learn(value, best=value is known[0])
        return study

    def _run_all(
        self, study: Study, game: Game, watched: list[Move], clock: Clock
    ) -> Iterator[None]:
        """Run the solvers and then the general search on a study, and yield after each step."""
        self._quick_search(study, clock)
        yield
        if not self._has_book and (best := self._prove_best(game, clock.share(0.7))):
            study.learn(best, best=self._solver is not None)
            yield
            for value in self._solve_others(game.position, best, watched, clock.share(0.6)):
                study.learn(value)
                yield
        unproven = [move for move in watched if not study.value(move).proven]
        for value in self._refute(game, unproven, clock.share(0.4)):
            study.learn(value)
            yield
        yield from self._search_and_check(study, game, clock)

    def _search_and_check(self, study: Study, game: Game, clock: Clock) -> Iterator[None]:
        """Run a study, and then check its choice with a solver, which sees forced lines further."""
        yield from study.run(clock.share(1 - CHECK_SHARE) if self._has_solver else clock)
        while not (choice := study.best()).proven and self._loses(game, choice.move, clock):
            study.learn(MoveValue(choice.move, "loss"))
            yield
        yield from study.run(clock)

    def _quick_search(self, study: Study, clock: Clock) -> Study:
        """Run a short search, so that every move has an estimate, and return the study."""
        study.skim(clock.share(0.1), QUICK_DEPTH, QUICK_POSITIONS)
        return study

    def _prove_best(self, game: Game, clock: Clock) -> MoveValue | None:
        """Return the best move, if a solver fits the rules and proves it in time."""
        if clock.expired():
            return None
        if self._pop_out_prover:
            return self._pop_out_prover.win(game, clock)
        if self._solver is None:
            return None
        return self._solver.best(game.position, clock, short_first=not self._has_book)

    def _solve(self, position: Position, moves: list[Move], clock: Clock) -> Iterator[MoveValue]:
        """Yield the solver's best move, and then its values for `moves`, as time allows."""
        if self._solver and (best := self._solver.best(position, clock)):
            yield best
            yield from self._solve_others(position, best, moves, clock)

    def _solve_others(
        self, position: Position, best: MoveValue, moves: list[Move], clock: Clock
    ) -> Iterator[MoveValue]:
        """Yield the solver's values for the `moves` other than the best, as time allows."""
        if self._solver:
            for move in moves:
                if move != best.move and (value := self._solver.value(position, move, clock)):
                    yield value

    def _refute(self, game: Game, moves: list[Move], clock: Clock) -> Iterator[MoveValue]:
        """Yield a loss for each of the moves after which a solver finds a win."""
        for tried, move in enumerate(moves):
            if self._loses(game, move, clock.share(1 / (len(moves) - tried))):
                yield MoveValue(move, "loss")

    def _loses(self, game: Game, move: Move, clock: Clock) -> bool:
        """Return whether a solver finds in time that the rival wins after a move."""
        if not self._has_solver or clock.expired():
            return False
        after = copy(game)
        after.play(move)
        if self._solver:
            return self._solver.quick_win(after.position, clock) is not None
        return bool(self._pop_out_prover and self._pop_out_prover.win(after, clock))

    def _first_equal(
        self, position: Position, best: MoveValue, moves: list[Move], clock: Clock
    ) -> Move:
        """Return the first of the moves that is proven to be as good as the best."""
        if best.plies or best.result == "draw":
            earlier = moves[: moves.index(best.move)]
            for value in self._solve_others(position, best, earlier, clock):
                if (value.result, value.plies) == (best.result, best.plies):
                    return value.move
        return best.move


class _ProgressFilter:
    """Passes on a study's partial results, but not too often and never the same twice."""

    def __init__(self, report: Callable[[Analysis], None]) -> None:
        """Keep the callback. A report is not due at once, since many analyses end quickly."""
        self._report = report
        self.pause = Clock(REPORT_SECONDS / 4)  # The next report is due when it expires.
        self._last: Analysis | None = None

    def offer(self, study: Study) -> None:
        """Report a study's analysis if it is the first, or if it is due and has changed."""
        is_due = self._last is None or self.pause.expired()
        if is_due and (analysis := study.analysis()) != self._last:
            self._report(analysis)
            self._last, self.pause = analysis, Clock(REPORT_SECONDS)
