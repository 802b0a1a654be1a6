# The C types of crowd.py.
cimport cython

from gridgames.engine.search.board cimport FastBoard
from gridgames.engine.search.budget cimport Budget
from gridgames.engine.search.evaluation cimport Evaluator
from gridgames.engine.search.ordering cimport MoveStack

cdef int MAX_PLY, NO_MOVE, PROVEN, SEATS, WIDTH, WIN


@cython.final
cdef class Crowd:
    cdef FastBoard board
    cdef Evaluator evaluator
    cdef MoveStack stack
    cdef Budget budget
    cdef int[::1] scores

    cpdef int score(self, int move, int depth) except? -1
    cdef void _search(self, int depth, int ply, int start)
    cdef void _expand(self, int depth, int ply, int start, int end)
    cdef void _finish(self, int winner, int ply, int length) noexcept
    cdef void _guess(self, int ply) noexcept
