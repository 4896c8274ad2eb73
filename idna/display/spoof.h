/* What display and skeleton ask of ICU. Text is valid UTF-8 of at most a few kilobytes. */
#ifndef EW_IDNA_DISPLAY_SPOOF_H
#define EW_IDNA_DISPLAY_SPOOF_H

#include <encword/core.h>

/* Sets `defects` to the EW_DISPLAY_DEFECT_* of a label under the top-level domain `top`. */
ew_status ew_judge_safety(ew_str label, ew_str top, uint32_t *defects, ew_error *error);

/* Appends the skeleton of UTS #39 section 4. */
ew_status ew_put_skeleton(ew_buf *out, ew_str text, ew_error *error);

#endif
