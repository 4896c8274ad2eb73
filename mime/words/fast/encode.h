/* The fast path of dividing text, for most subjects and names: under 128 bytes, with single spaces
 * between tokens and nothing to quote. It holds a bit for each byte, and finds all runs by
 * arithmetic. The plain path in text.c is the definition. */
#ifndef EW_MIME_WORDS_FAST_ENCODE_H
#define EW_MIME_WORDS_FAST_ENCODE_H

#include "mime/words/encode.h"

#if EW_VECTOR && defined(__SIZEOF_INT128__)

__extension__ typedef unsigned __int128 ew_bits;

enum { EW_SHORT_TEXT = 128 };

/* A bit for each of 64 bytes. */
typedef struct ew_marks {
    uint64_t spaces;
    uint64_t high; /* not ASCII */
    uint64_t specials;
    ew_vec others; /* what only the plain path can handle */
} ew_marks;

/* Marks and copies the 64 bytes from `at` on, with zeros past the end. */
EW_USES_LOOKUP EW_INLINE ew_marks ew_mark_bytes(const char *text, size_t len, size_t at,
                                                bool is_structured, char *copy)
{
    ew_marks marks = {0};
    const bool is_tiny = len < EW_VEC_SIZE;
    const ew_vec tiny = is_tiny ? ew_vec_load_short(text, len) : (ew_vec){0};
#pragma GCC unroll 4
    for (size_t i = 0; i < 64; i += EW_VEC_SIZE) {
        const ew_vec v = is_tiny ? ew_vec_drop(tiny, i) : ew_block_at(text, len, at + i);
        ew_vec_store(copy + at + i, v);
        marks.spaces |= (uint64_t)ew_vec_mask(ew_vec_char_is(v, EW_CHAR_SPACE)) << i;
        marks.high |= (uint64_t)ew_vec_mask(v) << i;
        marks.others |= ew_vec_char_is(v, EW_CHAR_TAB | EW_CHAR_EQUALS);
        if (is_structured)
            marks.specials |= (uint64_t)ew_vec_mask(ew_vec_char_is(v, EW_CHAR_SPECIAL)) << i;
    }
    return marks;
}

/* The place after the highest set bit, or 0. */
EW_INLINE size_t ew_bits_after_last(ew_bits bits)
{
    const uint64_t top = (uint64_t)(bits >> 64);
    return top ? 65 + ew_last_bit(top) : ew_last_bit((uint64_t)bits | 1) + ((uint64_t)bits != 0);
}

/* The bits below the lowest that is set. */
EW_INLINE ew_bits ew_bits_below(ew_bits bits)
{
    return (bits - 1) & ~bits;
}

/* Writes padded plain text; if it needs no fold, by a copy of one fixed size. */
EW_INLINE void ew_put_short_plain(ew_line *line, const char *text, size_t len, size_t room_after)
{
    const bool fits =
        (len <= EW_TEXT_PADDING) & (ew_line_used(line) + len + room_after <= EW_MAX_WORD_LINE);
    char *const room = fits ? ew_line_room(line, EW_TEXT_PADDING) : NULL;
    if (room) {
        memcpy(room, text, EW_TEXT_PADDING);
        ew_line_commit(line, len);
    } else {
        ew_line_put(line, text, len, room_after);
    }
}

/* Writes the plain stretches and the runs. `gaps` has a bit for each space and for the end, and
 * `unsafe` one for each byte that must be encoded. ~gaps is a row of ones for each token, so adding
 * an unsafe byte's bit carries up to the gap after that token. The gaps that no carry reaches are
 * those after plain tokens, and a run ends at the last gap before the next of them.
 *
 *     text          t o   K ö ö l n   ß ß   o k       (ö and ß are two bytes each; bit 0 first)
 *     gaps          0 0 1 0 0 0 0 0 1 0 0 1 0 0 1
 *     unsafe        0 0 0 0 1 1 0 0 0 1 1 0 0 0 0
 *     plain_ends    0 0 1 0 0 0 0 0 0 0 0 0 0 0 1
 *     the run             [---------------]
 */
EW_INLINE void ew_put_runs(ew_word_writer *w, const char *text, size_t len, size_t room_after,
                           ew_bits gaps, ew_bits unsafe)
{
    const ew_bits plain_ends = gaps & ~(~gaps + unsafe);
    size_t at = 0;
    while (unsafe) {
        const ew_bits before = ew_bits_below(unsafe);
        const ew_bits within = ew_bits_below(plain_ends & ~before);
        const size_t start = ew_bits_after_last(gaps & before);
        const size_t end = ew_bits_after_last(gaps & within) - 1;
        unsafe &= ~within;
        if (start > at) {
            ew_put_short_plain(&w->line, text + at, start - 1 - at, 0);
            w->line.separator = ' ';
        }
        ew_write_words(w, text + start, end - start, end == len ? room_after : 0);
        w->line.separator = end < len ? ' ' : '\0';
        at = end + 1;
    }
    if (at < len)
        ew_put_short_plain(&w->line, text + at, len - at, room_after);
}

EW_USES_LOOKUP EW_INLINE bool ew_try_short_text(ew_word_writer *w, const char *text, size_t len,
                                                size_t room_after, bool is_structured)
{
    char copy[EW_SHORT_TEXT + EW_TEXT_PADDING];
    const ew_marks low = ew_mark_bytes(text, len, 0, is_structured, copy);
    const ew_marks top =
        len > 64 ? ew_mark_bytes(text, len, 64, is_structured, copy) : (ew_marks){0};
    const ew_bits spaces = (ew_bits)top.spaces << 64 | low.spaces;
    const ew_bits gaps = spaces | (ew_bits)1 << len;
    const bool has_odd_gap = gaps & (spaces << 1 | 1); /* a space first, last or after another */
    if (ew_vec_mask(low.others | top.others) || has_odd_gap)
        return false;
    const ew_bits high = (ew_bits)top.high << 64 | low.high;
    const ew_bits specials = (ew_bits)top.specials << 64 | low.specials;
    if (specials && (!high || w->context == EW_MIME_CONTEXT_COMMENT)) /* quotes or backslashes */
        return false;
    w->is_padded = true;
    ew_put_runs(w, copy, len, room_after, gaps, high | specials);
    w->is_padded = false;
    return true;
}

EW_USES_LOOKUP static inline bool ew_short_text(ew_word_writer *w, const char *text, size_t len,
                                                size_t room_after)
{
    return w->context == EW_MIME_CONTEXT_TEXT ? ew_try_short_text(w, text, len, room_after, false)
                                              : ew_try_short_text(w, text, len, room_after, true);
}

/* Writes the text if it is short and ordinary. */
EW_INLINE bool ew_write_text_fast(ew_word_writer *w, const char *text, size_t len,
                                  size_t room_after)
{
    return len > 0 && len < EW_SHORT_TEXT &&
           ew_line_used(&w->line) + len + room_after <= EW_MAX_LINE && ew_has_lookup() &&
           ew_short_text(w, text, len, room_after);
}

#else
#define ew_write_text_fast(writer, text, len, room_after) false
#endif
#endif
