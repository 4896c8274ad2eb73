/* Encoding an unstructured field body: the options, and what text is refused. */
#include "mime/words/encode.h"

#include "core/utf8.h"
#include "mime/charset/decoder.h"
#include "mime/charset/encoder.h"
#include "mime/words/run.h"
#include "mime/words/simple.h"

enum { DEFAULT_COLUMN = sizeof "Subject: " - 1, SCRATCH = 1024 };

static const ew_rule bad_field = {EW_ERR_ARGUMENT, "bad-field-name",
                                  "a field name must be printable ASCII without a space or colon"};
static const ew_rule read_only = {EW_ERR_CHARSET, "read-only-charset",
                                  "the charset can be read, but is not written in mail headers"};
static const ew_rule control = {EW_ERR_CONTROL, "control",
                                "a header cannot hold a control or line break"};
static const ew_rule unmappable = {EW_ERR_UNMAPPABLE, "unmappable",
                                   "the charset lacks a character"};

/* RFC 5322 section 3.6.8: the columns of "NAME: ", or EW_MAX_LINE if it is no name. */
static size_t name_width(const char *name)
{
    size_t len = 0;
    for (; name[len]; len++)
        if (!ew_is_in((unsigned char)name[len], EW_VISIBLE) || name[len] == ':')
            return EW_MAX_LINE;
    return len > 0 ? len + 2 : 0;
}

static ew_status set_options(ew_writer *w, const ew_mime_encode_options *o, ew_error *error)
{
    if (!EW_OPTIONS_OK(o, EW_MIME_REPLACE_CONTROLS | EW_MIME_KEEP_WORDS) ||
        (unsigned)o->encoding > EW_MIME_ENCODING_Q ||
        (unsigned)o->context > EW_MIME_CONTEXT_COMMENT ||
        (unsigned)o->folding > EW_MIME_FOLD_NONE || o->column >= EW_MAX_LINE ||
        o->room_after >= EW_MAX_WORD_LINE)
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    const size_t named = o->field ? name_width(o->field) : DEFAULT_COLUMN;
    if (named >= EW_MAX_LINE)
        return ew_fail(error, &bad_field, 0, 0);
    w->line.column = o->column ? o->column : named + (o->context == EW_MIME_CONTEXT_COMMENT);
    w->line.folding = o->folding;
    w->encoding = o->encoding;
    w->context = o->context;
    if (!o->charset)
        return EW_OK;
    w->charset = ew_charset_named(o->charset, strlen(o->charset), false);
    if (!w->charset || w->charset->repertoire == EW_REPERTOIRE_NONE)
        return ew_fail(error, w->charset ? &read_only : &ew_rule_unknown_charset, 0, 0);
    return EW_OK;
}

ew_status ew_writer_begin(ew_writer *w, const ew_mime_encode_options *options, ew_buf *out,
                          ew_error *error)
{
    *w = (ew_writer){.line = {.out = out, .column = DEFAULT_COLUMN}, .charset = EW_UTF8};
    return options ? set_options(w, options, error) : EW_OK;
}

static bool is_refused_control(uint32_t c)
{
    return ew_is_control(c) && c != '\t';
}

/* Stops at the first character that cannot be written, and says if there is one to replace. */
static ew_status check_characters(const ew_charset *charset, uint32_t flags, ew_str text,
                                  bool *has_control, ew_error *error)
{
    ew_encoder encoder = {.charset = charset};
    for (size_t at = 0; at < text.len;) {
        char bytes[EW_ENCODER_MAX];
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        if (c.code_point == EW_MALFORMED)
            return ew_fail(error, &ew_rule_invalid_utf8, at, c.len);
        if (is_refused_control(c.code_point)) {
            if (!(flags & EW_MIME_REPLACE_CONTROLS))
                return ew_fail_code_point(error, &control, at, c.len, c.code_point);
            *has_control = true;
        } else if (charset != EW_UTF8 && c.len > 1 &&
                   !ew_encoder_write(&encoder, c.code_point, bytes)) {
            return encoder.status != EW_OK
                       ? ew_fail_conversion(error, encoder.status)
                       : ew_fail_code_point(error, &unmappable, at, c.len, c.code_point);
        }
        at += c.len;
    }
    return EW_OK;
}

EW_NOINLINE static ew_status check_slowly(const ew_charset *charset, uint32_t flags, ew_str *text,
                                          ew_buf *scratch, ew_error *error)
{
    bool has_control = false;
    const ew_status status = check_characters(charset, flags, *text, &has_control, error);
    if (status != EW_OK || !has_control)
        return status;
    ew_reading unheard = {.input = *text};
    ew_put_clean(&unheard, text->data, text->len, scratch);
    *text = (ew_str){scratch->data, scratch->len};
    return scratch->failed ? ew_fail(error, &ew_rule_no_memory, 0, 0) : EW_OK;
}

EW_INLINE ew_status check_text(const ew_charset *charset, uint32_t flags, ew_str *text,
                               ew_buf *scratch, ew_error *error)
{
    if (text->len > EW_MIME_MAX_BODY)
        return ew_fail(error, &ew_rule_body_too_long, 0, 0);
    if (charset == EW_UTF8 && ew_is_clean(text->data, text->len))
        return EW_OK;
    return check_slowly(charset, flags, text, scratch, error);
}

ew_status ew_check_text(const ew_charset *charset, uint32_t flags, ew_str *text, ew_buf *scratch,
                        ew_error *error)
{
    return check_text(charset, flags, text, scratch, error);
}

EW_INLINE ew_status put_body(ew_writer *w, uint32_t flags, ew_str text, size_t tail,
                             ew_error *error)
{
    char stack[SCRATCH];
    ew_buf scratch = EW_BUF_ON(stack);
    ew_status status = check_text(w->charset, flags, &text, &scratch, error);
    if (status == EW_OK)
        ew_write_text(w, flags, text.data, text.len, tail);
    if (w->status != EW_OK)
        status = ew_fail_conversion(error, w->status);
    if (scratch.on_heap)
        ew_buf_free(&scratch);
    return status;
}

EW_NOINLINE static ew_status encode(const char *text, size_t len,
                                    const ew_mime_encode_options *options, ew_buf *out,
                                    ew_error *error)
{
    ew_status status = ew_begin(text, len, out, error);
    if (status != EW_OK)
        return status;
    const size_t mark = out->len;
    ew_writer w;
    status = ew_writer_begin(&w, options, out, error);
    if (status != EW_OK)
        return ew_end(out, mark, status, error);
    const size_t asked = options ? options->room_after : 0;
    const size_t tail = asked > 0 ? asked : w.context == EW_MIME_CONTEXT_COMMENT;
    if (options && w.context == EW_MIME_CONTEXT_TEXT && len <= EW_WANTED_LINE &&
        w.line.column + len + tail <= EW_WANTED_LINE && ew_copy_if_simple(text, len, out, error))
        return EW_OK;
    status = put_body(&w, options ? options->flags : 0, (ew_str){text, len}, tail, error);
    return ew_end(out, mark, status, error);
}

/* True if the options are valid, and leave a short, simple text as they would without any. */
EW_INLINE bool are_ordinary(const ew_mime_encode_options *o)
{
    return !((uintptr_t)o->charset | (uintptr_t)o->field | o->column | o->room_after | o->encoding |
             o->context) &&
           (unsigned)o->folding <= EW_MIME_FOLD_NONE && EW_OPTIONS_OK(o, 0);
}

ew_status ew_mime_encode(const char *text, size_t len, const ew_mime_encode_options *options,
                         ew_buf *out, ew_error *error)
{
    if (len <= EW_WANTED_LINE - DEFAULT_COLUMN && (!options || are_ordinary(options)) &&
        ew_copy_if_simple(text, len, out, error))
        return EW_OK;
    return encode(text, len, options, out, error);
}
