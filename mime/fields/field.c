/* One field, read or written as its name requires. */
#include "mime/fields/mailbox.h"
#include "mime/fields/params.h"
#include "mime/fields/writing.h"
#include "mime/scan.h"
#include "mime/words/decode.h"

#include <encword/mime/header.h>

static ew_status show_verbatim(ew_str body, bool has_name, const ew_mime_decode_options *options,
                               ew_buf *out, ew_error *error)
{
    ew_reading reading;
    const ew_status status = ew_reading_begin(&reading, body.data, body.len, options, error);
    if (status != EW_OK)
        return status;
    const ew_str text = ew_trim(body.data, body.len);
    if (!has_name)
        ew_note(&reading, EW_MIME_DEFECT_NOT_A_FIELD, text.data, text.len);
    /* Most of a header is folded ASCII, which needs no more than this one look. */
    size_t at = 0;
    for (size_t end = 0; at < text.len;) {
        end = ew_find(text.data, text.len, end, EW_UNPRINTABLE);
        const size_t fold = end < text.len ? ew_fold_at(text.data, text.len, end) : 0;
        if (end < text.len && !fold) {
            if (text.data[end++] == '\t')
                continue;
            ew_decode_raw(&reading, text.data + at, text.len - at, out);
            break;
        }
        ew_put(out, text.data + at, end - at);
        at = end + fold;
        end = at + 1;
    }
    return reading.status;
}

static ew_status show_structured(ew_field_kind kind, ew_str body,
                                 const ew_mime_decode_options *options, ew_buf *out,
                                 ew_error *error)
{
    ew_lexer lexer;
    ew_lexer_begin(&lexer, body.data, body.len, options, error);
    if (kind == EW_FIELD_ADDRESSES)
        ew_show_addresses(&lexer, out);
    else
        ew_show_params(&lexer, out);
    return ew_lexer_end(&lexer);
}

ew_status ew_field_decode(const char *name, size_t name_len, const char *body, size_t len,
                          const ew_mime_decode_options *options, ew_buf *out, ew_error *error)
{
    ew_status status = ew_begin_reading(name, name_len, error);
    if (status != EW_OK)
        return status;
    const ew_field_kind kind = name_len > 0 ? ew_field_kind_of(name, name_len) : EW_FIELD_VERBATIM;
    if (kind == EW_FIELD_UNSTRUCTURED)
        return ew_mime_decode(body, len, options, out, error);
    if ((status = ew_begin(body, len, out, error)) != EW_OK)
        return status;
    const size_t mark = out->len;
    const ew_str text = {body ? body : "", len};
    status = kind == EW_FIELD_VERBATIM ? show_verbatim(text, name_len > 0, options, out, error)
                                       : show_structured(kind, text, options, out, error);
    return ew_end(out, mark, status, error);
}

/* The first token that would pass the hard limit on a line with the gap before it, or the end. */
static size_t find_overlong(ew_str text, size_t column)
{
    for (size_t at = 0, end; at < text.len; at = end, column = 0) {
        const size_t start = ew_skip(text.data, at, text.len, EW_WHITE);
        end = ew_find(text.data, text.len, start, EW_BLANK);
        if (column + end - at > EW_MAX_LINE)
            return start;
    }
    return text.len;
}

static ew_status encode_verbatim(const char *text, size_t len,
                                 const ew_mime_encode_options *options, ew_buf *out,
                                 ew_error *error)
{
    static const ew_rule too_long = {EW_ERR_LIMIT, "line-too-long",
                                     "the field cannot be encoded, or folded to the limit of 998"};
    ew_writing w;
    const ew_status status = ew_writing_begin(&w, (ew_str){text, len}, options, 0, out, error);
    if (status != EW_OK)
        return status;
    w.status = ew_check_verbatim((ew_str){text, len}, w.flags, error);
    const ew_str body = ew_trim(text, len);
    if (w.status == EW_OK && find_overlong(body, w.writer.line.column) < body.len)
        ew_refuse(&w, &too_long);
    if (w.status == EW_OK)
        ew_line_put(&w.writer.line, body.data, body.len, 0);
    return ew_writing_end(&w);
}

ew_status ew_field_encode(const char *name, size_t name_len, const char *text, size_t len,
                          const ew_mime_encode_options *options, ew_buf *out, ew_error *error)
{
    const ew_status status = ew_begin_reading(name, name_len, error);
    if (status != EW_OK)
        return status;
    /* The writers judge the name. One that they cannot be given is replaced by one that they
     * refuse. */
    char field[EW_MAX_LINE] = ":";
    if (name_len > 0 && name_len < sizeof field && !memchr(name, '\0', name_len))
        memcpy(field, name, name_len);
    ew_mime_encode_options named = options ? *options : (ew_mime_encode_options){0};
    named.field = field;
    switch (ew_field_kind_of(name, name_len)) {
    case EW_FIELD_ADDRESSES:
        return ew_address_encode(text, len, &named, out, error);
    case EW_FIELD_PARAMETERS:
        return ew_params_encode(text, len, &named, out, error);
    case EW_FIELD_VERBATIM:
        return encode_verbatim(text, len, &named, out, error);
    default:
        named.flags &= ~(uint32_t)EW_MIME_SMTPUTF8;
        return ew_mime_encode(text, len, &named, out, error);
    }
}
