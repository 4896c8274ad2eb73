/* Quoted strings and comments (RFC 5322 sections 3.2.2 and 3.2.4). */
#ifndef EW_MIME_WORDS_QUOTE_H
#define EW_MIME_WORDS_QUOTE_H

#include "core/buf.h"

static inline bool ew_needs_backslash(char c, char open, char close)
{
    return c == '\\' || c == open || c == close;
}

/* Appends `text` between the two `marks`, which are quotes or parentheses, with backslashes.
 * With `hides_words`, "=?" gets one too, so that reading it again decodes nothing. */
void ew_put_enclosed(ew_buf *out, ew_str text, const char marks[2], bool hides_words);

#endif
