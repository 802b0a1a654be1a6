# The C types of board.py.
cimport cython

cdef int NO_MOVE, SEATS, SPOILED, UPRIGHT


@cython.final
cdef class FastBoard:
    cdef readonly int rows, columns, line, players, size, empties, mover, winner
    cdef readonly bint gravity, pops
    cdef readonly unsigned long long history_key
    cdef unsigned long long pieces_key
    cdef int window_count
    cdef int[::1] owners, neighbours
    cdef int[::1] heights
    cdef int[::1] first
    cdef int[::1] through
    cdef int[::1] shapes, starts, steps, holders, filled, gaps
    cdef int[::1] counts
    cdef int[::1] held, shaped
    cdef int[::1] completes
    cdef int[::1] gap_sums
    cdef int[::1] two_short, in_two_short, in_three_short, units
    cdef int[::1] falls_into, others
    cdef int[::1] spreads, offsets
    cdef unsigned long long[::1] codes
    cdef set repeated

    cpdef unsigned long long key(self) noexcept
    cpdef int after(self, int player) noexcept
    cpdef void play(self, int move) noexcept
    cpdef void undo(self, int move) noexcept
    cpdef bint drawn(self) noexcept
    cpdef int lacking(self, int player, int pieces) noexcept
    cpdef bint wins_at(self, int player, int cell) noexcept
    cpdef int first_gap(self, int window) noexcept
    @cython.locals(best=int, second=int, grade=int, twos=int, threes=int)
    cpdef int pattern(self, int player, int cell) noexcept
    cpdef int winning_cell(self, int player) noexcept
    cpdef bint can_win(self, int player) noexcept
    cdef bint _pop_wins(self, int player, int column) noexcept
    cdef void _pop(self, int column) noexcept
    cdef void _replace(self, int cell, int player) noexcept
    cdef void _put(self, int cell, int player) noexcept
    cdef void _take(self, int cell) noexcept
    cdef inline void _count(self, int window, int cell, int player, int change) noexcept
    cdef inline void _tally(self, int window, int holder, int change) noexcept
    cdef void _mark(self, int cell, int player, int change) noexcept
