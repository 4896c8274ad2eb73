/* Content-Location (RFC 2557 section 4.4): a URI, which may be folded anywhere, and is in
 * encoded-words if it is not ASCII. */
#include "mime/fields/field.h"
#include "mime/words/decode.h"

void ew_unfold_uri(ew_str body, ew_buf *out)
{
    size_t start = 0;
    for (size_t at = ew_find_fold(body, 0); at < body.len; at = ew_find_fold(body, start)) {
        size_t end = at;
        while (end > start && ew_is_blank(ew_peek(body, end - 1)))
            end--;
        ew_put_str(out, ew_slice(body, start, end));
        start = ew_skip_folding_space(body.data, body.len, at);
        /* Between two words one blank stays, which decoding then drops. */
        if (end >= 2 && ew_str_has_at(body, end - 2, "?=") && ew_str_has_at(body, start, "=?"))
            ew_put_byte(out, ' ');
    }
    ew_put_str(out, ew_slice_from(body, start));
}

void ew_decode_uri(ew_decode_call *call, const char *body, size_t len, ew_buf *out)
{
    if (len == 0)
        return;
    EW_SCRATCH(uri, char, 1024);
    ew_unfold_uri((ew_str){body, len}, &uri);
    call->blamed_for_copy = (ew_span){(size_t)(body - call->input.data), len};
    ew_decode_words(call, uri.data, uri.len, out);
    ew_scratch_free(&uri, out);
}

/* Writes ASCII without blanks on one line, unless that would pass the hard limit. */
static void put_folded_anywhere(ew_line *line, ew_str uri)
{
    const size_t most = line->column + uri.len > EW_MAX_LINE ? EW_WANTED_LINE : EW_MAX_LINE;
    for (size_t at = 0; at < uri.len;) {
        if (ew_line_used(line) >= most)
            ew_line_fold(line);
        const size_t len = EW_MIN(uri.len - at, most - ew_line_used(line));
        ew_line_append(line, uri.data + at, len);
        at += len;
    }
}

void ew_write_uri(ew_field_writer *w, ew_str text)
{
    if (!ew_accept_text(w, &text))
        return;
    EW_SCRATCH(decoded, char, 1024);
    ew_str uri = ew_trim(text.data, text.len);
    if (w->flags & EW_MIME_KEEP_WORDS) {
        ew_decode_typed(uri, &decoded, &w->words.status);
        uri = ew_buf_text(&decoded);
    }
    if (!ew_has_word_mark_or(uri, EW_CHAR_NON_ASCII | EW_CHAR_BLANK)) {
        put_folded_anywhere(&w->words.line, uri);
    } else {
        ew_choose_charset_for(&w->words, uri);
        ew_write_words(&w->words, uri.data, uri.len, 0);
    }
    ew_scratch_free(&decoded, w->words.line.out);
}
