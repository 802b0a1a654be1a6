# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Guessing who stands better, without looking ahead."""

from gridgames.engine.search.arrays import ints
from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.limits import EVEN_ROW, ODD_ROW, SEATS, SLANTED, UPRIGHT, WIN


class Evaluator:
    """Scores a board by the windows that each player holds and, with gravity, by threats."""

    def __init__(self, board: FastBoard) -> None:
        """Weigh the windows: each piece adds more than the last, above all close to a line."""
        self.board = board
        line = board.line
        steep = 16 if board.gravity else 64
        weights = [n * n + (steep >> 2 * (line - 1 - n)) for n in range(1, line)]
        self.weights = ints([0, *weights, 8 * weights[line - 2]])
        # The worth of a window that lacks one piece is the measure of everything else.
        self.unit = weights[line - 2]
        self.tempo = self.unit // 3

    def strength(self, player: int) -> int:
        """Return the worth of the windows that a player holds."""
        total = 0
        for pieces in range(1, self.board.line):
            total += self.board.held[pieces * SEATS + player] * self.weights[pieces]
        return min(total, WIN // 4)

    def score(self) -> int:
        """Return the lead of the player to move, in a game for two."""
        board = self.board
        mover, rival = board.mover, board.after(board.mover)
        last = mover if board.empties % 2 else rival
        if not board.gravity:
            # Whoever is to move can turn their windows into threats first.
            return self.strength(mover) * 4 // 3 - self.strength(rival)
        if board.pops:
            score = self.strength(mover) - self.strength(rival) + self.tempo
            score += self._footing(mover) - self._footing(rival)
        else:
            score = self._prospects(mover, last) - self._prospects(rival, last) + 2 * self.tempo
        if board.lacking(mover, 1) or board.lacking(rival, 1):
            score += self._threats(mover, rival) - self._threats(rival, mover)
            if not board.pops:
                lead = 4 * self.unit * self._zugzwang(last, board.after(last))
                score += lead if last == mover else -lead
        return score

    def _prospects(self, player: int, last: int) -> int:
        """Return the worth of the player's windows, by how likely each is to make a lasting threat.

        An upright threat is blocked at once. A level one counts most on the rows that the player
        gets by waiting: the even rows for `last`, who would fill the last cell.
        """
        own, foreign = (EVEN_ROW, ODD_ROW) if player == last else (ODD_ROW, EVEN_ROW)
        total = 6 * self._worth(player, SLANTED) + self._worth(player, UPRIGHT)
        total += 7 * self._worth(player, own) + 3 * self._worth(player, foreign)
        return min(total // 4, WIN // 4)

    def _worth(self, player: int, shape: int) -> int:
        """Return the worth of the player's windows of one shape, leaving threats to `_threats`."""
        line = self.board.line
        total = 0
        for pieces in range(1, line):
            windows = self.board.shaped[(shape * (line + 1) + pieces) * SEATS + player]
            total += windows * self.weights[min(pieces, line - 2)]
        return total

    def _footing(self, player: int) -> int:
        """Return the worth of the player's bottom discs: only they can be popped."""
        discs = 0
        for column in range(self.board.columns):
            if self.board.owners[column * self.board.rows] == player:
                discs += 1
        return discs * self.unit // 2

    def _threats(self, player: int, rival: int) -> int:
        """Return the worth of the player's winning cells that the rival has not undercut."""
        board = self.board
        total = 0
        if not board.lacking(player, 1):
            return total
        for column in range(board.columns):
            top = (column + 1) * board.rows
            for cell in range(column * board.rows + board.heights[column], top):
                if board.completes[cell * SEATS + player]:
                    total += self.unit
                    # Blocking the lower of two winning cells opens the upper.
                    if cell + 1 < top and board.completes[(cell + 1) * SEATS + player]:
                        total += self.unit if board.wins_at(rival, cell) else 5 * self.unit
                    break
                if board.completes[cell * SEATS + rival]:
                    break
        return total

    def _zugzwang(self, last: int, other: int) -> int:
        """Return 1 if `last` wins by waiting for the board to fill, -1 if `other` does, or 0.

        These are the rules of odd and even threats, for any board. `last` would fill the last
        cell, and so gets the even cells: those with an even number above them. A threat on an odd
        cell keeps an odd number of cells out of play, which hands that advantage over.
        """
        board = self.board
        even, shared, odd_lead = 0, 0, 0
        for column in range(board.columns):
            top = (column + 1) * board.rows
            # A threat that can be played at once is blocked, not waited for.
            for cell in range(column * board.rows + board.heights[column] + 1, top):
                lasts = board.completes[cell * SEATS + last]
                others = board.completes[cell * SEATS + other]
                if (top - cell) % 2:
                    if lasts:
                        even += 1
                        break
                elif lasts or others:
                    if lasts and others:
                        shared += 1
                    else:
                        odd_lead += 1 if others else -1
                    break
        if odd_lead > 0 or (odd_lead == 0 and shared % 2):
            return -1
        if even or odd_lead < -1 or shared:
            return 1
        return 0
