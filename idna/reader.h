/* Steps 1 to 3 in one pass, for the quick path: reads a label, mapped and in NFC, or gives up. */
#ifndef EW_IDNA_READER_H
#define EW_IDNA_READER_H

#include "core/utf8.h"
#include "core/widen.h"
#include "idna/few.h"
#include "idna/nfc.h"
#include "idna/window.h"

/* A label's characters, and the same again as Punycode wants them: the basic ones and the rest.
 * Each array has room for EW_FEW_ROOM. */
typedef struct ew_reader {
    uint32_t *chars;
    uint32_t *keys;
    char *basic_text;
    size_t len;
    size_t basics;
    uint32_t traits; /* with EW_MAPPED if the text has changed in more than ASCII case */
} ew_reader;

EW_INLINE void ew_reader_push(ew_reader *r, uint32_t c, uint32_t traits)
{
    r->keys[r->len - r->basics] = ew_key(c, r->len);
    r->chars[r->len++] = c;
    r->traits |= traits;
}

/* Adds a mapped character. False if the label needs the plain path. */
EW_INLINE bool ew_reader_add(ew_reader *r, uint32_t c, uint32_t traits)
{
    if (traits & (EW_COMPOSES | EW_NON_STARTER) && r->len > 0) {
        const uint32_t last = r->chars[r->len - 1];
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
    r->basic_text[r->basics] = (char)c;
    ew_reader_push(r, c, traits);
    r->basics += c < EW_FIRST_NON_BASIC; /* which leaves its key to be overwritten */
    return r->len <= EW_MAX_LABEL;
}

EW_INLINE bool ew_reader_expand(ew_reader *r, const ew_record *record)
{
    const uint32_t *const counted = &ew_idna_expansions[record->mapping];
    r->traits |= EW_MAPPED;
    for (uint32_t i = 1; i <= counted[0]; i++)
        if (!ew_reader_add(r, counted[i], ew_traits_of(counted[i])))
            return false;
    return true;
}

/* Adds the letters, digits and hyphens at `at` in a window, up to a vector of them, and returns
 * their count. Their traits do not matter. */
EW_INLINE size_t ew_reader_add_run(ew_reader *r, const char *lowered, uint64_t stops, size_t at)
{
    const size_t run = ew_first_bit(stops >> at | 1U << EW_VEC_SIZE);
    memcpy(r->basic_text + r->basics, lowered + at, EW_VEC_SIZE);
    ew_widen(r->chars + r->len, lowered + at);
    r->len += run;
    r->basics += run;
    return run;
}

/* Reads the label at `at` in `rest`, whose start is also in `lowered`, with a bit in `stops` for
 * each byte that is no letter, digit or hyphen, or is beyond the window. Returns the place after
 * its full stop, as if there were one at the end; or 0 if it needs the plain path. */
EW_INLINE size_t ew_read_label(ew_reader *r, ew_str rest, const char *lowered, uint64_t stops,
                               size_t at)
{
    for (;;) {
        if (at <= EW_WINDOW && !(stops >> at & 1))
            at += ew_reader_add_run(r, lowered, stops, at);
        if (r->len > EW_MAX_LABEL)
            return 0;
        if (at == rest.len || rest.data[at] == '.')
            return at + 1;
        const ew_char read = ew_utf8_read(rest.data + at, rest.len - at);
        if (read.code_point == EW_MALFORMED)
            return 0;
        at += read.len;
        const ew_record *const record = ew_record_of(read.code_point);
        const uint32_t c = ew_target_of(read.code_point, record);
        if (EW_LIKELY(read.len > 1 && !(record->traits & (EW_MAY_NOT_BE_NFC | EW_EXPANDS)))) {
            /* Set apart so that the CPU can go on before the record has arrived. */
            ew_reader_push(r, read.code_point, record->traits);
        } else if (record->traits & EW_EXPANDS) {
            if (!ew_reader_expand(r, record))
                return 0;
        } else if (c == '.') {
            r->traits |= EW_MAPPED;
            return at;
        } else if (!ew_reader_add(r, c, record->traits)) {
            return 0;
        }
    }
}

#endif
