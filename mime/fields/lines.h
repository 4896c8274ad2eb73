/* The lines of a message (RFC 5322 section 2): where each ends, and where a field's name, a field
 * and the header do. */
#ifndef EW_MIME_FIELDS_LINES_H
#define EW_MIME_FIELDS_LINES_H

#include "core/utf8.h"
#include "mime/chars.h"

/* The place after the next LF, or the end of the text. */
static inline size_t ew_next_line(ew_str text, size_t at)
{
    const char *const found = memchr(text.data + at, '\n', text.len - at);
    return found ? (size_t)(found + 1 - text.data) : text.len;
}

/* Takes the first line off `text`, and returns it without its LF or CRLF. */
static inline ew_str ew_take_line(ew_str *text)
{
    const char *const feed = memchr(text->data, '\n', text->len);
    ew_str line = {text->data, feed ? (size_t)(feed - text->data) : text->len};
    *text = ew_slice_from(*text, feed ? line.len + 1 : line.len);
    if (feed && line.len > 0 && feed[-1] == '\r')
        line.len--;
    return line;
}

/* True if the line that ew_take_line() gave had a line end. `rest` is what that call left. */
static inline bool ew_had_line_end(ew_str line, ew_str rest)
{
    return line.data + line.len < rest.data;
}

/* True at the empty line that ends a header, and at the end of the text. */
EW_INLINE bool ew_ends_header(ew_str text, size_t at)
{
    const size_t feed = ew_skip_byte(text, at, '\r');
    return feed == text.len || text.data[feed] == '\n';
}

/* The start of a message's first empty line, or its end. */
static inline size_t ew_header_end(ew_str message)
{
    size_t at = ew_bom_len(message);
    while (!ew_ends_header(message, at))
        at = ew_next_line(message, at);
    return at;
}

/* The place after the line that `at` is in, and after any lines that continue it. */
static inline size_t ew_field_end_plain(ew_str text, size_t at)
{
    do
        at = ew_next_line(text, at);
    while (ew_is_blank(ew_peek(text, at)));
    return at;
}

#if EW_VECTOR

/* The lanes that hold an LF with no blank after it. A second load, one byte on, shows what follows.
 *
 *     text     a LF SP b LF T o :
 *     found    0 0  0  0 1  0 0 0     (bit 0 first)
 */
EW_INLINE unsigned ew_field_end_mask(const char *block)
{
    return ew_vec_mask(ew_vec_equal(ew_vec_load(block), '\n') &
                       ~ew_vec_char_is(ew_vec_load(block + 1), EW_CHAR_BLANK));
}

/* It takes several blocks at a time, so that most fields end in the first round. */
EW_INLINE size_t ew_field_end(ew_str text, size_t at)
{
    enum { BLOCKS = 4, ROUND = BLOCKS * EW_VEC_SIZE };
    for (; text.len - at > ROUND; at += ROUND) {
        uint64_t found = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < ROUND; i += EW_VEC_SIZE)
            found |= (uint64_t)ew_field_end_mask(text.data + at + i) << i;
        if (found)
            return at + ew_first_bit(found) + 1;
    }
    return ew_field_end_plain(text, at);
}

/* The length of the field name at `at`. The first lane that is a colon or is not visible ends it.
 *
 *     text     T o : SP a
 *     stops    0 0 1 1  0     (bit 0 first)
 */
EW_INLINE size_t ew_field_name_len(ew_str text, size_t at)
{
    enum { ROUND = 2 * EW_VEC_SIZE };
    if (text.len - at >= ROUND) {
        uint32_t stops = 0;
#pragma GCC unroll 2
        for (size_t i = 0; i < ROUND; i += EW_VEC_SIZE) {
            const ew_vec v = ew_vec_load(text.data + at + i);
            stops |= ew_vec_mask(ew_vec_equal(v, ':') | ~ew_vec_char_is(v, EW_CHAR_VISIBLE)) << i;
        }
        if (stops)
            return ew_first_bit(stops);
    }
    return ew_skip_field_name(ew_slice_from(text, at));
}

#else
#define ew_field_end ew_field_end_plain
#define ew_field_name_len(text, at) ew_skip_field_name(ew_slice_from(text, at))
#endif

/* Reads the name of the field at `at`, and returns the place after its colon; 0 if the line is no
 * field. Section 4.5 allows blanks before the colon. */
EW_INLINE size_t ew_field_body_start(ew_str text, size_t at, ew_str *name)
{
    *name = (ew_str){text.data + at, ew_field_name_len(text, at)};
    size_t colon = at + name->len;
    if (EW_UNLIKELY(ew_peek(text, colon) != ':'))
        colon = ew_skip_class(text.data, colon, text.len, EW_CHAR_BLANK);
    return name->len > 0 && ew_peek(text, colon) == ':' ? colon + 1 : 0;
}

/* The place after any byte order mark and mbox "From " line, in a message that starts at `at`. */
static inline size_t ew_first_field(ew_str text, size_t at)
{
    at += ew_bom_len(ew_slice_from(text, at));
    ew_str name;
    const bool is_postmark =
        ew_str_has_at(text, at, "From ") && !ew_field_body_start(text, at, &name);
    return is_postmark ? ew_next_line(text, at) : at;
}

#endif
