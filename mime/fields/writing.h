/* One call that writes a structured field body. */
#ifndef EW_MIME_FIELDS_WRITING_H
#define EW_MIME_FIELDS_WRITING_H

#include "core/call.h"
#include "mime/fields/syntax.h"
#include "mime/words/encode.h"

#include <encword/mime/addresses.h>

/* It points into itself, so it is never copied. */
typedef struct ew_writing {
    ew_writer writer;
    uint32_t flags;
    ew_status status; /* once it is not EW_OK, the rest of the work can be left undone */
    ew_error *error;
    size_t mark;    /* where the body starts in the output */
    ew_buf scratch; /* for one name, address or value at a time */
    char stack[512];
} ew_writing;

/* Checks the arguments and options, and on success must be followed by ew_writing_end(). `column`
 * is where the body starts if the options do not say. */
ew_status ew_writing_begin(ew_writing *writing, ew_str input, const ew_mime_encode_options *options,
                           size_t column, ew_buf *out, ew_error *error);

/* Terminates the output or takes it back, and returns how the call went. */
ew_status ew_writing_end(ew_writing *writing);

/* Fails the call. Whoever knows where the faulty piece came from then calls ew_blame(). */
static inline void ew_refuse(ew_writing *writing, const ew_rule *rule)
{
    writing->status = ew_fail(writing->error, rule, 0, 0);
}

/* Places the call's error, if it has one that lies in the input. */
static inline void ew_blame(ew_writing *writing, ew_span span)
{
    if (EW_UNLIKELY(writing->status != EW_OK) && writing->status != EW_ERR_NO_MEMORY &&
        writing->error) {
        writing->error->offset = span.offset;
        writing->error->length = span.length;
    }
}

/* Checks a string from the caller's structs. False if the call has failed. */
bool ew_accept_pointer(ew_writing *writing, ew_str text);

/* Checks text as ew_check_text() does, which may point it at the scratch buffer. */
bool ew_accept_text(ew_writing *writing, ew_str *text);

/* Checks the body of a field that nothing can encode: ASCII, or UTF-8 with EW_MIME_SMTPUTF8. */
ew_status ew_check_verbatim(ew_str body, uint32_t flags, ew_error *error);

/* Folds at the blank that is owed, unless `width` more columns fit on the line. */
static inline void ew_make_room(ew_line *line, size_t width)
{
    const size_t limit = !line->separator ? EW_MAX_LINE
                         : line->has_word ? EW_MAX_WORD_LINE
                                          : EW_WANTED_LINE;
    if (ew_line_used(line) + width > limit && line->column > 0)
        ew_line_fold(line);
}

/* Writes text that must not be folded inside, with `tail` columns after it. */
static inline void ew_put_unbroken(ew_line *line, const char *text, size_t len, size_t tail)
{
    ew_make_room(line, len + tail);
    char *const room = ew_line_room(line, len);
    if (room) {
        memcpy(room, text, len);
        ew_line_commit(line, len);
    }
}

/* Writes punctuation, for which room was left, and owes a space after it. */
static inline void ew_put_mark(ew_line *line, char mark)
{
    ew_put_byte(line->out, mark);
    line->column++;
    line->separator = ' ';
}

#endif
