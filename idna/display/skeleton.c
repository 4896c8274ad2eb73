/* The key under which look-alike names meet. */
#include <encword/display.h>

#include "core/utf8.h"
#include "idna/display/spoof.h"
#include "idna/rules.h"

/* ICU sorts a run of marks in quadratic time, so it gets text in pieces. Any name that DNS can
 * carry is one piece. */
enum { PIECE = (EW_MAX_NAME + 2) * EW_UTF8_MAX };

static ew_status put_in_pieces(ew_buf *out, const ew_buf *text, ew_error *error)
{
    ew_status status = EW_OK;
    for (size_t at = 0, end; at < text->len && status == EW_OK; at = end) {
        end = text->len - at > PIECE ? at + PIECE : text->len;
        if (end < text->len)
            end = ew_utf8_start(text->data, end);
        status = ew_put_skeleton(out, (ew_str){text->data + at, end - at}, error);
    }
    return status;
}

/* The prototype of "0" is "O", which no mapped name has. Once folded, a capital may need its own
 * prototype: that of "m" is "rn". */
static ew_status put_folded_skeleton(ew_buf *out, const ew_buf *unicode, ew_error *error)
{
    EW_SCRATCH(skeleton, char, 2 * PIECE);
    ew_status status = put_in_pieces(&skeleton, unicode, error);
    if (status == EW_OK && ew_has_capital(ew_buf_text(&skeleton))) {
        ew_lower_from(&skeleton, 0);
        status = put_in_pieces(out, &skeleton, error);
    } else {
        ew_put_str(out, ew_buf_text(&skeleton));
    }
    ew_scratch_free(&skeleton, out);
    return status;
}

ew_status ew_idna_skeleton(const char *name, size_t len, const ew_idna_options *options,
                           ew_buf *out, ew_error *error)
{
    if (!ew_begin(name, len, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    EW_SCRATCH(unicode, char, PIECE);
    ew_status status = ew_idna_to_unicode(name, len, options, &unicode, error);
    if (status == EW_OK)
        status = put_folded_skeleton(out, &unicode, error);
    ew_scratch_free(&unicode, out);
    return ew_end(out, mark, status, error);
}
