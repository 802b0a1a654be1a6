# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True
# mypy: disable-error-code="import-untyped, untyped-decorator, no-untyped-call"
"""The exact solver's inner loop, which answers one question: does a position reach this score?

A score is 0 for a draw, 1 for a win with one's last disc, 2 with the disc before that, and so on,
and the negative of that for the loser. A threat is an empty cell that would complete a line.
"""

from collections.abc import Mapping

import cython
from cython import ulonglong as bits

from gridgames.engine.clock import Clock
from gridgames.engine.exact.bitboard import Layout
from gridgames.engine.exact.book import Book
from gridgames.engine.exact.memory import zeroed_words

COMPILED: bool = cython.compiled
if not cython.compiled:
    count = int.bit_count

WORD = cython.declare(bits, 0xFFFFFFFFFFFFFFFF)
# Odd, so that no two keys scramble to the same word and the table never mistakes a position.
SCRAMBLE = cython.declare(bits, 0x9E3779B97F4A7C15)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _gaps_in_four(discs: bits, step: cython.int) -> bits:
    """Return the cells that would complete four in one direction."""
    behind: bits = (discs << step) & (discs << 2 * step)
    ahead: bits = (discs >> step) & (discs >> 2 * step)
    return behind & (discs << 3 * step | discs >> step) | ahead & (
        discs >> 3 * step | discs << step
    )


@cython.cfunc
@cython.exceptval(check=False)
def _gaps(discs: bits, board: bits, step: cython.int, line: cython.int) -> bits:
    """Return the cells of every line in one direction that lacks one disc at most."""
    whole: bits = discs
    nearly: bits = board
    _: cython.int
    for _ in range(line - 1):
        nearly = (nearly << step) & discs | (whole << step) & board
        whole = (whole << step) & discs
    for _ in range(line - 1):
        nearly |= nearly >> step
    return nearly


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _runs(discs: bits, step: cython.int, line: cython.int) -> bits:
    """Return the first cell of every line in one direction."""
    if line == 4:
        discs &= discs >> step
        return discs & discs >> 2 * step
    _: cython.int
    for _ in range(line - 1):
        discs &= discs >> step
    return discs


@cython.final
@cython.cclass
class Search:
    """Alpha-beta search on null windows, with a table of what it has already proven."""

    nodes = cython.declare(cython.longlong, visibility="readonly")
    _clock: Clock
    _books: list[Book | None]
    _book_depth: cython.int
    _cells: cython.int
    _width: cython.int
    _height: cython.int
    _line: cython.int
    _standard: cython.bint
    _board: bits
    _bottom: bits
    _spare: bits
    _uppers: bits
    _columns: bits[::1]
    _table: bits[::1]
    _moves: bits[::1]
    _threats_after: bits[::1]
    _ranks: bits[::1]

    def __init__(self, layout: Layout, books: Mapping[int, Book]) -> None:
        """Prepare for one board. `books` gives the book for each ply that has one."""
        self.nodes = 0
        self._cells, self._width = layout.cells, len(layout.columns)
        self._height, self._line = layout.height, layout.line
        self._standard = layout.height == 7 and layout.line == 4
        self._board, self._bottom = layout.board, layout.bottom
        self._spare = layout.board + layout.bottom
        self._uppers = sum([layout.bottom << row for row in range(layout.rows - 1, -1, -2)])
        self._books = [books.get(layout.cells - left) for left in range(layout.cells + 1)]
        self._book_depth = layout.cells - max(books, default=-1)
        self._columns = memoryview(bytearray(8 * self._width)).cast("Q")
        for index, column in enumerate(layout.centre_first):
            self._columns[index] = layout.columns[column]
        self._table = zeroed_words(2 << 20)
        self._moves = memoryview(bytearray(8 * 1024)).cast("Q")
        self._threats_after = memoryview(bytearray(8 * 1024)).cast("Q")
        self._ranks = memoryview(bytearray(8 * 1024)).cast("Q")

    def winning_cells(self, mine: bits, filled: bits) -> bits:
        """Return the cells where the player to move wins at once."""
        return self._threats(mine, filled) & (filled + self._bottom)

    def bound(self, mine: bits, filled: bits, target: cython.int, clock: Clock) -> cython.int:
        """Return a score that the position reaches if that is `target` or more, or else a ceiling.

        Raises TimeoutError when the clock runs out.
        """
        left: cython.int = self._cells - count(filled)
        if self.winning_cells(mine, filled):
            return (left + 1) // 2
        self._clock = clock
        threats: bits = self._threats(mine, filled)
        dangers: bits = self._threats(mine ^ filled, filled)
        return self._search(mine, filled, threats, dangers, left, target)

    def ranked(self, mine: bits, filled: bits) -> list[int]:
        """List the cells where a disc can land, the most promising first."""
        threats: bits = self._threats(mine, filled)
        dangers: bits = self._threats(mine ^ filled, filled)
        ranks = {}
        for index in range(self._width):
            move: bits = (filled + self._bottom) & self._columns[index]
            if move:
                after: bits = self._threats(mine | move, filled | move)
                ranks[move] = self._promise(mine, filled, move, threats, after, dangers)
        return sorted(ranks, key=ranks.__getitem__, reverse=True)

    @cython.cfunc
    @cython.exceptval(-99, check=False)
    def _search(
        self,
        mine: bits,
        filled: bits,
        threats: bits,
        dangers: bits,
        left: cython.int,
        target: cython.int,
    ) -> cython.int:
        """Do the work of `bound`, given both sides' threats and that there is no win at once."""
        self.nodes += 1
        if self.nodes & (8191 if cython.compiled else 31) == 0 and self._clock.expired():
            raise TimeoutError
        safe: bits = self._safe_moves(filled, dangers)
        if not safe:
            return -(left >> 1)
        if left <= 2:
            return 0
        if target <= 1 - (left >> 1):
            return 1 - (left >> 1)
        if target > (left - 1) >> 1:
            return (left - 1) >> 1
        if left >= self._book_depth and self._books[left] is not None:
            known = self._books[left].score(mine ^ filled if left & 1 else mine, filled)
            if known is not None:
                return known
        theirs: bits = mine ^ filled
        after: bits
        if not safe & (safe - 1):
            after = self._threats(mine | safe, filled | safe)
            return -self._search(
                theirs, filled | safe, dangers & ~safe, after, left - 1, 1 - target
            )

        entry: bits = self._recall(mine + filled)
        floor: cython.int = entry & 63
        ceiling: cython.int = entry >> 6 & 63
        floor, ceiling = floor - 32, 32 - ceiling
        if floor >= target:
            return floor
        if ceiling < target:
            return ceiling

        first: cython.int = left * 16
        last: cython.int = first
        index: cython.int
        at: cython.int
        score: cython.int
        move: bits
        for index in range(self._width):
            move = safe & self._columns[index]
            if not move:
                continue
            if cython.compiled:
                prefetch(cython.address(self._table[self._slot(theirs + (filled | move))]))
            after = self._threats(mine | move, filled | move)
            if not self._safe_moves(filled | move, after):
                return (left - 1) >> 1
            score = self._follow_up(mine | move, filled | move, after, left - 1)
            if score >= target:
                return score
            rank: bits = self._promise(mine, filled, move, threats, after, dangers)
            at = last
            while at > first and self._ranks[at - 1] < rank:
                self._ranks[at] = self._ranks[at - 1]
                self._moves[at] = self._moves[at - 1]
                self._threats_after[at] = self._threats_after[at - 1]
                at -= 1
            self._ranks[at], self._moves[at], self._threats_after[at] = rank, move, after
            last += 1
        if target > (left - 3) >> 1:
            return (left - 3) >> 1

        for at in range(first, last):
            score = self._recall(theirs + (filled | self._moves[at])) >> 6 & 63
            if score - 32 >= target:
                return score - 32

        start: cython.longlong = self.nodes
        best: cython.int = -32
        for at in range(first, last):
            move, after = self._moves[at], self._threats_after[at]
            score = -self._search(
                theirs, filled | move, dangers & ~move, after, left - 1, 1 - target
            )
            if score >= target:
                self._remember(mine + filled, score, ceiling, self.nodes - start)
                return score
            best = max(best, score)
        self._remember(mine + filled, floor, best, self.nodes - start)
        return best

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _safe_moves(self, filled: bits, dangers: bits) -> bits:
        """Return the moves that do not let the opponent win at once."""
        moves: bits = (filled + self._bottom) & self._board
        blocks: bits = moves & dangers
        if blocks:
            moves = 0 if blocks & (blocks - 1) else blocks
        return moves & ~(dangers >> 1)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _promise(
        self, mine: bits, filled: bits, move: bits, threats: bits, after: bits, dangers: bits
    ) -> cython.int:
        """Guess how good a move is."""
        return 100 + 2 * count(after) - (3 if move & threats >> 1 else 0)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _follow_up(self, mine: bits, filled: bits, threats: bits, left: cython.int) -> cython.int:
        """Return the score that I am sure of by answering on top of each of the opponent's moves."""
        playable: bits = (filled + self._bottom) & self._board
        uppers: bits = self._uppers
        threats &= ~playable
        if left & 1:
            odd: bits = threats & ~uppers
            if not odd:
                return -32
            top: bits = ((odd & ~(odd - 1) | self._spare) - self._bottom) & self._spare
            uppers ^= top - (top >> (self._height - 1))
        stops: bits = threats & uppers | self._spare
        reach: bits = (stops ^ (stops - self._bottom)) & self._board
        if self._has_line(mine ^ filled | playable | reach & ~filled & ~uppers):
            return -32
        if threats & uppers:
            return (count(self._board ^ reach) >> 1) + count(threats & uppers & reach)
        return self._has_line(mine | uppers & ~filled & ~playable)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _threats(self, discs: bits, filled: bits) -> bits:
        """Return the empty cells that would complete a line of these discs."""
        cells: bits
        if self._standard:
            cells = discs << 1 & discs << 2 & discs << 3
            cells |= _gaps_in_four(discs, 6) | _gaps_in_four(discs, 7) | _gaps_in_four(discs, 8)
        else:
            cells = (
                _gaps(discs, self._board, 1, self._line)
                | _gaps(discs, self._board, self._height - 1, self._line)
                | _gaps(discs, self._board, self._height, self._line)
                | _gaps(discs, self._board, self._height + 1, self._line)
            )
        return cells & (self._board ^ filled)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _has_line(self, discs: bits) -> cython.bint:
        """Return whether these discs hold a line."""
        if self._standard:
            return (
                _runs(discs, 1, 4) | _runs(discs, 6, 4) | _runs(discs, 7, 4) | _runs(discs, 8, 4)
            ) != 0
        return (
            _runs(discs, self._height, self._line)
            or _runs(discs, self._height - 1, self._line)
            or _runs(discs, self._height + 1, self._line)
            or _runs(discs, 1, self._line)
        ) != 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _slot(self, key: bits) -> cython.Py_ssize_t:
        """Return the first of the two places in the table where a position may be."""
        return (key * SCRAMBLE & WORD) >> 44 << 1

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _recall(self, key: bits) -> bits:
        """Return a position's entry in the table, or 0."""
        slot: cython.Py_ssize_t = self._slot(key)
        check: bits = key * SCRAMBLE << 20 & WORD
        if (self._table[slot] ^ check) >> 20 == 0:
            return self._table[slot]
        if (self._table[slot + 1] ^ check) >> 20 == 0:
            return self._table[slot + 1]
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _remember(
        self, key: bits, floor: cython.int, ceiling: cython.int, nodes: bits
    ) -> cython.void:
        """Store a position's bounds. The first place keeps the costlier entry."""
        slot: cython.Py_ssize_t = self._slot(key)
        check: bits = key * SCRAMBLE << 20 & WORD
        cost: bits = min(nodes >> 2, 255)
        kept: bits = self._table[slot]
        if (kept ^ check) >> 20 and cost < kept >> 12 & 255:
            slot += 1
        self._table[slot] = check | cost << 12 | (32 - ceiling) << 6 | (floor + 32)
