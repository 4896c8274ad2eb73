/* The Q encoding (RFC 2047 section 4.2), and its three alphabets (section 5). */
#ifndef EW_MIME_WORDS_Q_H
#define EW_MIME_WORDS_Q_H

#include "mime/chars.h"

#include <encword/mime/words.h>

/* Bit 1 << context is set if the octet takes one column there; a space does, as "_". */
extern const uint8_t ew_q_literal[256];

static inline size_t ew_q_octet_width(unsigned char octet, ew_mime_context context)
{
    return 3 - 2 * (size_t)(ew_q_literal[octet] >> context & 1); /* 1 or 3, without a branch */
}

/* The columns that the octets take. Counting may stop once they are over `enough`. */
size_t ew_q_width(const char *octets, size_t len, ew_mime_context context, size_t enough);

/* Returns the end, and may spoil two bytes beyond it. */
char *ew_q_encode(char *to, const char *octets, size_t len, ew_mime_context context);

/* Reads anything, and adds what it repaired to `defects`. */
char *ew_q_decode(char *to, const char *text, size_t len, uint32_t *defects);

#if EW_VECTOR

/* The columns of each of the first `len` <= 16 octets in unstructured text, and 0 for the rest. */
EW_INLINE ew_vec ew_q_widths(ew_vec v, size_t len)
{
    const ew_vec escaped =
        ~ew_vec_between(v, ' ', '~') | ew_vec_equal(v | 2, '?') | ew_vec_equal(v, '_');
    return ((escaped & 2) + 1) & ew_vec_first_lanes(len);
}

/* As ew_q_width() and ew_q_encode() in unstructured text, for octets with 16 readable bytes after
 * them. Each block takes the same steps, whatever it holds. */
EW_INLINE size_t ew_q_width_padded(const char *octets, size_t len, size_t enough)
{
    size_t width = 0;
    for (; len > EW_VEC_SIZE; octets += EW_VEC_SIZE, len -= EW_VEC_SIZE)
        if ((width += ew_vec_sum(ew_q_widths(ew_vec_load(octets), EW_VEC_SIZE))) + len -
                EW_VEC_SIZE >
            enough)
            return width + len;
    return width + ew_vec_sum(ew_q_widths(ew_vec_load(octets), len));
}

EW_INLINE ew_vec ew_vec_hex_digits(ew_vec values)
{
    return values + '0' + ((ew_vec)((ew_vec_i8)values > 9) & ('A' - '9' - 1));
}

/* Every octet gets a cell of three characters, and the next cell overwrites those that do not
 * count.
 *
 *     octets     61   20   C3
 *     firsts     a    _    =
 *     seconds    6    2    C
 *     thirds     1    0    3
 *     widths     1    1    3        which leaves "a_=C3"
 */
EW_INLINE char *ew_q_encode_padded(char *to, const char *octets, size_t len)
{
    for (size_t at = 0; at < len; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(octets + at);
        const ew_vec widths = ew_q_widths(v, len - at < EW_VEC_SIZE ? len - at : EW_VEC_SIZE);
        const ew_vec escaped = ew_vec_equal(widths, 3);
        const ew_vec firsts =
            (escaped & '=') | (~escaped & (v ^ (ew_vec_equal(v, ' ') & (' ' ^ '_'))));
        const ew_vec seconds = ew_vec_hex_digits(v >> 4);
        const ew_vec thirds = ew_vec_hex_digits(v & 15);
        /* Four bytes for each octet: its three characters, and how many of them count. */
        const ew_vec odd[] = {ew_vec_zip_low(firsts, thirds), ew_vec_zip_high(firsts, thirds)};
        const ew_vec even[] = {ew_vec_zip_low(seconds, widths), ew_vec_zip_high(seconds, widths)};
        char cells[EW_VEC_SIZE][4];
        for (size_t i = 0; i < 2; i++) {
            ew_vec_store(cells[8 * i], ew_vec_zip_low(odd[i], even[i]));
            ew_vec_store(cells[8 * i + 4], ew_vec_zip_high(odd[i], even[i]));
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < EW_VEC_SIZE; i++) {
            memcpy(to, cells[i], sizeof cells[i]);
            to += cells[i][3];
        }
    }
    return to;
}

/* As ew_base64_read(). An escape's octet takes the place of its last digit, and the two bytes
 * before that are dropped.
 *
 *     text         a _ = C 3 b
 *     equals       0 0 1 0 0 0
 *     is_first     0 0 0 1 0 0
 *     is_second    0 0 0 0 1 0
 *     kept         1 1 0 0 1 1      which leaves 61 20 C3 62
 */
EW_USES_LOOKUP EW_INLINE char *ew_q_read(char *to, ew_str body, size_t at, size_t len)
{
    ew_vec equals_before = {0};
    ew_vec digits_before = {0};
    unsigned faults = (unsigned)(body.data[at + len - 1] == '=') | (body.data[at + len - 2] == '=');
    for (size_t done = 0; done < len; done += EW_VEC_SIZE) {
        const ew_vec v = ew_block_at(body.data, body.len, at + done);
        const ew_vec equals = ew_vec_equal(v, '=');
        const ew_vec is_first = EW_VEC_SHIFT_IN(equals_before, equals, 1);
        const ew_vec is_second = EW_VEC_SHIFT_IN(equals_before, equals, 2);
        ew_vec is_hex = ew_vec_splat(0xFF);
        const ew_vec digits = ew_vec_hex_values(v, &is_hex);
        const ew_vec octets =
            (ew_vec)((ew_vec_u16)EW_VEC_SHIFT_IN(digits_before, digits, 1) << 4) | digits;
        const ew_vec literals = v ^ (ew_vec_equal(v, '_') & ('_' ^ ' '));

        const unsigned inside = (1U << (len - done < EW_VEC_SIZE ? len - done : EW_VEC_SIZE)) - 1;
        faults |= inside & ew_vec_mask(~ew_vec_char_is(v, EW_CHAR_VISIBLE) |
                                       ((is_first | is_second) & ~is_hex));
        to = ew_vec_store_kept(to, (octets & is_second) | (literals & ~is_second),
                               inside & ~ew_vec_mask(equals | is_first));
        equals_before = equals;
        digits_before = digits;
    }
    return faults ? NULL : to;
}

#endif
#endif
