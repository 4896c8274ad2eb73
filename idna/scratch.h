/* Working memory: an ew_buf of any type, on the stack until it outgrows it. */
#ifndef EW_IDNA_SCRATCH_H
#define EW_IDNA_SCRATCH_H

#include "core/buf.h"

/* Declares the buffer `name`, with room for `count` items. The extra one is for a buffer's NUL. */
#define EW_SCRATCH(name, type, count)                                                              \
    type name##_stack[(count) + 1];                                                                \
    ew_buf name = {.data = (char *)name##_stack, .capacity = sizeof name##_stack}

/* Empties `scratch` and gives room for `count` items of `size` bytes; NULL if there is no memory.
 */
static inline void *ew_scratch_room(ew_buf *scratch, size_t count, size_t size)
{
    scratch->len = 0;
    return ew_room(scratch, count * size);
}

/* Frees `scratch`, and passes any lack of memory on to `out`, whose writer checks it. */
static inline void ew_scratch_free(ew_buf *scratch, ew_buf *out)
{
    out->failed |= scratch->failed;
    if (scratch->on_heap)
        ew_buf_free(scratch);
}

#endif
