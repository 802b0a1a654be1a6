# The C types of table.py.
cimport cython

cdef int MISSING, SLOTS


@cython.final
cdef class TranspositionTable:
    cdef int era
    cdef unsigned long long[::1] keys
    cdef int[::1] scores
    cdef short[::1] moves, depths, kinds, eras

    cdef int find(self, unsigned long long key) noexcept
    cdef void store(self, unsigned long long key, int depth, int kind, int score, int move) noexcept
    cdef int _pair(self, unsigned long long key) noexcept
