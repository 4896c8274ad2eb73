/* Whether a valid label is safe to show in Unicode. */
#ifndef EW_IDNA_DISPLAY_SAFETY_H
#define EW_IDNA_DISPLAY_SAFETY_H

#include "idna/display/labels.h"
#include "idna/display/tables.h"
#include "idna/validate.h"

/* A label, with what its characters have among them and in common. */
typedef struct ew_shown_label {
    ew_str text;
    size_t len; /* in characters */
    uint32_t traits;
    uint32_t scripts;
    bool has_two_marks; /* side by side, in NFD */
} ew_shown_label;

/* Reads the label at `start` in a valid name's Unicode form. */
EW_INLINE ew_shown_label ew_read_shown_label(ew_str name, size_t start)
{
    ew_shown_label label = {.scripts = UINT32_MAX};
    uint32_t previous = 0;
    uint32_t joined = 0;
    size_t at = start;
    for (; at < name.len && name.data[at] != '.'; label.len++) {
        const ew_char c = ew_valid_char_at(name.data, at);
        const ew_kind *const kind = ew_kind_of(c.code_point);
        label.traits |= kind->traits;
        label.scripts &= kind->scripts;
        joined |= previous >> 1 & kind->traits; /* EW_KIND_MARK_LAST meets EW_KIND_MARK_FIRST */
        previous = kind->traits;
        at += c.len;
    }
    label.text = ew_slice(name, start, at);
    label.has_two_marks = joined & EW_KIND_MARK_FIRST;
    return label;
}

/* Judges a label of at most EW_MAX_LABEL characters, not all ASCII, under the top-level domain
 * `top`. The verdict's defects are EW_DISPLAY_DEFECT_*. */
ew_verdict ew_judge_safety(const ew_shown_label *label, ew_str top);

#endif
