/* Searching text that has no NUL, and a vector of NULs after it, so that any block can be loaded.
 */
#ifndef EW_MIME_FIELDS_SEEK_H
#define EW_MIME_FIELDS_SEEK_H

#include "mime/fields/syntax.h"
#include "mime/scan.h"

/* The first of a constant `set` of bytes in [at, end), or `end`. */
static inline size_t ew_seek_plain(const char *text, size_t at, size_t end, const char *set)
{
    while (at < end && !strchr(set, text[at]))
        at++;
    return at < end ? at : end;
}

/* The first quote, comment or white space in [at, end), or `end`. It passes a single space, and a
 * fold that unfolds to one. */
static inline size_t ew_seek_gap_plain(const char *text, size_t at, size_t end)
{
    while ((at = ew_seek_plain(text, at, end, " \t\"(")) < end && text[at] == ' ' &&
           (unsigned char)text[at + 1] > ' ')
        at++;
    return at;
}

/* The first of RFC 5322's specials in [at, end), or `end`. */
static inline size_t ew_seek_special_plain(const char *text, size_t at, size_t end)
{
    return ew_seek_plain(text, at, end, "()<>[]:;@\\,.\"");
}

/* True if the first `len` bytes, which may hold NUL, have a C0 control that is no TAB or fold. */
static inline bool ew_has_control_plain(const char *text, size_t len)
{
    for (size_t at = 0; at < len; at++)
        if (ew_is_in((unsigned char)text[at], EW_C0) && text[at] != '\t' &&
            !ew_fold_at(text, len, at))
            return true;
    return false;
}

static inline size_t ew_token_end_plain(const char *text, size_t at)
{
    return ew_skip(text, at, SIZE_MAX, EW_TOKEN);
}

/* The end of the dot-atom in ASCII at `at`; `at` if there is none, or it has a dot too many. */
static inline size_t ew_dot_atom_end_plain(const char *text, size_t at)
{
    const size_t end = ew_skip_dot_atom(text, at, SIZE_MAX, EW_ATEXT);
    return text[end] == '.' ? at : end;
}

#if EW_VECTOR

/* Returns from a search whose `test` marks the lanes of `v`, the block at `at`. */
#define EW_SEEK(test)                                                                              \
    for (; at < end; at += EW_VEC_SIZE) {                                                          \
        const ew_vec v = ew_vec_load(text + at);                                                   \
        const unsigned mask = ew_vec_mask(test);                                                   \
        if (mask) {                                                                                \
            at += ew_first_bit(mask);                                                              \
            break;                                                                                 \
        }                                                                                          \
    }                                                                                              \
    return at < end ? at : end

EW_INLINE ew_vec ew_vec_in_set(ew_vec v, const char *set)
{
    const size_t count = strlen(set);
    ew_vec found = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        found |= ew_vec_equal(v, (uint8_t)set[i]);
    return found;
}

EW_INLINE size_t ew_seek_padded(const char *text, size_t at, size_t end, const char *set)
{
    EW_SEEK(ew_vec_in_set(v, set));
}

EW_INLINE size_t ew_seek_gap(const char *text, size_t at, size_t end)
{
    EW_SEEK(ew_vec_in_set(v, "\t\"(") |
            (ew_vec_equal(v, ' ') & ew_vec_between(ew_vec_load(text + at + 1), 0, ' ')));
}

EW_INLINE size_t ew_seek_special(const char *text, size_t at, size_t end)
{
    EW_SEEK(ew_vec_in_set(v, "\">@") | ew_vec_between(v, '(', ')') | ew_vec_equal(v | 2, '.') |
            ew_vec_between(v, ':', '<') | ew_vec_between(v, '[', ']'));
}

EW_INLINE size_t ew_seek_control(const char *text, size_t at, size_t end)
{
    EW_SEEK(ew_vec_between(v, 0, 0x1F) ^
            (ew_vec_equal(v, '\t') |
             (ew_vec_equal(v, '\r') & ew_vec_equal(ew_vec_load(text + at + 1), '\n')) |
             (ew_vec_equal(v, '\n') & ew_vec_in_set(ew_vec_load(text + at + 1), " \t"))));
}

#define ew_has_control(text, len) (ew_seek_control(text, 0, len) < (len))

/* The lanes that can be in neither an atom nor a token, less those from ":" to "@". */
EW_INLINE ew_vec ew_vec_is_structure(ew_vec v)
{
    return ~ew_vec_between(v, '!', '~') | ew_vec_equal(v, '"') | ew_vec_between(v, '(', ')') |
           ew_vec_equal(v, ',') | ew_vec_between(v, '[', ']');
}

EW_INLINE size_t ew_token_end(const char *text, size_t at)
{
    for (;; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        const unsigned stops = ew_vec_mask(ew_vec_is_structure(v) | ew_vec_equal(v, '/') |
                                           ew_vec_between(v, ':', '@'));
        if (stops)
            return at + ew_first_bit(stops);
    }
}

EW_INLINE size_t ew_dot_atom_end(const char *text, size_t start)
{
    unsigned needs_atom = 1; /* at the start, and after each dot */
    for (size_t at = start;; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        const unsigned dots = ew_vec_mask(ew_vec_equal(v, '.'));
        needs_atom |= dots << 1;
        const unsigned stops =
            (dots & needs_atom) | ew_vec_mask(ew_vec_is_structure(v) | ew_vec_between(v, ':', '<') |
                                              ew_vec_equal(v, '>') | ew_vec_equal(v, '@'));
        if (stops)
            return needs_atom >> ew_first_bit(stops) & 1 ? start : at + ew_first_bit(stops);
        needs_atom >>= EW_VEC_SIZE;
    }
}

#else
#define ew_seek_padded ew_seek_plain
#define ew_seek_gap ew_seek_gap_plain
#define ew_seek_special ew_seek_special_plain
#define ew_has_control ew_has_control_plain
#define ew_token_end ew_token_end_plain
#define ew_dot_atom_end ew_dot_atom_end_plain
#endif
#endif
