# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True
# mypy: disable-error-code="import-untyped, untyped-decorator, no-any-return"
"""The exact solver's inner loop, which answers one question: does a position reach this score?

A score is 0 for a draw, 1 for a win with one's last disc, 2 with the disc before that, and so on,
and the negative of that for the loser. A threat is an empty cell that would complete a line:
`threats` are the mover's, and `dangers` the opponent's. `left` counts the empty cells.
"""

from array import array
from collections.abc import Mapping
from typing import TypeAlias

import cython
from cython import ulonglong as word

from gridgames.engine.clock import Clock
from gridgames.engine.solver.bitboard import WORD_BITS, BitLayout, words
from gridgames.engine.solver.book import Book

COMPILED: bool = cython.compiled
# Odd, so that no two keys scramble to the same word and the table never mistakes a position.
SCRAMBLE = cython.declare(word, 0x9E3779B97F4A7C15)
# Further from 0 than any score.
BEYOND = cython.declare(cython.int, 64)
if not cython.compiled:
    # Python's own numbers are as wide as they need to be.
    bits: TypeAlias = word
    wide: TypeAlias = word
    from gridgames.engine.solver.bitboard import high, join, low

    count = int.bit_count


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
def _gaps_in_four(discs: bits, board: bits, height: cython.int) -> bits:
    """Return the cells that would complete a line of four in any direction, and some others."""
    cells: bits = (discs << 1) & (discs << 2) & (discs << 3) | _gaps(discs, board, height, 4)
    return cells | _gaps(discs, board, height - 1, 4) | _gaps(discs, board, height + 1, 4)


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


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _lines(discs: bits, height: cython.int, line: cython.int) -> bits:
    """Return the first cell of every line."""
    starts: bits = _runs(discs, 1, line) | _runs(discs, height, line)
    return starts | _runs(discs, height - 1, line) | _runs(discs, height + 1, line)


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
    _usual_height: cython.int
    _one_word: cython.bint
    _board: wide
    _bottom: wide
    _spare: wide
    _uppers: wide
    _columns: wide[32]  # type: ignore[type-arg, valid-type]
    _table: word[::1]
    _high_words: word[::1]
    # Each depth of the search has its own stretch of these two, with a place for each column.
    _threats_after: wide[3200]  # type: ignore[type-arg, valid-type]
    _ranks: cython.int[::1]

    def __init__(self, layout: BitLayout, books: Mapping[int, Book]) -> None:
        """Prepare for one board. `books` gives the book for each ply that has one."""
        self.nodes = 0
        self._cells, self._width = layout.cells, len(layout.columns)
        self._height, self._line = layout.height, layout.line
        self._usual_height = layout.height if layout.line == 4 else 0
        self._board, self._bottom = _wide(layout.board), _wide(layout.bottom)
        self._spare = self._board + self._bottom
        self._uppers = _wide(layout.uppers)
        self._books = [books.get(layout.cells - left) for left in range(layout.cells + 1)]
        self._books_end = layout.cells - max(books, default=-1)
        self._ranks = array("i", [0]) * ((layout.cells + 1) * self._width)
        if not cython.compiled:
            # Compiled, these are C arrays, with room for the widest board: 32 columns of 3.
            self._columns, self._threats_after = [0] * 32, [0] * 3200
        for index, column in enumerate(layout.centre_first):
            self._columns[index] = _wide(layout.columns[column])
        self._one_word = layout.bits <= WORD_BITS
        # One megabyte stays in the processor's cache, which is worth more than remembering more.
        self._table = words([0], 2 << 16)
        self._high_words = words([0], 0 if cython.compiled and self._one_word else 2 << 16)

    def winning_cells(self, mine: int, filled: int) -> int:
        """Return the cells where the player to move wins at once."""
        return _number(self._threats(_wide(mine), _wide(filled)) & self._playable(_wide(filled)))

    def bound(self, mine: int, filled: int, target: cython.int, clock: Clock) -> cython.int:
        """Return a floor under the score if that is `target` or more, or else a ceiling below it.

        Raises TimeoutError when the clock runs out.
        """
        self._clock = clock
        if self._one_word:
            return self._bound(low(_wide(mine)), low(_wide(filled)), target)
        return self._bound(_wide(mine), _wide(filled), target)

    def ranked(self, my_discs: int, all_discs: int) -> list[int]:
        """List the cells where a disc can land, those that do not lose at once first."""
        mine: wide = _wide(my_discs)
        filled: wide = _wide(all_discs)
        threats: wide = self._threats(mine, filled)
        dangers: wide = self._threats(mine ^ filled, filled)
        safe: wide = self._safe_moves(filled, dangers)
        ranks = {}
        for index in range(self._width):
            move: wide = self._playable(filled) & self._columns[index]
            if move:
                after: wide = self._threats(mine | move, filled | move)
                promise = self._promise(filled, move, threats, after, dangers)
                ranks[_number(move)] = move & safe != 0, promise
        return sorted(ranks, key=ranks.__getitem__, reverse=True)

    @cython.cfunc
    @cython.exceptval(-99, check=False)
    def _bound(self, mine: bits, filled: bits, target: cython.int) -> cython.int:
        """Do the work of `bound`, on one word or two."""
        left: cython.int = self._cells - count(filled)
        threats: bits = self._threats(mine, filled)
        if threats & self._playable(filled):
            return (left + 1) // 2
        dangers: bits = self._threats(mine ^ filled, filled)
        return self._search(mine, filled, threats, dangers, left, target)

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
        """Bound the score of a player who cannot win at once."""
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
            known = book.score(low(theirs if left & 1 else mine), low(filled))
            if known is not None:
                return known
        after: bits
        if not safe & (safe - 1):
            # A forced move is not worth a place in the table.
            filled |= safe
            after = self._threats(mine | safe, filled)
            return -self._search(theirs, filled, dangers & ~safe, after, left - 1, 1 - target)

        entry: word = self._recall(mine + filled)
        floor: cython.int = _floor(entry)
        ceiling: cython.int = _ceiling(entry)
        if floor >= target:
            return floor
        if ceiling < target:
            return ceiling

        # Rank the moves, and stop at any that can be seen to be enough without a search.
        first: cython.int = left * self._width
        at: cython.int
        score: cython.int
        move: bits
        for at in range(self._width):
            self._ranks[first + at] = 0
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
            self._threats_after[first + at] = after
            # The last five bits tell the columns apart, in favour of the middle.
            score = self._promise(filled, move, threats, after, dangers)
            self._ranks[first + at] = (score + 1) << 5 | 31 - at
        if highest == target:
            return highest - 1
        rest: bits = safe
        while rest:
            move = rest & ~(rest - 1)
            rest ^= move
            score = -_ceiling(self._recall(theirs + (filled | move)))
            if score >= target:
                return score

        start: cython.longlong = self.nodes
        best: cython.int = -BEYOND
        while safe:
            at = self._take_best(first, first + self._width)
            move, after = safe & self._columns[at], self._threats_after[first + at]
            safe ^= move
            score = -self._search(
                theirs, filled | move, dangers & ~move, after, left - 1, 1 - target
            )
            if score >= target:
                self._remember(mine + filled, score, False, self.nodes - start)
                return score
            best = max(best, score)
        self._remember(mine + filled, best, True, self.nodes - start)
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
    def _promise(
        self, filled: bits, move: bits, threats: bits, after: bits, dangers: bits
    ) -> cython.int:
        """Guess how good a move is, from the threats that there are `after` it."""
        playable: bits = self._playable(filled | move)
        lasting: bits = after & ~(playable | dangers << 1)
        promise: cython.int = count(lasting) + (5 if after & playable else 0)
        # A disc right under one's own threat lets the opponent block it.
        return promise if move & (threats >> 1) else promise + 12

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _take_best(self, first: cython.int, end: cython.int) -> cython.int:
        """Cross off the highest of the ranks from `first` up to `end`, and return its column."""
        rank: cython.int = 0
        at: cython.int
        for at in range(first, end):
            rank = max(rank, self._ranks[at])
        column: cython.int = 31 - (rank & 31)
        self._ranks[first + column] = 0
        return column

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _follow_up(self, mine: bits, filled: bits, threats: bits, left: cython.int) -> cython.int:
        """Return a score that the last mover is sure of by the follow-up strategy.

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
        # Fixed numbers make faster code, so the usual boards get their own.
        if self._usual_height == 7:
            return _gaps_in_four(discs, board, 7) & (board ^ filled)
        return self._other_gaps(discs, board) & (board ^ filled)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _other_gaps(self, discs: bits, board: bits) -> bits:
        """Return the cells that would complete a line in any direction, and some others."""
        if self._usual_height == 8:
            return _gaps_in_four(discs, board, 8)
        if self._usual_height == 9:
            return _gaps_in_four(discs, board, 9)
        cells: bits = _gaps(discs, board, 1, self._line)
        step: cython.int
        for step in range(self._height - 1, self._height + 2):
            cells |= _gaps(discs, board, step, self._line)
        return cells

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _has_line(self, discs: bits) -> cython.bint:
        """Return whether these discs hold a line."""
        if self._usual_height == 7:
            return _lines(discs, 7, 4) != 0
        return _lines(discs, self._height, self._line) != 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _holds(self, slot: cython.Py_ssize_t, key: bits) -> cython.bint:
        """Return whether a place in the table holds this position."""
        if (self._table[slot] ^ _check(key)) >> 16:
            return False
        return bits is not wide or self._high_words[slot] == high(key)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _recall(self, key: bits) -> word:
        """Return a position's entry in the table, or 0."""
        slot: cython.Py_ssize_t = _slot(key)
        if not self._holds(slot, key):
            slot += 1
        return self._table[slot] if self._holds(slot, key) else 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _remember(
        self, key: bits, score: cython.int, is_ceiling: cython.int, nodes: cython.longlong
    ) -> cython.void:
        """Store a bound on a position. Of its two places, the first keeps the costlier entry."""
        cost: word = 0
        while nodes > 3:
            nodes, cost = nodes >> 2, cost + 1
        slot: cython.Py_ssize_t = _slot(key)
        if cost < (self._table[slot] >> 8) & 255 and not self._holds(slot, key):
            slot += 1
        self._table[slot] = _check(key) | cost << 8 | is_ceiling << 7 | BEYOND + score
        if bits is wide:
            self._high_words[slot] = high(key)


# A key is scrambled into one word, whose top 16 bits choose its place in the table. An entry is the
# other 48 bits, then 8 bits of cost, 1 for "this is a ceiling" and 7 of score, written so that an
# entry of 0 claims nothing. A key of two words has its high word stored beside the entry.


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _slot(key: bits) -> cython.Py_ssize_t:
    """Return the first of the two places where a position's entry may be."""
    return low((high(key) * SCRAMBLE + low(key)) * SCRAMBLE) >> 48 << 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _check(key: bits) -> word:
    """Return the part of an entry that tells whose it is."""
    return low((high(key) * SCRAMBLE + low(key)) * SCRAMBLE << 16)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _floor(entry: word) -> cython.int:
    """Return the score that an entry's position is known to reach."""
    stored: cython.int = entry & 255
    return stored - BEYOND if stored < 128 else -BEYOND


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _ceiling(entry: word) -> cython.int:
    """Return the score that an entry's position is known not to pass."""
    stored: cython.int = entry & 255
    return stored - 128 - BEYOND if stored >= 128 else BEYOND


@cython.cfunc
def _wide(cells: int) -> wide:
    """Turn one of Python's numbers into two words."""
    return join(cells >> 64, cells & 0xFFFFFFFFFFFFFFFF)


@cython.cfunc
def _number(cells: wide) -> int:
    """Turn two words into one of Python's numbers."""
    upper: int = high(cells)
    return upper << 64 | low(cells)
