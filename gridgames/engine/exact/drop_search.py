# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True
# mypy: disable-error-code="import-untyped, untyped-decorator, no-any-return"
"""The exact solver's inner loop, which answers one question: does a position reach this score?

A score is 0 for a draw, 1 for a win with one's last disc, 2 with the disc before that, and so on,
and the negative of that for the loser. A threat is an empty cell that would complete a line:
`threats` are the mover's, and `dangers` the opponent's. `left` counts the empty cells.
"""

from collections.abc import Mapping

import cython
from cython import ulonglong as bits

from gridgames.engine.clock import Clock
from gridgames.engine.exact.bitboard import Layout, words
from gridgames.engine.exact.book import Book

COMPILED: bool = cython.compiled
if not cython.compiled:
    count = int.bit_count

WORD = cython.declare(bits, 0xFFFFFFFFFFFFFFFF)
# Odd, so that no two keys scramble to the same word and the table never mistakes a position.
SCRAMBLE = cython.declare(bits, 0x9E3779B97F4A7C15)
# Further from 0 than any score.
BEYOND = cython.declare(cython.int, 32)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _gaps(discs: bits, board: bits, step: cython.int, line: cython.int) -> bits:
    """Return the cells that would complete a line in one direction, and some filled ones."""
    if line == 4 and step < 16:
        behind: bits = (discs << step) & (discs << 2 * step) & (discs << 3 * step | discs >> step)
        ahead: bits = (discs >> step) & (discs >> 2 * step) & (discs >> 3 * step | discs << step)
        return behind | ahead
    # Grow runs that are whole and runs that lack one disc, then spread back over the latter.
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
        return discs & (discs >> 2 * step)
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
    _books_end: cython.int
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
        # Fixed numbers make faster code, so the usual height and line get their own.
        self._standard = layout.height == 7 and layout.line == 4
        self._board, self._bottom = layout.board, layout.bottom
        self._spare = layout.board + layout.bottom
        self._uppers = layout.uppers
        self._books = [books.get(layout.cells - left) for left in range(layout.cells + 1)]
        self._books_end = layout.cells - max(books, default=-1)
        self._columns = words([layout.columns[column] for column in layout.centre_first])
        # One megabyte stays in the processor's cache, which is worth more than remembering more.
        self._table = words([0], 2 << 16)
        # Each depth of the search has its own stretch of these three, for its sorted moves.
        room = (layout.cells + 1) * self._width
        self._moves, self._threats_after = words([0], room), words([0], room)
        self._ranks = words([0], room)

    def winning_cells(self, mine: bits, filled: bits) -> bits:
        """Return the cells where the player to move wins at once."""
        return self._threats(mine, filled) & self._playable(filled)

    def bound(self, mine: bits, filled: bits, target: cython.int, clock: Clock) -> cython.int:
        """Return a floor under the score if that is `target` or more, or else a ceiling below it.

        Raises TimeoutError when the clock runs out.
        """
        left: cython.int = self._cells - count(filled)
        threats: bits = self._threats(mine, filled)
        if threats & self._playable(filled):
            return (left + 1) // 2
        self._clock = clock
        dangers: bits = self._threats(mine ^ filled, filled)
        return self._search(mine, filled, threats, dangers, left, target)

    def ranked(self, mine: bits, filled: bits) -> list[int]:
        """List the cells where a disc can land, those that do not lose at once first."""
        threats: bits = self._threats(mine, filled)
        dangers: bits = self._threats(mine ^ filled, filled)
        safe: bits = self._safe_moves(filled, dangers)
        ranks = {}
        for index in range(self._width):
            move: bits = self._playable(filled) & self._columns[index]
            if move:
                after: bits = self._threats(mine | move, filled | move)
                ranks[move] = move & safe != 0, self._promise(filled, move, threats, after, dangers)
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
        """Do the work of `bound`, for a player who cannot win at once."""
        self.nodes += 1
        if self.nodes & (8191 if cython.compiled else 15) == 0 and self._clock.expired():
            raise TimeoutError
        safe: bits = self._safe_moves(filled, dangers)
        if not safe:
            return -(left >> 1)
        if left <= 2:
            return 0
        # Neither player wins with their next disc, which limits the score both ways.
        lowest: cython.int = 1 - (left >> 1)
        highest: cython.int = (left - 1) >> 1
        if lowest >= target:
            return lowest
        if highest < target:
            return highest
        theirs: bits = mine ^ filled
        if left >= self._books_end and (book := self._books[left]) is not None:
            known = book.score(theirs if left & 1 else mine, filled)
            if known is not None:
                return known
        after: bits
        if not safe & (safe - 1):
            # A forced move is not worth a place in the table.
            filled |= safe
            after = self._threats(mine | safe, filled)
            return -self._search(theirs, filled, dangers & ~safe, after, left - 1, 1 - target)

        entry: bits = self._recall(mine + filled)
        floor: cython.int = _floor(entry)
        ceiling: cython.int = _ceiling(entry)
        if floor >= target:
            return floor
        if ceiling < target:
            return ceiling

        # Sort the moves, and stop at any that can be seen to be enough without a search.
        first: cython.int = left * self._width
        end: cython.int = first
        at: cython.int
        score: cython.int
        move: bits
        for at in range(self._width):
            move = safe & self._columns[at]
            if not move:
                continue
            if cython.compiled:
                slot: cython.Py_ssize_t = _slot(theirs + (filled | move))
                prefetch(cython.address(self._table[slot]))  # type: ignore[name-defined]  # noqa: F821
            after = self._threats(mine | move, filled | move)
            if not self._safe_moves(filled | move, after):
                return highest
            score = self._follow_up(mine | move, filled | move, after, left - 1)
            if score >= target:
                return score
            self._insert(
                first, end, move, after, self._promise(filled, move, threats, after, dangers)
            )
            end += 1
        if highest == target:
            return highest - 1
        for at in range(first, end):
            score = -_ceiling(self._recall(theirs + (filled | self._moves[at])))
            if score >= target:
                return score

        start: cython.longlong = self.nodes
        best: cython.int = -BEYOND
        for at in range(first, end):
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
    def _playable(self, filled: bits) -> bits:
        """Return the cells where a disc can land."""
        return (filled + self._bottom) & self._board

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _safe_moves(self, filled: bits, dangers: bits) -> bits:
        """Return the moves that do not let the opponent win at once."""
        moves: bits = self._playable(filled)
        blocks: bits = moves & dangers
        if blocks:
            moves = 0 if blocks & (blocks - 1) else blocks
        return moves & ~(dangers >> 1)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _promise(self, filled: bits, move: bits, threats: bits, after: bits, dangers: bits) -> bits:
        """Guess how good a move is, from the threats that there are `after` it."""
        playable: bits = self._playable(filled | move)
        lasting: bits = after & ~(playable | dangers << 1)
        promise: bits = count(after) + 2 * count(lasting) + (5 if after & playable else 0)
        # A disc right under one's own threat lets the opponent block it.
        return promise if move & (threats >> 1) else promise + 12

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _insert(
        self, first: cython.int, at: cython.int, move: bits, after: bits, rank: bits
    ) -> cython.void:
        """Add a move to the sorted ones from `first` up to `at`, behind those of equal rank."""
        while at > first and self._ranks[at - 1] < rank:
            self._ranks[at], self._moves[at] = self._ranks[at - 1], self._moves[at - 1]
            self._threats_after[at] = self._threats_after[at - 1]
            at -= 1
        self._ranks[at], self._moves[at], self._threats_after[at] = rank, move, after

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _follow_up(self, mine: bits, filled: bits, threats: bits, left: cython.int) -> cython.int:
        """Return a score that I, having just moved, am sure of by only ever answering.

        Pair each column's empty cells from the top, and take the upper of a pair whenever the
        opponent takes the lower. Cells left over are playable now: answer one with another.
        """
        playable: bits = self._playable(filled)
        uppers: bits = self._uppers
        threats &= ~playable
        if left & 1:
            # The cells only pair up if a threat on a lower cell cuts one column short.
            odd: bits = threats & ~uppers
            if not odd:
                return -BEYOND
            top: bits = ((odd & ~(odd - 1) | self._spare) - self._bottom) & self._spare
            uppers ^= top - (top >> (self._height - 1))
        # The game cannot get past a threat of mine on an upper cell.
        stops: bits = threats & uppers | self._spare
        reach: bits = (stops ^ (stops - self._bottom)) & self._board
        if self._has_line(mine ^ filled | playable | reach & ~filled & ~uppers):
            return -BEYOND
        if threats & uppers:
            return (count(self._board ^ reach) >> 1) + count(stops & reach)
        return 1 if self._has_line(mine | uppers & ~filled & ~playable) else 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _threats(self, discs: bits, filled: bits) -> bits:
        """Return the empty cells that would complete a line of these discs."""
        board: bits = self._board
        cells: bits
        if self._standard:
            cells = (discs << 1) & (discs << 2) & (discs << 3) | _gaps(discs, board, 7, 4)
            cells |= _gaps(discs, board, 6, 4) | _gaps(discs, board, 8, 4)
        else:
            cells = _gaps(discs, board, 1, self._line)
            step: cython.int
            for step in range(self._height - 1, self._height + 2):
                cells |= _gaps(discs, board, step, self._line)
        return cells & (board ^ filled)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _has_line(self, discs: bits) -> cython.bint:
        """Return whether these discs hold a line."""
        starts: bits = _runs(discs, 1, self._line)
        if self._standard:
            return (starts | _runs(discs, 6, 4) | _runs(discs, 7, 4) | _runs(discs, 8, 4)) != 0
        step: cython.int
        for step in range(self._height - 1, self._height + 2):
            starts |= _runs(discs, step, self._line)
        return starts != 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _recall(self, key: bits) -> bits:
        """Return a position's entry in the table, or 0."""
        slot: cython.Py_ssize_t = _slot(key)
        if (self._table[slot] ^ _check(key)) >> 16:
            slot += 1
        return 0 if (self._table[slot] ^ _check(key)) >> 16 else self._table[slot]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _remember(
        self, key: bits, floor: cython.int, ceiling: cython.int, nodes: cython.longlong
    ) -> cython.void:
        """Store a position's bounds. Of its two places, the first keeps the costlier entry."""
        cost: bits = 0
        while nodes > 3 and cost < 15:
            nodes, cost = nodes >> 2, cost + 1
        slot: cython.Py_ssize_t = _slot(key)
        kept: bits = self._table[slot]
        if (kept ^ _check(key)) >> 16 and cost < (kept >> 12) & 15:
            slot += 1
        self._table[slot] = _check(key) | cost << 12 | (BEYOND - ceiling) << 6 | (BEYOND + floor)


# A scrambled key's top 16 bits choose its place in the table. An entry is the other 48 bits, then
# 4 bits of cost, 6 of ceiling and 6 of floor, written so that an entry of 0 claims nothing.


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _slot(key: bits) -> cython.Py_ssize_t:
    """Return the first of the two places where a position's entry may be."""
    return (key * SCRAMBLE & WORD) >> 48 << 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _check(key: bits) -> bits:
    """Return the part of an entry that tells whose it is."""
    return key * SCRAMBLE << 16 & WORD


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _floor(entry: bits) -> cython.int:
    """Return the score that an entry's position is known to reach."""
    stored: cython.int = entry & 63
    return stored - BEYOND


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _ceiling(entry: bits) -> cython.int:
    """Return the score that an entry's position is known not to pass."""
    stored: cython.int = (entry >> 6) & 63
    return BEYOND - stored
