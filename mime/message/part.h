/* What the calls on one part share. */
#ifndef EW_MIME_MESSAGE_PART_H
#define EW_MIME_MESSAGE_PART_H

#include "core/call.h"

#include <encword/mime/message.h>

/* True if the part's type starts with `prefix`, such as "text/". */
static inline bool ew_part_is(const ew_part *part, const char *prefix)
{
    return ew_str_has_at(part->type, 0, prefix);
}

static inline bool ew_part_has_type(const ew_part *part, const char *type)
{
    return part->type.len == strlen(type) && ew_part_is(part, type);
}

static inline bool ew_is_multipart(const ew_part *part)
{
    return part->is_container && ew_part_is(part, "multipart/");
}

/* True for the outermost message, and for an attached one. */
static inline bool ew_is_message(const ew_part *part)
{
    return !part->parent || !ew_is_multipart(part->parent);
}

/* Starts a call that appends something of the part's to `out`. */
static inline bool ew_begin_on_part(const ew_part *part, const ew_buf *out, ew_error *error)
{
    return ew_begin_call(part != NULL, error) &&
           ew_begin(part->header.data, part->header.len, out, error);
}

/* Adds what one step of a call has found to the call's error, which may be NULL. That goes on
 * describing the first defect, unless the step has failed. */
static inline void ew_add_error(ew_error *error, const ew_error *step)
{
    if (!error || !step->rule)
        return;
    const uint32_t defects = error->defects | step->defects;
    if (!error->rule || step->status != EW_OK)
        *error = *step;
    error->defects = defects;
}

/* Makes an error whose offset is in `text`, a piece of the part, point into the parsed input. */
void ew_place_in_message(const ew_part *part, ew_str text, ew_error *error);

/* The label for raw 8-bit text in the part's header; `fallback` if no part gives one. */
const char *ew_part_raw_charset(const ew_part *part, const char *fallback);

/* Appends a decoded name as ew_part_file_name() describes it. It may leave nothing. */
void ew_put_safe_file_name(ew_buf *out, ew_str name);

#endif
