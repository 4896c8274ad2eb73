/* What the harnesses for structured fields share. */
#ifndef FUZZ_FIELDS_H
#define FUZZ_FIELDS_H

#include "fuzz.h"

#include <encword/mime.h>

static inline ew_mime_decode_options take_reading_options(ew_str *input)
{
    static const char *const fallbacks[] = {NULL,   NULL,  "latin1",      "shift_jis",
                                            "big5", "gbk", "iso-2022-jp", NULL};
    return (ew_mime_decode_options){.fallback_charset = fallbacks[take_byte(input) % 8]};
}

static inline ew_mime_encode_options take_writing_options(ew_str *input)
{
    static const char *const charsets[] = {NULL, NULL, "iso-8859-1", "iso-2022-jp"};
    const uint8_t byte = take_byte(input);
    return (ew_mime_encode_options){.flags = (byte & 1 ? EW_MIME_SMTPUTF8 : 0) |
                                             (byte & 2 ? EW_MIME_KEEP_WORDS : 0) |
                                             (byte & 4 ? EW_MIME_REPLACE_CONTROLS : 0),
                                    .charset = charsets[byte >> 3 & 3],
                                    .encoding = (ew_mime_encoding)((byte >> 5) % 3),
                                    .field = "To"};
}

/* Takes the input up to its next byte 0xFE. */
static inline ew_str take_string(ew_str *input)
{
    const char *const end = input->len > 0 ? memchr(input->data, 0xFE, input->len) : NULL;
    const ew_str string = {input->data, end ? (size_t)(end - input->data) : input->len};
    if (string.len > 0)
        *input = (ew_str){input->data + string.len, input->len - string.len};
    take_byte(input);
    return string;
}

static inline bool same_text(ew_str a, ew_str b)
{
    return same_bytes(a.data, a.len, b.data, b.len);
}

static inline bool is_within(ew_span span, ew_str input)
{
    return span.offset <= input.len && span.length <= input.len - span.offset;
}

/* UTF-8 with no control but TAB, and a NUL after it. */
static inline void require_clean(ew_str text)
{
    REQUIRE(is_utf8(text.data, text.len) && text.data[text.len] == '\0');
    for (size_t at = 0; at < text.len;) {
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        REQUIRE(!ew_is_control(c.code_point) || c.code_point == '\t');
        at += c.len;
    }
}

/* One body after "To: ": each line break is a fold, and no line is blank or over the limit. */
static inline void require_one_field(const ew_buf *body, const ew_mime_encode_options *options)
{
    size_t column = sizeof "To: " - 1;
    bool has_text = true;
    for (const char *p = body->data; p < body->data + body->len; p++) {
        const unsigned char c = (unsigned char)*p;
        if (c == '\r') {
            REQUIRE(has_text && *++p == '\n' && (p[1] == ' ' || p[1] == '\t'));
            column = has_text = 0;
            continue;
        }
        REQUIRE(c < 0x80 ? (c >= ' ' && c != 0x7F) || c == '\t'
                         : options->flags & EW_MIME_SMTPUTF8);
        REQUIRE(++column <= 998);
        has_text |= c > ' ';
    }
    REQUIRE(has_text);
}

#endif
