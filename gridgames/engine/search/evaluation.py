# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Guessing who stands better, without looking ahead.

For two players the guess comes from a small neural network. Each of its units adds up the board's
features, with weights of its own. The first unit is the score to begin with. Of the others, those
that come out above 0 count alternately for the first side and against it. With gravity that side is
the player who would fill the last cell, and otherwise the mover. scripts/tune.py fits the weights
to played games, so that a score of ODDS stands for odds of e to 1.
"""

from array import array

from gridgames.engine.search.arrays import ints, zeros
from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.features import FEATURES, ROLES, start
from gridgames.engine.search.limits import SEATS, SLANTED, UPRIGHT, WHOLE, WIN

ROOM, OFF_CENTRE, WINDOWS = start("room"), start("off centre"), start("windows")  # data
TWO_SHORT, PATTERNS, GAPS = start("two short"), start("patterns"), start("gaps")  # data
STACKED, FOOTING, BURIED = start("stacked"), start("footing"), start("buried")
PAIRS, ZUGZWANG = start("pairs"), start("zugzwang")

THREAT = 3  # The strongest claim on an empty cell: a piece there makes a line.
OPEN, SHARED, UNDERCUT, DISTANT = 0, 1, 2, 3  # What other threats do to a claim.
OPENING = 24  # In pieces.
COVERED = -1  # The place of an empty cell that has a threat below it.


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
        # The amount of each feature, and a list of the few that the board has.
        self.amounts, self.present = zeros(ROLES * FEATURES), zeros(ROLES * FEATURES)
        self.found = 0
        self.waits_for = zeros(SEATS)
        self.places = zeros(board.size)

    def strength(self, player: int) -> int:
        """Return the worth of the windows that a player holds."""
        total = 0
        for pieces in range(1, self.board.line):
            total += self.board.held[pieces * SEATS + player] * self.worths[pieces]
        return min(total, WIN // 4)

    def score(self) -> int:
        """Return the lead of the player to move, in a game for two."""
        waits = self._survey()
        sums = [0] * 16  # UNITS, written out so that the compiler can add several at once.
        for index in range(self.found):
            feature = self.present[index]
            for unit in range(16):
                sums[unit] += self.weights[feature * 16 + unit] * self.amounts[feature]
        total = sums[0]
        for unit in range(1, 16):
            total += max(sums[unit], 0) * (1 if unit % 2 else -1)
        lead = max(-(WIN // 4), min(total >> 4, WIN // 4))  # Out of sixteenths.
        return -lead if waits else lead

    def features(self) -> "array[int]":
        """Return the amount that `score` multiplies each weight by."""
        self._survey()
        return array("i", bytes(self.amounts))

    def _survey(self) -> int:
        """Count the board's features, and return 1 if the first side is waiting for its turn."""
        board = self.board
        for index in range(self.found):
            self.amounts[self.present[index]] = 0
        self.found = 0
        waits = 1 if board.gravity and board.empties % 2 == 0 else 0
        first = board.after(board.mover) if waits else board.mover
        second = board.after(first)
        self._weigh(second, first, 2 * waits + 1)
        self._weigh(first, second, 2 * waits)
        # These belong to neither player, and go with the first side, which was weighed last.
        self._add(ROOM + min(board.empties // 10, 7), WHOLE)
        if board.gravity:
            self._add(ZUGZWANG + self.waits_for[first] * 4 + self.waits_for[second], WHOLE)
        return waits

    def _add(self, feature: int, amount: int) -> None:
        """Count an amount of a feature for the player who is being weighed."""
        at = self.role + feature
        self.present[self.found] = at
        self.found += (self.amounts[at] == 0) & (amount > 0)
        self.amounts[at] += amount

    def _weigh(self, player: int, rival: int, role: int) -> None:
        """Count all of one player's features."""
        board = self.board
        self.role = role * FEATURES
        # Room on both sides counts only while there are few pieces to judge by.
        pieces = board.size - board.empties
        self._add(OFF_CENTRE, board.spreads[player] * max(OPENING - pieces, 0) // (pieces + 4))
        self._count_windows(player)
        if not board.gravity:
            self._count_patterns(player)
            return
        self.waits_for[player] = 0
        for column in range(board.columns):
            self._count_gaps(player, rival, column)
            if board.pops:
                self._count_pops(player, column)
        self._count_pairs(player)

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
                place = even * 4 + min(cell - floor, 3)
                self.places[cell] = place if cover == OPEN else COVERED
                kind = (claim - 1) * 8 + place
                self._add(GAPS + kind * 4 + (SHARED if theirs and cover == OPEN else cover), WHOLE)
                if below:
                    self._add(STACKED + (below - 1) * 3 + claim - 1, WHOLE)
                if mine and cover != UNDERCUT:
                    self.waits_for[player] |= 1 << even
            below = claim if cover == OPEN and not theirs else 0
            cover = UNDERCUT if theirs else DISTANT if mine or cover != OPEN else OPEN

    def _count_pairs(self, player: int) -> None:
        """Count the windows that lack two pieces, by the places of both their gaps."""
        board = self.board
        for block in range((board.window_count + 15) >> 4):
            left, window = board.two_short[block * SEATS + player], block << 4
            while left:
                if board.holders[window] == player and board.filled[window] == board.line - 2:
                    left -= 1
                    if board.shapes[window] != UPRIGHT:
                        self._count_pair(window)
                window += 1

    def _count_pair(self, window: int) -> None:
        """Count one such window, unless a threat lies under a gap."""
        board = self.board
        gap = board.first_gap(window)
        one, other = self.places[gap], self.places[board.gaps[window] - gap]
        if min(one, other) != COVERED:
            level = 0 if board.shapes[window] == SLANTED else 1
            self._add(PAIRS + (level * 8 + min(one, other)) * 8 + max(one, other), WHOLE)

    def _count_pops(self, player: int, column: int) -> None:
        """Count a bottom disc, which can be popped, and rival discs that alone spoil a line."""
        board = self.board
        bottom = column * board.rows
        surface = bottom + board.heights[column]
        can_pop = board.owners[bottom] == player
        if can_pop:
            self._add(FOOTING, WHOLE)
        for cell in range(bottom, surface):
            if board.falls_into[cell * SEATS + player]:
                above = 0 if cell + 1 == surface else 1 if board.owners[cell + 1] == player else 2
                self._add(BURIED + above * 2 + can_pop, WHOLE)
