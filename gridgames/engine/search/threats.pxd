# The C types of threats.py.
cimport cython

from gridgames.engine.search.board cimport FastBoard
from gridgames.engine.search.budget cimport Budget

cdef int MAX_THREATS, NO_MOVE, SEATS, TWO_THREATS


@cython.final
cdef class ThreatSearch:
    cdef FastBoard board
    cdef Budget budget
    cdef int tries

    cpdef int forced_win(self) except -1
    cdef int _start(self, int length) except -1
    cdef int _use(self, int window, int length) except -1
    cdef int _try(self, int cell, int length) except -1
    cdef int _threaten(self, int cell, int length) except -1
    cdef int _follow(self, int cell, int length) except -1
