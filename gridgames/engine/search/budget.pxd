# The C types of budget.py.
cimport cython


@cython.final
cdef class Budget:
    cdef readonly long long visited
    cdef readonly bint run_out
    cdef long long limit, next_look
    cdef int period
    cdef object clock

    cdef bint spend(self) except -1
