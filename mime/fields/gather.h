/* The text of a name or a value is first gathered from the pieces that structure has cut it into,
 * and only then decoded, so that a word or a character may lie across two of them. */
#ifndef EW_MIME_FIELDS_GATHER_H
#define EW_MIME_FIELDS_GATHER_H

#include "mime/fields/lexer.h"

static inline void ew_gather(ew_lexer *lexer, size_t start, size_t end)
{
    ew_put(&lexer->gathered, lexer->text + start, end - start);
}

void ew_gather_unfolded(ew_lexer *lexer, size_t start, size_t end);

/* Gathers the inside of a quoted string or comment. What cannot be part of a word that goes on
 * may be decoded to `out` at once. */
void ew_gather_unquoted(ew_lexer *lexer, size_t start, size_t end, ew_buf *out);

/* Appends `text` as clean UTF-8, decoded if the lexer decodes words. */
void ew_put_lexed(ew_lexer *lexer, ew_str text, ew_buf *out);

/* The same for what has been gathered, which it uses up. */
static inline void ew_put_gathered(ew_lexer *lexer, ew_buf *out)
{
    if (lexer->gathered.len > 0 && lexer->gathered.data)
        ew_put_lexed(lexer, (ew_str){lexer->gathered.data, lexer->gathered.len}, out);
    lexer->gathered.len = 0;
}

/* Notes a defect if an encoded-word opens in `text`, where the standards allow none. */
void ew_note_any_word(ew_lexer *lexer, const char *text, size_t len);

#endif
