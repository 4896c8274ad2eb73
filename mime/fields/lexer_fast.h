/* Searching text that has no NUL, and a vector of NULs after it, so that any block can
 * be loaded. */
#ifndef EW_MIME_FIELDS_LEXER_FAST_H
#define EW_MIME_FIELDS_LEXER_FAST_H

#include "mime/chars.h"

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

/* True if the first `len` bytes, which may hold NUL, have a C0 control that is no TAB or fold. */
static inline bool ew_has_control_plain(const char *text, size_t len)
{
    for (size_t at = 0; at < len; at++)
        if (ew_char_is(text[at], EW_CHAR_C0) && text[at] != '\t' && !ew_fold_at(text, len, at))
            return true;
    return false;
}

/* The end of the dot-atom in ASCII at `at`; `at` if there is none, or it has a dot too many. A
 * "?" also ends it, since that may be part of a word. */
static inline size_t ew_dot_atom_end_plain(const char *text, size_t at)
{
    size_t most = at;
    while ((ew_char_is(text[most], EW_CHAR_ATEXT) && text[most] != '?') || text[most] == '.')
        most++;
    const size_t end = ew_skip_dot_atom(text, at, most, EW_CHAR_ATEXT);
    return text[end] == '.' ? at : end;
}

/* The first byte in [at, end) that ends a quoted string, or may keep it from being its own text. */
static inline size_t ew_quoted_ascii_end_plain(const char *text, size_t at, size_t end)
{
    while (at < end && !ew_char_is(text[at], EW_CHAR_UNPRINTABLE) && !strchr("\"\\?", text[at]))
        at++;
    return at;
}

/* Copies `len` bytes in lower case. The vector form also copies what follows them in their last
 * block, as it is. */
static inline void ew_lower_padded_plain(char *to, const char *text, size_t len)
{
    for (size_t at = 0; at < len; at++)
        to[at] = (char)ew_lower((unsigned char)text[at]);
}

/* Copies `len` > 0 bytes, with two vectors of NULs after them. Returns true if they hold `byte`. */
static inline bool ew_copy_padded_plain(char *to, const char *text, size_t len, char byte)
{
    memcpy(to, text, len);
    memset(to + len, 0, 2 * EW_VEC_SIZE);
    return memchr(text, byte, len);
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

EW_INLINE size_t ew_seek_padded(const char *text, size_t at, size_t end, const char *set)
{
    EW_SEEK(ew_vec_in_set(v, set));
}

/* A second load, one byte on, shows what follows each space.
 *
 *     text     A   B     C
 *     found    0 0 0 1 0 0     (bit 0 first)
 */
EW_INLINE size_t ew_seek_gap(const char *text, size_t at, size_t end)
{
    EW_SEEK(ew_vec_in_set(v, "\t\"(") |
            (ew_vec_equal(v, ' ') & ew_vec_between(ew_vec_load(text + at + 1), 0, ' ')));
}

/* The first of RFC 5322's specials in [at, end), or `end`. */
EW_INLINE size_t ew_seek_special(const char *text, size_t at, size_t end)
{
    EW_SEEK(ew_vec_char_is(v, EW_CHAR_SPECIAL));
}

/* The first special, "?" or byte beyond ASCII in [at, end), or `end`. */
EW_INLINE size_t ew_seek_in_word(const char *text, size_t at, size_t end)
{
    EW_SEEK(ew_vec_char_is(v, EW_CHAR_SPECIAL | EW_CHAR_QUESTION | EW_CHAR_NON_ASCII));
}

EW_INLINE size_t ew_quoted_ascii_end(const char *text, size_t at, size_t end)
{
    EW_SEEK(ew_vec_char_is(v, EW_CHAR_UNPRINTABLE) | ew_vec_in_set(v, "\"\\?"));
}

EW_INLINE void ew_lower_padded(char *to, const char *text, size_t len)
{
    for (size_t at = 0; at < len; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        const ew_vec capitals =
            ew_vec_between(v, 'A', 'Z') & ew_vec_first_lanes(EW_MIN(len - at, EW_VEC_SIZE));
        if (to != text || ew_vec_mask(capitals)) /* a needless store would hold up the next load */
            ew_vec_store(to + at, v | (capitals & ('a' - 'A')));
    }
}

EW_INLINE bool ew_copy_padded(char *to, const char *text, size_t len, char byte)
{
    memset(to + len, 0, 2 * EW_VEC_SIZE);
    const size_t last = len < EW_VEC_SIZE ? 0 : len - EW_VEC_SIZE;
    const ew_vec tail = len < EW_VEC_SIZE ? ew_vec_load_short(text, len) : ew_vec_load(text + last);
    ew_vec_store(to + last, tail);
    ew_vec found = ew_vec_equal(tail, (uint8_t)byte);
    for (size_t at = 0; at < last; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        ew_vec_store(to + at, v);
        found |= ew_vec_equal(v, (uint8_t)byte);
    }
    return ew_vec_mask(found);
}

EW_INLINE size_t ew_seek_control(const char *text, size_t at, size_t end)
{
    EW_SEEK(ew_vec_between(v, 0, 0x1F) ^
            (ew_vec_equal(v, '\t') |
             (ew_vec_equal(v, '\r') & ew_vec_equal(ew_vec_load(text + at + 1), '\n')) |
             (ew_vec_equal(v, '\n') & ew_vec_in_set(ew_vec_load(text + at + 1), " \t"))));
}

#define ew_has_control(text, len) (ew_seek_control(text, 0, len) < (len))

EW_INLINE size_t ew_mime_token_end(const char *text, size_t at)
{
    for (;; at += EW_VEC_SIZE) {
        const unsigned stops = ew_vec_mask(~ew_vec_char_is(ew_vec_load(text + at), EW_CHAR_TOKEN));
        if (stops)
            return at + ew_first_bit(stops);
    }
}

/* The first stop is a byte that is neither atext nor a dot, or a dot where an atom must start. If
 * an atom must start at that stop, there is a dot too many.
 *
 *     text          a . b c @        a . . b @
 *     dots          0 1 0 0 0        0 1 1 0 0     (bit 0 first)
 *     needs_atom    1 0 1 0 0        1 0 1 1 0
 *     stops         0 0 0 0 1        0 0 1 0 1
 */
EW_INLINE size_t ew_dot_atom_end(const char *text, size_t start)
{
    unsigned needs_atom = 1; /* at the start, and after each dot */
    for (size_t at = start;; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        const unsigned dots = ew_vec_mask(ew_vec_equal(v, '.'));
        needs_atom |= dots << 1;
        const unsigned stops =
            ew_vec_mask(~ew_vec_char_is(v, EW_CHAR_ATEXT) | ew_vec_equal(v, '?')) &
            ~(dots & ~needs_atom);
        if (stops)
            return needs_atom >> ew_first_bit(stops) & 1 ? start : at + ew_first_bit(stops);
        needs_atom >>= EW_VEC_SIZE;
    }
}

#else
#define ew_seek_padded ew_seek_plain
#define ew_quoted_ascii_end ew_quoted_ascii_end_plain
#define ew_lower_padded ew_lower_padded_plain
#define ew_copy_padded ew_copy_padded_plain
#define ew_seek_in_word(text, at, end)                                                             \
    ew_find_class(text, at, end, EW_CHAR_SPECIAL | EW_CHAR_QUESTION | EW_CHAR_NON_ASCII)
#define ew_seek_gap ew_seek_gap_plain
#define ew_seek_special(text, at, end) ew_find_class(text, at, end, EW_CHAR_SPECIAL)
#define ew_has_control ew_has_control_plain
#define ew_mime_token_end(text, at) ew_skip_class(text, at, SIZE_MAX, EW_CHAR_TOKEN)
#define ew_dot_atom_end ew_dot_atom_end_plain
#endif
#endif
