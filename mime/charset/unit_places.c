/* The table by which the kernel for UTF-16 closes the gaps between characters. */
#include "mime/charset/kernels.h"

#if EW_VECTOR

/* Byte `i` of the output comes from lane `i`, moved on by the unused lanes before it. The units
 * need `a`, `b`, `c` and `d` bytes, which end in the third of their four lanes. */
#define PLACE(i, a, b, c, d)                                                                       \
    (((i) + 3 - (a) + ((i) >= (a) ? 4 - (b) : 0) + ((i) >= (a) + (b) ? 4 - (c) : 0) +              \
      ((i) >= (a) + (b) + (c) ? 4 - (d) : 0)) &                                                    \
     15)
#define FOUR_PLACES(i, ...)                                                                        \
    PLACE(i, __VA_ARGS__), PLACE((i) + 1, __VA_ARGS__), PLACE((i) + 2, __VA_ARGS__),               \
        PLACE((i) + 3, __VA_ARGS__)

/* The rows in the order of their keys, in which the first unit has the lowest bits. A unit
 * needs one byte, and one more for each of its two bits that is set. */
/* clang-format off */
#define ROW(...) {FOUR_PLACES(0, __VA_ARGS__), FOUR_PLACES(4, __VA_ARGS__), FOUR_PLACES(8, __VA_ARGS__)}
/* clang-format on */
#define ROWS_4(...)                                                                                \
    ROW(1, __VA_ARGS__), ROW(2, __VA_ARGS__), ROW(2, __VA_ARGS__), ROW(3, __VA_ARGS__)
#define ROWS_16(c, d) ROWS_4(1, c, d), ROWS_4(2, c, d), ROWS_4(2, c, d), ROWS_4(3, c, d)
#define ROWS_64(d) ROWS_16(1, d), ROWS_16(2, d), ROWS_16(2, d), ROWS_16(3, d)

_Alignas(16) const uint8_t ew_unit_places[256][16] = {ROWS_64(1), ROWS_64(2), ROWS_64(2),
                                                      ROWS_64(3)};

#endif
