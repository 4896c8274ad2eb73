/* The commonest field body: printable ASCII without "=" or outer spaces. It is its own decoding,
 * and on a line that it fits, its own encoding. */
#ifndef EW_MIME_WORDS_SIMPLE_H
#define EW_MIME_WORDS_SIMPLE_H

#include "core/call.h"
#include "mime/scan.h"

enum { EW_NOT_SIMPLE = EW_UNPRINTABLE | EW_EQUALS };

static inline bool ew_is_simple_plain(const char *text, size_t len, char *copy)
{
    for (size_t i = 0; i < len; i++)
        if (ew_is_in((unsigned char)text[i], EW_NOT_SIMPLE))
            return false;
    if (copy)
        memcpy(copy, text, len);
    return text[0] != ' ' && text[len - 1] != ' ';
}

#if EW_VECTOR

EW_INLINE ew_vec ew_simple_block(const char *text, size_t at, char *copy)
{
    const ew_vec v = ew_vec_load(text + at);
    if (copy)
        ew_vec_store(copy + at, v);
    return ew_vec_is_in(v, EW_NOT_SIMPLE);
}

/* Tests `len` > 0 bytes, and copies them on the way unless `copy` is NULL. Blocks overlap, so that
 * 16 to 64 bytes take one path with no branch on the length. */
EW_INLINE bool ew_is_simple(const char *text, size_t len, char *copy)
{
    ew_vec found;
    if (EW_LIKELY(len >= EW_VEC_SIZE)) {
        const size_t last = len - EW_VEC_SIZE;
        const size_t second = last < EW_VEC_SIZE ? last : EW_VEC_SIZE;
        found = ew_simple_block(text, 0, copy) | ew_simple_block(text, second, copy) |
                ew_simple_block(text, last - second, copy) | ew_simple_block(text, last, copy);
        for (size_t at = 2 * EW_VEC_SIZE; EW_UNLIKELY(at + EW_VEC_SIZE < last);
             at += 2 * EW_VEC_SIZE)
            found |=
                ew_simple_block(text, at, copy) | ew_simple_block(text, at + EW_VEC_SIZE, copy);
    } else if (EW_LIKELY(len >= 8)) {
        const uint64_t first = ew_load64(text);
        const uint64_t last = ew_load64(text + len - 8);
        if (copy) {
            memcpy(copy, &first, 8);
            memcpy(copy + len - 8, &last, 8);
        }
        found = ew_vec_is_in((ew_vec)(ew_vec_u64){first, last}, EW_NOT_SIMPLE);
    } else {
        return ew_is_simple_plain(text, len, copy);
    }
    return ew_vec_mask(found) == 0 && text[0] != ' ' && text[len - 1] != ' ';
}

#else
#define ew_is_simple ew_is_simple_plain
#endif

/* Appends the text and a NUL, if it is simple and `out` can take it as it stands. On false the
 * caller goes on with the whole call, which also restores the NUL. */
EW_INLINE bool ew_copy_if_simple(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    if (!text || !out || len == 0 || !ew_fits(out, len) || ew_overlaps(out, text))
        return false;
    if (*text == '=') /* most bodies that have a word start with one */
        return false;
    const size_t mark = out->len;
    char *const copy = out->data + mark;
    if (!copy || !ew_is_simple(text, len, copy))
        return false;
    copy[len] = '\0';
    out->len = mark + len;
    if (error)
        *error = (ew_error){0};
    return true;
}

#endif
