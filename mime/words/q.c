#include "mime/words/q.h"

#include <encword/mime/defects.h>

/* Where an octet may stand for itself: in text, in comments too, or in phrases as well. */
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

size_t ew_q_width(const char *octets, size_t len, ew_mime_context context, size_t enough)
{
    size_t width = len;
    for (size_t i = 0; i < len && width <= enough; i++)
        width += ew_q_octet_width((unsigned char)octets[i], context) - 1;
    return width;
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

char *ew_q_decode(char *to, const char *text, size_t len, uint32_t *defects)
{
    for (size_t at = 0; at < len; at++) {
        const unsigned char c = (unsigned char)text[at];
        const int octet = c == '=' ? ew_hex_pair(text + at + 1, len - at - 1) : -1;
        if (octet >= 0) {
            *to++ = (char)octet;
            at += 2;
            continue;
        }
        if (!ew_char_is(text[at], EW_CHAR_VISIBLE) || c == '=' || c == '?') {
            *defects |= c == '=' ? EW_MIME_DEFECT_ESCAPE : EW_MIME_DEFECT_WORD_TEXT;
            at += ew_fold_at(text, len, at);
        }
        *to++ = (char)(c == '_' ? ' ' : text[at]);
    }
    return to;
}
