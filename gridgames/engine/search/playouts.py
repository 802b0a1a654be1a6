# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Monte Carlo tree search, for three or more players with falling discs.

Such a game is mostly won by whoever gains when the others run out of safe columns. That is too far
off for a search to see, but a game played to its end at random shows it. The first moves of these
playouts are kept in a tree, where each player comes to favour those that have done well for them.
"""

import cython  # type: ignore[import-untyped]

from gridgames.engine.search.arrays import zeros
from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.budget import Budget
from gridgames.engine.search.limits import MAX_MOVES, NO_MOVE
from gridgames.engine.search.ordering import MoveStack

if not cython.compiled:
    from math import log, sqrt

NODES = 1 << 19  # Of 20 bytes each. A full tree stops growing, and its playouts go on.
CURIOSITY = 1.0  # UCB1's exploration constant.
GOES_ON, DRAW = -1, 0


class Playouts:
    """Scores moves by how their playouts end. Node n of the tree's first level is move n."""

    def __init__(self, board: FastBoard, stack: MoveStack, budget: Budget) -> None:
        """Search on this board."""
        self.board = board
        self.stack = stack
        self.budget = budget
        self.moves, self.visits = zeros(NODES), zeros(NODES)
        self.points = zeros(NODES)  # For the player who makes the node's move.
        self.firsts, self.ends = zeros(NODES), zeros(NODES)  # Where a node's children are.
        self.root = self.used = self.seed = 0

    def forget(self) -> None:
        """Start a new tree at the board's position."""
        self.root, self.used, self.seed = self.board.key(), 0, 0
        for move in range(self.board.size + self.board.columns):
            self._add(move)

    def score(self, move: int, playouts: int, floor: float) -> float:
        """Return a move's mean result over so many playouts, or fewer if it cannot reach `floor`.

        A win counts 1 and a draw 0. The losers share -1, so an even game scores about 0.
        """
        if self.root != self.board.key():
            self.forget()
        while not self.visits[move] or (self.visits[move] < playouts and not self.budget.run_out):
            if self.visits[move] and self._hope(move, log(playouts)) < floor:
                break
            self._visit(move)
        return self._mean(move)

    def _visit(self, node: int) -> int:
        """Play a game on from a node's move, count it, and return its winner."""
        board = self.board
        player = board.mover
        board.play(self.moves[node])
        winner = self._ending()
        if winner == GOES_ON:
            if self.visits[node] and not self.ends[node] and self.used + MAX_MOVES < NODES:
                self._branch(node)
            winner = self._visit(self._choose(node)) if self.ends[node] else self._play_out()
        board.undo(self.moves[node])
        self.visits[node] += 1
        if winner != DRAW:
            self.points[node] += board.players - 1 if winner == player else -1
        return winner

    def _ending(self) -> int:
        """Return the winner if the game is as good as over, or DRAW, or GOES_ON."""
        board = self.board
        if self.budget.spend() or board.winner or board.drawn():
            return board.winner
        return board.mover if board.can_win(board.mover) else GOES_ON

    def _branch(self, node: int) -> None:
        """Give a node its children, leaving out those that open a cell for a rival."""
        stack = self.stack
        self.firsts[node] = self.used
        end = stack.push(0, stack.duty())
        for index in range(end):
            move = stack.pick(0, index, end)
            if index == 0 or stack.appeals[index] >= 0:
                self._add(move)
        self.ends[node] = self.used

    def _add(self, move: int) -> None:
        """Make the next node, for a move that has not been tried."""
        self.moves[self.used] = move
        self.points[self.used] = self.visits[self.used] = self.ends[self.used] = 0
        self.used += 1

    def _choose(self, node: int) -> int:
        """Return the first untried child, or else the one with the highest UCB1 value."""
        best, most, doubt = 0, -1.0, log(self.visits[node])
        for child in range(self.firsts[node], self.ends[node]):
            if not self.visits[child]:
                return child
            hope = self._hope(child, doubt)
            if hope >= most:
                best, most = child, hope
        return best

    def _hope(self, node: int, doubt: float) -> float:
        """Return how good a move may yet turn out to be: the UCB1 formula."""
        return self._mean(node) + CURIOSITY * sqrt(doubt / self.visits[node])

    def _mean(self, node: int) -> float:
        """Return the mean result of a move's playouts."""
        return self.points[node] / ((self.board.players - 1.0) * self.visits[node])

    def _play_out(self) -> int:
        """Finish the game with blocks and random drops, and return its winner."""
        board, played = self.board, self.stack.moves
        winner, count = GOES_ON, 0
        while winner == GOES_ON:
            block = self.stack.duty()
            played[count] = self._random_drop() if block == NO_MOVE else block
            board.play(played[count])
            count += 1
            winner = self._ending()
        for index in range(count - 1, -1, -1):
            board.undo(played[index])
        return winner

    def _random_drop(self) -> int:
        """Return one of the drops that help a rival least."""
        board = self.board
        chosen, highest = NO_MOVE, 0
        for column in range(board.columns):
            if board.heights[column] < board.rows:
                move = column * board.rows + board.heights[column]
                # Python's own random numbers would take longer than all the rest.
                self.seed = (self.seed * 1103515245 + 12345) & 0x7FFFFFFF
                rank = (self.seed >> 19) - self.stack.danger(move)
                if chosen == NO_MOVE or rank > highest:
                    chosen, highest = move, rank
        return chosen
