/* Grapheme boundaries (UAX #29), from utf8proc. Segmenting all of a text would cost most of the
 * time that encoding it takes, so only the places where a word could end are looked at. At nearly
 * all of those, the two characters that meet settle the question by their classes alone. */
#ifndef EW_MIME_WORDS_GRAPHEME_H
#define EW_MIME_WORDS_GRAPHEME_H

#include "core/utf8.h"

#include <stdatomic.h>

/* How a character may be tied to its neighbours, as bits. */
enum {
    EW_TIES_KNOWN = 1,
    EW_TIES_MARK = 2,     /* it belongs to what comes before: rules GB9 and GB9a */
    EW_TIES_SPECIAL = 4,  /* a control, a Hangul jamo or a prefix, which has rules of its own */
    EW_TIES_CARRIER = 8,  /* rules GB9c and GB11 to GB13 look back across it, and across no other */
    EW_TIES_CARRIED = 16, /* those rules may tie it to a carrier before it */
    EW_TIES_LINKER = 32,  /* a virama, which rule GB9c ties to a consonant after it */
    EW_TIES_JOINER = 64   /* a joiner or a regional indicator: rules GB11 to GB13 */
};

/* The ties of each character of the BMP that has been met, or 0. Threads that fill in one entry at
 * the same time store the same value. */
EW_HIDDEN extern _Atomic uint8_t ew_grapheme_ties[0x10000];

unsigned ew_grapheme_find_ties(uint32_t code_point);

/* The ties of the character at `at` in valid UTF-8. Its length varies with the script and the
 * spaces, so no branch depends on it: each reading is made, from bytes that are there, and one is
 * picked. */
EW_INLINE unsigned ew_ties_at(ew_str text, size_t at)
{
    const unsigned char *const p = (const unsigned char *)text.data + at;
    if (EW_UNLIKELY(p[0] >= 0xF0))
        return ew_grapheme_find_ties(ew_utf8_read_any(text.data + at, text.len - at).code_point);
    const size_t last = (size_t)(p[0] >= 0xC0) + (p[0] >= 0xE0);
    const uint32_t top = (p[0] & 0x1FU) << 6 | (p[last > 0] & 0x3FU);
    const uint32_t by_length[] = {p[0], top, top << 6 | (p[last] & 0x3FU)};
    const unsigned ties =
        atomic_load_explicit(&ew_grapheme_ties[by_length[last]], memory_order_relaxed);
    return EW_LIKELY(ties) ? ties : ew_grapheme_find_ties(by_length[last]);
}

/* The last boundary at or before the character at `at`, in UTF-8 that starts at one. */
size_t ew_grapheme_start(ew_str text, size_t at);
size_t ew_grapheme_start_plain(ew_str text, size_t at);

/* True if a grapheme starts with the carried character at `at`, which follows a carrier. */
bool ew_parts_from_carrier(ew_str text, size_t previous, size_t at);

/* True if a grapheme starts with the character at `at`, after the one at `previous`. Even a stray
 * mark stays with what is before it, and a stray virama with the consonant after it. */
EW_INLINE bool ew_parts_graphemes(ew_str text, size_t previous, size_t at)
{
    const unsigned after = ew_ties_at(text, at);
    if (after & EW_TIES_MARK)
        return false;
    const unsigned before = ew_ties_at(text, previous);
    if (EW_UNLIKELY((before | after) & EW_TIES_SPECIAL))
        return ew_grapheme_start_plain(text, at) == at;
    if (after & EW_TIES_CARRIED && before & EW_TIES_CARRIER)
        return !(before & EW_TIES_LINKER) && ew_parts_from_carrier(text, previous, at);
    return true;
}

/* The same for any `at` > 0. */
EW_INLINE bool ew_starts_grapheme(ew_str text, size_t at)
{
    return ew_parts_graphemes(text, ew_utf8_start(text.data, at - 1), at);
}

#endif
