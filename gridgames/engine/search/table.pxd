# The C types of table.py. The arrays' sizes come from limits.py.
cimport cython

cdef int MISSING, TABLE_SLOTS


@cython.final
cdef class Table:
    cdef int era
    cdef unsigned long long[524288] keys
    cdef int[524288] scores
    cdef short[524288] moves, depths, kinds, eras

    cdef int find(self, unsigned long long key) noexcept
    cdef void store(self, unsigned long long key, int depth, int kind, int score, int move) noexcept
    cdef int _pair(self, unsigned long long key) noexcept
