#include "mime/mbox/search.h"

#include "core/vector.h"
#include "mime/mbox/separator.h"

enum { BOM_START = 0xEF, SPACE_IN_FROM = EW_MBOX_FROM_LEN - 1 };

size_t ew_mbox_find_from_plain(ew_str text, size_t at)
{
    for (;; at++) {
        const char *const found = memchr(text.data + at, 'F', text.len - at);
        if (!found)
            return text.len;
        at = (size_t)(found - text.data);
        if (ew_str_has_at(text, at, EW_MBOX_FROM))
            return at;
    }
}

size_t ew_mbox_find_notable_line_plain(ew_str text, size_t at)
{
    for (;;) {
        const char *const feed = memchr(text.data + at, '\n', text.len - at);
        if (!feed)
            return text.len;
        at = (size_t)(feed + 1 - text.data);
        const unsigned first = ew_peek(text, at);
        if (first == '\n' || first == '\r' || first == 'C' || first == 'c' || first == 'F' ||
            first == BOM_START)
            return at;
    }
}

#if EW_VECTOR

enum { BLOCKS = 4, STRIDE = BLOCKS * EW_VEC_SIZE };

/* Joins the tests of four blocks in a row. Most strides have no hit, which one mask shows. */
EW_INLINE uint64_t stride_mask(ew_vec (*test)(const char *), const char *text)
{
    const ew_vec a = test(text);
    const ew_vec b = test(text + EW_VEC_SIZE);
    const ew_vec c = test(text + (size_t)2 * EW_VEC_SIZE);
    const ew_vec d = test(text + (size_t)3 * EW_VEC_SIZE);
    if (EW_LIKELY(ew_vec_mask(a | b | c | d) == 0))
        return 0;
    return (uint64_t)(ew_vec_mask(a) | ew_vec_mask(b) << EW_VEC_SIZE) |
           (uint64_t)(ew_vec_mask(c) | ew_vec_mask(d) << EW_VEC_SIZE) << 2 * EW_VEC_SIZE;
}

/* An "F" with a space four bytes on. Base64 has no spaces, so it never holds up the search.
 *
 *     text         F r o m   F a x e s
 *     "F"          1 0 0 0 0 1 0 0 0 0
 *     space at +4  1 0 0 0 0 0 0 0 0 0
 */
EW_INLINE ew_vec may_be_from(const char *text)
{
    return ew_vec_equal(ew_vec_load(text), 'F') &
           ew_vec_equal(ew_vec_load(text + SPACE_IN_FROM), ' ');
}

size_t ew_mbox_find_from(ew_str text, size_t at)
{
    for (; text.len - at >= STRIDE + SPACE_IN_FROM; at += STRIDE)
        for (uint64_t mask = stride_mask(may_be_from, text.data + at); mask; mask &= mask - 1)
            if (ew_str_has_at(text, at + ew_first_bit(mask), EW_MBOX_FROM))
                return at + ew_first_bit(mask);
    return ew_mbox_find_from_plain(text, at);
}

/* An LF that a notable byte follows.
 *
 *     text           a LF T o : b LF C c :
 *     LF             0 1  0 0 0 0 1  0 0 0
 *     notable at +1  1 0  0 0 0 1 1  1 0 0
 */
EW_INLINE ew_vec precedes_notable_line(const char *text)
{
    const ew_vec next = ew_vec_load(text + 1);
    return ew_vec_equal(ew_vec_load(text), '\n') &
           (ew_vec_equal(next, '\n') | ew_vec_equal(next, '\r') | ew_vec_equal(next | 0x20, 'c') |
            ew_vec_equal(next, 'F') | ew_vec_equal(next, BOM_START));
}

size_t ew_mbox_find_notable_line(ew_str text, size_t at)
{
    for (; text.len - at > STRIDE; at += STRIDE) {
        const uint64_t mask = stride_mask(precedes_notable_line, text.data + at);
        if (mask)
            return at + ew_first_bit(mask) + 1;
    }
    return ew_mbox_find_notable_line_plain(text, at);
}

#else

size_t ew_mbox_find_from(ew_str text, size_t at)
{
    return ew_mbox_find_from_plain(text, at);
}

size_t ew_mbox_find_notable_line(ew_str text, size_t at)
{
    return ew_mbox_find_notable_line_plain(text, at);
}

#endif
