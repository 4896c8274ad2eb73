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
    EW_TIES_MARK = 2,    /* it belongs to what comes before: rules GB9 and GB9a */
    EW_TIES_SPECIAL = 4, /* a control, a Hangul jamo or a prefix, which has rules of its own */
    EW_TIES_CARRIER = 8, /* rules GB9c and GB11 to GB13 look back across it, and across no other */
    EW_TIES_CARRIED = 16 /* those rules may tie it to a carrier before it */
};

/* The ties of each character of the BMP that has been met, or 0. Threads that fill in one entry at
 * the same time store the same value. */
EW_HIDDEN extern _Atomic uint8_t ew_grapheme_ties[0x10000];

unsigned ew_grapheme_find_ties(uint32_t code_point);

EW_INLINE unsigned ew_ties_at(ew_str text, size_t at)
{
    const uint32_t c = ew_utf8_read(text.data + at, text.len - at).code_point;
    const unsigned ties = EW_LIKELY(c < EW_COUNT(ew_grapheme_ties))
                              ? atomic_load_explicit(&ew_grapheme_ties[c], memory_order_relaxed)
                              : 0;
    return EW_LIKELY(ties) ? ties : ew_grapheme_find_ties(c);
}

/* The last boundary at or before the character at `at`, in UTF-8 that starts at one. */
size_t ew_grapheme_start(ew_str text, size_t at);
size_t ew_grapheme_start_plain(ew_str text, size_t at);

/* True if a grapheme starts with the character at `at` > 0. */
EW_INLINE bool ew_starts_grapheme(ew_str text, size_t at)
{
    const unsigned after = ew_ties_at(text, at);
    const unsigned before = ew_ties_at(text, ew_utf8_start(text.data, at - 1));
    if (EW_UNLIKELY((before | after) & EW_TIES_SPECIAL) ||
        (after & EW_TIES_CARRIED && before & EW_TIES_CARRIER))
        return ew_grapheme_start_plain(text, at) == at;
    return !(after & EW_TIES_MARK);
}

#endif
