#include "mime/fields/gather.h"

#include "mime/words/decode.h"
#include "mime/words/word.h"

void ew_gather_unfolded(ew_lexer *l, size_t start, size_t end)
{
    for (size_t stop; start < end; start = stop + 1) {
        stop = ew_seek(l, start, end, "\r\n");
        ew_gather(l, start, stop);
    }
}

void ew_gather_unquoted(ew_lexer *l, size_t start, size_t end, ew_buf *out)
{
    for (size_t at = start; (at = ew_seek(l, at, end, "\\\r\n")) < end;) {
        ew_gather(l, start, at);
        start = ++at;
        if (l->shape[at - 1] != '\\')
            continue;
        /* A person who types "C:\Docs" means the backslash. */
        if (l->is_typed && !strchr("\"\\()?", l->shape[at]))
            start--;
        /* "=\?" opens no word, which is how a decoded look-alike is quoted. */
        if (l->decodes_words && l->shape[at] == '?' && l->shape[at - 2] == '=')
            ew_put_gathered(l, out);
        at += l->shape[at] == '\\';
    }
    ew_gather(l, start, end);
}

void ew_put_lexed(ew_lexer *l, ew_str text, ew_buf *out)
{
    const bool is_ready =
        l->is_typed ? !l->decodes_words || ew_find(text.data, text.len, 0, EW_QUESTION) == text.len
                    : ew_find(text.data, text.len, 0, EW_EQUALS | EW_UNPRINTABLE) == text.len;
    if (is_ready)
        ew_put(out, text.data, text.len);
    else if (l->decodes_words)
        ew_decode_words(&l->reading, text.data, text.len, out);
    else
        ew_decode_raw(&l->reading, text.data, text.len, out);
}

void ew_note_any_word(ew_lexer *l, const char *text, size_t len)
{
    const ew_span blamed = l->reading.elsewhere;
    ew_word word;
    for (size_t at = 0; (at = ew_find(text, len, at, EW_EQUALS)) < len; at++) {
        if (ew_word_opening(text, len, at, &word)) {
            ew_lexer_note(l, EW_MIME_DEFECT_MISPLACED_WORD, blamed.offset,
                          blamed.offset + blamed.length);
            return;
        }
    }
}
