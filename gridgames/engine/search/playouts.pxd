# The C types of playouts.py.
cimport cython
from libc.math cimport log, sqrt

from gridgames.engine.search.board cimport FastBoard
from gridgames.engine.search.budget cimport Budget
from gridgames.engine.search.ordering cimport MoveStack

cdef int DRAW, GOES_ON, MAX_MOVES, NO_MOVE, NODES
cdef double CURIOSITY


@cython.final
cdef class Playouts:
    cdef FastBoard board
    cdef MoveStack stack
    cdef Budget budget
    cdef unsigned long long root
    cdef long long seed
    cdef int used
    cdef int[::1] moves, visits, points, firsts, ends

    cpdef double score(self, int move, int playouts, double floor) except? -2
    cdef int _visit(self, int node) except -2
    cdef int _ending(self) except -2
    cdef void _branch(self, int node) noexcept
    cdef void _add(self, int move) noexcept
    @cython.locals(best=int, most=double, hope=double)
    cdef int _choose(self, int node) noexcept
    cdef double _hope(self, int node, double doubt) noexcept
    cdef double _mean(self, int node) noexcept
    @cython.locals(count=int, winner=int)
    cdef int _play_out(self) except -2
    @cython.locals(chosen=int, highest=int, rank=int)
    cdef int _random_drop(self) noexcept
