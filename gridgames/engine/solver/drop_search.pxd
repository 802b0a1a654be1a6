# What Python has no word for: a number of exactly 128 bits, and two processor instructions.
# drop_search.py has stand-ins.

cdef extern from *:
    """
    typedef unsigned long long gg_word;
    typedef unsigned __int128 gg_wide;
    static inline gg_wide gg_join(gg_word high, gg_word low) { return (gg_wide)high << 64 | low; }
    static inline gg_word gg_high(gg_wide x) { return (gg_word)(x >> 64); }
    static inline gg_word gg_low(gg_wide x) { return (gg_word)x; }

    /* Compilers recognise this sum, and use one instruction where the processor has it. */
    static inline int gg_count_word(gg_word x) {
        x -= (x >> 1) & 0x5555555555555555ULL;
        x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL);
        return (int)((((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
    }
    static inline int gg_count(gg_wide x) {
        return gg_count_word(gg_high(x)) + gg_count_word(gg_low(x));
    }
    """
    # The code above gives their real sizes. Cython needs only to know which of the two is wider.
    ctypedef unsigned long narrow "gg_word"
    ctypedef unsigned long long wide "gg_wide"
    wide join "gg_join" (unsigned long long high, unsigned long long low) noexcept
    unsigned long long high "gg_high" (wide cells) noexcept
    narrow low "gg_low" (wide cells) noexcept
    int count "gg_count" (wide cells) noexcept
    void prefetch "__builtin_prefetch" (const void *address) noexcept

# Cython compiles each function that takes `bits` twice: for one word, and for two.
ctypedef fused bits:
    narrow
    wide
