/* Writing to an ew_buf. A write that finds no memory sets `failed`, which stays set, so a writer
 * checks once, at the end. Heap storage is aligned as malloc's, so a buffer can hold structs. */
#ifndef EW_CORE_BUF_H
#define EW_CORE_BUF_H

#include "core/compiler.h"

#include <encword/core.h>

#include <string.h>

EW_COLD bool ew_buf_grow(ew_buf *buf, size_t extra);

/* True if `extra` more bytes and a NUL fit without growth. */
static inline bool ew_fits(const ew_buf *buf, size_t extra)
{
    return extra < buf->capacity - buf->len;
}

/* The end of the text, with room for `extra` bytes and a NUL; NULL if there is no memory.
 * The caller writes there and then adds to `len`, or calls ew_commit(). */
static inline char *ew_room(ew_buf *buf, size_t extra)
{
    return EW_LIKELY(ew_fits(buf, extra)) || ew_buf_grow(buf, extra) ? buf->data + buf->len : NULL;
}

/* Makes `end`, which lies in the room last asked for, the end of the text. */
static inline void ew_commit(ew_buf *buf, const char *end)
{
    buf->len = (size_t)(end - buf->data);
}

static inline void ew_put(ew_buf *buf, const void *bytes, size_t len)
{
    char *const room = ew_room(buf, len);
    if (room && len > 0) {
        memcpy(room, bytes, len);
        buf->len += len;
    }
}

static inline void ew_put_byte(ew_buf *buf, char byte)
{
    ew_put(buf, &byte, 1);
}

static inline void ew_put_string(ew_buf *buf, const char *string)
{
    ew_put(buf, string, strlen(string));
}

/* Writes `number` in base 10, or in upper-case base 16, padded with zeros to `min_digits` <= 20. */
void ew_put_number(ew_buf *buf, uint64_t number, unsigned base, unsigned min_digits);

#endif
