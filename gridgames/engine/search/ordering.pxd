# The C types of ordering.py.
cimport cython

from gridgames.engine.search.board cimport FastBoard
from gridgames.engine.search.evaluation cimport Evaluator

cdef int NO_MOVE, SEATS, SORTED, WIN


@cython.final
cdef class MoveStack:
    cdef FastBoard board
    cdef Evaluator evaluator
    cdef int[::1] moves, appeals

    cdef int push(self, int start, int block) noexcept
    cdef void favour(self, int start, int end, int move, int bonus) noexcept
    cdef int pick(self, int start, int index, int end) noexcept
    cpdef int appeal(self, int move) noexcept
    cdef int danger(self, int drop) noexcept
    cdef int duty(self) noexcept
    cdef int _crossing(self, int player, int cell) noexcept
    cdef int fork(self, int player) noexcept
    cdef bint _answers(self, int cell, int fork) noexcept
    cdef int _add(self, int index, int move) noexcept
