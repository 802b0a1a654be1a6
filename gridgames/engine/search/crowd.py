# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The max^n search for three or more players: each picks the move that is best for them.

Real players may choose otherwise, so its wins and losses are only guesses.
"""

from gridgames.engine.search.arrays import zeros
from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.budget import Budget
from gridgames.engine.search.evaluation import Evaluator
from gridgames.engine.search.limits import MAX_PLY, NO_MOVE, PROVEN, SEATS, WIN
from gridgames.engine.search.ordering import MoveStack

WIDTH = 6  # How many moves are tried in a position, unless they all lose.


class Crowd:
    """Scores moves for the player who makes them."""

    def __init__(
        self, board: FastBoard, evaluator: Evaluator, stack: MoveStack, budget: Budget
    ) -> None:
        """Search on this board."""
        self.board = board
        self.evaluator = evaluator
        self.stack = stack
        self.budget = budget
        # scores[ply * SEATS + player] is the player's score for the path's position at that ply.
        self.scores = zeros((MAX_PLY + 1) * SEATS)

    def score(self, move: int, depth: int) -> int:
        """Score a move, looking `depth` plies ahead."""
        self.board.play(move)
        self._search(depth - 1, 1, 0)
        self.board.undo(move)
        return self.scores[SEATS + self.board.mover]

    def _search(self, depth: int, ply: int, start: int) -> None:
        """Score the board for every player. The move stack is free from `start`."""
        board = self.board
        if self.budget.spend() or board.winner or board.drawn():
            self._finish(board.winner, ply, ply)
        elif board.can_win(board.mover):
            self._finish(board.mover, ply, ply + 1)
        else:
            block = self.stack.duty()
            if ply == MAX_PLY or (depth <= 0 and (block == NO_MOVE or depth < -board.players)):
                self._guess(ply)
            else:
                self._expand(depth, ply, start, self.stack.push(start, block))

    def _expand(self, depth: int, ply: int, start: int, end: int) -> None:
        """Take the scores of the listed move that suits the player to move best."""
        board = self.board
        here, below = ply * SEATS, (ply + 1) * SEATS
        mover = board.mover
        for index in range(start, min(end, start + 3 * WIDTH)):
            if index - start >= WIDTH and self.scores[here + mover] > -PROVEN:
                break
            move = self.stack.pick(start, index, end)
            if index > start and self.stack.appeals[index] < 0:
                break  # This move and the rest open a winning cell for a rival.
            board.play(move)
            self._search(depth - 1, ply + 1, end)
            board.undo(move)
            if index == start or self.scores[below + mover] > self.scores[here + mover]:
                for player in range(1, board.players + 1):
                    self.scores[here + player] = self.scores[below + player]
            if self.budget.run_out or self.scores[here + mover] >= PROVEN:
                break

    def _finish(self, winner: int, ply: int, length: int) -> None:
        """Score a game that ends after `length` plies. A draw has no winner."""
        for player in range(1, self.board.players + 1):
            score = WIN - length if player == winner else length - WIN
            self.scores[ply * SEATS + player] = score if winner else 0

    def _guess(self, ply: int) -> None:
        """Score each player by their lead over the others' mean."""
        board = self.board
        here, total = ply * SEATS, 0
        player = board.mover
        for waiting in range(board.players):
            # Those who move sooner have had one piece fewer so far.
            early = self.evaluator.unit // 3 * 2 * (board.players - waiting) // board.players
            self.scores[here + player] = self.evaluator.strength(player) + early
            total += self.scores[here + player]
            player = board.after(player)
        for player in range(1, board.players + 1):
            self.scores[here + player] -= (total - self.scores[here + player]) // (
                board.players - 1
            )
