# The C types of prover.py.
cimport cython

from gridgames.engine.search.board cimport FastBoard
from gridgames.engine.search.budget cimport Budget
from gridgames.engine.search.ordering cimport MoveStack
from gridgames.engine.search.table cimport TranspositionTable

cdef int MAX_MOVES, MOVE_STACK, NO_MOVE, SEATS, NO, YES, UNKNOWN, ASSUMED, FOREVER, MAX_PATH


@cython.final
cdef class Prover:
    cdef FastBoard board
    cdef MoveStack stack
    cdef TranspositionTable table
    cdef Budget budget
    cdef int attacker, attempt
    cdef bint misled
    cdef int[::1] ends, cursors

    cdef int _within(self, int plies, int start) except -1
    cdef int _explore(self) except -1
    cdef int _back_up(self, int ply, int answer) noexcept
    cdef int _known(self) noexcept
    cdef int _obvious(self, int plies) noexcept
    cdef bint _has_hope(self, int player, int plies, int waiting) noexcept
    @cython.locals(opposed=bint)
    cdef int _list_moves(self, int start) noexcept
    cdef bint _attacks(self, int player) noexcept
    cdef int _wanted(self) noexcept
    cdef unsigned long long _key(self, int question) noexcept
