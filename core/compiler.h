/* Hints to GCC and Clang, and macros for what the compiler works out. */
#ifndef EW_CORE_COMPILER_H
#define EW_CORE_COMPILER_H

#define EW_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define EW_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#ifdef __OPTIMIZE__
#define EW_INLINE static inline __attribute__((always_inline))
#else /* one copy, for debuggers and for counting coverage */
#define EW_INLINE static inline
#endif
#define EW_NOINLINE __attribute__((noinline))
#define EW_COLD __attribute__((cold, noinline))

/* For a table that is read in a hot loop: position-independent code then needs no indirection. */
#ifdef _WIN32
#define EW_HIDDEN
#else
#define EW_HIDDEN __attribute__((visibility("hidden")))
#endif

#define EW_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define EW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define EW_MAX(a, b) ((a) > (b) ? (a) : (b))

/* f(n), f(n + 1) and so on, as the rows of a table. */
#define EW_EACH_4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define EW_EACH_16(f, n)                                                                           \
    EW_EACH_4(f, n), EW_EACH_4(f, (n) + 4), EW_EACH_4(f, (n) + 8), EW_EACH_4(f, (n) + 12)
#define EW_EACH_64(f, n)                                                                           \
    EW_EACH_16(f, n), EW_EACH_16(f, (n) + 16), EW_EACH_16(f, (n) + 32), EW_EACH_16(f, (n) + 48)
#define EW_EACH_256(f, n)                                                                          \
    EW_EACH_64(f, n), EW_EACH_64(f, (n) + 64), EW_EACH_64(f, (n) + 128), EW_EACH_64(f, (n) + 192)

#endif
