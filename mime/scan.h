/* Finding bytes of a class in header text, sixteen at a time. */
#ifndef EW_MIME_SCAN_H
#define EW_MIME_SCAN_H

#include "core/ascii.h"
#include "core/vector.h"

#include <encword/core.h>

/* A search names a union of these, which must be a constant. */
enum {
    EW_SPACE = 1 << 0,
    EW_TAB = 1 << 1,
    EW_EQUALS = 1 << 2,
    EW_QUESTION = 1 << 3,
    EW_UNDERSCORE = 1 << 4,
    EW_HIGH = 1 << 5,        /* not ASCII */
    EW_UNPRINTABLE = 1 << 6, /* not a space or visible ASCII */
    EW_VISIBLE = 1 << 7,     /* ASCII from "!" to "~" */
    EW_C0 = 1 << 8,          /* TAB included */
    EW_LEAD = 1 << 9,        /* starts a character of UTF-8 */
    EW_BLANK = EW_SPACE | EW_TAB
};

EW_INLINE bool ew_is_in(unsigned char c, unsigned classes)
{
    return (classes & EW_SPACE && c == ' ') || (classes & EW_TAB && c == '\t') ||
           (classes & EW_EQUALS && c == '=') || (classes & EW_QUESTION && c == '?') ||
           (classes & EW_UNDERSCORE && c == '_') || (classes & EW_HIGH && c >= 0x80) ||
           (classes & EW_UNPRINTABLE && (c < ' ' || c > '~')) ||
           (classes & EW_VISIBLE && c > ' ' && c <= '~') || (classes & EW_C0 && c < ' ') ||
           (classes & EW_LEAD && (c & 0xC0) != 0x80);
}

/* Bit i tells whether text[at + i] is in the classes, for up to 16 bytes from `at` < `len`. */
EW_INLINE unsigned ew_class_mask_plain(const char *text, size_t len, size_t at, unsigned classes)
{
    unsigned mask = 0;
    for (size_t i = 0; i < EW_VEC_SIZE && at + i < len; i++)
        mask |= (unsigned)ew_is_in((unsigned char)text[at + i], classes) << i;
    return mask;
}

#if EW_VECTOR

/* Sets the top bit of each lane that is in the classes. */
EW_INLINE ew_vec ew_vec_is_in(ew_vec v, unsigned classes)
{
    const ew_vec none = {0};
    return (classes & EW_SPACE ? ew_vec_equal(v, ' ') : none) |
           (classes & EW_TAB ? ew_vec_equal(v, '\t') : none) |
           (classes & EW_EQUALS ? ew_vec_equal(v, '=') : none) |
           (classes & EW_QUESTION ? ew_vec_equal(v, '?') : none) |
           (classes & EW_UNDERSCORE ? ew_vec_equal(v, '_') : none) |
           (classes & EW_HIGH ? v : none) |
           (classes & EW_UNPRINTABLE ? (v - ' ') | (v + 1) : none) |
           (classes & EW_VISIBLE ? ew_vec_between(v, '!', '~') : none) |
           (classes & EW_C0 ? ew_vec_between(v, 0, 0x1F) : none) |
           (classes & EW_LEAD ? (ew_vec)((ew_vec_i8)v >= -0x40) : none);
}

/* The value of each hex digit. Clears the lanes of `is_hex` that hold none. */
EW_INLINE ew_vec ew_vec_hex_values(ew_vec v, ew_vec *is_hex)
{
    const ew_vec is_letter = ew_vec_between(v | 0x20, 'a', 'f');
    *is_hex &= is_letter | ew_vec_between(v, '0', '9');
    return (v + (is_letter & 9)) & 15;
}

/* Near the end, the block is taken from further back. */
EW_INLINE unsigned ew_class_mask(const char *text, size_t len, size_t at, unsigned classes)
{
    if (EW_UNLIKELY(len < EW_VEC_SIZE))
        return (ew_vec_mask(ew_vec_is_in(ew_vec_load_short(text, len), classes)) &
                ((1U << len) - 1)) >>
               at;
    const size_t from = at < len - EW_VEC_SIZE ? at : len - EW_VEC_SIZE;
    return ew_vec_mask(ew_vec_is_in(ew_vec_load(text + from), classes)) >> (at - from);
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
EW_INLINE size_t ew_find(const char *text, size_t len, size_t at, unsigned classes)
{
    for (; at < len; at += EW_VEC_SIZE) {
        const unsigned mask = ew_class_mask(text, len, at, classes);
        if (mask)
            return at + ew_first_bit(mask);
    }
    return len;
}

/* The first byte in `first` that has one in `second` after it, or is in `alone`; or `len`. */
EW_INLINE size_t ew_find_pair(const char *text, size_t len, size_t at, unsigned first,
                              unsigned second, unsigned alone)
{
    for (; at < len; at += EW_VEC_SIZE - 1) {
        const unsigned mask =
            (ew_class_mask(text, len, at, first) & ew_class_mask(text, len, at, second) >> 1) |
            (alone ? ew_class_mask(text, len, at, alone) : 0);
        if (mask)
            return at + ew_first_bit(mask);
    }
    return len;
}

/* A blank, or a byte of a line break. */
static inline bool ew_is_white(char c)
{
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n');
}

static inline ew_str ew_trim(const char *text, size_t len)
{
    while (len > 0 && ew_is_white(text[len - 1]))
        len--;
    for (; len > 0 && ew_is_white(*text); len--)
        text++;
    return (ew_str){text, len};
}

/* The length of the line break of a fold at `at` (RFC 5322 section 2.2.3), or 0. */
static inline size_t ew_fold_at(const char *text, size_t len, size_t at)
{
    const size_t end = at + (text[at] == '\r');
    return end + 1 < len && text[end] == '\n' && ew_is_blank((unsigned char)text[end + 1])
               ? end + 1 - at
               : 0;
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

/* The length of the UTF-8 byte order mark that an editor may have put first, or 0. */
static inline size_t ew_bom_len(const char *message, size_t len)
{
    return len >= 3 && memcmp(message, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* An escape sequence of ISO-2022-JP that starts with `first`, and ends with one of two. */
static inline bool ew_is_jis_escape(ew_str text, size_t at, char first, char last, char other_last)
{
    const char *const p = text.data + at;
    return text.len - at >= 3 && p[0] == '\033' && p[1] == first &&
           (p[2] == last || p[2] == other_last);
}

/* The three bytes that start raw ISO-2022-JP in a header, and those that lead back to ASCII. */
static inline bool ew_enters_jis(ew_str text, size_t at)
{
    return ew_is_jis_escape(text, at, '$', 'B', '@') || ew_is_jis_escape(text, at, '(', 'I', 'I');
}

static inline bool ew_leaves_jis(ew_str text, size_t at)
{
    return ew_is_jis_escape(text, at, '(', 'B', 'J');
}

/* The length of the longest start of `text` that can be shown as it is: UTF-8 with no bidi
 * override, and no control but TAB. */
size_t ew_clean_prefix(const char *text, size_t len);

/* The same as ew_clean_prefix(text, len) == len, but faster. */
bool ew_is_clean(const char *text, size_t len);

#endif
