# The C types of evaluation.py.
cimport cython

from gridgames.engine.search.board cimport FastBoard

cdef int FEATURES, SEATS, WIN, THREAT, WHOLE, OPEN, SHARED, UNDERCUT, DISTANT
cdef int SLANTED, UPRIGHT, COVERED, OPENING, PAIRS
cdef int ROOM, OFF_CENTRE, WINDOWS, TWO_SHORT, PATTERNS, GAPS, STACKED, FOOTING, BURIED, ZUGZWANG


@cython.final
cdef class Evaluator:
    cdef FastBoard board
    cdef readonly int unit
    cdef int role, found
    cdef int[::1] weights, worths, amounts, present, waits_for, places

    cdef int strength(self, int player) noexcept
    @cython.locals(sums=int[16], total=int, unit=cython.Py_ssize_t, feature=cython.Py_ssize_t)
    cpdef int score(self) noexcept
    @cython.locals(waits=int, first=int)
    cdef int _survey(self) noexcept
    cdef inline void _add(self, int feature, int amount) noexcept
    cdef void _weigh(self, int player, int rival, int role) noexcept
    @cython.locals(worth=int)
    cdef void _count_windows(self, int player) noexcept
    cdef void _count_patterns(self, int player) noexcept
    @cython.locals(below=int, cover=int, claim=int, kind=int, even=int, place=int)
    cdef inline void _count_gaps(self, int player, int rival, int column) noexcept
    cdef void _count_pairs(self, int player) noexcept
    cdef inline void _count_pair(self, int window) noexcept
    @cython.locals(can_pop=int)
    cdef void _count_pops(self, int player, int column) noexcept
