/* UTF-8, as table 3-7 of the Unicode Standard defines it. */
#ifndef EW_CORE_UTF8_H
#define EW_CORE_UTF8_H

#include "core/buf.h"
#include "core/vector.h"

enum {
    EW_UTF8_MAX = 4, /* bytes in a character */
    EW_REPLACEMENT_CHARACTER = 0xFFFD,
    EW_MAX_CODE_POINT = 0x10FFFF,
    EW_MALFORMED = EW_MAX_CODE_POINT + 1
};

typedef struct ew_char {
    uint32_t code_point; /* or EW_MALFORMED */
    uint32_t len;        /* at least 1; when malformed, the maximal subpart (Unicode section 3.9) */
} ew_char;

static inline bool ew_is_continuation(unsigned char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* The start of the character that holds byte `at` of valid text. */
static inline size_t ew_utf8_start(const char *text, size_t at)
{
    while (ew_is_continuation((unsigned char)text[at]))
        at--;
    return at;
}

static inline bool ew_is_surrogate(uint32_t code_point)
{
    return ew_in_range(code_point, 0xD800, 0xDFFF);
}

static inline uint32_t ew_join_surrogates(uint32_t lead, uint32_t trail)
{
    return 0x10000 + ((lead - 0xD800) << 10) + (trail - 0xDC00);
}

/* C0, DEL, C1, and the line and paragraph separators. */
static inline bool ew_is_control(uint32_t c)
{
    return c < 0x20 || ew_in_range(c, 0x7F, 0x9F) || ew_in_range(c, 0x2028, 0x2029);
}

/* The embeddings, overrides and isolates of UAX #9, which reorder the text after them. */
static inline bool ew_is_bidi_override(uint32_t c)
{
    return ew_in_range(c, 0x202A, 0x202E) || ew_in_range(c, 0x2066, 0x2069);
}

ew_char ew_utf8_read_any(const char *text, size_t len);

/* The first character of `len` > 0 bytes. Those of up to three bytes are read in line. */
EW_INLINE ew_char ew_utf8_read(const char *text, size_t len)
{
    const unsigned char *const p = (const unsigned char *)text;
    if (p[0] < 0x80)
        return (ew_char){p[0], 1};
    if (len >= 2 && ew_is_continuation(p[1])) {
        const uint32_t top = (p[0] & 0x1FU) << 6 | (p[1] & 0x3FU);
        if (p[0] >= 0xC2 && p[0] <= 0xDF)
            return (ew_char){top, 2};
        if ((p[0] & 0xF0) == 0xE0 && len >= 3 && ew_is_continuation(p[2])) {
            const uint32_t c = top << 6 | (p[2] & 0x3FU);
            if (c >= 0x800 && !ew_is_surrogate(c))
                return (ew_char){c, 3};
        }
    }
    return ew_utf8_read_any(text, len);
}

/* Writes a scalar value and returns its end. */
EW_INLINE char *ew_utf8_write(char *to, uint32_t c)
{
    if (c < 0x80) {
        *to++ = (char)c;
        return to;
    }
    if (c < 0x800) {
        *to++ = (char)(0xC0 | c >> 6);
    } else {
        if (c < 0x10000) {
            *to++ = (char)(0xE0 | c >> 12);
        } else {
            *to++ = (char)(0xF0 | c >> 18);
            *to++ = (char)(0x80 | (c >> 12 & 0x3F));
        }
        *to++ = (char)(0x80 | (c >> 6 & 0x3F));
    }
    *to++ = (char)(0x80 | (c & 0x3F));
    return to;
}

static inline void ew_put_code_point(ew_buf *buf, uint32_t code_point)
{
    char *const room = ew_room(buf, EW_UTF8_MAX);
    if (room)
        ew_commit(buf, ew_utf8_write(room, code_point));
}

/* The offset of the first malformed byte, or `len`. It may read all of the text, wherever
 * that is. */
size_t ew_utf8_valid_prefix(const char *text, size_t len);
size_t ew_utf8_valid_prefix_plain(const char *text, size_t len);

static inline bool ew_is_utf8(ew_str text)
{
    return ew_utf8_valid_prefix(text.data, text.len) == text.len;
}

/* The length of the byte order mark that an editor may have put first, or 0. */
static inline size_t ew_bom_len(ew_str text)
{
    return ew_str_has_at(text, 0, "\xEF\xBB\xBF") ? 3 : 0;
}

/* EW_OK, or EW_ERR_UTF8 with the place of the first malformed bytes. */
ew_status ew_utf8_check(const char *text, size_t len, ew_error *error);

/* The same without the kernels for long text, for a library that must stay small. */
ew_status ew_utf8_check_short(const char *text, size_t len, ew_error *error);

#endif
