#include "mime/fields/percent.h"

#include "core/ascii.h"

char *ew_percent_decode_plain(char *to, const char *text, size_t len, bool *is_sound)
{
    for (size_t at = 0; at < len; at++) {
        char c = text[at];
        if (c == '%') {
            const int high = len - at > 2 ? ew_hex_value((unsigned char)text[at + 1]) : -1;
            const int low = high >= 0 ? ew_hex_value((unsigned char)text[at + 2]) : -1;
            *is_sound &= low >= 0;
            if (low >= 0) {
                c = (char)(high << 4 | low);
                at += 2;
            }
        }
        *to++ = c;
    }
    return to;
}

#if EW_VECTOR

/* The value of each hex digit. Clears the lanes of `is_hex` that hold none. */
EW_INLINE ew_vec hex_values(ew_vec v, ew_vec *is_hex)
{
    const ew_vec is_letter = ew_vec_between(v | 0x20, 'a', 'f');
    *is_hex &= is_letter | ew_vec_between(v, '0', '9');
    return (v + (is_letter & 9)) & 15;
}

/* An escape's octet takes the place of its "%", and its digits are dropped. */
EW_USES_LOOKUP static char *decode_blocks(char *to, const char *text, size_t len, bool *is_sound)
{
    unsigned digits = 0;
    for (size_t at = 0; at < len; at += EW_VEC_SIZE, digits >>= EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        const ew_vec percents = ew_vec_equal(v, '%');
        ew_vec escapes = percents;
        const ew_vec high = hex_values(ew_vec_load(text + at + 1), &escapes);
        const ew_vec low = hex_values(ew_vec_load(text + at + 2), &escapes);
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
