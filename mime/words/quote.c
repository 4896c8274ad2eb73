#include "mime/words/quote.h"

void ew_put_enclosed(ew_buf *out, ew_str text, const char marks[2], bool hides_words)
{
    char *to = ew_room(out, 2 * text.len + 2);
    if (!to)
        return;
    const char open = marks[0];
    const char close = marks[1];
    char last = *to++ = open;
    for (size_t i = 0; i < text.len; i++) {
        const char c = text.data[i];
        if (ew_needs_backslash(c, open, close) || (c == '?' && last == '=' && hides_words))
            *to++ = '\\';
        last = *to++ = c;
    }
    *to++ = close;
    ew_commit(out, to);
}
