/* Searching text that has no NUL, and a vector of NULs after it, so that any block can be loaded.
 */
#ifndef EW_MIME_FIELDS_SEEK_H
#define EW_MIME_FIELDS_SEEK_H

#include "core/vector.h"
#include "mime/fields/syntax.h"

/* The first of a constant `set` of bytes in [at, end), or `end`. */
static inline size_t ew_seek_plain(const char *text, size_t at, size_t end, const char *set)
{
    while (at < end && !strchr(set, text[at]))
        at++;
    return at < end ? at : end;
}

/* The first quote, comment or white space in [at, end), or `end`. Single spaces are passed. */
static inline size_t ew_seek_gap_plain(const char *text, size_t at, size_t end)
{
    while ((at = ew_seek_plain(text, at, end, " \t\r\n\"(")) < end && text[at] == ' ' &&
           text[at + 1] != ' ')
        at++;
    return at;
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

EW_INLINE size_t ew_seek_padded(const char *text, size_t at, size_t end, const char *set)
{
    const size_t count = strlen(set);
    for (; at < end; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        ew_vec found = {0};
#pragma GCC unroll 16
        for (size_t i = 0; i < count; i++)
            found |= ew_vec_equal(v, (uint8_t)set[i]);
        const unsigned mask = ew_vec_mask(found);
        if (mask) {
            at += ew_first_bit(mask);
            break;
        }
    }
    return at < end ? at : end;
}

EW_INLINE size_t ew_seek_gap(const char *text, size_t at, size_t end)
{
    for (; at < end; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        const ew_vec two_spaces =
            ew_vec_equal(v, ' ') & ew_vec_equal(ew_vec_load(text + at + 1), ' ');
        const unsigned stops =
            ew_vec_mask(two_spaces | ew_vec_equal(v, '\t') | ew_vec_equal(v, '\r') |
                        ew_vec_equal(v, '\n') | ew_vec_equal(v, '"') | ew_vec_equal(v, '('));
        if (stops) {
            at += ew_first_bit(stops);
            break;
        }
    }
    return at < end ? at : end;
}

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
#define ew_token_end ew_token_end_plain
#define ew_dot_atom_end ew_dot_atom_end_plain
#endif
#endif
