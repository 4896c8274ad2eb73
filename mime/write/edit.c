/* Editing a header. Each change is one pass, which copies all that it has no reason to touch. */
#include "mime/words/decode.h"
#include "mime/write/write.h"

#include <encword/mime/edit.h>

static const ew_rule line_break =
    EW_RULE(EW_ERR_CONTROL, "control", "the text of a change must be one line");
static const ew_rule structured =
    EW_RULE(EW_ERR_SYNTAX, "prefix-structured",
            "a prefix suits only a field of free text, such as Subject");

static const ew_rule promoted_mark = EW_RULE(
    EW_ERR_SYNTAX, "stray-byte-order-mark",
    "the removal would put a stray line's byte order mark first, and so change its meaning");

static const ew_rule blank_first_line =
    EW_RULE(EW_ERR_SYNTAX, "blank-before-header",
            "the message starts with a blank line, so the fields after it are not its header");

/* One change on its way through the header. */
typedef struct editor {
    ew_header header;
    const ew_header_change *change;
    const ew_mime_encode_options *options; /* with the header's line ends as their folding */
    ew_str line_end;
    ew_str prefix; /* as a reader is to see it */
    ew_buf *out;
    ew_error *error;
} editor;

/* Appends the change as a whole field, by way of a draft that has only that field. */
static ew_status put_new_field(const editor *e)
{
    const ew_str text = ew_trim(e->change->text.data, e->change->text.len);
    EW_SCRATCH(draft, char, 512);
    ew_put_str(&draft, e->change->name);
    ew_put_string(&draft, text.len > 0 ? ": " : ":");
    ew_put_str(&draft, text);
    ew_put_str(&draft, e->line_end);
    const ew_status status =
        draft.failed ? EW_OK
                     : ew_header_encode(draft.data, draft.len, e->options, e->out, e->error);
    ew_scratch_free(&draft, e->out);
    return status;
}

/* The prefix without the blanks at its end. */
static ew_str prefix_proper(const editor *e)
{
    return ew_slice(e->prefix, 0, ew_trim_end(e->prefix.data, 0, e->prefix.len));
}

/* A field that held nothing else may have lost some of the blanks after its prefix. */
static bool has_prefix(const editor *e, ew_str decoded)
{
    const ew_str proper = ew_slice(decoded, 0, ew_trim_end(decoded.data, 0, decoded.len));
    return ew_str_starts_with(decoded, e->prefix, false) || ew_str_equal(proper, prefix_proper(e));
}

/* True if `body` starts with an encoded-word that was decoded, and not left as it was written. */
static bool starts_with_word(ew_str body, ew_str decoded)
{
    ew_word word;
    const size_t opening = ew_word_opening(body.data, body.len, 0, &word);
    return opening > 0 && !ew_str_starts_with(decoded, ew_slice(body, 0, opening), false);
}

/* Writes the prefix, and returns the blanks that must stand between it and the `old` body.
 *
 * Readers drop the blanks between two words, and a word must not touch other text. So a prefix
 * that meets a word becomes words itself, blanks included, unless it is plain and ends in a blank.
 * They are Q words, since some readers lose a B word that follows a padded one. */
static ew_str put_prefix(const editor *e, ew_word_writer *writer, ew_str old, bool meets_word)
{
    const ew_str proper = prefix_proper(e);
    const ew_str blanks = ew_slice_from(e->prefix, proper.len);
    const bool is_plain = !ew_has_word_mark_or(proper, EW_CHAR_NON_ASCII);
    if (meets_word && (!is_plain || blanks.len == 0)) {
        writer->encoding = EW_MIME_ENCODING_Q;
        ew_write_words(writer, e->prefix.data, e->prefix.len, 0);
        return EW_STR(" ");
    }
    ew_write_text(writer, 0, proper.data, proper.len, 0);
    if (old.len == 0)
        return EW_STR("");
    /* A last "=" ends a word, or could open one together with the old text. */
    const ew_str touching = ew_slice(old, 0, ew_find_class(old.data, 0, old.len, EW_CHAR_WHITE));
    const bool must_stand_apart =
        !e->out->failed && (e->out->data[e->out->len - 1] == '=' || ew_has_word_mark(touching));
    return blanks.len == 0 && must_stand_apart ? EW_STR(" ") : blanks;
}

/* Appends the field with the prefix before its old bytes, which keep their own folds. */
static ew_status put_prefixed(const editor *e, const ew_field *field, bool meets_word)
{
    const ew_str raw = field->raw;
    const char *const colon = memchr(raw.data, ':', raw.len);
    const ew_str name = ew_slice(raw, 0, (size_t)(colon + 1 - raw.data));
    ew_word_writer writer;
    ew_word_writer_begin(&writer, e->options, e->out, NULL);
    ew_put_str(e->out, name);
    writer.line.column = name.len;
    writer.line.separator = ' ';
    const ew_str blanks = put_prefix(e, &writer, field->body, meets_word);

    const ew_str first_line = ew_slice(
        field->body, 0, ew_find_class(field->body.data, 0, field->body.len, EW_CHAR_LINE_BREAK));
    const bool has_word = writer.line.has_word || ew_has_word_mark(first_line);
    const size_t width = writer.line.column + blanks.len + first_line.len;
    const bool folds = first_line.len > 0 && width > (has_word ? EW_MAX_WORD_LINE : EW_MAX_LINE);
    if (folds)
        ew_put_str(e->out, e->line_end);
    ew_put_str(e->out, folds && blanks.len == 0 ? EW_STR(" ") : blanks);
    const size_t old = field->body.len > 0 ? (size_t)(field->body.data - raw.data) : name.len;
    ew_put_str(e->out, ew_slice_from(raw, old));
    return writer.status == EW_OK ? EW_OK : ew_fail_conversion(e->error, writer.status);
}

static ew_status prefix_field(editor *e, const ew_field *field)
{
    EW_SCRATCH(decoded, char, 1024);
    ew_status status = ew_header_decode(&e->header, field, NULL, &decoded, e->error);
    if (status == EW_OK && has_prefix(e, ew_buf_text(&decoded)))
        ew_put_str(e->out, field->raw);
    else if (status == EW_OK)
        status = put_prefixed(e, field, starts_with_word(field->body, ew_buf_text(&decoded)));
    ew_scratch_release(&decoded);
    return status;
}

/* Appends a field that holds only the prefix. It is written as it would be before old text, so that
 * it is known again. */
static ew_status put_lone_prefix(const editor *e)
{
    EW_SCRATCH(empty, char, 1024);
    ew_put_str(&empty, e->change->name);
    ew_put_byte(&empty, ':');
    ew_put_str(&empty, e->line_end);
    const ew_field field = {.body = EW_STR(""), .raw = ew_buf_text(&empty)};
    const ew_status status = empty.failed || !empty.data ? EW_OK : put_prefixed(e, &field, false);
    ew_scratch_free(&empty, e->out);
    return status;
}

/* Appends a new field after what has been copied. `rest` is what will follow it. */
static ew_status add_field(const editor *e, ew_str before, ew_str rest)
{
    if (before.len > ew_bom_len(before) && before.data[before.len - 1] != '\n')
        ew_put_str(e->out, e->line_end);
    const ew_status status =
        e->change->action == EW_HEADER_PREFIX ? put_lone_prefix(e) : put_new_field(e);
    /* In a message without a field, text that starts with a blank would continue the new one. */
    if (ew_is_blank(ew_peek(rest, 0)))
        ew_put_str(e->out, e->line_end);
    return status;
}

/* Where the first field stands or would stand: after any byte order mark and "From " line. */
static size_t header_start(ew_str header)
{
    ew_field field;
    size_t at = 0;
    if (ew_header_next(header.data, header.len, &at, &field))
        return (size_t)(field.raw.data - header.data);
    return header.len;
}

/* Appends the header with one change made. A new field goes straight after the last old one, since
 * lines after that which are no fields are the start of the body to most readers. */
static ew_status apply(editor *e)
{
    const ew_str header = e->header.message;
    const ew_header_action action = e->change->action;
    ew_status status = EW_OK;
    size_t copied = 0;
    size_t fields_end = header_start(header);
    bool is_found = false;
    bool stands_first = true; /* nothing but fields of the name has come so far */
    ew_field field;
    for (size_t at = 0; status == EW_OK && ew_header_next(header.data, header.len, &at, &field);) {
        if (field.name.len > 0)
            fields_end = at;
        if (action == EW_HEADER_ADD || !ew_str_alike(field.name, e->change->name, true))
            continue;
        ew_put_str(e->out, ew_slice(header, copied, at - field.raw.len));
        stands_first = stands_first && at - field.raw.len == copied;
        copied = at;
        if (action == EW_HEADER_PREFIX)
            status = prefix_field(e, &field);
        else if (action == EW_HEADER_SET && !is_found)
            status = put_new_field(e);
        else if (action == EW_HEADER_REMOVE && stands_first &&
                 ew_bom_len(ew_slice_from(header, at)) > 0)
            status = ew_fail(e->error, &promoted_mark, 0, 0);
        is_found = true;
    }
    if (status == EW_OK && !is_found && action != EW_HEADER_REMOVE) {
        ew_put_str(e->out, ew_slice(header, 0, fields_end));
        copied = fields_end;
        status = add_field(e, ew_slice(header, 0, copied), ew_slice_from(header, copied));
    }
    ew_put_str(e->out, ew_slice_from(header, copied));
    return status;
}

/* Works out the prefix as text. As in a draft, an encoded-word in it stands for what it encodes. */
static ew_status apply_prefix(editor *e)
{
    const ew_str name = e->change->name;
    if (ew_field_kind_of(name.data, name.len) != EW_FIELD_UNSTRUCTURED)
        return ew_fail(e->error, &structured, 0, 0);
    ew_str text = e->change->text;
    ew_status status = ew_check_text(EW_UTF8, 0, &text, NULL, e->error);
    if (status != EW_OK || ew_trim(text.data, text.len).len == 0) {
        ew_put_str(e->out, e->header.message);
        return status;
    }
    text = ew_slice_from(text, ew_skip_class(text.data, 0, text.len, EW_CHAR_BLANK));
    EW_SCRATCH(prefix, char, 512);
    ew_decode_typed(text, &prefix, &status);
    e->prefix = ew_buf_text(&prefix);
    ew_word_writer writer;
    ew_word_writer_begin(&writer, e->options, NULL, NULL);
    status = status == EW_OK ? ew_check_text(writer.charset, 0, &e->prefix, NULL, e->error)
                             : ew_fail_conversion(e->error, status);
    if (status == EW_OK && !prefix.failed)
        status = apply(e);
    e->prefix = (ew_str){0};
    ew_scratch_free(&prefix, e->out);
    return status;
}

static ew_status check_change(const ew_header_change *change, const ew_buf *out, ew_error *error)
{
    if (ew_check_str(change->name, out, error) != EW_OK ||
        ew_check_str(change->text, out, error) != EW_OK)
        return EW_ERR_ARGUMENT;
    if ((unsigned)change->action > EW_HEADER_PREFIX || !EW_RESERVED_OK(change))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    if (!ew_field_name_is_valid(change->name.data, change->name.len))
        return ew_fail(error, &ew_rule_bad_field_name, 0, 0);
    return ew_has_any(change->text, EW_CHAR_LINE_BREAK) ? ew_fail(error, &line_break, 0, 0) : EW_OK;
}

/* Each pass reads what the one before has written, in one of two buffers in turn. */
static ew_status apply_all(editor e, const ew_header_change *changes, size_t count)
{
    ew_buf *const out = e.out;
    ew_buf versions[2] = {{0}, {0}};
    ew_status status = EW_OK;
    for (size_t i = 0; i < count && status == EW_OK; i++) {
        e.change = &changes[i];
        e.out = i + 1 == count ? out : &versions[i % 2];
        versions[i % 2].len = 0;
        status = check_change(e.change, out, e.error);
        if (status == EW_OK)
            status = e.change->action == EW_HEADER_PREFIX ? apply_prefix(&e) : apply(&e);
        if (status != EW_OK)
            ew_blame_index(e.error, i);
        else if (e.out->failed)
            status = EW_ERR_NO_MEMORY;
        e.header = (ew_header){.message = e.out->len > 0 ? ew_buf_text(e.out) : EW_STR("")};
    }
    ew_scratch_free(&versions[0], out);
    ew_scratch_free(&versions[1], out);
    return status;
}

/* To a mail server such fields are text, and to a person they are the header. No edit suits both.
 */
static bool has_fields_after_blank_line(const ew_layout *layout)
{
    if (layout->header.len > ew_bom_len(layout->header))
        return false;
    const ew_str body = layout->body;
    const ew_str rest =
        ew_slice_from(body, ew_skip_class(body.data, 0, body.len, EW_CHAR_LINE_BREAK));
    ew_field field;
    size_t at = 0;
    return ew_header_next(rest.data, rest.len, &at, &field) && field.name.len > 0;
}

ew_status ew_header_edit(const char *message, size_t len, const ew_header_change *changes,
                         size_t count, const ew_mime_encode_options *options, ew_buf *out,
                         ew_error *error)
{
    if (!ew_begin_reading(changes, count, error) || !ew_begin(message, len, out, error))
        return EW_ERR_ARGUMENT;
    ew_status status = ew_mime_check_encode_options(options, error);
    ew_layout layout;
    if (status == EW_OK)
        status = ew_find_layout((ew_str){message, len}, &layout, error);
    if (status != EW_OK)
        return status;
    if (has_fields_after_blank_line(&layout))
        return ew_fail(error, &blank_first_line, 0, 0);
    const ew_mime_encode_options own = {.flags = options ? options->flags & EW_MIME_SMTPUTF8 : 0,
                                        .charset = options ? options->charset : NULL,
                                        .folding = layout.folding};
    const editor e = {.header = {.message = layout.header},
                      .options = &own,
                      .line_end = layout.line_end,
                      .out = out,
                      .error = error};
    const size_t mark = out->len;
    if (count == 0)
        ew_put_str(out, layout.header);
    status = apply_all(e, changes, count);
    if (status == EW_OK) {
        ew_begin_call(true, error); /* the defects of the old fields are not this call's */
        ew_put_str(out, layout.empty_line);
        ew_put_str(out, layout.body);
    }
    return ew_end(out, mark, status, error);
}
