#include "mime/transfer/base64.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* A byte in the run of digits from `first` to `last` gets one more than its value, and others 0. */
#define IN_RUN(c, first, last, value)                                                              \
    ((c) >= (first) && (c) <= (last) ? (c) - (first) + (value) + 1 : 0)
#define VALUE(c)                                                                                   \
    (int8_t)(IN_RUN(c, 'A', 'Z', 0) + IN_RUN(c, 'a', 'z', 26) + IN_RUN(c, '0', '9', 52) +          \
             IN_RUN(c, '+', '+', 62) + IN_RUN(c, '/', '/', 63) - 1)

const int8_t ew_base64_values[256] = {EW_EACH_256(VALUE, 0)};

char *ew_base64_pad(char *start, const char *octets, size_t len)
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
    return ew_base64_pad(to, octets, len);
}
