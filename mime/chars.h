/* The classes of characters in mail (RFC 5322 section 3.2, RFC 2045 section 5.1), and the smallest
 * pieces of syntax that are made of them. Places are offsets in a text, and a range is
 * [at, end). */
#ifndef EW_MIME_CHARS_H
#define EW_MIME_CHARS_H

#include "core/buf.h"
#include "core/vector.h"

/* Each class is defined once in chars.c, and has one vector form below. Any function here takes any
 * union of them; for the vector searches it should be a constant. */
enum {
    EW_CHAR_SPACE = 1 << 0,
    EW_CHAR_TAB = 1 << 1,
    EW_CHAR_LINE_BREAK = 1 << 2, /* CR or LF */
    EW_CHAR_EQUALS = 1 << 3,
    EW_CHAR_QUESTION = 1 << 4,
    EW_CHAR_UNDERSCORE = 1 << 5,
    EW_CHAR_NON_ASCII = 1 << 6,   /* which RFC 6532 adds to atext */
    EW_CHAR_UNPRINTABLE = 1 << 7, /* neither a space nor visible */
    EW_CHAR_VISIBLE = 1 << 8,     /* ASCII from "!" to "~" */
    EW_CHAR_C0 = 1 << 9,          /* TAB included */
    EW_CHAR_UTF8_START = 1 << 10, /* starts a character of UTF-8 */
    EW_CHAR_SPECIAL = 1 << 11,    /* RFC 5322's specials */
    EW_CHAR_ATEXT = 1 << 12,      /* visible, and no special */
    EW_CHAR_TOKEN = 1 << 13,      /* visible, and none of RFC 2045's tspecials */
    EW_CHAR_ATTRIBUTE = 1 << 14,  /* RFC 2231 section 7: a token's, less "*", "'" and "%" */
    EW_CHAR_DTEXT = 1 << 15,      /* in a domain literal: atext, "." and ":" */

    EW_CHAR_BLANK = EW_CHAR_SPACE | EW_CHAR_TAB,
    EW_CHAR_WHITE = EW_CHAR_BLANK | EW_CHAR_LINE_BREAK
};

EW_HIDDEN extern const uint16_t ew_char_classes[256];

EW_INLINE bool ew_char_is(char c, unsigned classes)
{
    return ew_char_classes[(unsigned char)c] & classes;
}

/* Bit i tells whether text[at + i] is in the classes, for up to 16 bytes from `at` < `len`. */
EW_INLINE unsigned ew_class_mask_plain(const char *text, size_t at, size_t len, unsigned classes)
{
    unsigned mask = 0;
    for (size_t i = 0; i < EW_VEC_SIZE && at + i < len; i++)
        mask |= (unsigned)ew_char_is(text[at + i], classes) << i;
    return mask;
}

#if EW_VECTOR

/* The bytes of a short, constant `set`. */
EW_INLINE ew_vec ew_vec_in_set(ew_vec v, const char *set)
{
    const size_t count = strlen(set);
    ew_vec found = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        found |= ew_vec_equal(v, (uint8_t)set[i]);
    return found;
}

/* Sets the top bit of each lane that is in the classes. The compiler drops the others' tests. */
EW_INLINE ew_vec ew_vec_char_is(ew_vec v, unsigned classes)
{
    const ew_vec none = {0};
    const ew_vec visible = ew_vec_between(v, '!', '~');
    /* What the specials and RFC 2045's tspecials are made of. Setting bit 1 makes "," a ".", and
     * "=" a "?". */
    const ew_vec shared =
        ew_vec_equal(v, '"') | ew_vec_between(v, '(', ')') | ew_vec_between(v, '[', ']');
    const ew_vec middle = ew_vec_between(v, ':', '@');
    const ew_vec special = shared | ew_vec_equal(v | 2, '.') | (middle ^ ew_vec_equal(v | 2, '?'));
    const ew_vec token = visible & ~(shared | middle | ew_vec_in_set(v, ",/"));
    return (classes & EW_CHAR_SPACE ? ew_vec_equal(v, ' ') : none) |
           (classes & EW_CHAR_TAB ? ew_vec_equal(v, '\t') : none) |
           (classes & EW_CHAR_LINE_BREAK ? ew_vec_in_set(v, "\r\n") : none) |
           (classes & EW_CHAR_EQUALS ? ew_vec_equal(v, '=') : none) |
           (classes & EW_CHAR_QUESTION ? ew_vec_equal(v, '?') : none) |
           (classes & EW_CHAR_UNDERSCORE ? ew_vec_equal(v, '_') : none) |
           (classes & EW_CHAR_NON_ASCII ? v : none) |
           (classes & EW_CHAR_UNPRINTABLE ? (v - ' ') | (v + 1) : none) |
           (classes & EW_CHAR_VISIBLE ? visible : none) |
           (classes & EW_CHAR_C0 ? ew_vec_between(v, 0, 0x1F) : none) |
           (classes & EW_CHAR_UTF8_START ? (ew_vec)((ew_vec_i8)v >= -0x40) : none) |
           (classes & EW_CHAR_SPECIAL ? special : none) |
           (classes & EW_CHAR_ATEXT ? visible & ~special : none) |
           (classes & EW_CHAR_TOKEN ? token : none) |
           (classes & EW_CHAR_ATTRIBUTE ? token & ~ew_vec_in_set(v, "*'%") : none) |
           (classes & EW_CHAR_DTEXT ? (visible & ~special) | ew_vec_in_set(v, ".:") : none);
}

/* The value of each hex digit. Clears the lanes of `is_hex` that hold none. */
EW_INLINE ew_vec ew_vec_hex_values(ew_vec v, ew_vec *is_hex)
{
    const ew_vec is_letter = ew_vec_between(v | 0x20, 'a', 'f');
    *is_hex &= is_letter | ew_vec_between(v, '0', '9');
    return (v + (is_letter & 9)) & 15;
}

/* The same over the vector layer. Near the end, the block is taken from further back, and the lanes
 * before `at` are shifted out. For EW_CHAR_SPACE, from byte 15 of 20:
 *
 *     text     t e a   a n d   c a k e   a t   f i v e
 *     block            0 0 0 1 0 0 0 0 1 0 0 1 0 0 0 0     (bit 0 first)
 *     result                                 1 0 0 0 0
 */
EW_INLINE unsigned ew_class_mask(const char *text, size_t at, size_t len, unsigned classes)
{
    if (EW_UNLIKELY(len < EW_VEC_SIZE))
        return (ew_vec_mask(ew_vec_char_is(ew_vec_load_short(text, len), classes)) &
                ((1U << len) - 1)) >>
               at;
    const size_t from = at < len - EW_VEC_SIZE ? at : len - EW_VEC_SIZE;
    return ew_vec_mask(ew_vec_char_is(ew_vec_load(text + from), classes)) >> (at - from);
}

/* The bytes from `at` <= `len` + 48 on, with zeros past the end, of a text of at least 16. */
EW_USES_LOOKUP EW_INLINE ew_vec ew_block_at(const char *text, size_t len, size_t at)
{
    const size_t from = at < len - EW_VEC_SIZE ? at : len - EW_VEC_SIZE;
    return ew_vec_drop(ew_vec_load(text + from), at - from);
}

#else
#define ew_class_mask ew_class_mask_plain
#endif

/* The first byte in the classes from `at` on, or `len`. */
EW_INLINE size_t ew_find_class(const char *text, size_t at, size_t len, unsigned classes)
{
    for (; at < len; at += EW_VEC_SIZE) {
        const unsigned mask = ew_class_mask(text, at, len, classes);
        if (mask)
            return at + ew_first_bit(mask);
    }
    return len;
}

/* The first byte in `first` that has one in `second` after it, or is in `alone`; or `len`. */
EW_INLINE size_t ew_find_class_pair(const char *text, size_t at, size_t len, unsigned first,
                                    unsigned second, unsigned alone)
{
    for (; at < len; at += EW_VEC_SIZE - 1) {
        const unsigned mask =
            (ew_class_mask(text, at, len, first) & ew_class_mask(text, at, len, second) >> 1) |
            (alone ? ew_class_mask(text, at, len, alone) : 0);
        if (mask)
            return at + ew_first_bit(mask);
    }
    return len;
}

/* The first byte in [at, end) that is not in the classes, or `end`. Such runs are short, so it goes
 * byte by byte. */
static inline size_t ew_skip_class(const char *text, size_t at, size_t end, unsigned classes)
{
    while (at < end && ew_char_is(text[at], classes))
        at++;
    return at;
}

/* True if the text is not empty, and all of it is in the classes. */
static inline bool ew_is_all(ew_str text, unsigned classes)
{
    return text.len > 0 && ew_skip_class(text.data, 0, text.len, classes) == text.len;
}

/* True if any of the text is in the classes. */
EW_INLINE bool ew_has_any(ew_str text, unsigned classes)
{
    return ew_find_class(text.data, 0, text.len, classes) < text.len;
}

/* True if the text holds "=?", which a reader may take for the start of an encoded-word, or any
 * byte in the classes `alone`. */
EW_INLINE bool ew_has_word_mark_or(ew_str text, unsigned alone)
{
    return ew_find_class_pair(text.data, 0, text.len, EW_CHAR_EQUALS, EW_CHAR_QUESTION, alone) <
           text.len;
}

static inline bool ew_has_word_mark(ew_str text)
{
    return ew_has_word_mark_or(text, 0);
}

/* `end`, moved back over white space as far as `start`. */
static inline size_t ew_trim_end(const char *text, size_t start, size_t end)
{
    while (end > start && ew_char_is(text[end - 1], EW_CHAR_WHITE))
        end--;
    return end;
}

static inline ew_str ew_trim(const char *text, size_t len)
{
    len = ew_trim_end(text, 0, len);
    for (; len > 0 && ew_char_is(*text, EW_CHAR_WHITE); len--)
        text++;
    return (ew_str){text, len};
}

/* The end of the atoms with single dots between them that start at `at`; `at` if none does. */
static inline size_t ew_skip_dot_atom(const char *text, size_t at, size_t end, unsigned classes)
{
    for (size_t atom = at;; atom = at + 1) {
        const size_t stop = ew_skip_class(text, atom, end, classes);
        if (stop == atom)
            return at;
        at = stop;
        if (at == end || text[at] != '.')
            return at;
    }
}

/* The end of the domain literal that starts at `at` < `end`; `at` if none does. */
size_t ew_skip_literal(const char *text, size_t at, size_t end);

static inline bool ew_is_domain_literal(ew_str domain)
{
    return domain.len > 0 && ew_skip_literal(domain.data, 0, domain.len) == domain.len;
}

/* The end of the field name at the start of the text (RFC 5322 section 3.6.8). */
size_t ew_skip_field_name(ew_str text);

static inline bool ew_needs_backslash(char c, char open, char close)
{
    return c == '\\' || c == open || c == close;
}

/* Appends `text` with the backslashes that it needs between two `marks`, which are quotes or
 * parentheses. With `hides_words`, "=?" gets one too, so that reading it again decodes nothing. */
void ew_put_with_backslashes(ew_buf *out, ew_str text, const char marks[2], bool hides_words);

/* The same, with the marks round it. */
static inline void ew_put_enclosed(ew_buf *out, ew_str text, const char marks[2], bool hides_words)
{
    ew_put_byte(out, marks[0]);
    ew_put_with_backslashes(out, text, marks, hides_words);
    ew_put_byte(out, marks[1]);
}

/* True if a decoded phrase can be shown without quotes. One with "=" cannot, since that might
 * become part of a word. */
bool ew_is_atoms(ew_str phrase);

/* The length of the line break of a fold at `at` (RFC 5322 section 2.2.3), or 0. */
static inline size_t ew_fold_at(const char *text, size_t len, size_t at)
{
    const size_t feed = text[at] == '\r' ? at + 1 : at;
    const bool is_fold =
        feed + 1 < len && text[feed] == '\n' && ew_char_is(text[feed + 1], EW_CHAR_BLANK);
    return is_fold ? feed + 1 - at : 0;
}

/* The line break of the first fold from `at` on, or the end. */
static inline size_t ew_find_fold(ew_str text, size_t at)
{
    at = ew_find_class(text.data, at, text.len, EW_CHAR_LINE_BREAK);
    while (at < text.len && !ew_fold_at(text.data, text.len, at))
        at = ew_find_class(text.data, at + 1, text.len, EW_CHAR_LINE_BREAK);
    return at;
}

/* The end of the blanks and folds from `at` on. */
static inline size_t ew_skip_folding_space(const char *text, size_t len, size_t at)
{
    for (; at < len; at++) {
        const size_t fold = ew_fold_at(text, len, at);
        if (fold == 0 && !ew_is_blank((unsigned char)text[at]))
            break;
        at += fold;
    }
    return at;
}

/* The three bytes that start raw ISO-2022-JP in a header, and those that lead back to ASCII. */
static inline bool ew_enters_jis(ew_str text, size_t at)
{
    return ew_str_has_at(text, at, "\033$B") || ew_str_has_at(text, at, "\033$@") ||
           ew_str_has_at(text, at, "\033(I");
}

static inline bool ew_leaves_jis(ew_str text, size_t at)
{
    return ew_str_has_at(text, at, "\033(B") || ew_str_has_at(text, at, "\033(J");
}

#endif
