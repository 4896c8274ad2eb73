/* Making a draft's header fit to send, while changing as little as possible. */
#include "mime/fields/member.h"
#include "mime/fields/writing.h"
#include "mime/reading.h"
#include "mime/scan.h"

#include <encword/mime/header.h>

static const ew_rule no_header = {
    EW_ERR_SYNTAX, "no-header",
    "the draft is empty or starts with a blank line, so it has no header"};
static const ew_rule not_a_field = {EW_ERR_SYNTAX, "not-a-field",
                                    "expected \"Name: value\" or an empty line, but found"};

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
        at = ew_find(raw.data, len, at, EW_C0);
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

static bool is_ascii(const char *text, size_t start, size_t end)
{
    return ew_find(text, end, start, EW_HIGH) == end;
}

/* True if only local parts are not ASCII. */
static bool is_encoded(const ew_lexer *l, const ew_member *m)
{
    size_t domain = m->close;
    while (domain > m->open && l->shape[domain - 1] != '@')
        domain--;
    return is_ascii(l->shape, m->start, m->open) && is_ascii(l->shape, domain, m->end);
}

/* A list needs writing if a name needs quotes for its comma, or there is something to encode.
 * Any other fault in an ASCII list is for the mail system to judge, which may know "root". */
static bool list_is_fine(ew_writing *w, ew_str list, bool is_sendable)
{
    ew_lexer lexer;
    ew_lexer_begin_typed(&lexer, list.data, list.len, 0, NULL);
    ew_members members = {.lexer = &lexer};
    bool has_comma = false;
    bool has_text = false;
    for (ew_member m; ew_next_member(&members, &m);) {
        has_comma |= m.comma > 0;
        has_text |= !is_encoded(&lexer, &m);
    }
    const ew_status status = ew_lexer_end(&lexer);
    w->scratch.failed |= status == EW_ERR_NO_MEMORY;
    if (status != EW_OK)
        return is_sendable;
    return !has_comma && (is_sendable || (!has_text && w->flags & EW_MIME_SMTPUTF8));
}

static ew_str unfolded(ew_str body, ew_buf *scratch)
{
    size_t start = 0;
    scratch->len = 0;
    for (size_t at = 0; (at = ew_find(body.data, body.len, at, EW_C0)) < body.len; at++) {
        const size_t fold = ew_fold_at(body.data, body.len, at);
        if (fold) {
            ew_put(scratch, body.data + start, at - start);
            start = at += fold;
        }
    }
    if (start == 0)
        return body;
    ew_put(scratch, body.data + start, body.len - start);
    return (ew_str){scratch->data, scratch->len};
}

/* The place in `body` of the byte at `offset` in its unfolded text. */
static size_t folded_place(ew_str body, size_t offset)
{
    size_t at = 0;
    for (; offset > 0; offset--)
        at += ew_fold_at(body.data, body.len, at) + 1;
    return at;
}

static void blame_field(ew_writing *w, const char *draft, ew_str body)
{
    if (w->status == EW_OK || !w->error)
        return;
    const size_t start = folded_place(body, w->error->offset);
    const size_t end = folded_place(body, w->error->offset + w->error->length);
    ew_blame(w, (ew_span){(size_t)(body.data - draft) + start, end - start});
}

static bool is_fine(ew_writing *w, const ew_field *field, ew_str text)
{
    const ew_field_kind kind = ew_field_kind_of(field->name.data, field->name.len);
    if (!has_sound_lines(field->raw))
        return false;
    const bool is_sendable = is_ascii(text.data, 0, text.len);
    if (kind == EW_FIELD_ADDRESSES)
        return list_is_fine(w, text, is_sendable);
    return is_sendable ||
           (kind == EW_FIELD_VERBATIM && ew_check_verbatim(text, w->flags, NULL) == EW_OK);
}

static void put_field(ew_writing *w, const ew_field *field, ew_mime_encode_options *options)
{
    ew_buf *const out = w->writer.line.out;
    const size_t ending = ending_len(field->raw);
    if (ending > 0)
        options->folding = ending == 2 ? EW_MIME_FOLD_CRLF : EW_MIME_FOLD_LF;
    if (field->body.len > EW_MIME_MAX_BODY) {
        ew_refuse(w, &ew_rule_body_too_long);
        return;
    }
    const ew_str text = unfolded(field->body, &w->scratch);
    if (is_fine(w, field, text)) {
        ew_put(out, field->raw.data, field->raw.len);
        return;
    }
    ew_put(out, field->name.data, field->name.len);
    ew_put(out, ": ", 2);
    w->status = ew_field_encode(field->name.data, field->name.len, text.data, text.len, options,
                                out, w->error);
    ew_put(out, field->raw.data + field->raw.len - ending, ending);
}

static void put_draft(ew_writing *w, ew_str draft, ew_mime_encode_options *options)
{
    ew_buf *const out = w->writer.line.out;
    const size_t first = ew_bom_len(draft.data, draft.len);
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
        ew_refuse(w, &no_header);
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
    ew_writing w;
    const ew_status status = ew_writing_begin(&w, (ew_str){draft, len}, &own, 0, out, error);
    if (status != EW_OK)
        return status;
    put_draft(&w, (ew_str){draft, len}, &own);
    return ew_writing_end(&w);
}
