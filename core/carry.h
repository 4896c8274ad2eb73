/* Feeding chunks that are cut anywhere to a converter that must look a few bytes ahead.
 *
 * The converter takes what it can decide, and leaves the rest. Those bytes are carried over, and it
 * sees them again with the start of the next chunk joined to them.
 */
#ifndef EW_CORE_CARRY_H
#define EW_CORE_CARRY_H

#include "core/call.h"

enum { EW_CARRY_MAX = 76 };

/* Zeroed is new. */
typedef struct ew_carry {
    /* Of the text that the converter has in hand, from the start of the first chunk. */
    size_t offset;
    uint32_t len;
    char bytes[EW_CARRY_MAX];
} ew_carry;

/* Converts the start of `text`, advancing `to`, and returns how many bytes it has taken. It leaves
 * at most EW_CARRY_MAX, and none with `is_last`. */
typedef size_t ew_converter(void *state, ew_str text, bool is_last, char **to);

/* Appends what `convert` makes of one more chunk, where a byte becomes `growth` bytes at most. The
 * converter may spoil 64 bytes beyond those. Want of memory is left in `out`. */
void ew_carry_feed(ew_carry *carry, ew_str chunk, bool is_last, size_t growth,
                   ew_converter *convert, void *state, ew_buf *out);

extern const ew_rule ew_rule_job_ended;

#endif
