/* ASCII character classes, whatever the locale. Each takes a byte or a code point. */
#ifndef EW_CORE_ASCII_H
#define EW_CORE_ASCII_H

#include "core/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

EW_INLINE bool ew_in_range(uint32_t value, uint32_t low, uint32_t high)
{
    return value - low <= high - low; /* a value below `low` wraps round to a large one */
}

static inline bool ew_is_digit(uint32_t c)
{
    return ew_in_range(c, '0', '9');
}

static inline bool ew_is_upper(uint32_t c)
{
    return ew_in_range(c, 'A', 'Z');
}

static inline bool ew_is_letter(uint32_t c)
{
    return ew_in_range(c | 0x20, 'a', 'z');
}

/* Space or TAB. */
static inline bool ew_is_blank(uint32_t c)
{
    return c == ' ' || c == '\t';
}

/* White space as CSS, HTML and the Encoding Standard have it: a blank, LF, FF or CR. */
static inline bool ew_is_space(uint32_t c)
{
    return c <= ' ' && (ew_is_blank(c) || c == '\n' || c == '\f' || c == '\r');
}

static inline unsigned char ew_lower(unsigned char c)
{
    return (unsigned char)(ew_is_upper(c) ? c | 0x20 : c);
}

/* The value of a hex digit in either case, or -1. */
static inline int ew_hex_value(uint32_t c)
{
    if (ew_is_digit(c))
        return (int)(c - '0');
    return ew_in_range(c | 0x20, 'a', 'f') ? (int)((c | 0x20) - 'a' + 10) : -1;
}

/* The value of the two hex digits that `len` bytes start with, or -1. */
static inline int ew_hex_pair(const char *text, size_t len)
{
    const int high = len >= 2 ? ew_hex_value((unsigned char)text[0]) : -1;
    const int low = high >= 0 ? ew_hex_value((unsigned char)text[1]) : -1;
    return low >= 0 ? high << 4 | low : -1;
}

/* The upper-case digit for the low four bits of `value`. */
static inline char ew_hex_digit(unsigned value)
{
    return "0123456789ABCDEF"[value & 15];
}

/* True if `len` bytes at `a` and `b` differ at most in ASCII letter case. */
static inline bool ew_equal_fold(const char *a, const char *b, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if (a[i] != b[i] && ew_lower((unsigned char)a[i]) != ew_lower((unsigned char)b[i]))
            return false;
    return true;
}

#endif
