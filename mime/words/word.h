/* The syntax of an encoded-word (RFC 2047 section 2), read leniently. */
#ifndef EW_MIME_WORDS_WORD_H
#define EW_MIME_WORDS_WORD_H

#include "mime/charset/charset.h"
#include "mime/scan.h"

enum { EW_MAX_WORD = 75 };

typedef struct ew_word {
    const ew_charset *charset; /* NULL if it is unknown */
    ew_str label;              /* without its language */
    char encoding;             /* in lower case; it may be neither 'b' nor 'q' */
    ew_str text;
    size_t end; /* the place after "?=", or 0 if the word is not closed */
} ew_word;

/* Reads "=?charset?X?" at `at`, and returns the place after it, or 0. A label holds no "=" or "?",
 * so no byte is read for two openings. */
EW_INLINE size_t ew_word_opening(const char *body, size_t len, size_t at, ew_word *word)
{
    if (len - at < 6 || body[at] != '=' || body[at + 1] != '?')
        return 0;
    const size_t start = at + 2;
    const size_t end =
        ew_find(body, len, start, EW_QUESTION | EW_EQUALS | EW_SPACE | EW_UNPRINTABLE);
    if (end == start || len - end < 3 || body[end] != '?' || body[end + 2] != '?' ||
        !ew_is_letter((unsigned char)body[end + 1]))
        return 0;
    word->label = (ew_str){body + start, end - start};
    word->encoding = (char)(body[end + 1] | 0x20);
    return end + 3;
}

/* Reads the word that opens at `at`; false if none does. A word ends at the first "?=", and is
 * unclosed if another opens before that, so all the words of a body take linear time. */
bool ew_word_read(const char *body, size_t len, size_t at, ew_word *word);

#endif
