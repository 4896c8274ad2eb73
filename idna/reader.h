/* Steps 1 to 3 in one pass, for the quick path: reads a label, mapped and in NFC, or gives up. */
#ifndef EW_IDNA_READER_H
#define EW_IDNA_READER_H

#include "core/utf8.h"
#include "core/widen.h"
#include "idna/few.h"
#include "idna/label.h"
#include "idna/nfc.h"
#include "idna/simple.h"

/* A label's characters, and the same again as Punycode wants them: the basic ones and the rest. */
typedef struct ew_label_room {
    uint32_t chars[EW_FEW_ROOM];
    uint32_t keys[EW_FEW_ROOM];
    char basics[EW_FEW_ROOM];
} ew_label_room;

typedef struct ew_reader {
    const char *next; /* in a copy of the name that is followed by a vector's worth of dots */
    ew_label_room *room;
    size_t len;
    size_t basics;
    uint32_t traits;
} ew_reader;

/* Writing to all three arrays spares a branch. */
EW_INLINE void ew_reader_push(ew_reader *r, uint32_t c, uint32_t traits)
{
    r->room->chars[r->len] = c;
    r->room->keys[r->len - r->basics] = ew_key(c, r->len);
    r->room->basics[r->basics] = (char)c;
    r->basics += c < EW_FIRST_NON_BASIC;
    r->len++;
    r->traits |= traits;
}

/* Adds a mapped character. False if the label needs the plain path. */
EW_INLINE bool ew_reader_add(ew_reader *r, uint32_t c, uint32_t traits)
{
    if (traits & (EW_COMPOSES | EW_NON_STARTER) && r->len > 0) {
        const uint32_t last = r->room->chars[r->len - 1];
        const uint32_t step = ew_nfc_step(last, c);
        if (step == EW_NFC_UNKNOWN)
            return false;
        if (step != EW_NFC_APPEND) {
            r->len--;
            r->basics -= last < EW_FIRST_NON_BASIC;
            c = step;
            traits = ew_traits_of(c) | EW_MAPPED;
        }
    }
    ew_reader_push(r, c, traits);
    return r->len <= EW_MAX_LABEL;
}

EW_INLINE bool ew_reader_expand(ew_reader *r, const ew_record *record)
{
    const uint32_t *const counted = &ew_idna_expansions[record->mapping];
    r->traits |= EW_MAPPED;
    for (uint32_t i = 1; i <= counted[0]; i++)
        if (counted[i] == '.' || !ew_reader_add(r, counted[i], ew_traits_of(counted[i])))
            return false;
    return true;
}

#if EW_VECTOR
/* Takes up to a vector of letters, digits and hyphens, whose traits do not matter. */
EW_INLINE void ew_reader_take_ascii(ew_reader *r, uint32_t rules)
{
    const ew_vec v = ew_map_ascii(ew_vec_load(r->next), rules);
    const size_t run = ew_first_bit(~ew_vec_mask(ew_word_bytes(v, rules) | ew_vec_equal(v, '-')));
    ew_vec_store(r->room->basics + r->basics, v);
    ew_vec_widen(r->room->chars + r->len, v);
    r->next += run;
    r->len += run;
    r->basics += run;
}
#endif

/* Reads up to and past the next full stop. The label's traits have EW_MAPPED if the text has been
 * changed, other than by ew_map_ascii(). False if it needs the plain path. */
EW_INLINE bool ew_read_label(ew_reader *r, uint32_t rules)
{
    *r = (ew_reader){.next = r->next, .room = r->room};
    for (;;) {
#if EW_VECTOR
        if ((unsigned char)*r->next < 0x80) {
            ew_reader_take_ascii(r, rules);
            if (r->len > EW_MAX_LABEL)
                return false;
            if (*r->next == '.') {
                r->next++;
                return true;
            }
        }
#else
        (void)rules;
#endif
        const ew_char read = ew_utf8_read(r->next, EW_UTF8_MAX);
        if (read.code_point == EW_MALFORMED)
            return false;
        r->next += read.len;
        const ew_record *const record = ew_record_of(read.code_point);
        const uint32_t c = ew_target_of(read.code_point, record);
        if (EW_UNLIKELY(record->traits & EW_EXPANDS)) {
            if (!ew_reader_expand(r, record))
                return false;
        } else if (c == '.') {
            r->traits |= record->traits;
            return true;
        } else if (!ew_reader_add(r, c, record->traits)) {
            return false;
        }
    }
}

#endif
