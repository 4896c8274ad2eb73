/* One field, read or written as its kind requires. */
#include "mime/fields/field.h"

#include "mime/fields/writer.h"
#include "mime/words/decode.h"

#include <encword/mime/params.h>

static const ew_rule needs_utf8 =
    EW_RULE(EW_ERR_SMTPUTF8, "smtputf8",
            "this field cannot be encoded, so only SMTPUTF8 can carry its text", .joiner = ":");
static const ew_rule too_long = EW_RULE(
    EW_ERR_LIMIT, "line-too-long", "the field cannot be encoded, or folded to the limit of 998");

/* Most of a header is folded ASCII, which needs no more than this one look. */
static void put_unfolded(ew_decode_call *call, const char *body, size_t len, ew_buf *out)
{
    const ew_str text = {body, len};
    size_t at = 0;
    for (size_t end = 0; at < text.len;) {
        end = ew_find_class(text.data, end, text.len, EW_CHAR_UNPRINTABLE);
        const size_t fold = end < text.len ? ew_fold_at(text.data, text.len, end) : 0;
        if (end < text.len && !fold) {
            if (text.data[end++] == '\t')
                continue;
            ew_decode_raw(call, text.data + at, text.len - at, out);
            break;
        }
        ew_put_str(out, ew_slice(text, at, end));
        at = end + fold;
        end = at + 1;
    }
}

static void put_stray_line(ew_decode_call *call, const char *line, size_t len, ew_buf *out)
{
    ew_note_defects(call, EW_MIME_DEFECT_NOT_A_FIELD, line, len);
    put_unfolded(call, line, len, out);
}

static ew_status decode_verbatim(const char *body, size_t len,
                                 const ew_mime_decode_options *options, ew_buf *out,
                                 ew_error *error)
{
    return ew_decode_body(put_unfolded, (ew_str){body, len}, options, out, error);
}

static ew_status decode_structured(void (*show)(ew_lexer *, ew_buf *), const char *body, size_t len,
                                   const ew_mime_decode_options *options, ew_buf *out,
                                   ew_error *error)
{
    if (!ew_begin(body, len, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    ew_lexer lexer;
    ew_lexer_begin(&lexer, body, len, options, error);
    show(&lexer, out);
    return ew_end(out, mark, ew_lexer_end(&lexer), error);
}

static ew_status decode_addresses(const char *body, size_t len,
                                  const ew_mime_decode_options *options, ew_buf *out,
                                  ew_error *error)
{
    return decode_structured(ew_show_addresses, body, len, options, out, error);
}

static ew_status decode_params(const char *body, size_t len, const ew_mime_decode_options *options,
                               ew_buf *out, ew_error *error)
{
    return decode_structured(ew_show_params, body, len, options, out, error);
}

/* A body that nothing can encode must be ASCII, or UTF-8 with EW_MIME_SMTPUTF8. */
static ew_status check_verbatim(ew_str body, uint32_t flags, ew_error *error)
{
    const ew_status status = ew_check_text(EW_UTF8, 0, &body, NULL, error);
    const size_t high = ew_find_class(body.data, 0, body.len, EW_CHAR_NON_ASCII);
    if (status != EW_OK || high == body.len || flags & EW_MIME_SMTPUTF8)
        return status;
    return ew_fail(error, &needs_utf8, high, ew_utf8_read(body.data + high, body.len - high).len);
}

static ew_status encode_verbatim(const char *text, size_t len,
                                 const ew_mime_encode_options *options, ew_buf *out,
                                 ew_error *error)
{
    ew_field_writer w;
    if (!ew_field_writer_begin(&w, (ew_str){text, len}, options, 0, out, error))
        return w.status;
    w.status = check_verbatim((ew_str){text, len}, w.flags, error);
    const ew_str body = ew_trim(text, len);
    if (w.status == EW_OK && !ew_can_be_folded(&w.words, body, 0))
        ew_field_refuse(&w, &too_long);
    if (w.status == EW_OK)
        ew_line_put(&w.words.line, body.data, body.len, 0);
    return ew_field_writer_end(&w);
}

static bool is_ascii(ew_str body, uint32_t flags, ew_buf *out)
{
    (void)flags, (void)out;
    return !ew_has_any(body, EW_CHAR_NON_ASCII);
}

static bool verbatim_is_sendable(ew_str body, uint32_t flags, ew_buf *out)
{
    return is_ascii(body, flags, out) || check_verbatim(body, flags, NULL) == EW_OK;
}

/* Each kind is one row. A kind without its row, or a row without a function, does not compile. */
ew_field_syntax ew_field_syntax_of(ew_str name)
{
    switch (ew_field_kind_of(name.data, name.len)) {
    case EW_FIELD_ADDRESSES:
        return (ew_field_syntax){decode_addresses, ew_address_encode, ew_address_list_is_sendable};
    case EW_FIELD_PARAMETERS: return (ew_field_syntax){decode_params, ew_params_encode, is_ascii};
    case EW_FIELD_VERBATIM:
    case EW_FIELD_URI:
    case EW_FIELD_STRUCTURED:
    case EW_FIELD_DATE:
    case EW_FIELD_IDS:
    case EW_FIELD_PATH:
        return (ew_field_syntax){decode_verbatim, encode_verbatim, verbatim_is_sendable};
    case EW_FIELD_KEYWORDS:
    case EW_FIELD_LIST_ID:
    case EW_FIELD_UNSTRUCTURED: break;
    }
    return (ew_field_syntax){ew_mime_decode, ew_mime_encode, is_ascii};
}

ew_status ew_field_decode(const char *name, size_t name_len, const char *body, size_t len,
                          const ew_mime_decode_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin_reading(name, name_len, error))
        return EW_ERR_ARGUMENT;
    if (name_len == 0)
        return ew_decode_body(put_stray_line, (ew_str){body, len}, options, out, error);
    return ew_field_syntax_of((ew_str){name, name_len}).decode(body, len, options, out, error);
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
    return ew_field_syntax_of((ew_str){name, name_len}).encode(text, len, &named, out, error);
}
