/* One call that reads mail: its input, its settings, and the defects that it has met. */
#ifndef EW_MIME_READING_H
#define EW_MIME_READING_H

#include "core/call.h"
#include "mime/charset/charset.h"

#include <encword/mime/defects.h>
#include <encword/mime/words.h>

typedef struct ew_reading {
    ew_str input;
    ew_span elsewhere;          /* what to blame for a defect in text that is a copy of input */
    const ew_charset *fallback; /* for raw text; NULL if the input is UTF-8 */
    bool is_strict;
    uint32_t defects;
    ew_status status; /* once it is not EW_OK, the rest of the work can be left undone */
    ew_error *error;
} ew_reading;

extern const ew_rule ew_rule_body_too_long;
extern const ew_rule ew_rule_unknown_charset;

/* Checks the limit and the options, which may be NULL. `error` has been reset. */
ew_status ew_reading_begin(ew_reading *reading, const char *body, size_t len,
                           const ew_mime_decode_options *options, ew_error *error);

/* Records one or more defects in the `len` bytes at `place`. In strict mode the call has failed. */
EW_COLD void ew_note(ew_reading *reading, uint32_t defects, const char *place, size_t len);

#endif
