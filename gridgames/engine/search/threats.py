# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Threat sequences in placing games for two: wins in which every reply is forced."""

from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.budget import Budget
from gridgames.engine.search.limits import NO_MOVE, SEATS

MAX_THREATS = 40  # How many are tried from one position.
TWO_THREATS = 5 * 3 + 3  # The least pattern that may make two threats at once.


class ThreatSearch:
    """Plays only moves that threaten a line, so it sees far ahead at little cost."""

    def __init__(self, board: FastBoard, budget: Budget) -> None:
        """Search on this board."""
        self.board = board
        self.budget = budget
        self.tries = 0

    def forced_win(self) -> int:
        """Return the plies of a win by threats for the player to move, or 0 if none is found.

        Neither player may have a winning cell yet.
        """
        board = self.board
        if not board.lacking(board.mover, 2):
            return 0
        # A double threat is looked for first, so that long sequences cannot crowd it out.
        self.tries = MAX_THREATS
        plies = self._start(1)
        self.tries = MAX_THREATS
        return plies or self._start(MAX_THREATS)

    def _start(self, length: int) -> int:
        """Try a sequence of up to `length` threats from each window that lacks two pieces."""
        board = self.board
        for block in range((board.window_count + 15) >> 4):
            if board.two_short[block * SEATS + board.mover]:
                for window in range(block << 4, min((block + 1) << 4, board.window_count)):
                    plies = self._use(window, length)
                    if plies:
                        return plies
        return 0

    def _use(self, window: int, length: int) -> int:
        """Try both gaps of a window, if it is the mover's and lacks two pieces."""
        board = self.board
        if board.holders[window] != board.mover or board.filled[window] != board.line - 2:
            return 0
        gap = board.first_gap(window)
        return self._try(gap, length) or self._try(board.gaps[window] - gap, length)

    def _try(self, cell: int, length: int) -> int:
        """Threaten from a cell, unless that makes one threat and nothing to follow it with."""
        board = self.board
        pattern = board.pattern(board.mover, cell)
        if pattern >= TWO_THREATS or (
            length > 1 and (board.line == 3 or board.in_three_short[cell * SEATS + board.mover])
        ):
            return self._threaten(cell, length)
        return 0

    def _threaten(self, cell: int, length: int) -> int:
        """Play a cell, and return the plies of the win that follows from its threat, or 0."""
        board = self.board
        if self.tries == 0 or self.budget.spend():
            return 0
        self.tries -= 1
        attacker = board.mover
        plies = 0
        board.play(cell)
        block = board.winning_cell(attacker)
        if block != NO_MOVE and not board.lacking(board.mover, 1):
            if board.completes[block * SEATS + attacker] < board.lacking(attacker, 1):
                plies = 3
            elif length > 1:
                board.play(block)
                rest = self._follow(cell, length - 1)
                board.undo(block)
                plies = rest + 2 if rest else 0
        board.undo(cell)
        return plies

    def _follow(self, cell: int, length: int) -> int:
        """Go on with a threat that uses the piece in `cell`, or that blocks a counter-threat."""
        board = self.board
        counter = board.winning_cell(board.after(board.mover))
        if counter != NO_MOVE:
            return self._threaten(counter, length)
        for index in range(board.first[cell], board.first[cell + 1]):
            plies = self._use(board.through[index], length)
            if plies:
                return plies
        return 0
