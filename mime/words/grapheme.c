#include "mime/words/encode.h"

#include "core/utf8.h"

#include <utf8proc.h>

EW_INLINE utf8proc_int32_t read_at(const char *text, size_t len, size_t *at)
{
    const ew_char c = ew_utf8_read(text + *at, len - *at);
    *at += c.len;
    return (utf8proc_int32_t)c.code_point;
}

EW_INLINE utf8proc_int32_t char_at(const char *text, size_t len, size_t at)
{
    return read_at(text, len, &at);
}

/* Rules GB9c and GB11 to GB13 look back across these, and across nothing else. */
static bool carries_state(utf8proc_int32_t c)
{
    const unsigned kind = utf8proc_get_property(c)->boundclass;
    return kind == UTF8PROC_BOUNDCLASS_EXTEND || kind == UTF8PROC_BOUNDCLASS_ZWJ ||
           kind == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
}

/* The last boundary after `from`, where no state is carried, and up to `at`; or 0. */
static size_t last_boundary(const char *text, size_t len, size_t from, size_t at)
{
    size_t boundary = 0;
    utf8proc_int32_t state = 0;
    utf8proc_int32_t before = read_at(text, len, &from);
    while (from <= at) {
        const size_t place = from;
        const utf8proc_int32_t after = read_at(text, len, &from);
        if (utf8proc_grapheme_break_stateful(before, after, &state))
            boundary = place;
        before = after;
    }
    return boundary;
}

size_t ew_grapheme_start(const char *text, size_t len, size_t at)
{
    while (at > 0) {
        const utf8proc_int32_t after = char_at(text, len, at);
        size_t from = ew_utf8_start(text, at - 1);
        const utf8proc_int32_t before = char_at(text, len, from);
        if (!carries_state(before)) {
            if (utf8proc_grapheme_break(before, after))
                return at;
        } else {
            while (from > 0 && carries_state(char_at(text, len, from)))
                from = ew_utf8_start(text, from - 1);
            const size_t boundary = last_boundary(text, len, from, at);
            if (boundary > 0)
                return boundary;
        }
        at = from;
    }
    return 0;
}
