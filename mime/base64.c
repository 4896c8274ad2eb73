#include "mime/base64.h"

#include <encword/mime/defects.h>

/* Replaces the digits that stand for no octet of the `len`, and returns the end. */
static char *pad(char *start, size_t len)
{
    const size_t digits = (len * 4 + 2) / 3;
    start[digits] = start[digits + 1] = '=';
    return start + ew_base64_width(len);
}

char *ew_base64_encode_plain(char *to, const char *octets, size_t len)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *end = to;
    for (size_t at = 0; at < len; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < len ? (unsigned char)octets[i] : 0U);
        for (int shift = 18; shift >= 0; shift -= 6)
            *end++ = digits[group >> shift & 63];
    }
    return pad(to, len);
}

static int digit_value(unsigned char c)
{
    if (ew_is_letter(c))
        return ew_is_upper(c) ? c - 'A' : c - 'a' + 26;
    return ew_is_digit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

char *ew_base64_decode_plain(char *to, const char *text, size_t len, uint32_t *defects)
{
    uint32_t bits = 0;
    unsigned count = 0; /* of bits not yet written */
    size_t pads = 0;
    bool is_exact = true;
    for (size_t at = 0; at < len; at++) {
        const int value = digit_value((unsigned char)text[at]);
        if (value < 0) {
            pads += text[at] == '=';
            if (text[at] == '?' || !ew_is_in((unsigned char)text[at], EW_VISIBLE))
                *defects |= EW_MIME_DEFECT_WORD_TEXT;
            else
                is_exact &= text[at] == '=';
            continue;
        }
        if (pads > 0) { /* some mailers join padded pieces in one word */
            pads = count = 0;
            is_exact = false;
        }
        bits = bits << 6 | (uint32_t)value;
        count += 6;
        if (count >= 8)
            *to++ = (char)(bits >> (count -= 8));
    }
    if (!is_exact || count == 6 || pads != count / 2 || (bits & ((1U << count) - 1)) != 0)
        *defects |= EW_MIME_DEFECT_BASE64;
    return to;
}

#if EW_VECTOR

EW_USES_LOOKUP static char *encode_blocks(char *to, const char *octets, size_t len)
{
    const ew_vec groups = {2, 1, 0, 0, 5, 4, 3, 3, 8, 7, 6, 6, 11, 10, 9, 9};
    /* What to add to a value, by its range: small letters, ten digits, "+", "/", capitals. */
    const ew_vec offsets = {71, 252, 252, 252, 252, 252, 252, 252, 252, 252, 252, 237, 240, 65};
    ew_vec_i8 left = (ew_vec_i8)ew_vec_splat((uint8_t)len);
    char *end = to;
    for (size_t at = 0; at < len; at += 12, end += EW_VEC_SIZE) {
        const ew_vec_u32 x = (ew_vec_u32)(ew_vec_lookup(ew_vec_load(octets + at), groups) &
                                          (ew_vec)((ew_vec_i8)groups < left));
        left -= 12;
        const ew_vec values = (ew_vec)((x >> 18 & 0x3F) | (x >> 4 & 0x3F00) | (x << 10 & 0x3F0000) |
                                       (x << 24 & 0x3F000000));
        const ew_vec ranges = ew_vec_reduce(values, 51) | ((ew_vec)((ew_vec_i8)values < 26) & 13);
        ew_vec_store(end, values + ew_vec_lookup(offsets, ranges));
    }
    return pad(to, len);
}

/* Returns how much of the text it has read: the whole blocks of digits at its start. */
EW_USES_LOOKUP static size_t decode_blocks(char *to, const char *text, size_t len)
{
    size_t at = 0;
    while (len - at >= EW_VEC_SIZE && !ew_base64_block(to + at / 4 * 3, ew_vec_load(text + at)))
        at += EW_VEC_SIZE;
    return at;
}

#endif

char *ew_base64_decode(char *to, const char *text, size_t len, uint32_t *defects)
{
    size_t done = 0;
#if EW_VECTOR
    done = ew_has_lookup() ? decode_blocks(to, text, len) : 0;
#endif
    return ew_base64_decode_plain(to + done / 4 * 3, text + done, len - done, defects);
}

char *ew_base64_encode(char *to, const char *octets, size_t len)
{
#if EW_VECTOR
    if (ew_has_lookup())
        return encode_blocks(to, octets, len);
#endif
    return ew_base64_encode_plain(to, octets, len);
}
