# What Python has no word for: a number of exactly 128 bits, and two processor instructions.
# drop_search.py has stand-ins.

cdef extern from *:
    """
    typedef unsigned long long gg_word;

    #if defined(__SIZEOF_INT128__)

    typedef unsigned __int128 gg_wide;
    static inline gg_wide gg_join(gg_word high, gg_word low) { return (gg_wide)high << 64 | low; }
    static inline gg_word gg_high(gg_wide x) { return (gg_word)(x >> 64); }
    static inline gg_word gg_low(gg_wide x) { return (gg_word)x; }

    #else

    /* Defines an operator on a and b, either of which may be an ordinary number. */
    #define GG_OPERATOR(type, op, result) \\
        friend type operator op(gg_wide a, gg_wide b) { return result; } \\
        template <class T> friend type operator op(gg_wide a, T b) { return a op gg_wide(b); } \\
        template <class T> friend type operator op(T a, gg_wide b) { return gg_wide(a) op b; }

    /* Microsoft's compiler has no such type, so here is one, and that is why the module is C++. */
    struct gg_wide {
        gg_word high, low;
        gg_wide() = default;
        gg_wide(gg_word word) : high(0), low(word) {}
        gg_wide(gg_word upper, gg_word lower) : high(upper), low(lower) {}
        operator gg_word() const { return low; }
        explicit operator bool() const { return (high | low) != 0; }

        GG_OPERATOR(gg_wide, &, gg_wide(a.high & b.high, a.low & b.low))
        GG_OPERATOR(gg_wide, |, gg_wide(a.high | b.high, a.low | b.low))
        GG_OPERATOR(gg_wide, ^, gg_wide(a.high ^ b.high, a.low ^ b.low))
        GG_OPERATOR(gg_wide, +, gg_wide(a.high + b.high + (a.low + b.low < a.low), a.low + b.low))
        GG_OPERATOR(gg_wide, -, gg_wide(a.high - b.high - (a.low < b.low), a.low - b.low))
        GG_OPERATOR(bool, ==, ((a.high ^ b.high) | (a.low ^ b.low)) == 0)
        GG_OPERATOR(bool, !=, !(a == b))
        gg_wide operator~() const { return gg_wide(~high, ~low); }

        /* Both shifts take 1 to 127 places. */
        template <class T> gg_wide operator<<(T n) const {
            if (n >= 64) return gg_wide(low << (n & 63), 0);
            return gg_wide(high << n | low >> (64 - n), low << n);
        }
        template <class T> gg_wide operator>>(T n) const {
            if (n >= 64) return gg_wide(0, high >> (n & 63));
            return gg_wide(high >> n, low >> n | high << (64 - n));
        }
    };
    static inline gg_wide gg_join(gg_word high, gg_word low) { return gg_wide(high, low); }
    static inline gg_word gg_high(gg_wide x) { return x.high; }
    static inline gg_word gg_low(gg_wide x) { return x.low; }

    #endif

    /* Compilers recognise this sum, and use one instruction where the processor has it. */
    static inline int gg_count_word(gg_word x) {
        x -= (x >> 1) & 0x5555555555555555ULL;
        x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL);
        return (int)((((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
    }
    static inline int gg_count(gg_wide x) {
        return gg_count_word(gg_high(x)) + gg_count_word(gg_low(x));
    }

    #if defined(__GNUC__)
    #define gg_prefetch(address) __builtin_prefetch(address)
    #elif defined(_M_X64)
    #include <xmmintrin.h>
    #define gg_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
    #else
    #define gg_prefetch(address) ((void)(address))
    #endif
    """
    # The code above gives their real sizes. Cython needs only to know which of the two is wider.
    ctypedef unsigned long narrow "gg_word"
    ctypedef unsigned long long wide "gg_wide"
    wide join "gg_join" (unsigned long long high, unsigned long long low) noexcept
    unsigned long long high "gg_high" (wide cells) noexcept
    narrow low "gg_low" (wide cells) noexcept
    int count "gg_count" (wide cells) noexcept
    void prefetch "gg_prefetch" (const void *address) noexcept

# Cython compiles each function that takes `bits` twice: for one word, and for two.
ctypedef fused bits:
    narrow
    wide
