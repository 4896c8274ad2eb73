/* A field body being written, and where it folds (RFC 5322 sections 2.1.1 and 2.2.3). */
#ifndef EW_MIME_WORDS_LINE_H
#define EW_MIME_WORDS_LINE_H

#include "mime/chars.h"

#include <encword/mime/words.h>

enum {
    EW_MAX_WORD = 75,      /* RFC 2047 section 2: an encoded-word, */
    EW_MAX_WORD_LINE = 76, /* and a line that has one */
    EW_WANTED_LINE = 78,   /* RFC 5322 section 2.1.1: what any line should keep to, */
    EW_MAX_LINE = 998      /* and what it must */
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
    return line->separator ? line->column + 1 : line->column;
}

/* The length that the line should keep to. */
static inline size_t ew_line_limit(const ew_line *line)
{
    return line->has_word ? EW_MAX_WORD_LINE : EW_WANTED_LINE;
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

/* The place for up to `most` characters after the blank that is owed; NULL if there is
 * no memory. */
static inline char *ew_line_room(ew_line *line, size_t most)
{
    char *const room = ew_room(line->out, 1 + most);
    if (!room)
        return NULL;
    *room = line->separator;
    return line->separator ? room + 1 : room;
}

/* Adds the blank, and the `width` characters that were written at ew_line_room(). */
static inline void ew_line_commit(ew_line *line, size_t width)
{
    if (line->separator)
        width++;
    line->out->len += width;
    line->column += width;
    line->separator = 0;
}

/* Writes the blank that is owed and the text, without a thought for the line's length. */
static inline void ew_line_append(ew_line *line, const char *text, size_t len)
{
    char *const room = ew_line_room(line, len);
    if (room) {
        memcpy(room, text, len);
        ew_line_commit(line, len);
    }
}

/* Folds unless `width` more columns fit. Where no blank is owed, only the hard limit forces it. */
static inline void ew_make_room(ew_line *line, size_t width)
{
    const size_t limit = line->separator ? ew_line_limit(line) : EW_MAX_LINE;
    if (ew_line_used(line) + width > limit && line->column > 0)
        ew_line_fold(line);
}

/* Writes text that must not be folded inside, and leaves `room_after` columns after it. */
static inline void ew_put_unbroken(ew_line *line, const char *text, size_t len, size_t room_after)
{
    ew_make_room(line, len + room_after);
    ew_line_append(line, text, len);
}

/* Writes punctuation, for which room was left, and owes a space after it. */
static inline void ew_put_mark(ew_line *line, char mark)
{
    ew_put_byte(line->out, mark);
    line->column++;
    line->separator = ' ';
}

/* The same after a phrase, with one more column: white space parts a word from a special (RFC 2047
 * section 5). */
static inline void ew_put_special(ew_line *line, char special)
{
    const ew_buf *const out = line->out;
    if (line->has_word && !out->failed && out->data[out->len - 1] == '=')
        ew_put_mark(line, ' ');
    ew_put_mark(line, special);
}

/* Writes text that neither starts nor ends with a blank, folding at its blanks and before it, so
 * that `room_after` more characters fit after it. A token that fits no line is written whole. */
void ew_line_put(ew_line *line, const char *text, size_t len, size_t room_after);

#endif
