/* Making a draft's header fit to send, while changing as little as possible. */
#include "mime/fields/field.h"
#include "mime/fields/writer.h"

static const ew_rule no_header =
    EW_RULE(EW_ERR_SYNTAX, "no-header",
            "the draft is empty or starts with a blank line, so it has no header");
static const ew_rule not_a_field =
    EW_RULE(EW_ERR_SYNTAX, "not-a-field", "expected \"Name: value\" or an empty line",
            .joiner = ", but found");

/* The length of the LF or CRLF that ends the text, or 0. */
static size_t ending_len(ew_str text)
{
    if (text.data[text.len - 1] != '\n')
        return 0;
    return text.len > 1 && text.data[text.len - 2] == '\r' ? 2 : 1;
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
        if (fold)
            start = at += fold;
    }
}

static ew_str unfolded(ew_str body, ew_buf *scratch)
{
    size_t start = 0;
    scratch->len = 0;
    for (size_t at = 0; (at = ew_find_class(body.data, at, body.len, EW_CHAR_C0)) < body.len;
         at++) {
        const size_t fold = ew_fold_at(body.data, body.len, at);
        if (fold) {
            ew_put(scratch, body.data + start, at - start);
            start = at += fold;
        }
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

static void blame_field(ew_field_writer *w, const char *draft, ew_str body)
{
    if (w->status == EW_OK || !w->error)
        return;
    const size_t start = folded_place(body, w->error->offset);
    const size_t end = folded_place(body, w->error->offset + w->error->length);
    ew_blame(w, (ew_span){(size_t)(body.data - draft) + start, end - start});
}

static void put_field(ew_field_writer *w, const ew_field *field, ew_mime_encode_options *options)
{
    ew_buf *const out = w->words.line.out;
    const size_t ending = ending_len(field->raw);
    if (ending > 0)
        options->folding = ending == 2 ? EW_MIME_FOLD_CRLF : EW_MIME_FOLD_LF;
    if (field->body.len > EW_MIME_MAX_BODY) {
        ew_field_refuse(w, &ew_rule_body_too_long);
        return;
    }
    const ew_str text = unfolded(field->body, &w->scratch);
    if (has_sound_lines(field->raw) &&
        ew_field_syntax_of(field->name).is_sendable(text, w->flags, out)) {
        ew_put_str(out, field->raw);
        return;
    }
    ew_put_str(out, field->name);
    ew_put(out, ": ", 2);
    w->status = ew_field_encode(field->name.data, field->name.len, text.data, text.len, options,
                                out, w->error);
    ew_put(out, field->raw.data + field->raw.len - ending, ending);
}

static void put_draft(ew_field_writer *w, ew_str draft, ew_mime_encode_options *options)
{
    ew_buf *const out = w->words.line.out;
    const size_t first = ew_bom_len(draft);
    size_t done = first;
    ew_field field;
    for (size_t at = 0; w->status == EW_OK && ew_header_next(draft.data, draft.len, &at, &field);
         done = at) {
        const size_t start = (size_t)(field.raw.data - draft.data);
        if (field.name.len == 0) {
            w->status = ew_fail(w->error, &not_a_field, start,
                                ew_trim_end(field.raw.data, 0, field.raw.len));
            return;
        }
        ew_put(out, draft.data + done, start - done); /* a "From " line */
        put_field(w, &field, options);
        blame_field(w, draft.data, field.body);
    }
    if (done == first)
        ew_field_refuse(w, &no_header);
    else if (w->status == EW_OK)
        ew_put(out, draft.data + done, draft.len - done);
}

ew_status ew_header_encode(const char *draft, size_t len, const ew_mime_encode_options *options,
                           ew_buf *out, ew_error *error)
{
    ew_mime_encode_options own = options ? *options : (ew_mime_encode_options){0};
    own.flags |= EW_MIME_KEEP_WORDS;
    own.folding = EW_MIME_FOLD_LF;
    own.field = NULL;
    own.column = 0;
    ew_field_writer w;
    if (!ew_field_writer_begin(&w, (ew_str){draft, len}, &own, 0, out, error))
        return w.status;
    put_draft(&w, (ew_str){draft, len}, &own);
    return ew_field_writer_end(&w);
}
