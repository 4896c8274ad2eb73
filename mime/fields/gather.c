#include "mime/fields/lexer.h"

#include "mime/words/decode.h"

void ew_gather_unfolded(ew_lexer *l, size_t start, size_t end)
{
    for (size_t stop; start < end; start = stop + 1) {
        stop = ew_lexer_seek(l, start, end, "\r\n");
        ew_gather(l, start, stop);
    }
}

void ew_gather_unquoted(ew_lexer *l, size_t start, size_t end, ew_buf *out)
{
    for (size_t at = start; (at = ew_lexer_seek(l, at, end, "\\\r\n")) < end;) {
        ew_gather(l, start, at);
        start = ++at;
        if (l->masked[at - 1] != '\\')
            continue;
        /* A person who types "C:\Docs" means the backslash. */
        if (l->is_typed && !strchr("\"\\()?", l->masked[at]))
            start--;
        /* "=\?" opens no word, which is how a decoded look-alike is quoted. */
        if (l->decodes_words && l->masked[at] == '?' && l->masked[at - 2] == '=')
            ew_put_gathered(l, out);
        if (l->masked[at] == '\\') /* an escaped backslash escapes nothing itself */
            at++;
    }
    ew_gather(l, start, end);
}

/* A draft's words keep the meaning that a lenient reader gives them. */
EW_NOINLINE static void put_typed_words(ew_lexer *l, ew_str text, ew_buf *out)
{
    ew_status status = EW_OK;
    ew_decode_typed(text, out, &status);
    if (status != EW_OK)
        l->call.status = ew_fail_conversion(l->call.error, status);
}

void ew_put_lexed(ew_lexer *l, ew_str text, ew_buf *out)
{
    const bool is_ready = l->is_typed ? !l->decodes_words || !ew_has_any(text, EW_CHAR_QUESTION)
                                      : !ew_has_any(text, EW_CHAR_EQUALS | EW_CHAR_UNPRINTABLE);
    if (is_ready)
        ew_put_str(out, text);
    else if (l->is_typed)
        put_typed_words(l, text, out);
    else if (l->decodes_words)
        ew_decode_words(&l->call, text.data, text.len, out);
    else
        ew_decode_raw(&l->call, text.data, text.len, out);
}

void ew_note_any_word(ew_lexer *l, const char *text, size_t len)
{
    const ew_span blamed = l->call.blamed_for_copy;
    ew_word word;
    for (size_t at = 0; (at = ew_find_class(text, at, len, EW_CHAR_EQUALS)) < len; at++) {
        if (ew_word_opening(text, len, at, &word)) {
            ew_lexer_note(l, EW_MIME_DEFECT_MISPLACED_WORD, blamed.offset,
                          blamed.offset + blamed.length);
            return;
        }
    }
}

/* Gathers the quoted string, or the mark that is only text, at `at`, and returns its end. */
static size_t gather_enclosed(ew_lexer *l, size_t at, ew_buf *out)
{
    const size_t end = ew_skip_enclosed(l, at);
    if (end == at + 1 || l->masked[at] == '(') {
        ew_gather_unfolded(l, at, end);
        return end;
    }
    ew_note_any_word(l, l->masked + at, end - at);
    ew_gather_unquoted(l, at + 1, end - 1, out);
    return end;
}

/* The end of the atoms from `at` on that have just one space between each two. */
static size_t atoms_end(const ew_lexer *l, size_t at, size_t end)
{
    return ew_trim_end(l->masked, at, ew_seek_gap(l->masked, at, end));
}

/* What a person types in parentheses before an address is part of the name. */
static size_t skip_gap(ew_lexer *l, size_t at, size_t end, bool keeps_comments)
{
    return keeps_comments ? ew_skip_class(l->masked, at, end, EW_CHAR_WHITE)
                          : ew_skip_cfws(l, at, end);
}

/* RFC 5322 section 3.2.2: white space and comments between two words are one space. */
void ew_put_phrase(ew_lexer *l, size_t start, size_t end, ew_buf *out)
{
    end = ew_trim_end(l->masked, start, end);
    l->call.blamed_for_copy = (ew_span){start, end - start};
    for (size_t at = skip_gap(l, start, end, l->is_typed); at < end;) {
        size_t stop = atoms_end(l, at, end);
        if (stop == end && at == start) { /* in one piece, which need not be gathered */
            ew_put_lexed(l, (ew_str){l->text + at, end - at}, out);
            return;
        }
        if (stop > at)
            ew_gather_unfolded(l, at, stop);
        else
            stop = gather_enclosed(l, at, out);
        at = skip_gap(l, stop, end, l->is_typed);
        if (at > stop && at < end)
            ew_put_byte(&l->gathered, ' ');
    }
    ew_put_gathered(l, out);
}

static void trim_from(ew_buf *out, size_t mark)
{
    if (out->len == mark)
        return;
    const ew_str text = ew_trim(out->data + mark, out->len - mark);
    memmove(out->data + mark, text.data, text.len);
    out->len = mark + text.len;
}

void ew_put_comments(ew_lexer *l, size_t start, size_t end, ew_buf *out)
{
    const size_t mark = out->len;
    l->call.blamed_for_copy = (ew_span){start, end - start};
    for (size_t at = start, stop; (at = ew_lexer_seek(l, at, end, "(\"")) < end; at = stop) {
        stop = ew_skip_enclosed(l, at);
        if (l->masked[at] == '(' && stop > at + 1) {
            ew_put_byte(&l->gathered, ' ');
            ew_gather_unquoted(l, at + 1, stop - 1, out);
        }
    }
    ew_put_gathered(l, out);
    trim_from(out, mark);
}
