# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Guessing who stands better, without looking ahead.

For two players the guess is a weighted sum of features. scripts/tune.py fits the weights to played
games, so that a score of ODDS stands for odds of e to 1.
"""

from array import array

from gridgames.engine.search.arrays import ints, zeros
from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.features import FEATURES, start
from gridgames.engine.search.limits import SEATS, WHOLE, WIN

TURN, OFF_CENTRE, WINDOWS = start("turn"), start("off centre"), start("windows")
TWO_SHORT, PATTERNS, GAPS = start("two short"), start("patterns"), start("gaps")
STACKED, FOOTING, BURIED = start("stacked"), start("footing"), start("buried")
ZUGZWANG = start("zugzwang")

THREAT = 3  # The strongest claim on an empty cell: a piece there makes a line.
OPEN, SHARED, UNDERCUT, DISTANT = 0, 1, 2, 3  # What other threats do to a claim.


class Evaluator:
    """Scores a board by the windows that each player holds, and by where their gaps are."""

    def __init__(self, board: FastBoard, weights: list[int]) -> None:
        """Score this board with these weights for its features."""
        self.board = board
        self.weights = ints(weights)
        # What a window is worth: each piece adds more than the last, above all close to a line.
        line = board.line
        steep = 16 if board.gravity else 64
        worths = [n * n + (steep >> 2 * (line - 1 - n)) for n in range(1, line)]
        self.worths = ints([0, *worths, 8 * worths[line - 2]])
        self.unit = worths[line - 2]
        self.recording = False
        self.waits_for = zeros(SEATS)

    def strength(self, player: int) -> int:
        """Return the worth of the windows that a player holds."""
        total = 0
        for pieces in range(1, self.board.line):
            total += self.board.held[pieces * SEATS + player] * self.worths[pieces]
        return min(total, WIN // 4)

    def score(self) -> int:
        """Return the lead of the player to move, in a game for two."""
        board = self.board
        mover, rival = board.mover, board.after(board.mover)
        # An odd number of empty cells gives the mover the last one.
        last = board.empties % 2 if board.gravity else 0
        self.total = 0
        self._weigh(mover, rival, last)
        self._weigh(rival, mover, 3 - last if board.gravity else 2)
        if board.gravity:
            self.role = last * FEATURES
            self._add(ZUGZWANG + self.waits_for[mover] * 4 + self.waits_for[rival], WHOLE)
        return max(-(WIN // 4), min(self.total >> 4, WIN // 4))  # Out of sixteenths.

    def features(self) -> "array[int]":
        """Return the amount that `score` multiplies each weight by."""
        self.amounts = amounts = zeros(len(self.weights))
        self.recording = True
        self.score()
        self.recording = False
        return amounts

    def _add(self, feature: int, amount: int) -> None:
        """Count an amount of a feature for the player who is being weighed."""
        self.total += self.weights[self.role + feature] * amount
        if self.recording:
            self.amounts[self.role + feature] += amount

    def _weigh(self, player: int, rival: int, role: int) -> None:
        """Count all of one player's features."""
        board = self.board
        self.role = role * FEATURES
        self._add(TURN, WHOLE)
        # Room on both sides counts most while there are few pieces to judge by.
        self._add(OFF_CENTRE, board.spreads[player] * WHOLE // (board.size - board.empties + 1))
        self._count_windows(player)
        if not board.gravity:
            self._count_patterns(player)
            return
        self.waits_for[player] = 0
        for column in range(board.columns):
            self._count_gaps(player, rival, column)
            if board.pops:
                self._count_pops(player, column)

    def _count_windows(self, player: int) -> None:
        """Count windows by their shape. One that is a threat counts for more through its gap."""
        board = self.board
        line = board.line
        for shape in range(4):
            block = shape * (line + 1) * SEATS + player
            worth = 0
            for pieces in range(1, line):
                worth += board.shaped[block + pieces * SEATS] * self.worths[min(pieces, line - 2)]
            self._add(WINDOWS + shape, worth * WHOLE // self.worths[line - 2])
            self._add(TWO_SHORT + shape, board.shaped[block + (line - 2) * SEATS] * WHOLE)

    def _count_patterns(self, player: int) -> None:
        """Count the empty cells by what the player's piece would make there."""
        board = self.board
        for cell in range(board.size):
            at = cell * SEATS + player
            if (board.in_two_short[at] or board.in_three_short[at]) and not board.owners[cell]:
                self._add(PATTERNS + board.pattern(player, cell), WHOLE)

    def _count_gaps(self, player: int, rival: int, column: int) -> None:
        """Count the player's claims on a column's empty cells, from the bottom up.

        A claim is 1 if a disc there makes a threat, 2 if it makes several, or THREAT. Its worth
        depends on its row, as the board fills in pairs of moves: whoever would fill the last cell
        gets the cells with an even number above them. It depends too on how soon the cell can be
        played, and on threats at or below it, which the game may never get past.
        """
        board = self.board
        top = (column + 1) * board.rows
        floor = column * board.rows + board.heights[column]
        below, cover = 0, OPEN
        for cell in range(floor, top):
            mine = board.completes[cell * SEATS + player]
            theirs = board.completes[cell * SEATS + rival]
            claim = THREAT if mine else min(board.in_two_short[cell * SEATS + player], 2)
            if claim:
                even = (top - cell) & 1
                kind = ((claim - 1) * 2 + even) * 4 + min(cell - floor, 3)
                self._add(GAPS + kind * 4 + (SHARED if theirs and cover == OPEN else cover), WHOLE)
                if below:
                    self._add(STACKED + (below - 1) * 3 + claim - 1, WHOLE)
                if mine and cover != UNDERCUT:
                    self.waits_for[player] |= 1 << even
            below = claim if cover == OPEN and not theirs else 0
            cover = UNDERCUT if theirs else DISTANT if mine or cover != OPEN else OPEN

    def _count_pops(self, player: int, column: int) -> None:
        """Count a bottom disc, which can be popped, and rival discs that alone spoil a line."""
        board = self.board
        bottom = column * board.rows
        surface = bottom + board.heights[column]
        can_pop = board.owners[bottom] == player
        self._add(FOOTING, can_pop * WHOLE)
        for cell in range(bottom, surface):
            if board.falls_into[cell * SEATS + player]:
                above = 0 if cell + 1 == surface else 1 if board.owners[cell + 1] == player else 2
                self._add(BURIED + above * 2 + can_pop, WHOLE)
