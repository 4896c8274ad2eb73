/* Keeping CSS apart from the markup around it. HTML ends a <style> element at "</style". Inside
 * SVG it also opens tags and decodes references there, and XHTML refuses "<", "&", "]]>", most
 * controls, U+FFFE and U+FFFF. So text that is copied has a hex escape for each of these. */
#include "selector/write/write.h"

#if EW_VECTOR

/* Marks the printable bytes that are harmless whatever follows them.
 *
 *     text      a [ b ] > c < d / e
 *     marked    1 1 1 0 1 1 0 1 0 1
 */
static inline ew_vec mark_harmless_bytes(ew_vec v)
{
    return ew_vec_between(v, ' ', '~') & ~(ew_vec_equal(v, '<') | ew_vec_equal(v, '&') |
                                           ew_vec_equal(v, '/') | ew_vec_equal(v, ']'));
}

#endif

/* The length of the character at `at`, or 0 if it is not harmless there. */
EW_INLINE size_t harmless_len(ew_str text, size_t at)
{
    if (text.data[at] == ']')
        return ew_str_has_at(text, at, "]]>") ? 0 : 1;
    if (text.data[at] == '/')
        return ew_peek(text, at + 1) == '*' ? 0 : 1;
    const ew_char c = ew_utf8_read(text.data + at, text.len - at);
    return ew_upsets_markup(c.code_point) || c.code_point == EW_MALFORMED ? 0 : c.len;
}

bool ew_is_harmless(ew_str text)
{
    for (size_t at = 0;;) {
#if EW_VECTOR
        at = ew_skip_marked(text, at, mark_harmless_bytes);
#endif
        if (at == text.len)
            return true;
        const size_t len = harmless_len(text, at);
        if (len == 0)
            return false;
        at += len;
    }
}

/* A form feed is a line end in CSS, so it becomes one that XML allows. */
static void put_form_feed(ew_buf *out)
{
    ew_put_string(out, ew_buf_ends_with(out, "\r") ? "\n\n" : "\n");
}

static void put_token_bytes(ew_buf *out, ew_str token)
{
    for (size_t at = 0; at < token.len;) {
        const size_t start = at;
        const uint32_t c = ew_read_css_char(token, &at);
        if (c == '\f') {
            put_form_feed(out);
        } else if (ew_upsets_markup(c) || ew_ends_cdata(out, c)) {
            if (!out->failed && ew_ends_in_backslash(ew_slice(token, 0, start)))
                out->len--;
            ew_put_hex_escape(out, c);
        } else {
            ew_put_code_point(out, c);
        }
    }
}

/* An escape turns a delimiter into an identifier. A "<" or a control is valid nowhere in a
 * selector, and "!" keeps it so. */
static void put_delim(ew_buf *out, ew_str text, size_t at)
{
    const unsigned c = ew_peek(text, at);
    if (c == '&' || !ew_upsets_markup(c)) {
        if (ew_ends_cdata(out, c))
            ew_put_byte(out, ' ');
        ew_put_byte(out, (char)c);
        return;
    }
    const unsigned next = ew_peek(text, at + 1);
    ew_put_hex_escape(out, c);
    if (next != '!' && (next != '/' || ew_peek(text, at + 2) == '*'))
        ew_put_byte(out, '!');
}

void ew_put_css_token(ew_buf *out, ew_str text, const ew_css_token *token)
{
    const size_t end = ew_token_end(token);
    const ew_str bytes = ew_slice(text, token->span.offset, end);
    if (token->type == EW_CSS_DELIM)
        put_delim(out, text, token->span.offset);
    else if (ew_is_harmless(bytes))
        ew_put_str(out, bytes);
    else
        put_token_bytes(out, bytes);
    /* Its "--" now starts an identifier, which must not take in the next token. */
    if (token->type == EW_CSS_CDO && end < text.len && !ew_is_space(ew_peek(text, end)))
        ew_put_byte(out, ' ');
}

void ew_put_verbatim(ew_buf *out, ew_str text)
{
    for (size_t at = 0; at < text.len;) {
        const ew_css_token token = ew_token_at(text, at);
        ew_put_css_token(out, text, &token);
        at = ew_token_end(&token);
    }
}

void ew_make_safe_from(ew_buf *out, size_t mark)
{
    if (!out->data || out->failed || ew_is_harmless(ew_slice_from(ew_buf_text(out), mark)))
        return;
    EW_SCRATCH(copy, char, 256);
    ew_put_str(&copy, ew_slice_from(ew_buf_text(out), mark));
    out->len = mark;
    if (copy.data && !copy.failed)
        ew_put_verbatim(out, ew_buf_text(&copy));
    ew_scratch_free(&copy, out);
}
