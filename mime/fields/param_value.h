/* One parameter's value: joining its pieces, and decoding it (RFC 2231). */
#ifndef EW_MIME_FIELDS_PARAM_VALUE_H
#define EW_MIME_FIELDS_PARAM_VALUE_H

#include "mime/fields/piece.h"

#include <encword/mime/params.h>

/* The pieces of one value, in order. */
typedef struct ew_value {
    const ew_piece *pieces;
    size_t count;
} ew_value;

/* A section that repeats the number before it is not part of the value. */
static inline bool ew_is_repeat(const ew_piece *pieces, size_t i)
{
    return i > 0 && pieces[i].section == pieces[i - 1].section;
}

/* Ends the string that starts at `mark`, and returns its length. */
static inline size_t ew_end_string(ew_buf *text, size_t mark)
{
    const size_t len = text->len - mark;
    ew_put_byte(text, '\0');
    return len;
}

static inline void ew_note_value(ew_lexer *lexer, uint32_t defects, const ew_param *item)
{
    ew_lexer_note(lexer, defects, item->span.offset, item->span.offset + item->span.length);
}

/* Appends the charset, language and value to `text`, each with a NUL after it. The item gets their
 * lengths and its span, and the reading's defects become its own. */
void ew_read_value(ew_lexer *lexer, ew_value value, ew_param *item, ew_buf *text);

#endif
