/* Hints to GCC and Clang. */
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

#define EW_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
