/* Writing the commonest names, addresses and parameter values: printable ASCII that can go as it
 * is, or between quotes. One look tells which, and spares the text every other check. */
#ifndef EW_MIME_FIELDS_WRITER_FAST_H
#define EW_MIME_FIELDS_WRITER_FAST_H

#include "mime/words/line.h"

typedef enum ew_quoting {
    EW_NEEDS_NOTHING,
    EW_NEEDS_QUOTES,
    EW_NEEDS_MORE /* a backslash or an encoding, or a look for encoded-words */
} ew_quoting;

/* What text that is not empty needs, where only the classes `bare` may stand without quotes. */
static inline ew_quoting ew_quoting_for_plain(ew_str text, unsigned bare)
{
    for (size_t i = 0; i < text.len; i++)
        if (ew_char_is(text.data[i], EW_CHAR_UNPRINTABLE | EW_CHAR_EQUALS) ||
            ew_needs_backslash(text.data[i], '"', '"'))
            return EW_NEEDS_MORE;
    return ew_is_all(text, bare) ? EW_NEEDS_NOTHING : EW_NEEDS_QUOTES;
}

enum { EW_LONGEST_SIMPLE_ADDRESS = 63 };

/* The place of the "@" in a short address of two dot-atoms in ASCII, which has no "?" that could be
 * part of a word. It is 0 for any other text. */
static inline size_t ew_simple_at_sign_plain(ew_str text)
{
    const size_t at = ew_skip_dot_atom(text.data, 0, text.len, EW_CHAR_ATEXT);
    const bool is_simple =
        text.len <= EW_LONGEST_SIMPLE_ADDRESS && at + 1 < text.len && text.data[at] == '@' &&
        ew_skip_dot_atom(text.data, at + 1, text.len, EW_CHAR_ATEXT) == text.len &&
        !ew_has_any(text, EW_CHAR_QUESTION);
    return is_simple ? at : 0;
}

#if EW_VECTOR

/* The last sixteen bytes, or all of a shorter text with zeros after it. */
EW_INLINE ew_vec ew_last_block(ew_str text)
{
    return text.len < EW_VEC_SIZE ? ew_vec_load_short(text.data, text.len)
                                  : ew_vec_load(text.data + text.len - EW_VEC_SIZE);
}

/* A joint is a dot or an "@", and is sound if it has a byte of an atom on each side.
 *
 *     text            a . b @ c        a . @ c
 *     atoms           1 0 1 0 1        1 0 0 1     (bit 0 first)
 *     sound_joints    0 1 0 1 0        0 0 0 0
 */
EW_INLINE size_t ew_simple_at_sign(ew_str text)
{
    if (text.len > EW_LONGEST_SIMPLE_ADDRESS)
        return 0;
    const size_t last = text.len - EW_MIN(text.len, EW_VEC_SIZE);
    uint64_t atoms = 0;
    uint64_t dots = 0;
    uint64_t at_signs = 0;
    ew_vec v = ew_last_block(text);
    for (size_t at = last, next = 0;; at = next, next += EW_VEC_SIZE) {
        atoms |= (uint64_t)ew_vec_mask(ew_vec_char_is(v, EW_CHAR_ATEXT) & ~ew_vec_equal(v, '?'))
                 << at;
        dots |= (uint64_t)ew_vec_mask(ew_vec_equal(v, '.')) << at;
        at_signs |= (uint64_t)ew_vec_mask(ew_vec_equal(v, '@')) << at;
        if (next >= last)
            break;
        v = ew_vec_load(text.data + next);
    }
    const uint64_t sound_joints = (dots | at_signs) & atoms << 1 & atoms >> 1;
    const bool is_simple = (atoms | sound_joints) == (UINT64_C(1) << text.len) - 1 &&
                           at_signs != 0 && (at_signs & (at_signs - 1)) == 0;
    return is_simple ? ew_first_bit(at_signs) : 0;
}

/* The last block overlaps the one before it. With atoms and spaces as `bare`:
 *
 *     text        J .   R o e
 *     enclosed    0 1 0 0 0 0     (bit 0 first)
 *     difficult   0 0 0 0 0 0     so it needs quotes, and no more
 */
EW_INLINE ew_quoting ew_quoting_for(ew_str text, unsigned bare)
{
    const size_t width = EW_MIN(text.len, EW_VEC_SIZE);
    const size_t last = text.len - width;
    ew_vec v = ew_last_block(text);
    ew_vec enclosed = {0};
    ew_vec difficult = {0};
    for (size_t at = 0;; at += EW_VEC_SIZE) {
        enclosed |= ~ew_vec_char_is(v, bare);
        difficult |=
            ew_vec_char_is(v, EW_CHAR_UNPRINTABLE | EW_CHAR_EQUALS) | ew_vec_in_set(v, "\"\\");
        if (at >= last)
            break;
        v = ew_vec_load(text.data + at);
    }
    const unsigned inside = (1U << width) - 1;
    if (ew_vec_mask(difficult) & inside)
        return EW_NEEDS_MORE;
    return ew_vec_mask(enclosed) & inside ? EW_NEEDS_QUOTES : EW_NEEDS_NOTHING;
}

#else
#define ew_simple_at_sign ew_simple_at_sign_plain
#define ew_quoting_for ew_quoting_for_plain
#endif

/* Copies text that is not empty by a few overlapping moves, which is quicker than a call. */
EW_INLINE void ew_copy_short(char *to, ew_str text)
{
    const size_t len = text.len;
    if (len > 16) {
        for (size_t at = 0; at < len - 16; at += 16)
            memcpy(to + at, text.data + at, 16);
        memcpy(to + len - 16, text.data + len - 16, 16);
    } else if (len >= 8) {
        memcpy(to, text.data, 8);
        memcpy(to + len - 8, text.data + len - 8, 8);
    } else if (len >= 4) {
        memcpy(to, text.data, 4);
        memcpy(to + len - 4, text.data + len - 4, 4);
    } else {
        to[0] = text.data[0];
        to[len / 2] = text.data[len / 2];
        to[len - 1] = text.data[len - 1];
    }
}

/* In the calls below, `marks` are the two characters that go round the text, or NULL for none. */

static inline const char *ew_marks_for(ew_quoting quoting)
{
    return quoting == EW_NEEDS_QUOTES ? "\"\"" : NULL;
}

static inline size_t ew_enclosed_width(ew_str text, const char *marks)
{
    return marks ? text.len + 2 : text.len;
}

EW_INLINE void ew_write_enclosed(char *to, ew_str text, const char *marks)
{
    if (marks) {
        *to++ = marks[0];
        to[text.len] = marks[1];
    }
    ew_copy_short(to, text);
}

/* As ew_line_append(), for text that is not empty. */
EW_INLINE void ew_put_short(ew_line *line, ew_str text, const char *marks)
{
    const size_t width = ew_enclosed_width(text, marks);
    char *const room = ew_line_room(line, width);
    if (room) {
        ew_write_enclosed(room, text, marks);
        ew_line_commit(line, width);
    }
}

#endif
