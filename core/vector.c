/* The data of the vector layer. */
#include "core/kernel.h"

unsigned ew_max_vector_size = 32;

#if EW_VECTOR

/* How many of eight bits are set. The constant holds that for each value of four bits. */
#define COUNT_4(mask) (0x4332322132212110U >> 4 * (mask)&15)
#define COUNT(mask) (COUNT_4((mask) % 16) + COUNT_4((mask) / 16))

/* If the lane is kept, its number goes in the byte after those of the kept lanes below it. */
#define PLACE(mask, lane)                                                                          \
    ((uint64_t)((mask) >> (lane)&1) * (lane) << 8 * COUNT((mask) % (1 << (lane))))
#define PLACES(mask)                                                                               \
    (PLACE(mask, 1) | PLACE(mask, 2) | PLACE(mask, 3) | PLACE(mask, 4) | PLACE(mask, 5) |          \
     PLACE(mask, 6) | PLACE(mask, 7))

const uint64_t ew_kept_lanes[256] = {EW_EACH_256(PLACES, 0)};
const uint8_t ew_kept_counts[256] = {EW_EACH_256(COUNT, 0)};

#endif
