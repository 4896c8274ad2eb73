/* Walking the fields of a message (RFC 5322 section 2.2). */
#include "mime/decode_call.h"
#include "mime/fields/lines.h"

#include <encword/mime/header.h>

bool ew_header_next(const char *message, size_t len, size_t *offset, ew_field *field)
{
    if (!message || !offset || !field || *offset >= len)
        return false;
    const ew_str text = {message, len};
    const size_t at = *offset > 0 ? *offset : ew_first_field(text, 0);
    if (ew_ends_header(text, at)) {
        *offset = ew_next_line(text, at);
        return false;
    }
    ew_str name;
    const size_t colon = ew_field_body_start(text, at, &name);
    const size_t body = colon ? colon : at;
    const size_t end = ew_field_end(text, body);
    *field = (ew_field){.name = {name.data, colon ? name.len : 0},
                        .body = ew_trim(message + body, end - body),
                        .raw = ew_slice(text, at, end)};
    *offset = end;
    return true;
}

ew_status ew_header_decode(ew_header *header, const ew_field *field,
                           const ew_mime_decode_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(header && field && out, error))
        return EW_ERR_ARGUMENT;
    if (!EW_RESERVED_OK(header))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    ew_error unwanted;
    error = error ? error : &unwanted;
    const ew_str name = field->name;
    const ew_str body = field->body;
    const size_t mark = out->len;
    /* Few fields have raw 8-bit text, so each is first read as UTF-8, with no fallback. */
    ew_mime_decode_options own = options ? *options : (ew_mime_decode_options){0};
    const char *const fallback = own.fallback_charset;
    own.fallback_charset = NULL;
    ew_status status = ew_field_decode(name.data, name.len, body.data, body.len, &own, out, error);
    if (status == EW_ERR_DEFECT || (status == EW_OK && error->defects & EW_MIME_DEFECT_MALFORMED)) {
        out->len = mark;
        own.fallback_charset = header->knows_charset ? header->charset : fallback;
        status = header->knows_charset
                     ? EW_OK
                     : ew_header_charset(header->message.data, header->message.len, &own, error);
        header->charset = own.fallback_charset;
        header->knows_charset = status == EW_OK;
        if (status == EW_OK)
            status = ew_field_decode(name.data, name.len, body.data, body.len, &own, out, error);
        status = ew_end(out, mark, status, error);
    }
    if (error->rule && status != EW_ERR_NO_MEMORY && status != EW_ERR_ARGUMENT)
        error->offset += (size_t)(body.data - header->message.data);
    return status;
}
