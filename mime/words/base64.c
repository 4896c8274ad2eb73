#include "mime/words/base64.h"

#include <encword/mime/defects.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Ends the digits for `len` > 0 octets: the last holds nothing from beyond them, and "=" follows.
 */
static char *pad(char *start, const char *octets, size_t len)
{
    char *const end = start + ew_base64_width(len);
    const size_t pads = (len + 2) / 3 * 3 - len;
    char *const last = end - pads - 1;
    last[0] = alphabet[(unsigned char)octets[len - 1] << 2 * pads & 63];
    last[1] = last[2] = '=';
    return end;
}

char *ew_base64_encode_plain(char *to, const char *octets, size_t len)
{
    char *end = to;
    for (size_t at = 0; at < len; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < len ? (unsigned char)octets[i] : 0U);
        for (int shift = 18; shift >= 0; shift -= 6)
            *end++ = alphabet[group >> shift & 63];
    }
    return pad(to, octets, len);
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
            if (text[at] == '=')
                pads++;
            else if (text[at] == '?' || !ew_char_is(text[at], EW_CHAR_VISIBLE))
                *defects |= EW_MIME_DEFECT_WORD_TEXT;
            else
                is_exact = false;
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

/* Each value from 0 to 63 is sorted into a range, and the range says what to add to it.
 *
 *     values    19   48   53   63
 *     ranges    13   0    2    12
 *     digits    T    w    1    /
 */
EW_USES_LOOKUP static char *encode_blocks(char *to, const char *octets, size_t len)
{
    /* What to add to a value, by its range: small letters, ten digits, "+", "/", capitals. */
    const ew_vec offsets = {71, 252, 252, 252, 252, 252, 252, 252, 252, 252, 252, 237, 240, 65};
    char *end = to;
    /* Two blocks at a step, so that few lengths differ in their number of steps. */
    for (size_t at = 0; at < len;)
        for (int i = 0; i < 2; i++, at += 12, end += EW_VEC_SIZE) {
            const ew_vec values = ew_vec_split_sextets(ew_vec_load(octets + at));
            const ew_vec ranges =
                ew_vec_reduce(values, 51) | ((ew_vec)((ew_vec_i8)values < 26) & 13);
            ew_vec_store(end, values + ew_vec_lookup(offsets, ranges));
        }
    return pad(to, octets, len);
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
