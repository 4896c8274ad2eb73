#include "mime/q.h"

#include "mime/scan.h"

#include <encword/mime/defects.h>

enum {
    T = 1 << EW_MIME_CONTEXT_TEXT,
    C = T | 1 << EW_MIME_CONTEXT_COMMENT,
    P = C | 1 << EW_MIME_CONTEXT_PHRASE
};

/* clang-format off */
const uint8_t ew_q_literal[256] = {
    [' '] =
    P, P, T, C, C, C, C, C, T, T, P, P, C, P, C, P, /*  !"#$%&'()*+,-./ */
    P, P, P, P, P, P, P, P, P, P, C, C, C, 0, C, 0, /* 0123456789:;<=>? */
    C, P, P, P, P, P, P, P, P, P, P, P, P, P, P, P, /* @ABCDEFGHIJKLMNO */
    P, P, P, P, P, P, P, P, P, P, P, C, T, C, C, 0, /* PQRSTUVWXYZ[\]^_ */
    C, P, P, P, P, P, P, P, P, P, P, P, P, P, P, P, /* `abcdefghijklmno */
    P, P, P, P, P, P, P, P, P, P, P, C, C, C, C, 0, /* pqrstuvwxyz{|}~  */
};
/* clang-format on */

size_t ew_q_width_plain(const char *octets, size_t len, ew_mime_context context)
{
    size_t width = 0;
    for (size_t i = 0; i < len; i++)
        width += ew_q_octet_width((unsigned char)octets[i], context);
    return width;
}

/* The set bits of sixteen; x86 has an instruction for it only from SSE4.2 on. */
static size_t count_bits(unsigned mask)
{
    mask -= mask >> 1 & 0x5555;
    mask = (mask & 0x3333) + (mask >> 2 & 0x3333);
    mask = (mask + (mask >> 4)) & 0x0F0F;
    return (mask + (mask >> 8)) & 0x1F;
}

size_t ew_q_width(const char *octets, size_t len, ew_mime_context context)
{
    enum { ESCAPED_IN_TEXT = EW_UNPRINTABLE | EW_EQUALS | EW_QUESTION | EW_UNDERSCORE };
    if (context != EW_MIME_CONTEXT_TEXT)
        return ew_q_width_plain(octets, len, context);
    size_t escapes = 0;
    for (size_t at = 0; at < len; at += EW_VEC_SIZE)
        escapes += count_bits(ew_class_mask(octets, len, at, ESCAPED_IN_TEXT));
    return len + 2 * escapes;
}

/* Always writes an escape's digits, so that nothing branches on the octet. */
char *ew_q_encode(char *to, const char *octets, size_t len, ew_mime_context context)
{
    for (size_t i = 0; i < len; i++) {
        const unsigned char octet = (unsigned char)octets[i];
        const size_t width = ew_q_octet_width(octet, context);
        const unsigned char literal = octet == ' ' ? '_' : octet;
        to[0] = (char)(width == 1 ? literal : '=');
        to[1] = ew_hex_digit(octet >> 4);
        to[2] = ew_hex_digit(octet);
        to += width;
    }
    return to;
}

/* Reads the escape, line break or single byte at `at`, and returns the place after it. */
EW_INLINE size_t decode_one(char **to, const char *text, size_t len, size_t at, uint32_t *defects)
{
    const unsigned char c = (unsigned char)text[at];
    if (c == '=') {
        const int high = len - at > 2 ? ew_hex_value((unsigned char)text[at + 1]) : -1;
        const int low = high >= 0 ? ew_hex_value((unsigned char)text[at + 2]) : -1;
        if (EW_LIKELY(low >= 0)) {
            *(*to)++ = (char)(high << 4 | low);
            return at + 3;
        }
        *defects |= EW_MIME_DEFECT_ESCAPE;
    } else if (EW_UNLIKELY(c == '?' || !ew_is_in(c, EW_VISIBLE))) {
        *defects |= EW_MIME_DEFECT_WORD_TEXT;
        const size_t fold = ew_fold_at(text, len, at);
        if (fold > 0)
            return at + fold;
    }
    *(*to)++ = (char)(c == '_' ? ' ' : c);
    return at + 1;
}

char *ew_q_decode_plain(char *to, const char *text, size_t len, uint32_t *defects)
{
    for (size_t at = 0; at < len;)
        at = decode_one(&to, text, len, at, defects);
    return to;
}

char *ew_q_decode(char *to, const char *text, size_t len, uint32_t *defects)
{
    size_t at = 0;
#if EW_VECTOR
    while (len - at >= EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        const unsigned stops =
            ew_vec_mask(ew_vec_is_in(v, EW_UNPRINTABLE | EW_SPACE | EW_EQUALS | EW_QUESTION));
        const size_t literal = ew_first_bit(stops | 1U << EW_VEC_SIZE);
        ew_vec_store(to, v ^ (ew_vec_equal(v, '_') & ('_' ^ ' ')));
        to += literal;
        at += literal;
        if (stops)
            do
                at = decode_one(&to, text, len, at, defects);
            while (at < len && text[at] == '=');
    }
#endif
    return ew_q_decode_plain(to, text + at, len - at, defects);
}
