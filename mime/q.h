/* The Q encoding (RFC 2047 section 4.2), and its three alphabets (section 5). */
#ifndef EW_MIME_Q_H
#define EW_MIME_Q_H

#include <encword/mime/words.h>

/* Each writer returns its end, and may spoil this many bytes beyond it. */
enum { EW_Q_SLACK = 16 };

/* Bit 1 << context is set if the octet takes one column there; a space does, as "_". */
extern const uint8_t ew_q_literal[256];

static inline size_t ew_q_octet_width(unsigned char octet, ew_mime_context context)
{
    return 3 - 2 * (size_t)(ew_q_literal[octet] >> context & 1);
}

size_t ew_q_width(const char *octets, size_t len, ew_mime_context context);
size_t ew_q_width_plain(const char *octets, size_t len, ew_mime_context context);

char *ew_q_encode(char *to, const char *octets, size_t len, ew_mime_context context);

/* Reads anything, and adds what it repaired to `defects`. */
char *ew_q_decode(char *to, const char *text, size_t len, uint32_t *defects);
char *ew_q_decode_plain(char *to, const char *text, size_t len, uint32_t *defects);

#endif
