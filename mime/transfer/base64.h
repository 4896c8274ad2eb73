/* The digits of base64 (RFC 2045 section 6.8), which bodies and encoded-words share. */
#ifndef EW_MIME_TRANSFER_BASE64_H
#define EW_MIME_TRANSFER_BASE64_H

#include "core/vector.h"

static inline size_t ew_base64_width(size_t octets)
{
    return (octets + 2) / 3 * 4;
}

/* Ends the digits at `start` for `len` > 0 octets: the last holds nothing from beyond them, and "="
 * follows. It returns their end, and may spoil two bytes beyond it. */
char *ew_base64_pad(char *start, const char *octets, size_t len);

/* Writes the digits and the padding for `len` > 0 octets, and returns their end as above. */
char *ew_base64_encode_plain(char *to, const char *octets, size_t len);

EW_HIDDEN extern const int8_t ew_base64_values[256];

/* The value of a digit, or -1. */
EW_INLINE int ew_base64_value(char c)
{
    return ew_base64_values[(unsigned char)c];
}

/* A group of four characters, as far as it has been read. Zeroed is new. */
typedef struct ew_base64_group {
    uint32_t bits;
    unsigned count; /* of bits not yet written */
    size_t pads;
} ew_base64_group;

/* Adds the value of a digit, and writes the octet that it completes, if any. Returns the end. */
EW_INLINE char *ew_base64_take(ew_base64_group *group, int value, char *to)
{
    group->bits = group->bits << 6 | (uint32_t)value;
    group->count += 6;
    if (group->count >= 8) {
        group->count -= 8;
        *to++ = (char)(group->bits >> group->count);
    }
    return to;
}

/* True if base64 may end here: the padding is right, and the spare bits are zero. */
static inline bool ew_base64_is_complete(const ew_base64_group *group)
{
    return group->count != 6 && group->pads == group->count / 2 &&
           (group->bits & ((1U << group->count) - 1)) == 0;
}

#if EW_VECTOR

/* Writes the octets of a vector of digits, with 0 for what is no digit; returns those lanes. The
 * high four bits of a byte choose its row in three small tables.
 *
 *     text      T    w    /    =
 *     rows      5    7    1    3
 *     others    0    0    0    1       "=" lies past "9", the last digit in its row
 *     values    19   48   63   0
 */
EW_USES_LOOKUP EW_INLINE unsigned ew_base64_block(char *to, ew_vec v)
{
    /* By the high four bits, with "/" moved down to row 1: the row's digits, and their offset. */
    const ew_vec firsts =
        EW_VEC_TABLE(1, '/', '+', '0', 'A', 'P', 'a', 'p', 1, 1, 1, 1, 1, 1, 1, 1);
    const ew_vec lasts = EW_VEC_TABLE(0, '/', '+', '9', 'O', 'Z', 'o', 'z', 0, 0, 0, 0, 0, 0, 0, 0);
    const ew_vec offsets = EW_VEC_TABLE(0, 16, 19, 4, 191, 191, 185, 185, 0, 0, 0, 0, 0, 0, 0, 0);
    const ew_vec octets = EW_VEC_TABLE(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0);
    const ew_vec rows = (v >> 4) + ew_vec_equal(v, '/');
    const ew_vec others = (ew_vec)(((ew_vec_i8)v < (ew_vec_i8)ew_vec_lookup(firsts, rows)) |
                                   ((ew_vec_i8)v > (ew_vec_i8)ew_vec_lookup(lasts, rows)));
    const ew_vec values = (v + ew_vec_lookup(offsets, rows)) & ~others;
    ew_vec_store_twelves(to, ew_vec_lookup((ew_vec)ew_vec_join_sextets(values), octets));
    return ew_vec_mask(others);
}

/* Writes a vector of digits, and reads four bytes beyond their octets. Each value from 0 to 63 is
 * sorted into a range, and the range says what to add to it.
 *
 *     values    19   48   53   63
 *     ranges    13   0    2    12
 *     digits    T    w    1    /
 */
EW_USES_LOOKUP EW_INLINE void ew_base64_write_block(char *to, const char *octets)
{
    /* What to add to a value, by its range: small letters, ten digits, "+", "/", capitals. */
    const ew_vec offsets =
        EW_VEC_TABLE(71, 252, 252, 252, 252, 252, 252, 252, 252, 252, 252, 237, 240, 65, 0, 0);
    const ew_vec values = ew_vec_split_sextets(ew_vec_load_twelves(octets));
    const ew_vec ranges = ew_vec_reduce(values, 51) | ((ew_vec)((ew_vec_i8)values < 26) & 13);
    ew_vec_store(to, values + ew_vec_lookup(offsets, ranges));
}

#endif
#endif
