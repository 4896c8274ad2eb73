/* The frame of a call that fills a list: two buffers, of its items and of their strings. */
#ifndef EW_MIME_FIELDS_STORAGE_H
#define EW_MIME_FIELDS_STORAGE_H

#include "core/call.h"

enum { EW_ITEMS, EW_STRINGS };

/* Checks the arguments as ew_begin() does, and empties the storage. */
static inline ew_status ew_begin_storing(const char *body, size_t len, ew_buf storage[2],
                                         ew_error *error)
{
    if (storage)
        storage[EW_ITEMS].len = storage[EW_STRINGS].len = 0;
    return ew_begin(body, len, storage ? &storage[EW_STRINGS] : NULL, error);
}

/* Empties the storage again if the call has failed, or a write was lost. */
static inline ew_status ew_end_storing(ew_buf storage[2], ew_status status, ew_error *error)
{
    if (EW_LIKELY(status == EW_OK && !storage[EW_ITEMS].failed && !storage[EW_STRINGS].failed))
        return EW_OK;
    status = ew_roll_back(&storage[EW_ITEMS], 0, status, error);
    return ew_roll_back(&storage[EW_STRINGS], 0, status, error);
}

static inline void ew_free_storage(ew_buf storage[2])
{
    ew_buf_free(&storage[EW_ITEMS]);
    ew_buf_free(&storage[EW_STRINGS]);
}

#endif
