/* Finding, in a name as the caller wrote it, what display found in its Unicode form. */
#ifndef EW_IDNA_DISPLAY_PLACE_H
#define EW_IDNA_DISPLAY_PLACE_H

#include "idna/display/labels.h"

/* The bytes of the label `number`, counted from 1. */
ew_span ew_span_of_label(ew_str name, const ew_idna_options *options, uint32_t number);

/* Narrows `error`, which has the bytes of a label in `name`, to the character at `index` of that
 * label's Unicode form. For an A-label it keeps the bytes, and adds only the decoded character.
 * `options` ask for a best effort. False if there is no memory. */
bool ew_blame_character(ew_error *error, ew_str name, const ew_idna_options *options,
                        ew_str unicode, size_t index);

#endif
