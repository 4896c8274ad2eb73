#include "selector/write/write.h"

#include "core/utf8.h"

static void put_token_bytes(ew_buf *out, ew_str text, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++) {
        const char c = text.data[at];
        if (c == '<' && ew_starts_markup(ew_peek(text, at + 1))) {
            if (!out->failed && ew_ends_in_backslash(ew_slice(text, start, at)))
                out->len--;
            ew_put_string(out, EW_ESCAPED_LESS_THAN);
        } else if (c == '\0') {
            ew_put_code_point(out, EW_REPLACEMENT_CHARACTER);
        } else {
            ew_put_byte(out, c);
        }
    }
}

void ew_put_verbatim(ew_buf *out, ew_str text)
{
    for (size_t at = 0; at < text.len;) {
        const ew_css_token token = ew_token_at(text, at);
        const size_t end = ew_token_end(&token);
        /* An escape would make this one an identifier, with only a comment to follow. */
        if (ew_is_delim(&token, '<') && ew_str_has_at(text, end, "/*"))
            ew_put_string(out, "< ");
        else
            put_token_bytes(out, text, at, end);
        /* Its "--" now starts an identifier, which must not take in the next token. */
        if (token.type == EW_CSS_CDO && end < text.len && !ew_is_space(ew_peek(text, end)))
            ew_put_byte(out, ' ');
        at = end;
    }
}

static void close_token(ew_buf *out, ew_str text, const ew_css_token *last)
{
    const bool in_escape = last->type != EW_CSS_COMMENT && ew_ends_in_backslash(text);
    if (in_escape && last->type != EW_CSS_STRING)
        ew_put_code_point(out, EW_REPLACEMENT_CHARACTER);
    else if (in_escape && !out->failed)
        out->len--;
    if (!(last->flags & EW_CSS_IS_UNCLOSED))
        return;
    if (last->type == EW_CSS_STRING)
        ew_put_byte(out, text.data[last->span.offset]);
    else
        ew_put_string(out, last->type == EW_CSS_COMMENT ? "*/" : ")");
}

void ew_put_closers(ew_buf *out, ew_str text)
{
    ew_blocks blocks = {0};
    ew_css_token token = {0};
    for (size_t at = 0; at < text.len; at = ew_token_end(&token)) {
        token = ew_token_at(text, at);
        ew_track_blocks(&blocks, text, &token);
    }
    close_token(out, text, &token);
    while (blocks.depth > 0)
        ew_put_byte(out, blocks.closers[--blocks.depth]);
}
