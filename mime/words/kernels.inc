/* The kernels that kernels.h declares. core/kernel.h tells how they are compiled. */
#include "core/utf8_kernel.h"
#include "mime/transfer/base64.h"
#include "mime/words/grapheme.h"
#include "mime/words/kernels.h"

#if EW_VECTOR

/* Not 0 in each lane that rules the text out. Each character that is not clean starts with a C0
 * control, DEL, C2 or E2.
 *
 *     text     D0 B6 20 D0 B6 20 61       "ж ж a"
 *     found    0  0  0  0  0  0  1        the "a" may stay plain
 */
EW_USES_LOOKUP EW_INLINE ew_vec breaks_single_run(ew_vec v, ew_vec back1)
{
    const ew_vec is_ascii = (ew_vec)((ew_vec_i8)v >= 0);
    return ew_vec_between(v, 0, 0x1F) | ew_vec_equal(v, 0x7F) | ew_vec_equal(v | 0x20, 0xE2) |
           (ew_vec_equal(back1, ' ') & is_ascii);
}

/* The bytes before each lane come from loads further back, so the last block may overlap. */
EW_USES_LOOKUP EW_INLINE ew_vec copy_block(const char *text, size_t at, char *copy)
{
    const ew_vec v = ew_vec_load(text + at);
    const ew_vec back1 = ew_vec_load(text + at - 1);
    ew_vec_store(copy + at, v);
    return breaks_single_run(v, back1) |
           ew_utf8_faults(v, back1, ew_vec_load(text + at - 2), ew_vec_load(text + at - 3));
}

EW_KERNEL(ew_copy_single_run, ew_str text, char *copy)
{
    const unsigned char *const end = (const unsigned char *)text.data + text.len;
    const bool ends_inside_character = end[-1] >= 0xC0 || end[-2] >= 0xE0 || end[-3] >= 0xF0;
    if (ends_inside_character || end[-1] == ' ')
        return 0;
    const ew_vec spaces = ew_vec_splat(' ');
    const ew_vec first = ew_vec_load(text.data);
    ew_vec_store(copy, first);
    ew_vec faults = breaks_single_run(first, EW_VEC_SHIFT_IN(spaces, first, 1)) |
                    ew_utf8_faults_after(spaces, first);
    const size_t last = text.len - EW_VEC_SIZE;
    for (size_t at = EW_VEC_SIZE; at < last; at += EW_VEC_SIZE)
        faults |= copy_block(text.data, at, copy);
    return ew_vec_is_zero(faults | copy_block(text.data, last, copy)) ? text.len : 0;
}

/* The places in a word and just after it are the bits of a mask. For Cyrillic text with room for 45
 * octets:
 *
 *     octet         39 40 41 42 43 44 45
 *     starts         0  1  0  1  0  1  0
 *     each_third     1  0  0  1  0  0  1     so the word ends at 42, not at 44
 */
static const uint64_t each_third = 0x9249249249249249;

EW_INLINE uint64_t places_between(size_t first, size_t last)
{
    return ((uint64_t)2 << last) - ((uint64_t)1 << first);
}

EW_USES_LOOKUP EW_INLINE uint64_t character_starts(const char *text)
{
    uint64_t starts = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < 64; at += EW_VEC_SIZE)
        starts |= (uint64_t)ew_vec_mask((ew_vec)((ew_vec_i8)ew_vec_load(text + at) >= -0x40)) << at;
    return starts;
}

/* The last of the `places` at which a grapheme starts, or 0. */
EW_INLINE size_t last_grapheme_among(ew_str text, uint64_t starts, uint64_t places)
{
    for (uint64_t ends = starts & places; ends;) {
        const size_t end = ew_last_bit(ends);
        const uint64_t before = ((uint64_t)1 << end) - 1;
        if (ew_parts_graphemes(text, ew_last_bit(starts & before), end))
            return end;
        ends &= before;
    }
    return 0;
}

/* Where a word ends that cannot do without padding in the second half of its room. It is 0 unless a
 * short grapheme follows, for a Q word, and no earlier end needs a thought. */
EW_INLINE size_t padded_end(ew_str text, uint64_t starts, size_t most)
{
    enum { SHORT = 12 };
    const size_t end = last_grapheme_among(text, starts, places_between(1, most));
    if (2 * end < most || starts & each_third & places_between((end + 1) / 2, (most - 1) / 2))
        return 0;
    const uint64_t next = places_between(end + 1, EW_MIN(end + SHORT, text.len - 1));
    return last_grapheme_among(text, starts, next) > 0 ? end : 0;
}

/* Writes "=?utf-8?B?" and the digits for as many octets as any word holds, and returns the place of
 * the first digit. */
EW_USES_LOOKUP EW_INLINE char *open_b_word(char *to, const char *octets)
{
    static const char opening[10] = {'=', '?', 'u', 't', 'f', '-', '8', '?', 'B', '?'};
    memcpy(to, opening, sizeof opening);
    to += sizeof opening;
#pragma GCC unroll 4
    for (size_t at = 0; at < 64; at += EW_VEC_SIZE)
        ew_base64_write_block(to + at, octets + at / 4 * 3);
    return to;
}

EW_INLINE char *end_line(char *to, ew_mime_folding folding)
{
    if (folding == EW_MIME_FOLD_CRLF)
        *to++ = '\r';
    if (folding != EW_MIME_FOLD_NONE)
        *to++ = '\n';
    return to;
}

EW_KERNEL(ew_write_b_words, ew_str text, size_t stop, ew_word_place *place)
{
    size_t at = 0;
    while (at < stop && !place->needs_q) {
        const ew_str rest = ew_slice_from(text, at);
        const size_t most = place->most;
        size_t len = rest.len;
        if (len > most) {
            const uint64_t starts = character_starts(rest.data);
            len = last_grapheme_among(rest, starts,
                                      each_third & places_between((most + 1) / 2, most));
            if (len == 0 && place->may_use_q) {
                len = padded_end(rest, starts, most);
                place->needs_q = len > 0;
            }
            if (len == 0)
                break;
        }
        char *const word = place->to;
        char *const digits = open_b_word(word, rest.data);
        const bool may_be_padded = len == rest.len || place->needs_q;
        char *to = may_be_padded ? ew_base64_pad(digits, rest.data, len) : digits + len / 3 * 4;
        *to++ = '?';
        *to++ = '=';
        at += len;
        if (at == text.len) {
            place->column += (size_t)(to - word);
            place->to = to;
            break;
        }
        to = end_line(to, place->folding);
        *to++ = ' ';
        place->to = to;
        place->column = 1;
        place->most = EW_B_WORD_OCTETS;
    }
    return at;
}

#endif
