/* Finding one's way in a structured field body: quoted strings, comments and punctuation. */
#ifndef EW_MIME_FIELDS_LEXER_H
#define EW_MIME_FIELDS_LEXER_H

#include "mime/fields/seek.h"
#include "mime/reading.h"

#include <encword/mime/addresses.h>

enum { EW_LEXER_STACK = 1024, EW_LEXER_PADDING = 2 * EW_VEC_SIZE };

/* It points into itself, so it is never copied. All places are offsets in the input. */
typedef struct ew_lexer {
    ew_reading reading;
    const char *text;
    /* Structure is read from this copy of the text. Each byte that must not be taken for any is
     * 0xFF in it: a control, or part of a legacy character. NULs follow `end`, as padding. */
    const char *shape;
    size_t end;        /* before any white space that ends the body */
    size_t open_quote; /* the first that is never closed; from it on, such marks are only text */
    size_t open_comment;
    bool is_typed; /* by a person, so it is checked UTF-8, and only real doubt is a defect */
    bool decodes_words;
    ew_buf gathered; /* see gather.h */
    ew_buf copy;
    char stack[2][EW_LEXER_STACK];
} ew_lexer;

/* Each leaves any failure in the reading's status, and must be followed by ew_lexer_end().
 * `flags` are those of ew_mime_encode_options. */
void ew_lexer_begin(ew_lexer *lexer, const char *body, size_t len,
                    const ew_mime_decode_options *options, ew_error *error);
void ew_lexer_begin_typed(ew_lexer *lexer, const char *text, size_t len, uint32_t flags,
                          ew_error *error);

/* Releases the lexer, and returns how the reading went. */
ew_status ew_lexer_end(ew_lexer *lexer);

static inline bool ew_is_going(const ew_lexer *lexer)
{
    return lexer->reading.status == EW_OK;
}

/* Records defects in [start, end). */
EW_COLD void ew_lexer_note(ew_lexer *lexer, uint32_t defects, size_t start, size_t end);

/* The first of a constant `set` of bytes in [at, end), or `end`. */
EW_INLINE size_t ew_seek(const ew_lexer *lexer, size_t at, size_t end, const char *set)
{
    return ew_seek_padded(lexer->shape, at, end, set);
}

/* The place after the quoted string or comment that opens at `at`; 0 if it is not closed. */
size_t ew_closing(ew_lexer *lexer, size_t at);

/* The same, but past a mark that is not closed it moves by one. */
static inline size_t ew_skip_enclosed(ew_lexer *lexer, size_t at)
{
    const size_t end = ew_closing(lexer, at);
    return end ? end : at + 1;
}

/* The end of the white space and comments from `at` on, which do not straddle `end`. */
static inline size_t ew_skip_cfws(ew_lexer *lexer, size_t at, size_t end)
{
    for (size_t after;; at = after) {
        at = ew_skip(lexer->shape, at, end, EW_WHITE);
        if (EW_LIKELY(lexer->shape[at] != '(') || at == end || !(after = ew_closing(lexer, at)))
            return at;
    }
}

/* `end`, moved back over white space and comments as far as `start`. */
size_t ew_trim_cfws(ew_lexer *lexer, size_t start, size_t end);

/* True if [start, end) is ASCII that only needs unfolding: no control, and no encoded-word. */
bool ew_is_plain(const ew_lexer *lexer, size_t start, size_t end);

#endif
