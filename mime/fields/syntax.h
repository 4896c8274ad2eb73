/* The characters of structured fields (RFC 5322 section 3.2, RFC 2045 section 5.1). */
#ifndef EW_MIME_FIELDS_SYNTAX_H
#define EW_MIME_FIELDS_SYNTAX_H

#include "core/ascii.h"
#include "core/buf.h"
#include "mime/scan.h"

enum {
    EW_WHITE = 1 << 0,     /* a blank, CR or LF */
    EW_ATEXT = 1 << 1,     /* in ASCII */
    EW_NON_ASCII = 1 << 2, /* which RFC 6532 adds to atext */
    EW_TOKEN = 1 << 3,
    EW_ATTRIBUTE = 1 << 4, /* RFC 2231 section 7: a token's, less "*", "'" and "%" */
    EW_LITERAL = 1 << 5    /* in a domain literal, less what would be structure outside one */
};

extern const uint8_t ew_syntax[256];

/* An initialiser for a buffer of structs that starts in `array`. */
/* clang-format off */
#define EW_BUF_ON_ITEMS(array) {(char *)(array), 0, sizeof(array), false, false}
/* clang-format on */

static inline bool ew_has_syntax(char c, unsigned classes)
{
    return ew_syntax[(unsigned char)c] & classes;
}

/* The first byte in [at, end) that is not in the classes, or `end`. */
static inline size_t ew_skip(const char *text, size_t at, size_t end, unsigned classes)
{
    while (at < end && ew_has_syntax(text[at], classes))
        at++;
    return at;
}

static inline bool ew_is_all(ew_str text, unsigned classes)
{
    return text.len > 0 && ew_skip(text.data, 0, text.len, classes) == text.len;
}

/* `end`, moved back over white space as far as `start`. */
static inline size_t ew_trim_end(const char *text, size_t start, size_t end)
{
    while (end > start && ew_has_syntax(text[end - 1], EW_WHITE))
        end--;
    return end;
}

static inline bool ew_same_text(ew_str a, ew_str b)
{
    return a.len == b.len && (a.len == 0 || a.data == b.data || memcmp(a.data, b.data, a.len) == 0);
}

static inline bool ew_is_named(ew_str name, const char *wanted)
{
    return name.len == strlen(wanted) && ew_equal_fold(name.data, wanted, name.len);
}

/* The end of the atoms with single dots between them that start at `at`; `at` if none does. */
static inline size_t ew_skip_dot_atom(const char *text, size_t at, size_t end, unsigned classes)
{
    for (size_t atom = at;; atom = at + 1) {
        const size_t stop = ew_skip(text, atom, end, classes);
        if (stop == atom)
            return at;
        at = stop;
        if (at == end || text[at] != '.')
            return at;
    }
}

/* The end of the domain literal that starts at `at` < `end`; `at` if none does. */
size_t ew_skip_literal(const char *text, size_t at, size_t end);

#endif
