# Two processor instructions that Python has no word for. drop_search.py has stand-ins for both.

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define gg_prefetch(address) __builtin_prefetch(address)
    #elif defined(_M_X64)
    #include <xmmintrin.h>
    #define gg_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
    #else
    #define gg_prefetch(address) ((void)(address))
    #endif

    /* Compilers recognise this sum, and use one instruction where the processor has it. */
    static inline int gg_count(unsigned long long x) {
        x -= (x >> 1) & 0x5555555555555555ULL;
        x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL);
        return (int)((((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
    }
    """
    void prefetch "gg_prefetch" (const void *address) noexcept
    int count "gg_count" (unsigned long long cells) noexcept
