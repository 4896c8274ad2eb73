/* One field, read or written as its kind requires. */
#include "mime/fields/field.h"

#include "mime/words/decode.h"

#include <encword/mime/params.h>

static void put_stray_line(ew_decode_call *call, const char *line, size_t len, ew_buf *out)
{
    ew_note_defects(call, EW_MIME_DEFECT_NOT_A_FIELD, line, len);
    ew_decode_raw(call, line, len, out);
}

/* The whole of a public call that has `show` append what a lexer holds. */
static ew_status decode_lexed(void (*show)(ew_lexer *, ew_buf *), ew_str body,
                              const ew_mime_decode_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin(body.data, body.len, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    ew_lexer lexer;
    ew_lexer_begin(&lexer, body.data, body.len, options, error);
    show(&lexer, out);
    return ew_end(out, mark, ew_lexer_end(&lexer), error);
}

/* The same for one that has `put` write typed text without a lexer. */
static ew_status encode_whole(void (*put)(ew_field_writer *, ew_str), ew_str text,
                              const ew_mime_encode_options *options, ew_buf *out, ew_error *error)
{
    ew_field_writer w;
    if (!ew_field_writer_begin(&w, text, options, 0, out, error))
        return w.status;
    put(&w, text);
    return ew_field_writer_end(&w);
}

/* Few such bodies have a word, and without one there is no need to find their comments. */
static ew_status decode_structured(ew_str body, const ew_mime_decode_options *options, ew_buf *out,
                                   ew_error *error)
{
    if (!ew_begin_reading(body.data, body.len, error))
        return EW_ERR_ARGUMENT;
    if (body.len <= EW_MIME_MAX_BODY && ew_has_any(body, EW_CHAR_QUESTION))
        return decode_lexed(ew_show_structured, body, options, out, error);
    return ew_decode_body(ew_decode_verbatim, body, options, out, error);
}

static ew_status decode(ew_field_kind kind, ew_str body, const ew_mime_decode_options *options,
                        ew_buf *out, ew_error *error)
{
    switch (kind) {
    case EW_FIELD_ADDRESSES: return decode_lexed(ew_show_addresses, body, options, out, error);
    case EW_FIELD_PARAMETERS: return decode_lexed(ew_show_params, body, options, out, error);
    case EW_FIELD_KEYWORDS: return decode_lexed(ew_show_keywords, body, options, out, error);
    case EW_FIELD_LIST_ID: return decode_lexed(ew_show_list_id, body, options, out, error);
    case EW_FIELD_URI: return ew_decode_body(ew_decode_uri, body, options, out, error);
    case EW_FIELD_VERBATIM: return ew_decode_body(ew_decode_verbatim, body, options, out, error);
    case EW_FIELD_STRUCTURED:
    case EW_FIELD_DATE:
    case EW_FIELD_IDS:
    case EW_FIELD_PATH: return decode_structured(body, options, out, error);
    case EW_FIELD_UNSTRUCTURED: break;
    }
    return ew_mime_decode(body.data, body.len, options, out, error);
}

static ew_status encode(ew_field_kind kind, ew_str text, const ew_mime_encode_options *options,
                        ew_buf *out, ew_error *error)
{
    switch (kind) {
    case EW_FIELD_ADDRESSES: return ew_address_encode(text.data, text.len, options, out, error);
    case EW_FIELD_PARAMETERS: return ew_params_encode(text.data, text.len, options, out, error);
    case EW_FIELD_KEYWORDS: return ew_encode_typed(ew_write_keywords, text, options, 0, out, error);
    case EW_FIELD_LIST_ID: return ew_encode_typed(ew_write_list_id, text, options, 0, out, error);
    case EW_FIELD_URI: return encode_whole(ew_write_uri, text, options, out, error);
    case EW_FIELD_VERBATIM: return encode_whole(ew_write_verbatim, text, options, out, error);
    case EW_FIELD_STRUCTURED:
    case EW_FIELD_DATE:
    case EW_FIELD_IDS: return ew_encode_typed(ew_write_structured, text, options, 0, out, error);
    case EW_FIELD_PATH: return ew_encode_typed(ew_write_path, text, options, 0, out, error);
    case EW_FIELD_UNSTRUCTURED: break;
    }
    return ew_mime_encode(text.data, text.len, options, out, error);
}

ew_status ew_field_decode(const char *name, size_t name_len, const char *body, size_t len,
                          const ew_mime_decode_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin_reading(name, name_len, error))
        return EW_ERR_ARGUMENT;
    if (name_len == 0)
        return ew_decode_body(put_stray_line, (ew_str){body, len}, options, out, error);
    return decode(ew_field_kind_of(name, name_len), (ew_str){body, len}, options, out, error);
}

ew_status ew_field_encode(const char *name, size_t name_len, const char *text, size_t len,
                          const ew_mime_encode_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin_reading(name, name_len, error))
        return EW_ERR_ARGUMENT;
    if (!ew_field_name_is_valid(name, name_len))
        return ew_fail(error, &ew_rule_bad_field_name, 0, 0);
    char field[EW_MAX_LINE];
    memcpy(field, name, name_len);
    field[name_len] = '\0';
    ew_mime_encode_options named = options ? *options : (ew_mime_encode_options){0};
    named.field = field;
    return encode(ew_field_kind_of(name, name_len), (ew_str){text, len}, &named, out, error);
}
