#include "mime/fields/writing.h"

#include "core/utf8.h"
#include "mime/charset/decoder.h"
#include "mime/scan.h"

static ew_status set_options(ew_writing *w, const ew_mime_encode_options *options, size_t column,
                             ew_buf *out)
{
    if (options->context != EW_MIME_CONTEXT_TEXT || options->room_after > 0)
        return ew_fail(w->error, &ew_rule_bad_option, 0, 0);
    ew_mime_encode_options for_words = *options;
    w->flags = options->flags;
    for_words.flags &= ~(uint32_t)EW_MIME_SMTPUTF8;
    if (!options->field && !options->column)
        for_words.column = column;
    return ew_writer_begin(&w->writer, &for_words, out, w->error);
}

ew_status ew_writing_begin(ew_writing *w, ew_str input, const ew_mime_encode_options *options,
                           size_t column, ew_buf *out, ew_error *error)
{
    const ew_status status = ew_begin(input.data, input.len, out, error);
    if (status != EW_OK)
        return status;
    w->flags = 0;
    w->status = EW_OK;
    w->error = error;
    w->mark = out->len;
    w->scratch = (ew_buf)EW_BUF_ON(w->stack);
    if (options)
        return set_options(w, options, column, out);
    ew_writer_begin(&w->writer, NULL, out, error);
    w->writer.line.column = column;
    return EW_OK;
}

ew_status ew_writing_end(ew_writing *w)
{
    ew_buf *const out = w->writer.line.out;
    if (w->writer.status != EW_OK)
        w->status = ew_fail_conversion(w->error, w->writer.status);
    out->failed |= w->scratch.failed;
    if (w->scratch.on_heap)
        ew_buf_free(&w->scratch);
    return ew_end(out, w->mark, w->status, w->error);
}

bool ew_accept_pointer(ew_writing *w, ew_str text)
{
    if (!text.data && text.len > 0)
        ew_refuse(w, &ew_rule_null_argument);
    else if (ew_overlaps(w->writer.line.out, text.data))
        ew_refuse(w, &ew_rule_overlap);
    return w->status == EW_OK;
}

bool ew_accept_text(ew_writing *w, ew_str *text)
{
    w->scratch.len = 0;
    if (w->status == EW_OK && text->len > 0)
        w->status = ew_check_text(w->writer.charset, w->flags, text, &w->scratch, w->error);
    return w->status == EW_OK;
}

ew_status ew_check_verbatim(ew_str body, uint32_t flags, ew_error *error)
{
    static const ew_rule needs_utf8 = {EW_ERR_SMTPUTF8, "smtputf8",
                                       "this field cannot be encoded, so only SMTPUTF8 can carry"};
    const ew_status status = body.len > 0 ? ew_check_text(EW_UTF8, 0, &body, NULL, error) : EW_OK;
    const size_t high = ew_find(body.data, body.len, 0, EW_HIGH);
    if (status != EW_OK || high == body.len || flags & EW_MIME_SMTPUTF8)
        return status;
    return ew_fail(error, &needs_utf8, high, ew_utf8_read(body.data + high, body.len - high).len);
}
