/* Making a draft's header fit to send, while changing as little as possible. */
#include "mime/fields/field.h"

static const ew_rule no_header =
    EW_RULE(EW_ERR_SYNTAX, "no-header",
            "the draft is empty or starts with a blank line, so it has no header");
static const ew_rule not_a_field =
    EW_RULE(EW_ERR_SYNTAX, "not-a-field", "expected \"Name: value\" or an empty line",
            .joiner = ", but found");
const ew_rule ew_rule_too_many_fields =
    EW_RULE(EW_ERR_LIMIT, "too-many-fields", "the header is over the limit of 100,000 fields");

/* The length of the LF or CRLF that ends a whole field, or 0. */
static size_t ending_len(ew_str text)
{
    if (text.data[text.len - 1] != '\n')
        return 0;
    return text.data[text.len - 2] == '\r' ? 2 : 1;
}

/* Makes new folds like the line end of a field, if it has one. */
static void follow_ending(ew_mime_encode_options *options, const ew_field *field)
{
    const size_t ending = ending_len(field->raw);
    if (ending > 0)
        options->folding = ending == 2 ? EW_MIME_FOLD_CRLF : EW_MIME_FOLD_LF;
}

/* True if the lines are within the hard limit, and have no ASCII control but TAB. */
static bool has_sound_lines(ew_str raw)
{
    const size_t len = raw.len - ending_len(raw);
    for (size_t start = 0, at = 0;; at++) {
        at = ew_find_class(raw.data, at, len, EW_CHAR_C0);
        if (at - start > EW_MAX_LINE)
            return false;
        if (at == len)
            return !memchr(raw.data, 0x7F, len);
        const size_t fold = ew_fold_at(raw.data, len, at);
        if (!fold && raw.data[at] != '\t')
            return false;
        at += fold;
        if (fold)
            start = at;
    }
}

static ew_str unfolded(ew_field_kind kind, ew_str body, ew_buf *scratch)
{
    if (kind == EW_FIELD_URI) {
        ew_unfold_uri(body, scratch);
        return ew_buf_text(scratch);
    }
    size_t start = 0;
    for (size_t at = ew_find_fold(body, 0); at < body.len; at = ew_find_fold(body, start)) {
        ew_put_str(scratch, ew_slice(body, start, at));
        start = at + ew_fold_at(body.data, body.len, at);
    }
    if (start == 0)
        return body;
    ew_put(scratch, body.data + start, body.len - start);
    return ew_buf_text(scratch);
}

/* The place in `body` of the byte at `offset` in its unfolded text. */
static size_t folded_place(ew_str body, size_t offset)
{
    size_t at = 0;
    for (; offset > 0; offset--)
        at += ew_fold_at(body.data, body.len, at) + 1;
    return at;
}

/* True if an unfolded body is known to be fit to send. A lack of memory is left in `out`. */
static bool is_sendable(ew_field_kind kind, ew_str text, uint32_t flags, ew_buf *out)
{
    if (kind == EW_FIELD_ADDRESSES)
        return ew_address_list_is_sendable(text, flags, out);
    if (kind == EW_FIELD_VERBATIM)
        return ew_verbatim_is_sendable(text, flags);
    return !ew_has_any(text, EW_CHAR_NON_ASCII);
}

static size_t count_non_ascii(ew_str text)
{
    size_t count = 0;
    for (size_t at = ew_find_class(text.data, 0, text.len, EW_CHAR_NON_ASCII); at < text.len;
         at = ew_find_class(text.data, at + 1, text.len, EW_CHAR_NON_ASCII))
        count++;
    return count;
}

/* With EW_MIME_SMTPUTF8, text that has no ASCII form stays in UTF-8. If a field has no other, then
 * writing it anew from `mark` on has gained nothing, and its old bytes are put back. */
static void undo_needless_rewrite(const ew_field *field, size_t mark, ew_buf *out)
{
    if (out->failed ||
        count_non_ascii(ew_slice_from(ew_buf_text(out), mark)) != count_non_ascii(field->raw))
        return;
    out->len = mark;
    ew_put_str(out, field->raw);
}

static ew_mime_encode_options draft_options(const ew_mime_encode_options *options)
{
    ew_mime_encode_options own = options ? *options : (ew_mime_encode_options){0};
    own.flags |= EW_MIME_KEEP_WORDS | EW_MIME_LOCAL_USERS;
    own.field = NULL;
    own.column = 0;
    return own;
}

static ew_status rewrite_field(const ew_field *field, ew_str text,
                               const ew_mime_encode_options *options, ew_buf *out, ew_error *error)
{
    ew_put_str(out, field->name);
    ew_put(out, ": ", 2);
    const ew_status status = ew_field_encode(field->name.data, field->name.len, text.data, text.len,
                                             options, out, error);
    ew_put_str(out, ew_slice_from(field->raw, field->raw.len - ending_len(field->raw)));
    if (error->rule) {
        const size_t start = folded_place(field->body, error->offset);
        error->length = folded_place(field->body, error->offset + error->length) - start;
        error->offset = start;
    }
    return status;
}

/* Appends a field as it is if it is fit to send, and otherwise unfolds it and writes it anew. The
 * error's offset is in the field's body. */
static ew_status copy_or_rewrite(const ew_field *field, const ew_mime_encode_options *options,
                                 ew_buf *out, ew_error *error)
{
    ew_begin_call(true, error);
    if (field->body.len > EW_MIME_MAX_BODY)
        return ew_fail(error, &ew_rule_body_too_long, 0, 0);
    const ew_field_kind kind = ew_field_kind_of(field->name.data, field->name.len);
    EW_SCRATCH(scratch, char, 512);
    const ew_str text = unfolded(kind, field->body, &scratch);
    const bool is_sound = has_sound_lines(field->raw);
    const size_t mark = out->len;
    ew_status status = EW_OK;
    if (is_sound && is_sendable(kind, text, options->flags, out)) {
        ew_put_str(out, field->raw);
    } else {
        status = rewrite_field(field, text, options, out, error);
        if (options->flags & EW_MIME_SMTPUTF8 && is_sound && kind != EW_FIELD_ADDRESSES)
            undo_needless_rewrite(field, mark, out);
    }
    ew_scratch_free(&scratch, out);
    return status;
}

/* RFC 2045: without these fields a body is taken for 7-bit ASCII. */
enum { CONTENT_TYPE = 1 };
/* clang-format off */
#define BODY_FIELD(name, value) {name, sizeof(name) - 1, value}
/* clang-format on */
static const struct {
    char name[26];
    uint8_t name_len;
    char value[26];
} body_fields[] = {BODY_FIELD("MIME-Version", "1.0"),
                   [CONTENT_TYPE] = BODY_FIELD("Content-Type", "text/plain; charset=utf-8"),
                   BODY_FIELD("Content-Transfer-Encoding", "8bit")};

typedef struct draft_writer {
    ew_str draft;
    ew_mime_encode_options options;
    ew_buf *out;
    ew_error *error;
    size_t done;  /* the draft before this place is written */
    size_t count; /* of its fields */
    bool has[EW_COUNT(body_fields)];
} draft_writer;

/* The call's error describes the field that fails, or else the first that is in doubt. */
static ew_status put_field(draft_writer *d, const ew_field *field)
{
    const size_t start = (size_t)(field->raw.data - d->draft.data);
    if (field->name.len == 0)
        return ew_fail(d->error, &not_a_field, start,
                       ew_trim_end(field->raw.data, 0, field->raw.len));
    if (++d->count > EW_MIME_MAX_ITEMS)
        return ew_fail(d->error, &ew_rule_too_many_fields, start, field->name.len);
    for (size_t i = 0; i < EW_COUNT(body_fields); i++)
        d->has[i] |=
            ew_str_alike(field->name, (ew_str){body_fields[i].name, body_fields[i].name_len}, true);
    follow_ending(&d->options, field);

    ew_put_str(d->out, ew_slice(d->draft, d->done, start)); /* a "From " line */
    d->done = start + field->raw.len;
    ew_error error;
    const ew_status status = copy_or_rewrite(field, &d->options, d->out, &error);
    if (d->error && error.rule && (status != EW_OK || !d->error->rule)) {
        *d->error = error;
        if (status != EW_ERR_NO_MEMORY)
            d->error->offset += (size_t)(field->body.data - d->draft.data);
    }
    return status;
}

static void label_body(const draft_writer *d, ew_str body)
{
    if (d->has[CONTENT_TYPE] || !ew_has_any(body, EW_CHAR_NON_ASCII) || !ew_is_utf8(body))
        return;
    for (size_t i = 0; i < EW_COUNT(body_fields); i++) {
        if (d->has[i])
            continue;
        ew_put_string(d->out, body_fields[i].name);
        ew_put_string(d->out, ": ");
        ew_put_string(d->out, body_fields[i].value);
        ew_put_string(d->out, d->options.folding == EW_MIME_FOLD_CRLF ? "\r\n" : "\n");
    }
}

static ew_status put_draft(draft_writer *d)
{
    ew_field field;
    size_t at = 0;
    while (ew_header_next(d->draft.data, d->draft.len, &at, &field)) {
        const ew_status status = put_field(d, &field);
        if (status != EW_OK)
            return status;
    }
    if (d->count == 0)
        return ew_fail(d->error, &no_header, 0, 0);
    label_body(d, ew_slice_from(d->draft, at));
    ew_put_str(d->out, ew_slice_from(d->draft, d->done));
    return EW_OK;
}

ew_status ew_header_encode(const char *draft, size_t len, const ew_mime_encode_options *options,
                           ew_buf *out, ew_error *error)
{
    draft_writer d = {{draft, len}, draft_options(options), out, error, .count = 0};
    d.options.folding = EW_MIME_FOLD_LF;
    ew_field_writer w;
    if (!ew_field_writer_begin(&w, d.draft, &d.options, 0, out, error))
        return w.status;
    d.done = ew_bom_len(d.draft);
    w.status = put_draft(&d);
    return ew_field_writer_end(&w);
}
