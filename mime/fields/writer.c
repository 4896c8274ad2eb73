#include "mime/fields/writer.h"

#include "mime/charset/convert.h"

bool ew_field_writer_begin(ew_field_writer *w, ew_str input, const ew_mime_encode_options *options,
                           size_t column, ew_buf *out, ew_error *error)
{
    w->status = EW_ERR_ARGUMENT;
    if (!ew_begin(input.data, input.len, out, error))
        return false;
    w->flags = options ? options->flags : 0;
    w->error = error;
    w->mark = out->len;
    w->scratch = (ew_buf)EW_BUF_ON(w->stack);
    w->status = ew_word_writer_begin(&w->words, options, out, error);
    if (options && (options->context != EW_MIME_CONTEXT_TEXT || options->room_after > 0))
        ew_field_refuse(w, &ew_rule_bad_option);
    if (!options || (!options->field && !options->column))
        w->words.line.column = column;
    return w->status == EW_OK;
}

ew_status ew_field_writer_end(ew_field_writer *w)
{
    ew_buf *const out = w->words.line.out;
    if (w->words.status != EW_OK)
        w->status = ew_fail_conversion(w->error, w->words.status);
    ew_scratch_free(&w->scratch, out);
    return ew_end(out, w->mark, w->status, w->error);
}

void ew_accept_item(ew_field_writer *w, size_t index, const ew_str strings[3], bool is_reserved_ok)
{
    for (size_t i = 0; i < 3 && w->status == EW_OK; i++)
        w->status = ew_check_str(strings[i], w->words.line.out, w->error);
    if (!is_reserved_ok)
        ew_field_refuse(w, &ew_rule_bad_option);
    ew_blame_item(w, index);
}

bool ew_accept_text(ew_field_writer *w, ew_str *text)
{
    w->scratch.len = 0;
    if (w->status == EW_OK && text->len > 0)
        w->status = ew_check_text(w->words.charset, w->flags, text, &w->scratch, w->error);
    return w->status == EW_OK;
}

void ew_field_put_text(ew_field_writer *w, ew_mime_context context, ew_str text, size_t room_after)
{
    w->words.context = context;
    if (ew_accept_text(w, &text))
        ew_write_text(&w->words, w->flags, text.data, text.len, room_after);
}

/* True if the text has "=\?", which is how a name or a comment that only looks like a word is
 * shown. */
static bool has_hidden_word(ew_str text)
{
    size_t at = ew_find_class(text.data, 0, text.len, EW_CHAR_EQUALS);
    while (at < text.len && !ew_str_has_at(text, at, "=\\?"))
        at = ew_find_class(text.data, at + 1, text.len, EW_CHAR_EQUALS);
    return at < text.len;
}

ew_status ew_encode_typed(void (*put)(ew_field_writer *, ew_lexer *), ew_str text,
                          const ew_mime_encode_options *options, size_t column, ew_buf *out,
                          ew_error *error)
{
    ew_field_writer w;
    if (!ew_field_writer_begin(&w, text, options, column, out, error))
        return w.status;
    ew_lexer lexer;
    ew_lexer_begin_typed(&lexer, text.data, text.len, w.flags, error);
    /* Once its backslash is gone, a look-alike would be kept as a word. So in such a field the real
     * words are decoded while the two can still be told apart, and are written afresh. */
    if (ew_lexer_ok(&lexer) && w.flags & EW_MIME_KEEP_WORDS && has_hidden_word(text)) {
        lexer.decodes_words = true;
        w.flags &= ~(uint32_t)EW_MIME_KEEP_WORDS;
    }
    if (ew_lexer_ok(&lexer))
        put(&w, &lexer);
    const ew_status status = ew_lexer_end(&lexer);
    if (status != EW_OK)
        w.status = status;
    return ew_field_writer_end(&w);
}
