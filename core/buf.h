/* Writing to an ew_buf. A write that finds no memory sets `failed`, which stays set, so a writer
 * checks once, at the end. Heap storage is aligned as malloc's, so a buffer can hold structs. */
#ifndef EW_CORE_BUF_H
#define EW_CORE_BUF_H

#include "core/str.h"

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

static inline void ew_put_str(ew_buf *buf, ew_str text)
{
    ew_put(buf, text.data, text.len);
}

static inline void ew_put_string(ew_buf *buf, const char *string)
{
    ew_put(buf, string, strlen(string));
}

/* The text so far, which lasts until the next write. */
static inline ew_str ew_buf_text(const ew_buf *buf)
{
    return (ew_str){buf->data, buf->len};
}

/* Puts the ASCII letters from `mark` on in lower case. */
static inline void ew_lower_from(ew_buf *buf, size_t mark)
{
    char *const data = buf->data;
    for (size_t i = mark, end = buf->len; i < end; i++)
        data[i] = (char)ew_lower((unsigned char)data[i]);
}

void ew_put_lower(ew_buf *buf, const char *text, size_t len);

enum { EW_MAX_DIGITS = 20 };

/* Writes `number` in base 10, or in upper-case base 16, padded with zeros to `min_digits`, which is
 * from 1 to EW_MAX_DIGITS. The first returns the end of the digits. */
static inline char *ew_write_number(char *to, uint64_t number, unsigned base, unsigned min_digits)
{
    unsigned digits = 1;
    for (uint64_t rest = number; rest >= base; rest /= base)
        digits++;
    digits = EW_MAX(digits, min_digits);
    for (unsigned i = digits; i-- > 0; number /= base)
        to[i] = ew_hex_digit((unsigned)(number % base));
    return to + digits;
}

void ew_put_number(ew_buf *buf, uint64_t number, unsigned base, unsigned min_digits);

/* A buffer as an array of `type`. Items are added with ew_put() or ew_room(). */
#define EW_ITEMS(buf, type) ((type *)(void *)(buf)->data)
#define EW_ITEM_COUNT(buf, type) ((buf)->len / sizeof(type))

/* As EW_BUF_ON(), for an array of any type. */
/* clang-format off */
#define EW_BUF_ON_ITEMS(items) {.data = (char *)(items), .capacity = sizeof(items)}
/* clang-format on */

/* Declares the scratch buffer `name`, which is on the stack until it outgrows `count` items.
 *
 *     EW_SCRATCH(label, char, 64);
 *     ew_put_lower(&label, text, len);
 *     ew_put_str(out, ew_buf_text(&label));
 *     ew_scratch_free(&label, out);
 */
#define EW_SCRATCH(name, type, count)                                                              \
    type name##_stack[(count) + 1]; /* the extra item is for a buffer's NUL */                     \
    ew_buf name = EW_BUF_ON_ITEMS(name##_stack)

/* Empties `scratch` and gives room for `count` items of `size` bytes, or NULL. */
static inline void *ew_scratch_room(ew_buf *scratch, size_t count, size_t size)
{
    scratch->len = 0;
    return ew_room(scratch, count * size);
}

/* Frees a scratch buffer whose `failed` the caller has dealt with. */
static inline void ew_scratch_release(ew_buf *scratch)
{
    if (scratch->on_heap)
        ew_buf_free(scratch);
}

/* Frees `scratch`, and passes a lost write on to `out`, so that it cannot go unnoticed. */
static inline void ew_scratch_free(ew_buf *scratch, ew_buf *out)
{
    out->failed |= scratch->failed;
    ew_scratch_release(scratch);
}

/* Moves the text back to the array that it has just left, if it fits there after all. */
EW_COLD void ew_buf_settle(ew_buf *buf);

#endif
