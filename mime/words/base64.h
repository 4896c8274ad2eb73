/* The B encoding (RFC 2047 section 4.1). */
#ifndef EW_MIME_WORDS_BASE64_H
#define EW_MIME_WORDS_BASE64_H

#include "mime/chars.h"
#include "mime/transfer/base64.h"

/* Each writer returns its end, and may spoil this many bytes beyond it. */
enum { EW_BASE64_SLACK = 32 };

/* It may read EW_BASE64_SLACK bytes past the `len` > 0 octets. */
char *ew_base64_encode(char *to, const char *octets, size_t len);

/* Reads anything, skipping what is not base64, and adds what it repaired to `defects`. */
char *ew_base64_decode(char *to, const char *text, size_t len, uint32_t *defects);
char *ew_base64_decode_plain(char *to, const char *text, size_t len, uint32_t *defects);

#if EW_VECTOR

/* Decodes the `len` > 0 bytes at `at` in a body of 16 or more. Returns the end of the octets, or
 * NULL if they would need repair. It may spoil 64 bytes beyond them. */
EW_USES_LOOKUP EW_INLINE char *ew_base64_read(char *to, ew_str body, size_t at, size_t len)
{
    const char *const end = body.data + at + len;
    const size_t pads =
        (size_t)(end[-1] == '=') + ((end[-1] == '=') & (end[-2] == '=')); /* no branch */
    char *const octets_end = to + len / 4 * 3 - pads;
    /* Four blocks hold any word of legal length, so the loop's end is easy to predict. */
    for (size_t digits = len - pads;; digits -= 64, at += 64, to += 48) {
        uint64_t others = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            others |= (uint64_t)ew_base64_block(to + 12 * i,
                                                ew_block_at(body.data, body.len, at + 16 * i))
                      << 16 * i;
        if (EW_LIKELY(others))
            return len % 4 == 0 && ew_first_bit(others) == digits &&
                           !((pads > 0) & (*octets_end != 0))
                       ? octets_end
                       : NULL;
    }
}

#endif
#endif
