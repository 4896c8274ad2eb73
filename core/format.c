/* Errors and strangers' bytes as text for a person. */
#include "core/call.h"
#include "core/utf8.h"

enum { MAX_QUOTED = 40 };

static void put_escape(ew_buf *out, const char *prefix, uint32_t value, unsigned digits)
{
    ew_put_string(out, prefix);
    ew_put_number(out, value, 16, digits);
}

/* Writes the characters that start in the first `most` bytes, and returns where they end. */
static size_t put_printable(ew_buf *out, const char *text, size_t len, size_t most)
{
    const size_t end = EW_MIN(len, most);
    size_t at = 0;
    while (at < end) {
        const size_t start = at;
        while (at < end && ew_in_range((unsigned char)text[at], ' ', '~'))
            at++;
        ew_put(out, text + start, at - start);
        if (at == end)
            break;
        const ew_char c = ew_utf8_read(text + at, len - at);
        if (c.code_point == EW_MALFORMED)
            for (size_t i = 0; i < c.len; i++)
                put_escape(out, "\\x", (unsigned char)text[at + i], 2);
        else if (ew_is_control(c.code_point) || ew_is_bidi_override(c.code_point))
            put_escape(out, "\\u", c.code_point, 4);
        else
            ew_put_code_point(out, c.code_point);
        at += c.len;
    }
    return at;
}

/* The character or the bytes at fault. */
static void put_culprit(ew_buf *out, const ew_error *error, const char *input, size_t len)
{
    if (error->has_code_point) {
        put_escape(out, " (U+", error->code_point, 4);
        ew_put_byte(out, ')');
    } else if (error->length > 0 && error->offset < len && error->length <= len - error->offset) {
        ew_put_string(out, error->joiner ? error->joiner : "");
        ew_put_string(out, " \"");
        const size_t quoted = put_printable(out, input + error->offset, error->length, MAX_QUOTED);
        ew_put_string(out, quoted < error->length ? "...\"" : "\"");
    }
}

static void put_place(ew_buf *out, const ew_error *error)
{
    if (error->label > 0) {
        ew_put_string(out, " in label ");
        ew_put_number(out, error->label, 10, 1);
    }
    const bool blames_input = error->status != EW_ERR_NO_MEMORY &&
                              error->status != EW_ERR_ARGUMENT && error->status != EW_ERR_LIMIT &&
                              error->status != EW_ERR_CHARSET && error->status != EW_ERR_BUDGET &&
                              error->status != EW_ERR_SYSTEM;
    if (error->has_item) {
        ew_put_string(out, " at index ");
        ew_put_number(out, error->item, 10, 1);
    } else if (blames_input || error->offset > 0 || error->length > 0) {
        ew_put_string(out, " at byte ");
        ew_put_number(out, error->offset, 10, 1);
    }
}

ew_status ew_error_format(const ew_error *error, const char *input, size_t len, ew_buf *out)
{
    if (!error || !ew_begin(input, len, out, NULL))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    ew_put_string(out, error->message ? error->message : "no error");
    if (error->message) {
        put_culprit(out, error, input, len);
        put_place(out, error);
    }
    return ew_end(out, mark, EW_OK, NULL);
}

ew_status ew_printable(const char *text, size_t len, ew_buf *out)
{
    if (!ew_begin(text, len, out, NULL))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    put_printable(out, text, len, len);
    return ew_end(out, mark, EW_OK, NULL);
}
