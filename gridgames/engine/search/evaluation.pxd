# The C types of evaluation.py.
cimport cython

from gridgames.engine.search.board cimport FastBoard

cdef int EVEN_ROW, ODD_ROW, SEATS, SLANTED, UPRIGHT, WIN


@cython.final
cdef class Evaluator:
    cdef FastBoard board
    cdef readonly int unit
    cdef int tempo
    cdef int[::1] weights

    cdef int strength(self, int player) noexcept
    cpdef int score(self) noexcept
    cdef int _prospects(self, int player, int last) noexcept
    cdef int _worth(self, int player, int shape) noexcept
    cdef int _footing(self, int player) noexcept
    cdef int _threats(self, int player, int rival) noexcept
    cdef int _zugzwang(self, int last, int other) noexcept
