/* The one place where the library gets memory. Tests link their own pair, to fail each call. */
#ifndef EW_CORE_ALLOC_H
#define EW_CORE_ALLOC_H

#include <stddef.h>

/* As realloc(), for a `size` above 0. `block` is NULL for a new block. */
void *ew_realloc(void *block, size_t size);
void ew_free(void *block);

#endif
