# The C types of evaluation.py.
cimport cython

from gridgames.engine.search.board cimport FastBoard

cdef int FEATURES, SEATS, WIN, THREAT, WHOLE, OPEN, SHARED, UNDERCUT, DISTANT
cdef int TURN, OFF_CENTRE, WINDOWS, TWO_SHORT, PATTERNS, GAPS, STACKED, FOOTING, BURIED, ZUGZWANG


@cython.final
cdef class Evaluator:
    cdef FastBoard board
    cdef readonly int unit
    cdef int role
    cdef long long total
    cdef bint recording
    cdef int[::1] weights, worths, amounts, waits_for

    cdef int strength(self, int player) noexcept
    cpdef int score(self) noexcept
    cdef inline void _add(self, int feature, int amount) noexcept
    cdef void _weigh(self, int player, int rival, int role) noexcept
    @cython.locals(worth=cython.longlong)
    cdef void _count_windows(self, int player) noexcept
    cdef void _count_patterns(self, int player) noexcept
    @cython.locals(below=int, cover=int, claim=int, kind=int, even=int)
    cdef inline void _count_gaps(self, int player, int rival, int column) noexcept
    @cython.locals(can_pop=int)
    cdef void _count_pops(self, int player, int column) noexcept
