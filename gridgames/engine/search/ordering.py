# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Listing a position's moves, and handing them out with the most promising first."""

from gridgames.engine.search.arrays import zeros
from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.evaluation import Evaluator
from gridgames.engine.search.limits import MOVE_STACK, NO_MOVE, SEATS, WIN

SORTED = 24  # Moves after this many are unlikely to matter, and come in any order.


class MoveStack:
    """The moves of every position on the search's path, each list above its parent's."""

    def __init__(self, board: FastBoard, evaluator: Evaluator) -> None:
        """List moves on this board, and judge them by what the evaluator says windows are worth."""
        self.board = board
        self.evaluator = evaluator
        self.moves = zeros(MOVE_STACK)
        self.appeals = zeros(MOVE_STACK)

    def push(self, start: int, block: int) -> int:
        """List the legal moves from index `start`, and return the index after the last.

        Given a cell to `block`, leave out the drops and placements that ignore it. Likewise leave
        out placements that let a lone rival make two threats at once.
        """
        board = self.board
        end = start
        # A move that ignores the threat might still draw by repetition.
        if block != NO_MOVE and not board.repeated:
            end = self._add(end, block)
        elif board.gravity:
            for column in range(board.columns):
                if board.heights[column] < board.rows:
                    end = self._add(end, column * board.rows + board.heights[column])
        else:
            fork = self.fork(board.after(board.mover)) if board.players == 2 else NO_MOVE
            for cell in range(board.size):
                if not board.owners[cell] and (fork == NO_MOVE or self._answers(cell, fork)):
                    end = self._add(end, cell)
        if board.pops:
            for column in range(board.columns):
                if board.owners[column * board.rows] == board.mover:
                    end = self._add(end, board.size + column)
        return end

    def favour(self, start: int, end: int, move: int, bonus: int) -> None:
        """Add to the appeal of a move, if it is in the list."""
        for index in range(start, end):
            if self.moves[index] == move:
                self.appeals[index] += bonus
                return

    def pick(self, start: int, index: int, end: int) -> int:
        """Bring the most appealing move that is left to `index`, and return it."""
        if index - start < SORTED:
            best = index
            for other in range(index + 1, end):
                if self.appeals[other] > self.appeals[best]:
                    best = other
            self.moves[index], self.moves[best] = self.moves[best], self.moves[index]
            self.appeals[index], self.appeals[best] = self.appeals[best], self.appeals[index]
        return self.moves[index]

    def appeal(self, move: int) -> int:
        """Guess a move's worth from the windows that it builds up and those that it spoils."""
        board = self.board
        if move >= board.size:
            return 0
        if not board.gravity and not board.neighbours[move] and board.empties < board.size:
            return 0
        total = 0
        for index in range(board.first[move], board.first[move + 1]):
            window = board.through[index]
            holder = board.holders[window]
            if holder == 0 or holder == board.mover:
                total += self.evaluator.worths[board.filled[window] + 1]
            elif holder > 0:
                total += self.evaluator.worths[board.filled[window] + 1] * 2 // 3
        if not board.gravity:
            total += self._crossing(board.mover, move)
            total += self._crossing(board.after(board.mover), move) * 2 // 3
        elif self.danger(move):
            return -self.danger(move)
        elif (move + 1) % board.rows and board.wins_at(board.mover, move + 1):
            return total // 4  # It lets the next player block a threat.
        return total

    def danger(self, drop: int) -> int:
        """Return 0 unless a drop opens a winning cell for a rival: the sooner theirs, the more."""
        board = self.board
        rival, danger = board.after(board.mover), WIN
        while rival != board.mover:
            if (
                board.lacking(rival, 1)
                and (drop + 1) % board.rows
                and board.wins_at(rival, drop + 1)
            ):
                return danger
            rival, danger = board.after(rival), danger // 2
        return 0

    def duty(self) -> int:
        """Return the cell to block, or NO_MOVE. Like the levels, nobody leaves that to another."""
        board = self.board
        rival = board.after(board.mover)
        block = board.winning_cell(rival)
        while block == NO_MOVE and board.after(rival) != board.mover:
            rival = board.after(rival)
            block = board.winning_cell(rival)
            if block != NO_MOVE and board.gravity and self.danger(block):
                block = NO_MOVE
        return block

    def _crossing(self, player: int, cell: int) -> int:
        """Return the extra appeal of building in two directions at once."""
        pattern = self.board.pattern(player, cell)
        return (pattern // 5) * (pattern % 5) * self.evaluator.unit // 4

    def fork(self, player: int) -> int:
        """Return a cell where the player's piece would threaten two different cells, or NO_MOVE."""
        board = self.board
        if board.lacking(player, 2) < 2:
            return NO_MOVE
        for cell in range(board.size):
            if board.in_two_short[cell * SEATS + player] > 1 and not board.owners[cell]:
                gaps = NO_MOVE
                for index in range(board.first[cell], board.first[cell + 1]):
                    window = board.through[index]
                    if board.holders[window] == player and board.filled[window] == board.line - 2:
                        if gaps != NO_MOVE and gaps != board.gaps[window]:
                            return cell
                        gaps = board.gaps[window]
        return NO_MOVE

    def _answers(self, cell: int, fork: int) -> bool:
        """Return whether a piece in this cell might stop the rival's fork, or threatens first."""
        board = self.board
        rival = board.after(board.mover)
        if cell == fork or board.in_two_short[cell * SEATS + board.mover]:
            return True
        if board.in_two_short[cell * SEATS + rival]:
            for index in range(board.first[fork], board.first[fork + 1]):
                window = board.through[index]
                if board.holders[window] == rival and board.gaps[window] == cell + fork:
                    return True
        return False

    def _add(self, index: int, move: int) -> int:
        """Put a move at an index, and return the next index."""
        self.moves[index] = move
        self.appeals[index] = self.appeal(move)
        return index + 1
