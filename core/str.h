/* Borrowed strings: making, slicing and comparing an ew_str. Letter case is that of ASCII. */
#ifndef EW_CORE_STR_H
#define EW_CORE_STR_H

#include "core/ascii.h"

#include <encword/core.h>

#include <string.h>

#define EW_STR(literal) ((ew_str){(literal), sizeof(literal) - 1})

static inline ew_str ew_str_of(const char *string)
{
    return (ew_str){string, strlen(string)};
}

/* The bytes from `start` up to `end`, or up to the end of the text. */
static inline ew_str ew_slice(ew_str text, size_t start, size_t end)
{
    return (ew_str){text.data + start, end - start};
}

static inline ew_str ew_slice_from(ew_str text, size_t start)
{
    return ew_slice(text, start, text.len);
}

enum { EW_END_OF_TEXT = 0x100 };

/* The byte at `at`, or EW_END_OF_TEXT. A scanner that reads through this needs no other check. */
EW_INLINE unsigned ew_peek(ew_str text, size_t at)
{
    return at < text.len ? (unsigned char)text.data[at] : EW_END_OF_TEXT;
}

/* Most strings that are compared differ in their length or their first byte, which spares
 * a call. */
static inline bool ew_str_equal(ew_str a, ew_str b)
{
    return a.len == b.len &&
           (a.len == 0 || (a.data[0] == b.data[0] && memcmp(a.data, b.data, a.len) == 0));
}

/* True if the strings are equal or, with `ignores_case`, differ only in letter case. */
static inline bool ew_str_alike(ew_str a, ew_str b, bool ignores_case)
{
    if (!ignores_case)
        return ew_str_equal(a, b);
    return a.len == b.len && ew_equal_fold(a.data, b.data, a.len);
}

/* True if `text` is `keyword` in any letter case. */
static inline bool ew_str_is(ew_str text, const char *keyword)
{
    return ew_str_alike(text, ew_str_of(keyword), true);
}

static inline bool ew_str_starts_with(ew_str text, ew_str prefix, bool ignores_case)
{
    return text.len >= prefix.len &&
           ew_str_alike((ew_str){text.data, prefix.len}, prefix, ignores_case);
}

/* True if exactly the bytes of `word` stand at `at`, which is no further than the end. */
static inline bool ew_str_has_at(ew_str text, size_t at, const char *word)
{
    return text.len - at >= strlen(word) && memcmp(text.data + at, word, strlen(word)) == 0;
}

static inline bool ew_is_ascii(ew_str text)
{
    unsigned char all = 0;
    for (size_t i = 0; i < text.len; i++)
        all |= (unsigned char)text.data[i];
    return all < 0x80;
}

static inline bool ew_has_capital(ew_str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (ew_is_upper((unsigned char)text.data[i]))
            return true;
    return false;
}

/* The end of the white space from `at` on, as ew_is_space() has it. */
static inline size_t ew_skip_spaces(ew_str text, size_t at)
{
    while (ew_is_space(ew_peek(text, at)))
        at++;
    return at;
}

static inline size_t ew_skip_digits(ew_str text, size_t at)
{
    while (ew_is_digit(ew_peek(text, at)))
        at++;
    return at;
}

/* The place after `c` if that is the byte at `at`, and otherwise `at`. */
static inline size_t ew_skip_byte(ew_str text, size_t at, char c)
{
    return ew_peek(text, at) == (unsigned char)c ? at + 1 : at;
}

/* The same for the sign of a number. */
static inline size_t ew_skip_sign(ew_str text, size_t at)
{
    return ew_peek(text, at) == '+' ? at + 1 : ew_skip_byte(text, at, '-');
}

#endif
