/* One call that reads mail: its input, its settings, and the defects that it has met. */
#ifndef EW_MIME_DECODE_CALL_H
#define EW_MIME_DECODE_CALL_H

#include "mime/chars.h"
#include "mime/charset/charset.h"

#include <encword/mime/defects.h>
#include <encword/mime/words.h>

typedef struct ew_decode_call {
    ew_str input;
    ew_span blamed_for_copy; /* what to blame for a defect in text that is a copy of input */
    const ew_charset *given_fallback; /* that of the options; NULL if that is none, or UTF-8 */
    const ew_charset *fallback;       /* the same for raw text, but NULL if the input is UTF-8 */
    bool is_strict;
    uint32_t defects;
    ew_status status; /* once it is not EW_OK, the rest of the work can be left undone */
    ew_error *error;
} ew_decode_call;

extern const ew_rule ew_rule_body_too_long;

/* Checks the limit and the options, which may be NULL. `error` has been reset. */
ew_status ew_decode_call_begin(ew_decode_call *call, const char *body, size_t len,
                               const ew_mime_decode_options *options, ew_error *error);

/* True if the options are valid, and mean nothing for ASCII that has no defect. */
EW_INLINE bool ew_are_simple_options(const ew_mime_decode_options *options)
{
    return !options || (!options->fallback_charset && EW_OPTIONS_OK(options, EW_MIME_STRICT));
}

/* The whole of a public call that has `put` append a field body, less its outer white space. */
EW_INLINE ew_status ew_decode_body(void (*put)(ew_decode_call *, const char *, size_t, ew_buf *),
                                   ew_str body, const ew_mime_decode_options *options, ew_buf *out,
                                   ew_error *error)
{
    if (!ew_begin(body.data, body.len, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    ew_decode_call call;
    call.status = ew_decode_call_begin(&call, body.data, body.len, options, error);
    if (call.status == EW_OK) {
        const ew_str text = ew_trim(body.data, body.len);
        put(&call, text.data, text.len, out);
    }
    return ew_end(out, mark, call.status, error);
}

/* Records one or more defects in the `len` bytes at `place`. In strict mode the call has failed. */
EW_COLD void ew_note_defects(ew_decode_call *call, uint32_t defects, const char *place, size_t len);

#endif
