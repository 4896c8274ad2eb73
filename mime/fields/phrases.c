/* The fields that hold phrases, but no address: Keywords (RFC 5322 section 3.6.5) and List-Id
 * (RFC 2919). A decoded phrase is quoted again, so that no word can forge a comma or an id. */
#include "mime/fields/field.h"

static size_t skip_word(ew_lexer *l, size_t at)
{
    ew_phrase_words words = {0};
    const size_t end = ew_skip_phrase_word(l, at, &words);
    if (words.has_special)
        ew_lexer_note(l, EW_MIME_DEFECT_WORD_SPECIAL, at - 1, end);
    return end;
}

/* The first `mark` from `at` on that is in no quoted string, comment or word; or the end. */
static size_t find_mark(ew_lexer *l, size_t at, char mark)
{
    for (;;) {
        at = ew_lexer_seek(l, at, l->end, ",<\"(?");
        if (at == l->end || l->masked[at] == mark)
            return at;
        switch (l->masked[at]) {
        case '?': at = skip_word(l, at); break;
        case '"':
        case '(': at = ew_skip_enclosed(l, at); break;
        default: at++;
        }
    }
}

/* Appends the phrase in [start, end) with its comments after it, and the blanks round it. */
static void show_phrase(ew_lexer *l, size_t start, size_t end, ew_buf *text, ew_buf *out)
{
    /* A quote written after one that is not closed would close it. */
    const bool is_open = end > l->open_quote || end > l->open_comment;
    if (is_open)
        ew_lexer_note(l, EW_MIME_DEFECT_UNCLOSED, start, end);
    if (is_open || ew_is_plain(l, start, end)) {
        ew_decode_verbatim(&l->call, l->text + start, end - start, out);
        return;
    }
    if (ew_char_is(l->masked[start], EW_CHAR_WHITE))
        ew_put_byte(out, ' ');
    text->len = 0;
    ew_put_phrase(l, start, end, text);
    if (ew_is_atoms(ew_buf_text(text)))
        ew_put_str(out, ew_buf_text(text));
    else
        ew_put_enclosed(out, ew_buf_text(text), "\"\"", true);
    text->len = 0;
    ew_put_comments(l, start, end, text);
    if (text->len > 0) {
        ew_put_byte(out, ' ');
        ew_put_enclosed(out, ew_buf_text(text), "()", true);
    }
}

void ew_show_keywords(ew_lexer *l, ew_buf *out)
{
    EW_SCRATCH(text, char, EW_LEXER_STACK);
    for (size_t at = ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE); at < l->end;) {
        const size_t comma = find_mark(l, at, ',');
        show_phrase(l, at, comma, &text, out);
        if (comma < l->end)
            ew_put_byte(out, ',');
        at = comma + 1;
    }
    ew_scratch_free(&text, out);
}

void ew_show_list_id(ew_lexer *l, ew_buf *out)
{
    EW_SCRATCH(text, char, EW_LEXER_STACK);
    const size_t start = ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE);
    const size_t id = find_mark(l, start, '<');
    const size_t end = ew_trim_end(l->masked, start, id);
    show_phrase(l, start, end, &text, out);
    if (id > l->open_quote || id > l->open_comment)
        ew_decode_verbatim(&l->call, l->text + end, l->end - end, out);
    else
        ew_show_structured_from(l, end, out);
    ew_scratch_free(&text, out);
}

/* Writes the typed phrase in [start, end), after a comma if one is owed. False if it is empty. */
static bool put_phrase(ew_field_writer *w, ew_lexer *l, size_t start, size_t end, bool owes_comma)
{
    if (end > l->open_quote || end > l->open_comment)
        ew_lexer_note(l, EW_MIME_DEFECT_UNCLOSED, start, end);
    EW_SCRATCH(text, char, EW_LEXER_STACK);
    ew_put_phrase(l, start, end, &text);
    const bool has_text = text.len > 0 && ew_lexer_ok(l);
    if (has_text && owes_comma)
        ew_put_special(&w->words.line, ',');
    if (has_text)
        ew_field_put_text(w, EW_MIME_CONTEXT_PHRASE, ew_buf_text(&text), strlen(" ,"));
    ew_blame(w, (ew_span){start, end - start});
    ew_scratch_free(&text, w->words.line.out);
    return has_text;
}

void ew_write_keywords(ew_field_writer *w, ew_lexer *l)
{
    bool owes_comma = false;
    for (size_t at = 0; at < l->end && w->status == EW_OK && ew_lexer_ok(l);) {
        const size_t comma = find_mark(l, at, ',');
        owes_comma |= put_phrase(w, l, at, comma, owes_comma);
        at = comma + 1;
    }
}

void ew_write_list_id(ew_field_writer *w, ew_lexer *l)
{
    const size_t id = find_mark(l, 0, '<');
    if (put_phrase(w, l, 0, id, false))
        w->words.line.separator = ' ';
    ew_write_structured_from(w, l, id);
}
