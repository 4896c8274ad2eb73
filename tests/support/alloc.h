/* The library's allocator, watched and made to fail, for tests built with FAILING_ALLOC. */
#ifndef TESTS_SUPPORT_ALLOC_H
#define TESTS_SUPPORT_ALLOC_H

#include "test.h"

/* How many allocations have been asked for. */
size_t allocation_count(void);

/* The most bytes that have been held at once since the last call. */
size_t take_peak_bytes(void);

/* Runs `call` with each of its allocations failing in turn, once and then for good. Each run must
 * give EW_ERR_NO_MEMORY, leak nothing and leave `out` as it was. `call` frees all else it makes,
 * and must succeed when nothing fails. Returns how many allocations it makes. */
size_t fail_each_allocation(ew_status (*call)(const void *argument, ew_buf *out),
                            const void *argument);

#endif
