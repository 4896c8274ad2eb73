/* Encoding an unstructured field body: the public call, and its options. */
#include "mime/words/encode.h"

#include "mime/charset/convert.h"
#include "mime/words/fast/ascii.h"
#include "mime/words/kernels.h"

#include <encword/mime/header.h>

enum {
    SUBJECT_COLUMN = sizeof "Subject: " - 1,
    KNOWN_FLAGS =
        EW_MIME_REPLACE_CONTROLS | EW_MIME_KEEP_WORDS | EW_MIME_SMTPUTF8 | EW_MIME_LOCAL_USERS
};

const ew_rule ew_rule_bad_field_name =
    EW_RULE(EW_ERR_ARGUMENT, "bad-field-name",
            "a field name must be printable ASCII without a space or colon");

bool ew_field_name_is_valid(const char *name, size_t len)
{
    return name && len > 0 && len < EW_MAX_LINE - strlen(": ") &&
           ew_skip_field_name((ew_str){name, len}) == len;
}

static bool are_in_range(const ew_mime_encode_options *options)
{
    return EW_OPTIONS_OK(options, KNOWN_FLAGS) &&
           (unsigned)options->encoding <= EW_MIME_ENCODING_Q &&
           (unsigned)options->context <= EW_MIME_CONTEXT_COMMENT &&
           (unsigned)options->folding <= EW_MIME_FOLD_NONE && options->column < EW_MAX_LINE &&
           options->room_after < EW_MAX_WORD_LINE;
}

/* The column at which the text starts: after "NAME: ", and after a comment's parenthesis. */
static size_t first_column(const ew_mime_encode_options *options, size_t field_len)
{
    if (options->column > 0)
        return options->column;
    size_t column = SUBJECT_COLUMN;
    if (options->field)
        column = field_len > 0 ? field_len + strlen(": ") : 0;
    return options->context == EW_MIME_CONTEXT_COMMENT ? column + 1 : column;
}

/* The columns to leave free at the end. A comment needs one for its parenthesis. */
static size_t last_columns(const ew_mime_encode_options *options)
{
    return options->room_after == 0 && options->context == EW_MIME_CONTEXT_COMMENT
               ? 1
               : options->room_after;
}

EW_INLINE ew_status set_options(ew_word_writer *w, const ew_mime_encode_options *options,
                                ew_error *error)
{
    const size_t field_len = options->field ? strlen(options->field) : 0;
    if (!are_in_range(options))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    if (field_len > 0 && !ew_field_name_is_valid(options->field, field_len))
        return ew_fail(error, &ew_rule_bad_field_name, 0, 0);
    w->line.column = first_column(options, field_len);
    w->line.folding = options->folding;
    w->encoding = options->encoding;
    w->context = options->context;
    if (!options->charset)
        return EW_OK;
    w->charset = ew_charset_named(options->charset, strlen(options->charset), false);
    if (!w->charset)
        return ew_fail(error, &ew_rule_unknown_charset, 0, 0);
    return w->charset->repertoire == EW_REPERTOIRE_NONE
               ? ew_fail(error, &ew_rule_read_only_charset, 0, 0)
               : EW_OK;
}

EW_INLINE ew_status begin_writing(ew_word_writer *w, const ew_mime_encode_options *options,
                                  ew_buf *out, ew_error *error)
{
    /* Member by member, since `needs_padding` is large, and is set before it is read. */
    w->line = (ew_line){.out = out, .column = SUBJECT_COLUMN};
    w->charset = EW_UTF8;
    w->encoding = EW_MIME_ENCODING_AUTO;
    w->context = EW_MIME_CONTEXT_TEXT;
    w->is_padded = w->prefers_q = false;
    w->status = EW_OK;
    return options ? set_options(w, options, error) : EW_OK;
}

ew_status ew_word_writer_begin(ew_word_writer *w, const ew_mime_encode_options *options,
                               ew_buf *out, ew_error *error)
{
    return begin_writing(w, options, out, error);
}

ew_status ew_mime_check_encode_options(const ew_mime_encode_options *options, ew_error *error)
{
    ew_word_writer writer;
    ew_begin_call(true, error);
    return ew_word_writer_begin(&writer, options, NULL, error);
}

/* Most subjects in other scripts are one run from end to end, which one look can tell. */
EW_INLINE bool put_if_single_run(ew_word_writer *w, ew_str text, size_t room_after)
{
    enum { LONGEST = 512, GREEK = 0xCE /* the first lead byte after the Latin scripts */ };
    char copy[LONGEST + EW_TEXT_PADDING];
    if (text.len < EW_SHORTEST_SINGLE_RUN || text.len > LONGEST || ew_peek(text, 0) < GREEK ||
        !EW_RUN_KERNEL(ew_copy_single_run, text, copy))
        return false;
    w->is_padded = true;
    ew_write_words(w, copy, text.len, room_after);
    return true;
}

EW_INLINE ew_status put_body(ew_word_writer *w, uint32_t flags, ew_str text, size_t room_after,
                             ew_error *error)
{
    if (w->charset == EW_UTF8 && !(flags & EW_MIME_KEEP_WORDS) &&
        put_if_single_run(w, text, room_after))
        return EW_OK;
    EW_SCRATCH(without_controls, char, 1024);
    ew_status status = ew_check_text(w->charset, flags, &text, &without_controls, error);
    if (status == EW_OK)
        ew_write_text(w, flags, text.data, text.len, room_after);
    if (w->status != EW_OK)
        status = ew_fail_conversion(error, w->status);
    ew_scratch_release(&without_controls);
    return status;
}

EW_NOINLINE static ew_status encode(const char *text, size_t len,
                                    const ew_mime_encode_options *options, ew_buf *out,
                                    ew_error *error)
{
    if (!ew_begin(text, len, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    ew_word_writer w;
    ew_status status = begin_writing(&w, options, out, error);
    if (status != EW_OK)
        return ew_end(out, mark, status, error);
    const size_t room_after = options ? last_columns(options) : 0;
    /* Without options, the caller has tried this short cut already. */
    if (options && w.context == EW_MIME_CONTEXT_TEXT && len <= EW_WANTED_LINE &&
        w.line.column + len + room_after <= EW_WANTED_LINE &&
        ew_copy_if_plain_ascii(text, len, out, error))
        return EW_OK;
    status = put_body(&w, options ? options->flags : 0, (ew_str){text, len}, room_after, error);
    return ew_end(out, mark, status, error);
}

/* True if the options are valid, and set nothing but the folding, which one line does not need. */
EW_INLINE bool set_only_folding(const ew_mime_encode_options *o)
{
    return !((uintptr_t)o->charset | (uintptr_t)o->field | o->column | o->room_after | o->encoding |
             o->context) &&
           (unsigned)o->folding <= EW_MIME_FOLD_NONE && EW_OPTIONS_OK(o, 0);
}

/* Most subjects are plain ASCII that fits the first line, and are only copied. */
ew_status ew_mime_encode(const char *text, size_t len, const ew_mime_encode_options *options,
                         ew_buf *out, ew_error *error)
{
    if (len <= EW_WANTED_LINE - SUBJECT_COLUMN && (!options || set_only_folding(options)) &&
        ew_copy_if_plain_ascii(text, len, out, error))
        return EW_OK;
    return encode(text, len, options, out, error);
}
