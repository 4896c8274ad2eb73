/* A field body being written, and where it folds (RFC 5322 sections 2.1.1 and 2.2.3). */
#ifndef EW_MIME_WORDS_LINE_H
#define EW_MIME_WORDS_LINE_H

#include "core/buf.h"

#include <encword/mime/words.h>

enum {
    EW_MAX_WORD_LINE = 76, /* RFC 2047 section 2 */
    EW_WANTED_LINE = 78,
    EW_MAX_LINE = 998
};

typedef struct ew_line {
    ew_buf *out;
    ew_mime_folding folding;
    size_t column;  /* the characters on the line so far */
    char separator; /* a blank that is owed before what comes next, and may become a fold; or 0 */
    bool has_word;  /* an encoded-word is on the line */
} ew_line;

/* The column at which the next text would start. */
static inline size_t ew_line_used(const ew_line *line)
{
    return line->column + (line->separator != 0);
}

/* Starts a new line. If no blank is owed, a space now is. */
static inline void ew_line_fold(ew_line *line)
{
    if (line->folding == EW_MIME_FOLD_CRLF)
        ew_put(line->out, "\r\n", 2);
    else if (line->folding == EW_MIME_FOLD_LF)
        ew_put_byte(line->out, '\n');
    if (!line->separator && line->folding != EW_MIME_FOLD_NONE)
        line->separator = ' ';
    line->column = line->separator ? 0 : 1;
    line->has_word = false;
}

/* The place for up to `most` characters after the blank that is owed; NULL if there is no memory.
 */
static inline char *ew_line_room(ew_line *line, size_t most)
{
    char *const room = ew_room(line->out, 1 + most);
    if (!room)
        return NULL;
    *room = line->separator;
    return room + (line->separator != 0);
}

/* Adds the blank, and the `width` characters that were written at ew_line_room(). */
static inline void ew_line_commit(ew_line *line, size_t width)
{
    width += line->separator != 0;
    line->out->len += width;
    line->column += width;
    line->separator = 0;
}

/* Writes text that neither starts nor ends with a blank, folding at its blanks and before it, so
 * that `tail` more characters fit after it. A token that fits no line is written whole. */
void ew_line_put(ew_line *line, const char *text, size_t len, size_t tail);

#endif
