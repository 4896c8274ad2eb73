/* The B encoding (RFC 2047 section 4.1). */
#ifndef EW_MIME_BASE64_H
#define EW_MIME_BASE64_H

#include <stddef.h>
#include <stdint.h>

/* Each writer returns its end, and may spoil this many bytes beyond it. */
enum { EW_BASE64_SLACK = 16 };

static inline size_t ew_base64_width(size_t octets)
{
    return (octets + 2) / 3 * 4;
}

char *ew_base64_encode(char *to, const char *octets, size_t len);
char *ew_base64_encode_plain(char *to, const char *octets, size_t len);

/* Reads anything, skipping what is not base64, and adds what it repaired to `defects`. */
char *ew_base64_decode(char *to, const char *text, size_t len, uint32_t *defects);
char *ew_base64_decode_plain(char *to, const char *text, size_t len, uint32_t *defects);

#endif
