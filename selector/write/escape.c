#include "selector/write/write.h"

#include "core/utf8.h"

#include <encword/selector/write.h>

static inline uint32_t read_char(ew_str text, size_t *at, ew_spelling spelling)
{
    return spelling == EW_WITH_ESCAPES ? ew_read_name_char(text, at) : ew_read_css_char(text, at);
}

static bool is_ascii_control(uint32_t c)
{
    return c < ' ' || c == 0x7F;
}

void ew_put_hex_escape(ew_buf *out, uint32_t c)
{
    const size_t mark = out->len;
    ew_put_byte(out, '\\');
    ew_put_number(out, c, 16, 1);
    ew_put_byte(out, ' ');
    ew_lower_from(out, mark);
}

static void put_escaped(ew_buf *out, uint32_t c)
{
    const char escape[] = {'\\', (char)c};
    ew_put(out, escape, sizeof escape);
}

static bool is_lone_hyphen(const ew_buf *out, size_t start)
{
    return out->len == start + 1 && out->data[start] == '-';
}

/* CSSOM writes "<" as "\<", which still opens a tag, so only CSS.escape() follows it there. */
EW_INLINE void put_ident(ew_buf *out, ew_str name, ew_spelling spelling, bool hides_tags)
{
    const size_t start = out->len;
    for (size_t at = 0; at < name.len;) {
        const bool bars_digit = out->len == start || is_lone_hyphen(out, start);
        const unsigned first = ew_peek(name, at);
        if (ew_is_plain_name_byte(first) && (!bars_digit || ew_is_name_start(first))) {
            const size_t end = ew_skip_plain_name(name, at);
            ew_put(out, name.data + at, end - at);
            at = end;
            continue;
        }
        const uint32_t c = read_char(name, &at, spelling);
        if (is_ascii_control(c) || (bars_digit && ew_is_digit(c)) || (c == '<' && hides_tags))
            ew_put_hex_escape(out, c);
        else if (c >= 0x80 || ew_is_plain_name_byte(c))
            ew_put_code_point(out, c);
        else
            put_escaped(out, c);
    }
    if (is_lone_hyphen(out, start)) {
        out->len--;
        put_escaped(out, '-');
    }
}

void ew_put_ident(ew_buf *out, ew_str name)
{
    const size_t mark = out->len;
    put_ident(out, name, EW_PLAIN, false);
    ew_make_safe_from(out, mark);
}

void ew_put_serialized_ident(ew_buf *out, ew_str name)
{
    put_ident(out, name, EW_WITH_ESCAPES, true);
}

static bool is_plain_in_string(unsigned c)
{
    return ew_in_range(c, ' ', '~') && c != '"' && c != '\\' && c != '<' && c != '>' && c != '&';
}

static void put_string_char(ew_buf *out, uint32_t c)
{
    if (is_ascii_control(c) || ew_upsets_markup(c) || ew_ends_cdata(out, c))
        ew_put_hex_escape(out, c);
    else if (c == '"' || c == '\\')
        put_escaped(out, c);
    else
        ew_put_code_point(out, c);
}

void ew_put_quoted(ew_buf *out, ew_str value, ew_spelling spelling)
{
    ew_put_byte(out, '"');
    for (size_t at = 0; at < value.len;) {
        const size_t start = at;
        while (is_plain_in_string(ew_peek(value, at)))
            at++;
        ew_put(out, value.data + start, at - start);
        if (spelling == EW_WITH_ESCAPES && at < value.len)
            at = ew_skip_continuations(value, at);
        if (at < value.len)
            put_string_char(out, read_char(value, &at, spelling));
    }
    ew_put_byte(out, '"');
}

ew_status ew_css_escape(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    if (!ew_begin(text, len, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    const ew_status status = ew_utf8_check(text, len, error);
    if (status == EW_OK && text)
        put_ident(out, (ew_str){text, len}, EW_PLAIN, false);
    return ew_end(out, mark, status, error);
}
