/* UTS #46 section 4 step by step, for any input. This is the plain path: the fast ones hand over
 * whatever they cannot settle. */
#ifndef EW_IDNA_PROCESS_H
#define EW_IDNA_PROCESS_H

#include "idna/marks.h"
#include "idna/rules.h"
#include "idna/tables.h"

#include <encword/core.h>

/* Appends the result. The caller frames it with ew_begin() and ew_end(). */
ew_status ew_idna_process(ew_str name, uint32_t rules, ew_buf *out, ew_error *error);

/* The rules of VerifyDnsLength, which fast/refuse.c applies too. */
extern const ew_rule ew_idna_empty_ascii_label;
extern const ew_rule ew_idna_empty_unicode_label;
extern const ew_rule ew_idna_long_label;

static inline const ew_rule *ew_empty_label_rule(uint32_t rules)
{
    return rules & EW_IDNA_TO_ASCII ? &ew_idna_empty_ascii_label : &ew_idna_empty_unicode_label;
}

/* UTS #46 section 4, steps 1 and 2: map and normalise. */

/* Fills an empty buffer of ew_cell from valid UTF-8 of at most EW_IDNA_MAX_INPUT bytes. */
void ew_map(ew_str name, uint32_t rules, ew_buf *cells);

/* Normalization Form C (UAX #15). */

enum {
    /* Text with none of these traits is in NFC. A mapped code point hides its own. */
    EW_MAY_NOT_BE_NFC = EW_COMPOSES | EW_NON_STARTER | EW_MAPPED,
    /* Holds any name of legal length when decomposed, at up to four code points for each. */
    EW_CELLS_ON_STACK = 1024
};

/* Normalises a buffer of cells in place, in linear time. A composite has its starter's origin. */
void ew_nfc(ew_buf *cells);

enum { EW_NFC_APPEND = 0, EW_NFC_UNKNOWN = 1 };

/* Normalises while reading. For text in NFC that ends in `last` (0 if it is empty), says what a
 * valid `next` does: it can be appended, or `last` becomes the composite that is returned, or only
 * ew_nfc() can tell. */
uint32_t ew_nfc_step(uint32_t last, uint32_t next);

#endif
