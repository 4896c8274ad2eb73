#include "mime/base64.h"

#include "mime/scan.h"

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

static const ew_vec places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* The bytes at `at` + each of `wanted`, with 0 for any past `len`. */
EW_USES_LOOKUP EW_INLINE ew_vec gather(const char *text, size_t len, size_t at, ew_vec wanted)
{
    const size_t last = len < EW_VEC_SIZE ? 0 : len - EW_VEC_SIZE;
    const size_t from = at < last ? at : last;
    const ew_vec block =
        len < EW_VEC_SIZE ? ew_vec_load_short(text, len) : ew_vec_load(text + from);
    const ew_vec index = wanted + (uint8_t)(at - from);
    return ew_vec_lookup(block, index | (ew_vec)((ew_vec_i8)index > 15));
}

EW_USES_LOOKUP static char *encode_blocks(char *to, const char *octets, size_t len)
{
    const ew_vec groups = {2, 1, 0, 0, 5, 4, 3, 3, 8, 7, 6, 6, 11, 10, 9, 9};
    /* What to add to a value, by its range: small letters, ten digits, "+", "/", capitals. */
    const ew_vec offsets = {71, 252, 252, 252, 252, 252, 252, 252, 252, 252, 252, 237, 240, 65};
    char *end = to;
    for (size_t at = 0; at < len; at += 12, end += EW_VEC_SIZE) {
        const ew_vec_u32 x = (ew_vec_u32)gather(octets, len, at, groups);
        const ew_vec values = (ew_vec)((x >> 18 & 0x3F) | (x >> 4 & 0x3F00) | (x << 10 & 0x3F0000) |
                                       (x << 24 & 0x3F000000));
        const ew_vec ranges = ew_vec_reduce(values, 51) | ((ew_vec)((ew_vec_i8)values < 26) & 13);
        ew_vec_store(end, values + ew_vec_lookup(offsets, ranges));
    }
    return pad(to, len);
}

/* Writes the twelve octets of sixteen digits, with 0 for what is no digit; returns which are. */
EW_USES_LOOKUP EW_INLINE unsigned decode_block(char *to, ew_vec v)
{
    /* By the high four bits, with "/" moved down to row 1: the row's digits, and their offset. */
    const ew_vec firsts = {1, '/', '+', '0', 'A', 'P', 'a', 'p', 1, 1, 1, 1, 1, 1, 1, 1};
    const ew_vec lasts = {0, '/', '+', '9', 'O', 'Z', 'o', 'z', 0, 0, 0, 0, 0, 0, 0, 0};
    const ew_vec offsets = {0, 16, 19, 4, 191, 191, 185, 185};
    const ew_vec octets = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
    const ew_vec rows = (v >> 4) + ew_vec_equal(v, '/');
    const ew_vec others = (ew_vec)(((ew_vec_i8)v < (ew_vec_i8)ew_vec_lookup(firsts, rows)) |
                                   ((ew_vec_i8)v > (ew_vec_i8)ew_vec_lookup(lasts, rows)));
    const ew_vec_u16 values = (ew_vec_u16)((v + ew_vec_lookup(offsets, rows)) & ~others);
    const ew_vec_u32 pairs = (ew_vec_u32)((values << 6 & 0xFC0) | values >> 8);
    ew_vec_store(to, ew_vec_lookup((ew_vec)(pairs << 12 | pairs >> 16), octets));
    return ew_vec_mask(others) ^ 0xFFFF;
}

/* Reads flawless base64 only, and returns NULL for anything else. */
EW_USES_LOOKUP static char *decode_blocks(char *to, const char *text, size_t len)
{
    const size_t pads = (size_t)(text[len - 1] == '=') + (text[len - 2] == '=');
    const size_t digits = len - pads;
    unsigned all = 0xFFFF;
    size_t at = 0;
    char *end = to;
    for (; at + EW_VEC_SIZE < len; at += EW_VEC_SIZE, end += 12)
        all &= decode_block(end, ew_vec_load(text + at));
    const unsigned last = decode_block(end, gather(text, len, at, places));
    end = to + len / 4 * 3 - pads;
    const bool has_spare_bits = (pads > 0) & (*end != 0);
    return all == 0xFFFF && last == (1U << (digits - at)) - 1 && !has_spare_bits ? end : NULL;
}

#endif

char *ew_base64_encode(char *to, const char *octets, size_t len)
{
#if EW_VECTOR
    if (ew_has_lookup())
        return encode_blocks(to, octets, len);
#endif
    return ew_base64_encode_plain(to, octets, len);
}

char *ew_base64_decode(char *to, const char *text, size_t len, uint32_t *defects)
{
#if EW_VECTOR
    char *const end =
        len > 0 && len % 4 == 0 && ew_has_lookup() ? decode_blocks(to, text, len) : NULL;
    if (end)
        return end;
#endif
    return ew_base64_decode_plain(to, text, len, defects);
}
