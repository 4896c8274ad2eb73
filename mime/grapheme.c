#include "mime/grapheme.h"

#include "core/utf8.h"

#include <utf8proc.h>

static size_t previous(const char *text, size_t at)
{
    while (ew_is_continuation((unsigned char)text[--at]))
        continue;
    return at;
}

EW_INLINE utf8proc_int32_t read_at(const char *text, size_t len, size_t *at)
{
    const ew_char c = ew_utf8_read(text + *at, len - *at);
    *at += c.len;
    return (utf8proc_int32_t)c.code_point;
}

/* Rules GB9c and GB11 to GB13 look back across these, and across nothing else. */
static bool carries_state(utf8proc_int32_t c)
{
    if (c < 0x300)
        return false;
    const unsigned kind = utf8proc_get_property(c)->boundclass;
    return kind == UTF8PROC_BOUNDCLASS_EXTEND || kind == UTF8PROC_BOUNDCLASS_ZWJ ||
           kind == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
}

/* No rule joins two of these. */
EW_INLINE bool is_ordinary(const char *text, size_t len, size_t at)
{
    const utf8proc_int32_t c = read_at(text, len, &at);
    return utf8proc_get_property(c)->boundclass == UTF8PROC_BOUNDCLASS_OTHER;
}

size_t ew_grapheme_start(const char *text, size_t len, size_t at)
{
    if (at > 0 && is_ordinary(text, len, at) && is_ordinary(text, len, previous(text, at)))
        return at;
    while (at > 0) {
        size_t from = at;
        size_t next;
        utf8proc_int32_t before;
        do {
            next = from = previous(text, from);
            before = read_at(text, len, &next);
        } while (from > 0 && carries_state(before));

        size_t boundary = 0;
        utf8proc_int32_t state = 0;
        while (next <= at) {
            const size_t place = next;
            const utf8proc_int32_t after = read_at(text, len, &next);
            if (utf8proc_grapheme_break_stateful(before, after, &state))
                boundary = place;
            before = after;
        }
        if (boundary > 0)
            return boundary;
        at = from;
    }
    return 0;
}
