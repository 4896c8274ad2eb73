#include "mime/fields/params/params.h"

char *ew_percent_decode_plain(char *to, const char *text, size_t len, bool *is_sound)
{
    for (size_t at = 0; at < len; at++) {
        char c = text[at];
        if (c == '%') {
            const int octet = ew_hex_pair(text + at + 1, len - at - 1);
            *is_sound &= octet >= 0;
            if (octet >= 0) {
                c = (char)octet;
                at += 2;
            }
        }
        *to++ = c;
    }
    return to;
}

#if EW_VECTOR

/* Text in most scripts is nothing but escapes. This decodes five at a time while that lasts, and
 * returns how much text it took.
 *
 *     text       % D 0 % B 6 % 2 0 ...
 *     in_place   1 1 1 1 1 1 1 1 1     a "%" in every third lane, and hex digits between
 */
EW_USES_LOOKUP EW_INLINE size_t decode_escapes(char *to, const char *text, size_t len)
{
    enum { STEP = 15, ALL = (1 << STEP) - 1 };
    const ew_vec is_third = {255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255};
    const ew_vec high_places = {1, 4, 7, 10, 13};
    size_t at = 0;
    for (; at + STEP <= len; at += STEP, to += STEP / 3) {
        const ew_vec v = ew_vec_load(text + at);
        ew_vec digits = ~is_third;
        const ew_vec values = ew_vec_hex_values(v, &digits);
        const unsigned in_place = ew_vec_mask(digits | (ew_vec_equal(v, '%') & is_third));
        if ((in_place & ALL) != ALL)
            break;
        const ew_vec high = ew_vec_lookup(values, high_places);
        ew_vec_store(to, (ew_vec)((ew_vec_u16)high << 4) | ew_vec_lookup(values, high_places + 1));
    }
    return at;
}

/* An escape's octet takes the place of its "%", and its digits are dropped. Multiplying a mask by 6
 * (binary 110) marks the two bytes after each of its bits, which may lie in the next block.
 *
 *     text       a % C 3 b
 *     escapes    0 1 0 0 0     (bit 0 first)
 *     digits     0 0 1 1 0     which leaves 61 C3 62
 */
EW_USES_LOOKUP static char *decode_blocks(char *to, const char *text, size_t len, bool *is_sound)
{
    size_t at = decode_escapes(to, text, len);
    to += at / 3;
    for (unsigned digits = 0; at < len; at += EW_VEC_SIZE, digits >>= EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        const ew_vec percents = ew_vec_equal(v, '%');
        ew_vec escapes = percents;
        const ew_vec high = ew_vec_hex_values(ew_vec_load(text + at + 1), &escapes);
        const ew_vec low = ew_vec_hex_values(ew_vec_load(text + at + 2), &escapes);
        const ew_vec octets = (ew_vec)((ew_vec_u16)high << 4) | low;
        const unsigned inside = (1U << (len - at < EW_VEC_SIZE ? len - at : EW_VEC_SIZE)) - 1;
        *is_sound &= (ew_vec_mask(percents ^ escapes) & inside) == 0;
        digits |= ew_vec_mask(escapes) * 6;
        to = ew_vec_store_kept(to, (octets & escapes) | (v & ~escapes), inside & ~digits);
    }
    return to;
}

#endif

char *ew_percent_decode(char *to, const char *text, size_t len, bool *is_sound)
{
#if EW_VECTOR
    if (ew_has_lookup())
        return decode_blocks(to, text, len, is_sound);
#endif
    return ew_percent_decode_plain(to, text, len, is_sound);
}
