"""The parts of the search for one rule set, which are reused from one position to the next."""

from functools import cached_property
from importlib.machinery import EXTENSION_SUFFIXES
from math import atanh, tanh

from gridgames.engine.search import (
    board,
    budget,
    crowd,
    duel,
    evaluation,
    ordering,
    playouts,
    prover,
    table,
    threats,
)
from gridgames.engine.search.features import load_weights
from gridgames.engine.search.limits import ODDS, WIN
from gridgames.model import Rules

HOT_MODULES = (board, budget, crowd, duel, evaluation, ordering, playouts, prover, table, threats)
COMPILED = all(str(module.__file__).endswith(tuple(EXTENSION_SUFFIXES)) for module in HOT_MODULES)
SUREST_ESTIMATE = 0.95
CROWD_DEPTH = 5  # With falling discs and several rivals, playouts tell more than a deeper search.
FIRST_PLAYOUTS, MORE_PLAYOUTS = 200, 1.4  # For a move at the next depth, and the growth from there.
LONGEST_PLAYOUT = 72  # With more empty cells, too few playouts finish in time to tell moves apart.


class Searcher:
    """A fast board, and the searches and the table that share it."""

    def __init__(self, rules: Rules) -> None:
        """Build the board and an empty table."""
        self.board = board.FastBoard(rules)
        # A position takes longer on a large board, so the clock is asked more often there.
        self.budget = budget.Budget(1 + (20_000 if COMPILED else 200) // self.board.size)
        self.evaluator = evaluation.Evaluator(self.board, load_weights(rules))
        # A small advantage, on the scale of this game's scores.
        self.unit = ODDS // 4 if rules.players == 2 else self.evaluator.unit
        self.stack = ordering.MoveStack(self.board, self.evaluator)
        self._table = table.TranspositionTable()
        self._duel = duel.Duel(self.board, self.evaluator, self.stack, self._table, self.budget)
        self._crowd = crowd.Crowd(self.board, self.evaluator, self.stack, self.budget)
        self.prover = prover.Prover(self.board, self.stack, self._table, self.budget)
        self._plays_out = rules.players > 2 and rules.gravity
        # Chosen so that estimates roughly match the mean results of the search's own games.
        units = 5 if rules.pops else 8 if rules.gravity else 3
        self._scale = 2 * ODDS if rules.players == 2 else units * self.evaluator.unit

    @cached_property
    def _playouts(self) -> playouts.Playouts:
        """The tree of playouts, which is too large to make for games that never use it."""
        return playouts.Playouts(self.board, self.stack, self.budget)

    def forget(self) -> None:
        """Forget every earlier search, so that the next one depends on its position alone."""
        self._table.clear()
        self._duel.forget()
        if "_playouts" in vars(self):  # Asking for the tree would make one.
            self._playouts.forget()

    def score(self, move: int, depth: int, floor: int, sequences: bool) -> int:
        """Score a move. A score at or below `floor` says only that the move is no better."""
        if self._plays_out and depth > CROWD_DEPTH and self.board.empties <= LONGEST_PLAYOUT:
            count = int(FIRST_PLAYOUTS * MORE_PLAYOUTS ** min(depth - CROWD_DEPTH - 1, 40))
            mean = self._playouts.score(move, count, tanh(floor / self._scale))
            return round(self._scale * atanh(0.99 * mean))
        if self.board.players > 2:
            return self._crowd.score(move, depth)
        self._duel.sees_sequences = sequences and not self.board.gravity
        if floor > -WIN:
            score = self._duel.score(move, depth, floor, floor + 1)
            if score <= floor:
                return score
        return self._duel.score(move, depth, floor, WIN)

    def estimate(self, score: float) -> float:
        """Turn a score into a number between -1 and 1, where 0.5 is a clear advantage."""
        return SUREST_ESTIMATE * tanh(score / self._scale)
