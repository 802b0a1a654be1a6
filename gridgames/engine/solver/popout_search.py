# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True
# mypy: disable-error-code="import-untyped, untyped-decorator, no-any-return"
"""The Pop Out prover's inner loop: can the attacker force a win in so many turns?

Following Jukka Pekkala, the attacker pops only to win at once, while the defender may do anything.
So the attacker gains a disc every turn, and no position comes back within one proof.
`mine` is always the attacker's discs. A gap is a cell where a disc would complete a line.
"""

import cython
from cython import ulonglong as bits

from gridgames.engine.clock import Clock
from gridgames.engine.solver.bitboard import BitLayout, words

COMPILED: bool = cython.compiled

WORD = cython.declare(bits, 0xFFFFFFFFFFFFFFFF)
# Odd, so that no two keys scramble to the same word and the table never mistakes a position.
SCRAMBLE = cython.declare(bits, 0x9E3779B97F4A7C15)
INDEX_BITS = cython.declare(cython.int, 17)


@cython.cfunc
@cython.inline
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


@cython.final
@cython.cclass
class PopOutSearch:
    """A depth-limited proof search, with a table of what it has already proven."""

    nodes = cython.declare(cython.longlong, visibility="readonly")
    _clock: Clock
    _drawn: frozenset[int]
    _any_drawn: cython.bint
    _width: cython.int
    _height: cython.int
    _line: cython.int
    _board: bits
    _bottom: bits
    _columns: bits[::1]
    _table: bits[::1]
    _moves: bits[::1]
    _ranks: bits[::1]

    def __init__(self, layout: BitLayout, drawn: frozenset[int]) -> None:
        """Prepare for one board, on which reaching a position in `drawn` ends the game.

        Those are given as `drawn_key` writes them. The table holds for that one set alone.
        """
        self.nodes = 0
        self._drawn, self._any_drawn = drawn, bool(drawn)
        self._width, self._height, self._line = len(layout.columns), layout.height, layout.line
        self._board, self._bottom = layout.board, layout.bottom
        self._columns = words([layout.columns[column] for column in layout.centre_first])
        self._table = words([0], 1 << INDEX_BITS)
        # Each depth of the search has its own stretch of these two, for its sorted moves.
        self._moves = words([0], layout.cells * self._width)
        self._ranks = words([0], layout.cells * self._width)

    def winning_drop(self, mine: bits, filled: bits, turns: cython.int, clock: Clock) -> bits:
        """Return the cell of a drop that wins within `turns` more turns, or 0.

        The choice does not depend on the table. Raises TimeoutError when the clock runs out.
        """
        self._clock = clock
        return self._first_win(mine, filled, self._gaps(mine), self._gaps(mine ^ filled), turns)

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def _attack(
        self, mine: bits, filled: bits, my_gaps: bits, their_gaps: bits, turns: cython.int
    ) -> cython.int:
        """Return whether the attacker, who cannot win at once, wins in `turns` after this one."""
        if self._any_drawn and drawn_key(mine, filled, True) in self._drawn:
            return False
        scrambled: bits = (mine + filled) * SCRAMBLE & WORD
        slot: bits = scrambled >> (64 - INDEX_BITS)
        check: bits = scrambled << INDEX_BITS & WORD
        # An entry holds the turns known to be too few, and above them those known to be enough.
        entry: bits = self._table[slot]
        if (entry ^ check) >> INDEX_BITS:
            entry = check
        too_few: cython.int = entry & 255
        enough: cython.int = entry >> 8 & 255
        if turns <= too_few:
            return False
        if 0 < enough <= turns:
            return True
        wins: cython.bint = self._first_win(mine, filled, my_gaps, their_gaps, turns) != 0
        self._table[slot] = check | (turns << 8 | too_few if wins else enough << 8 | turns)
        return wins

    @cython.cfunc
    def _first_win(
        self, mine: bits, filled: bits, my_gaps: bits, their_gaps: bits, turns: cython.int
    ) -> bits:
        """Try the attacker's drops, the most promising first, and return one that wins, or 0."""
        drops: bits = (filled + self._bottom) & self._board
        if drops & their_gaps:
            drops &= their_gaps
        first: cython.int = turns * self._width
        last: cython.int = first
        index: cython.int
        at: cython.int
        for index in range(self._width):
            move: bits = drops & self._columns[index]
            if not move or self._wins_at_once(mine ^ filled, filled | move, their_gaps):
                continue
            threats: bits = self._gaps(mine | move) & ~(filled | move)
            rank: bits = 0
            while threats:
                threats &= threats - 1
                rank += 1
            at = last
            while at > first and self._ranks[at - 1] < rank:
                self._ranks[at], self._moves[at] = self._ranks[at - 1], self._moves[at - 1]
                at -= 1
            self._ranks[at], self._moves[at] = rank, move
            last += 1
        for at in range(first, last):
            move = self._moves[at]
            if not self._defend(mine | move, filled | move, their_gaps, turns):
                return move
        return 0

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def _defend(self, mine: bits, filled: bits, their_gaps: bits, turns: cython.int) -> cython.int:
        """Return whether the defender, who cannot win at once, survives `turns` more turns."""
        self.nodes += 1
        if self.nodes & (4095 if cython.compiled else 7) == 0 and self._clock.expired():
            raise TimeoutError
        if filled == self._board:
            return True
        if self._any_drawn and drawn_key(mine, filled, False) in self._drawn:
            return True
        my_gaps: bits = self._gaps(mine)
        drops: bits = (filled + self._bottom) & self._board
        index: cython.int
        for index in range(self._width):
            move: bits = drops & self._columns[index]
            if move and self._holds(mine, filled | move, my_gaps, turns):
                return True
        for index in range(self._width):
            column: bits = self._columns[index]
            if not column & self._bottom & (mine ^ filled):
                continue
            fallen: bits = (mine & column) >> 1 & column
            # A pop that completes the attacker's line loses.
            if fallen & my_gaps:
                continue
            popped: bits = mine & ~column | fallen
            rest: bits = filled & ~column | (filled & column) >> 1 & column
            if self._holds(popped, rest, self._gaps(popped), turns):
                return True
        return False

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _holds(self, mine: bits, filled: bits, my_gaps: bits, turns: cython.int) -> cython.int:
        """Return whether the position that the defender has made survives `turns` turns."""
        if filled == self._board:
            return True
        if self._wins_at_once(mine, filled, my_gaps):
            return self._any_drawn and drawn_key(mine, filled, True) in self._drawn
        if turns == 1:
            return True
        return not self._attack(mine, filled, my_gaps, self._gaps(mine ^ filled), turns - 1)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _wins_at_once(self, discs: bits, filled: bits, gaps: bits) -> cython.bint:
        """Return whether the owner of these discs, if it were their turn, could complete a line."""
        feet: bits = discs & self._bottom
        poppable: bits = (feet << (self._height - 1)) - feet
        return gaps & ((filled + self._bottom) | discs >> 1 & poppable) != 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _gaps(self, discs: bits) -> bits:
        """Return the cells, empty or not, where one more of these discs would complete a line."""
        if self._height == 7 and self._line == 4:
            # The same sum as below. Fixed numbers let the compiler unroll it.
            return _all_gaps(discs, self._board, 7, 4)
        return _all_gaps(discs, self._board, self._height, self._line)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _all_gaps(discs: bits, board: bits, height: cython.int, line: cython.int) -> bits:
    """Return the cells where one more disc would complete a line in any direction."""
    # Upwards, leave out any cell that a disc could fall into: the stack below would fall too.
    cells: bits = discs << 1
    _: cython.int
    for _ in range(line - 2):
        cells = (cells & discs) << 1
    cells &= ~(discs >> 1)
    cells |= _gaps(discs, board, height - 1, line)
    cells |= _gaps(discs, board, height, line)
    cells |= _gaps(discs, board, height + 1, line)
    return cells & board & ~discs


def drawn_key(attacker: int, filled: int, attacker_to_move: bool) -> int:
    """Return the number that stands for a position in the set of drawn ones."""
    return 2 * (attacker + filled) + attacker_to_move
