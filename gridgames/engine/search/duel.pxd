# The C types of duel.py.
cimport cython

from gridgames.engine.search.board cimport FastBoard
from gridgames.engine.search.budget cimport Budget
from gridgames.engine.search.evaluation cimport Evaluator
from gridgames.engine.search.ordering cimport MoveStack
from gridgames.engine.search.table cimport TranspositionTable
from gridgames.engine.search.threats cimport ThreatSearch

cdef int MAX_PLY, NO_MOVE, PROVEN, WIN, NOTHING, AT_LEAST, AT_MOST, EXACTLY
cdef int BEST_RECORD, MARGIN


@cython.final
cdef class Duel:
    cdef FastBoard board
    cdef Evaluator evaluator
    cdef MoveStack stack
    cdef TranspositionTable table
    cdef Budget budget
    cdef ThreatSearch threats
    cdef public bint sees_sequences
    cdef long long cycles
    cdef unsigned long long[::1] path
    cdef int[::1] killers, records

    cpdef int score(self, int move, int depth, int alpha, int beta) except? -1
    cdef int _search(self, int depth, int alpha, int beta, int ply, int start) except? -1
    cdef bint _comes_back(self, int ply) noexcept
    @cython.locals(deep=bint)
    cdef int _recall_or_expand(
        self, int depth, int alpha, int beta, int ply, int start, int block
    ) except? -1
    cdef bint _is_well_over(self, int beta, int depth) noexcept
    cdef int _expand(self, int depth, int alpha, int beta, int ply, int start, int end) except? -1
    cdef void _reward(self, int start, int best, int depth) noexcept
    cdef int _entry(self, int move) noexcept


cdef int _shifted(int score, int plies) noexcept
