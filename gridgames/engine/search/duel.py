# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Alpha-beta search for two players, with less depth for unpromising moves.

Its wins and losses are real, though they may not be the quickest. A position is scored as lost
only once every one of its moves has been tried, however many would otherwise be skipped.
"""

from gridgames.engine.search.arrays import ints, zeros
from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.budget import Budget
from gridgames.engine.search.evaluation import Evaluator
from gridgames.engine.search.limits import MAX_PLY, NO_MOVE, ODDS, PROVEN, WIN
from gridgames.engine.search.ordering import MoveStack
from gridgames.engine.search.table import TranspositionTable
from gridgames.engine.search.threats import ThreatSearch

# What a stored score says about the true one.
NOTHING, AT_LEAST, AT_MOST, EXACTLY = 0, 1, 2, 3
MARGIN = ODDS // 16  # How much a lead is taken to shrink in a ply.
BEST_RECORD = 4096  # An eighth of a move's record is added to its appeal.


class Duel:
    """Scores moves for the player who makes them."""

    def __init__(
        self,
        board: FastBoard,
        evaluator: Evaluator,
        stack: MoveStack,
        table: TranspositionTable,
        budget: Budget,
    ) -> None:
        """Search on this board."""
        self.board = board
        self.evaluator = evaluator
        self.stack = stack
        self.table = table
        self.budget = budget
        self.threats = ThreatSearch(board, budget)
        self.path = zeros(MAX_PLY + 1, "Q")
        self.cycles = 0
        self.sees_sequences = False
        self.forget()

    def forget(self) -> None:
        """Clear the killer moves and the history heuristic's record of each move."""
        self.killers = ints([NO_MOVE] * (MAX_PLY + 1))
        self.records = zeros(2 * (self.board.size + self.board.columns))

    def score(self, move: int, depth: int, alpha: int, beta: int) -> int:
        """Score a move, looking `depth` plies ahead. Outside alpha and beta it is only a bound."""
        self.path[0] = self.board.key()
        self.board.play(move)
        score = -self._search(depth - 1, -beta, -alpha, 1, 0)
        self.board.undo(move)
        return score

    def _search(self, depth: int, alpha: int, beta: int, ply: int, start: int) -> int:
        """Score the board for the player to move. The move stack is free from `start`."""
        board = self.board
        if self.budget.spend():
            return 0
        if board.winner:
            return WIN - ply if board.winner == board.mover else ply - WIN
        if board.drawn():
            return 0
        if board.can_win(board.mover):
            return WIN - ply - 1
        if board.pops and self._comes_back(ply):
            return 0
        if ply == MAX_PLY:
            return self.evaluator.score()
        if alpha >= WIN - ply - 3:
            return alpha  # A quicker win is known already.

        block = board.winning_cell(board.after(board.mover))
        if block != NO_MOVE and not board.pops:
            # A forced reply costs no depth.
            board.play(block)
            score = -self._search(depth, -beta, -alpha, ply + 1, start)
            board.undo(block)
            return score
        if depth > 0 or (block != NO_MOVE and depth > -4):
            return self._recall_or_expand(depth, alpha, beta, ply, start, block)
        plies = self.threats.forced_win() if self.sees_sequences else 0
        return WIN - ply - plies if plies else self.evaluator.score()

    def _comes_back(self, ply: int) -> bool:
        """Return whether the path has been here before, so that it could be repeated to a draw."""
        self.path[ply] = self.board.key()
        for earlier in range(ply - 4, -1, -2):
            if self.path[earlier] == self.path[ply]:
                self.cycles += 1
                return True
        return False

    def _recall_or_expand(
        self, depth: int, alpha: int, beta: int, ply: int, start: int, block: int
    ) -> int:
        """Return the table's score if it is deep enough. Otherwise search, and store the score."""
        table = self.table
        key = self.board.key() ^ self.board.history_key
        slot = table.find(key)
        favourite = NO_MOVE
        if slot >= 0:
            favourite = table.moves[slot]
            known, deep = _shifted(table.scores[slot], -ply), table.depths[slot] >= depth
            kind = table.kinds[slot]
            if kind & AT_LEAST and (known >= PROVEN or (deep and known >= beta)) and known > alpha:
                return known
            if kind & AT_MOST and (known <= -PROVEN or (deep and known <= alpha)) and known < beta:
                return known
            if kind == EXACTLY and deep:
                return known
        elif self.sees_sequences:
            plies = self.threats.forced_win()
            if plies:
                return WIN - ply - plies

        if block == NO_MOVE and beta == alpha + 1 and self._is_well_over(beta, depth):
            return beta

        end = self.stack.push(start, block)
        for index in range(start, end):
            self.stack.appeals[index] += self.records[self._entry(self.stack.moves[index])] >> 3
        self.stack.favour(start, end, favourite, 4 * WIN)
        self.stack.favour(start, end, self.killers[ply], 2 * self.evaluator.unit)
        cycles = self.cycles
        score = self._expand(depth, alpha, beta, ply, start, end)
        if not self.budget.run_out:
            kind = AT_LEAST if score >= beta else AT_MOST if score <= alpha else EXACTLY
            if cycles != self.cycles and -PROVEN < score < PROVEN:
                kind = NOTHING  # A draw by repetition belongs to this path alone.
            move = favourite if score <= alpha else self.killers[ply]
            table.store(key, depth, kind, _shifted(score, ply), move)
        return score

    def _is_well_over(self, beta: int, depth: int) -> bool:
        """Return whether the mover leads by more than the plies that are left should undo."""
        return -PROVEN < beta < PROVEN and self.evaluator.score() >= beta + MARGIN * (depth + 1)

    def _expand(self, depth: int, alpha: int, beta: int, ply: int, start: int, end: int) -> int:
        """Return the best score of the listed moves, and keep its move as this ply's killer."""
        board = self.board
        # Pop Out turns on tactics, and there a move that looks poor is too often the only defence.
        width = depth + (24 if board.pops else 1 if board.gravity else 6)
        best = -WIN
        for index in range(start, end):
            tried = index - start
            if tried >= width and best > -PROVEN:
                break
            move = self.stack.pick(start, index, end)
            board.play(move)
            score = alpha + 1
            if tried:
                # Later moves need only be shown to be no better, which a shallow look often does.
                skip = 2 if tried >= 3 and depth >= 4 and best > -PROVEN else 0
                score = -self._search(depth - 1 - skip, -alpha - 1, -alpha, ply + 1, end)
                if skip and score > alpha:
                    score = -self._search(depth - 1, -alpha - 1, -alpha, ply + 1, end)
            if not tried or alpha < score < beta:
                score = -self._search(depth - 1, -beta, -alpha, ply + 1, end)
            board.undo(move)
            if self.budget.run_out:
                return 0
            best = max(best, score)
            if score > alpha:
                alpha = score
                self.killers[ply] = move
                if score >= beta or score >= PROVEN:
                    self._reward(start, index, depth)
                    break
        return best

    def _reward(self, start: int, best: int, depth: int) -> None:
        """Raise the record of the move that caused a cut-off, and lower those tried before it."""
        change = min(depth * depth, 50)
        for index in range(start, best + 1):
            entry = self._entry(self.stack.moves[index])
            goal = BEST_RECORD if index == best else -BEST_RECORD
            # Shifting rounds the same way in C as in Python, which dividing does not.
            self.records[entry] += (goal - self.records[entry]) * change >> 8

    def _entry(self, move: int) -> int:
        """Return where the mover's record with a move is kept."""
        return 2 * move + self.board.mover - 1


def _shifted(score: int, plies: int) -> int:
    """Count a win or a loss from a position so many plies further on."""
    if score >= PROVEN:
        return score + plies
    return score - plies if score <= -PROVEN else score
