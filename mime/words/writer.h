/* The word writer: it opens, splits and closes encoded-words, in B or Q and in any charset. */
#ifndef EW_MIME_WORDS_WRITER_H
#define EW_MIME_WORDS_WRITER_H

#include "mime/charset/charset.h"
#include "mime/words/line.h"

enum { EW_TEXT_PADDING = 64 };

typedef struct ew_writer {
    ew_line line;
    const ew_charset *charset;
    ew_mime_encoding encoding;
    ew_mime_context context;
    bool is_padded;   /* EW_TEXT_PADDING bytes can be read past the text */
    ew_status status; /* set if ICU failed */
} ew_writer;

/* Writes all of `text`, which the charset has, as adjacent words, with `tail` columns after them.
 */
void ew_write_words(ew_writer *writer, const char *text, size_t len, size_t tail);

#endif
