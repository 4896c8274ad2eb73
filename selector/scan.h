/* The scanning steps of CSS Syntax section 4.3, which the tokenizer and the parser share.
 *
 * They work on UTF-8 as it is, without the preprocessing of section 3.3: CR, FF and CRLF are
 * newlines, and NUL or a malformed byte stands for U+FFFD. A "skip" takes an offset and returns a
 * later one.
 */
#ifndef EW_SELECTOR_SCAN_H
#define EW_SELECTOR_SCAN_H

#include "core/utf8.h"

enum { EW_MAX_HEX_DIGITS = 6 };

static inline bool ew_is_newline(unsigned c)
{
    return c == '\n' || c == '\r' || c == '\f';
}

static inline bool ew_is_name_start(unsigned c)
{
    return ew_is_letter(c) || c == '_' || ew_in_range(c, 0x80, 0xFF) || c == '\0';
}

/* A byte that stands for itself in a name. */
static inline bool ew_is_plain_name_byte(unsigned c)
{
    return c != '\0' && (ew_is_name_start(c) || ew_is_digit(c) || c == '-');
}

/* Section 4.3.8. */
static inline bool ew_starts_escape(ew_str text, size_t at)
{
    return ew_peek(text, at) == '\\' && !ew_is_newline(ew_peek(text, at + 1));
}

/* Section 4.3.9. */
static inline bool ew_starts_ident(ew_str text, size_t at)
{
    if (ew_peek(text, at) == '-' && ew_peek(text, ++at) == '-')
        return true;
    return ew_is_name_start(ew_peek(text, at)) || ew_starts_escape(text, at);
}

/* True if the last byte is a backslash that is not itself escaped. */
static inline bool ew_ends_in_backslash(ew_str text)
{
    size_t at = text.len;
    while (at > 0 && text.data[at - 1] == '\\')
        at--;
    return (text.len - at) % 2 == 1;
}

/* Skips the comment that starts at `at`, and says if it has an end. */
size_t ew_skip_comment(ew_str text, size_t at, bool *closed);

/* Skip any number of comments, and any number of comments and spaces. */
size_t ew_skip_comments(ew_str text, size_t at);
size_t ew_skip_trivia(ew_str text, size_t at);

/* Skips the escape that starts at `at`, though of a multibyte character only the first byte. */
size_t ew_skip_escape(ew_str text, size_t at);

static inline size_t ew_skip_plain_name_bytewise(ew_str text, size_t at)
{
    while (ew_is_plain_name_byte(ew_peek(text, at)))
        at++;
    return at;
}

#if EW_VECTOR

/* Skips the bytes for which `marks` sets the top bit. It must not mark NUL. Near the end of the
 * text the vector starts before `at`, and the shift drops those lanes. For a name's bytes:
 *
 *     text      n a v - 2 > a
 *     marked    1 1 1 1 1 0 1     (bit 0 first), so five are skipped
 */
EW_INLINE size_t ew_skip_marked(ew_str text, size_t at, ew_vec (*marks)(ew_vec))
{
    enum { ALL_MARKED = 0xFFFF };
    for (; EW_LIKELY(at + EW_VEC_SIZE <= text.len); at += EW_VEC_SIZE) {
        const unsigned marked = ew_vec_mask(marks(ew_vec_load(text.data + at)));
        if (EW_LIKELY(marked != ALL_MARKED))
            return at + ew_first_bit(~marked);
    }
    const bool is_short = text.len < EW_VEC_SIZE;
    const size_t from = is_short ? 0 : text.len - EW_VEC_SIZE;
    const ew_vec last =
        is_short ? ew_vec_load_short(text.data, text.len) : ew_vec_load(text.data + from);
    return at + ew_first_bit(~(ew_vec_mask(marks(last)) >> (at - from)));
}

static inline ew_vec ew_mark_ascii_name_bytes(ew_vec v)
{
    return ew_vec_between(v | 0x20, 'a', 'z') | ew_vec_between(v, '0', '9') | ew_vec_equal(v, '-') |
           ew_vec_equal(v, '_');
}

static inline ew_vec ew_mark_plain_name_bytes(ew_vec v)
{
    return v | ew_mark_ascii_name_bytes(v);
}

EW_INLINE size_t ew_skip_plain_name(ew_str text, size_t at)
{
    return ew_skip_marked(text, at, ew_mark_plain_name_bytes);
}

#else
#define ew_skip_plain_name ew_skip_plain_name_bytewise
#endif

/* As ew_skip_plain_name(), but it stops at a byte that is not ASCII. */
EW_INLINE size_t ew_skip_ascii_name(ew_str text, size_t at)
{
#if EW_VECTOR
    return ew_skip_marked(text, at, ew_mark_ascii_name_bytes);
#else
    while (ew_peek(text, at) < 0x80 && ew_is_plain_name_byte(ew_peek(text, at)))
        at++;
    return at;
#endif
}

/* Section 4.3.11. Sets `*escaped` if the name needs decoding, and otherwise leaves it alone. */
EW_INLINE size_t ew_skip_name(ew_str text, size_t at, bool *escaped)
{
    for (;; *escaped = true) {
        at = ew_skip_plain_name(text, at);
        if (ew_starts_escape(text, at))
            at = ew_skip_escape(text, at);
        else if (ew_peek(text, at) == '\0')
            at++;
        else
            return at;
    }
}

/* Section 4.3.5, from the opening quote at `at`. Stops at the closing quote, at the newline that
 * spoils the string, or where the text ends; if it ends in a lone backslash, at that. */
size_t ew_skip_string_body(ew_str text, size_t at);

/* Skips the escaped newlines at `at` in a string's body, which stand for nothing. */
size_t ew_skip_continuations(ew_str body, size_t at);

/* Reads the character at `*at`, which is before the end, and moves on. */
static inline uint32_t ew_read_css_char(ew_str text, size_t *at)
{
    const ew_char c = ew_utf8_read(text.data + *at, text.len - *at);
    *at += c.len;
    const bool is_replaced = c.code_point == 0 || c.code_point == EW_MALFORMED;
    return is_replaced ? EW_REPLACEMENT_CHARACTER : c.code_point;
}

/* Reads one code point at `*at` in a name that was scanned, and moves on. */
uint32_t ew_read_name_char(ew_str name, size_t *at);

/* Appends a name or a string's body with its escapes decoded. */
void ew_put_decoded(ew_buf *out, ew_str raw);

/* The start of a name, decoded and in lower case, with '?' for each character outside ASCII.
 * It has room for more than any keyword, so a name that is cut short equals none. */
typedef struct ew_keyword {
    char text[40];
} ew_keyword;

ew_keyword ew_keyword_of(ew_str name);

/* True if `name` is the lower-case `keyword`, escapes and letter case aside. */
bool ew_is_keyword(ew_str name, const char *keyword);

#endif
