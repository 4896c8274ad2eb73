#include "selector/scan.h"

size_t ew_skip_comment(ew_str text, size_t at, bool *closed)
{
    for (at += 2; at < text.len && !ew_str_has_at(text, at, "*/");) {
        const char *const star = memchr(text.data + at + 1, '*', text.len - at - 1);
        at = star ? (size_t)(star - text.data) : text.len;
    }
    *closed = at < text.len;
    return *closed ? at + 2 : at;
}

size_t ew_skip_comments(ew_str text, size_t at)
{
    for (bool closed; ew_str_has_at(text, at, "/*");)
        at = ew_skip_comment(text, at, &closed);
    return at;
}

size_t ew_skip_trivia(ew_str text, size_t at)
{
    at = ew_skip_spaces(text, at);
    while (ew_str_has_at(text, at, "/*"))
        at = ew_skip_spaces(text, ew_skip_comments(text, at));
    return at;
}

/* Skips one white space, if there is one. */
static size_t skip_space(ew_str text, size_t at)
{
    if (ew_str_has_at(text, at, "\r\n"))
        return at + 2;
    return ew_is_space(ew_peek(text, at)) ? at + 1 : at;
}

/* Section 4.3.7, from the first digit. */
static uint32_t read_hex_escape(ew_str text, size_t *at)
{
    uint32_t c = 0;
    size_t end = *at;
    for (; end - *at < EW_MAX_HEX_DIGITS && ew_hex_value(ew_peek(text, end)) >= 0; end++)
        c = c << 4 | (uint32_t)ew_hex_value(ew_peek(text, end));
    *at = skip_space(text, end);
    return c == 0 || ew_is_surrogate(c) || c > EW_MAX_CODE_POINT ? EW_REPLACEMENT_CHARACTER : c;
}

size_t ew_skip_escape(ew_str text, size_t at)
{
    if (ew_hex_value(ew_peek(text, ++at)) < 0)
        return EW_MIN(at + 1, text.len);
    read_hex_escape(text, &at);
    return at;
}

#if EW_VECTOR

static inline ew_vec mark_string_bytes(ew_vec v)
{
    return ~(ew_vec_between(v, '\0', '\r') | ew_vec_equal(v, '"') | ew_vec_equal(v, '\'') |
             ew_vec_equal(v, '\\'));
}

#endif

size_t ew_skip_string_body(ew_str text, size_t at)
{
    const unsigned quote = ew_peek(text, at++);
    for (;;) {
#if EW_VECTOR
        at = ew_skip_marked(text, at, mark_string_bytes);
#endif
        const unsigned c = ew_peek(text, at);
        if (c == quote || c == EW_END_OF_TEXT || ew_is_newline(c) ||
            (c == '\\' && at + 1 == text.len))
            return at;
        if (c != '\\')
            at++;
        else
            at = ew_starts_escape(text, at) ? ew_skip_escape(text, at) : skip_space(text, at + 1);
    }
}

size_t ew_skip_continuations(ew_str body, size_t at)
{
    while (ew_peek(body, at) == '\\' && !ew_starts_escape(body, at))
        at = skip_space(body, at + 1);
    return at;
}

uint32_t ew_read_name_char(ew_str name, size_t *at)
{
    if (name.data[*at] == '\\' && ew_hex_value(ew_peek(name, ++*at)) >= 0)
        return read_hex_escape(name, at);
    if (*at == name.len)
        return EW_REPLACEMENT_CHARACTER;
    return ew_read_css_char(name, at);
}

void ew_put_decoded(ew_buf *out, ew_str raw)
{
    for (size_t at = 0; at < raw.len;) {
        const size_t start = at;
        while (at < raw.len && raw.data[at] != '\\' && ew_in_range(ew_peek(raw, at), 1, 0x7F))
            at++;
        ew_put(out, raw.data + start, at - start);
        at = ew_skip_continuations(raw, at);
        if (at < raw.len)
            ew_put_code_point(out, ew_read_name_char(raw, &at));
    }
}

ew_keyword ew_keyword_of(ew_str name)
{
    ew_keyword keyword = {{0}};
    for (size_t at = 0, len = 0; at < name.len && len < sizeof keyword.text - 1; len++) {
        const unsigned byte = ew_peek(name, at);
        const bool is_itself = ew_in_range(byte, 1, 0x7F) && byte != '\\';
        at += is_itself ? 1 : 0;
        const uint32_t c = is_itself ? byte : ew_read_name_char(name, &at);
        keyword.text[len] = (char)(c < 0x80 ? ew_lower((unsigned char)c) : '?');
    }
    return keyword;
}

bool ew_is_keyword(ew_str name, const char *keyword)
{
    /* Most names differ from the keyword in their first letter, and need no decoding. */
    const unsigned first = ew_peek(name, 0);
    return (first == '\\' || (first | 0x20) == ((unsigned char)*keyword | 0x20U)) &&
           strcmp(ew_keyword_of(name).text, keyword) == 0;
}
