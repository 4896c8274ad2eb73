#include "core/alloc.h"

#include <stdlib.h>

void *ew_realloc(void *block, size_t size)
{
    return block ? realloc(block, size) : malloc(size);
}

void ew_free(void *block)
{
    free(block);
}
