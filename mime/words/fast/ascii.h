/* The commonest field body: printable ASCII without "=" or outer spaces. It is its own decoding,
 * and on a line that it fits, its own encoding. */
#ifndef EW_MIME_WORDS_FAST_ASCII_H
#define EW_MIME_WORDS_FAST_ASCII_H

#include "core/call.h"
#include "mime/chars.h"

enum { EW_NOT_PLAIN_ASCII = EW_CHAR_UNPRINTABLE | EW_CHAR_EQUALS };

static inline bool ew_is_plain_ascii_bytewise(const char *text, size_t len, char *copy)
{
    for (size_t i = 0; i < len; i++)
        if (ew_char_is(text[i], EW_NOT_PLAIN_ASCII))
            return false;
    if (copy)
        memcpy(copy, text, len);
    return text[0] != ' ' && text[len - 1] != ' ';
}

#if EW_VECTOR

EW_INLINE ew_vec ew_plain_ascii_block(const char *text, size_t at, char *copy)
{
    const ew_vec v = ew_vec_load(text + at);
    if (copy)
        ew_vec_store(copy + at, v);
    return ew_vec_char_is(v, EW_NOT_PLAIN_ASCII);
}

/* Tests `len` > 0 bytes, and copies them on the way unless `copy` is NULL. Blocks overlap, so that
 * 16 to 64 bytes take one path with no branch on the length: 40 bytes are read as the blocks at 0,
 * 16, 8 and 24. In "a=b" the mask of `found` is 0 1 0, so that text is not plain. */
EW_INLINE bool ew_is_plain_ascii(const char *text, size_t len, char *copy)
{
    ew_vec found;
    if (EW_LIKELY(len >= EW_VEC_SIZE)) {
        const size_t last = len - EW_VEC_SIZE;
        const size_t second = last < EW_VEC_SIZE ? last : EW_VEC_SIZE;
        found = ew_plain_ascii_block(text, 0, copy) | ew_plain_ascii_block(text, second, copy) |
                ew_plain_ascii_block(text, last - second, copy) |
                ew_plain_ascii_block(text, last, copy);
        for (size_t at = 2 * EW_VEC_SIZE; EW_UNLIKELY(at + EW_VEC_SIZE < last);
             at += 2 * EW_VEC_SIZE)
            found |= ew_plain_ascii_block(text, at, copy) |
                     ew_plain_ascii_block(text, at + EW_VEC_SIZE, copy);
    } else if (EW_LIKELY(len >= 8)) {
        const uint64_t first = ew_load64(text);
        const uint64_t last = ew_load64(text + len - 8);
        if (copy) {
            memcpy(copy, &first, 8);
            memcpy(copy + len - 8, &last, 8);
        }
        found = ew_vec_char_is((ew_vec)(ew_vec_u64){first, last}, EW_NOT_PLAIN_ASCII);
    } else {
        return ew_is_plain_ascii_bytewise(text, len, copy);
    }
    return ew_vec_mask(found) == 0 && text[0] != ' ' && text[len - 1] != ' ';
}

#else
#define ew_is_plain_ascii ew_is_plain_ascii_bytewise
#endif

/* Appends the text and a NUL, if it is plain ASCII and `out` can take it as it stands. On false the
 * caller goes on with the whole call, which also restores the NUL. */
EW_INLINE bool ew_copy_if_plain_ascii(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    if (!text || !out || len == 0 || !ew_fits(out, len) || ew_overlaps(out, text))
        return false;
    /* Most bodies that have a word start with one, and most in another script show it at once. */
    if (*text == '=' || (unsigned char)*text >= 0x80)
        return false;
    const size_t mark = out->len;
    char *const copy = out->data + mark;
    if (!copy || !ew_is_plain_ascii(text, len, copy))
        return false;
    copy[len] = '\0';
    out->len = mark + len;
    if (error)
        *error = (ew_error){0};
    return true;
}

#endif
