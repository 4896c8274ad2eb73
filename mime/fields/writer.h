/* One call that writes a structured field body. */
#ifndef EW_MIME_FIELDS_WRITER_H
#define EW_MIME_FIELDS_WRITER_H

#include "mime/fields/lexer.h"
#include "mime/words/encode.h"

/* It points into itself, so it is never copied. */
typedef struct ew_field_writer {
    ew_word_writer words;
    uint32_t flags;
    ew_status status; /* once it is not EW_OK, the rest of the work can be left undone */
    ew_error *error;
    size_t mark;    /* where the body starts in the output */
    ew_buf scratch; /* for one name, address or value at a time */
    char stack[512];
} ew_field_writer;

/* Checks the arguments and options; false leaves the cause in `status`. True must be followed by
 * ew_field_writer_end(). `column` is where the body starts if the options do not say. */
bool ew_field_writer_begin(ew_field_writer *writer, ew_str input,
                           const ew_mime_encode_options *options, size_t column, ew_buf *out,
                           ew_error *error);

/* Terminates the output or takes it back, and returns how the call went. */
ew_status ew_field_writer_end(ew_field_writer *writer);

/* Fails the call. Whoever knows where the faulty piece came from then calls ew_blame(). */
static inline void ew_field_refuse(ew_field_writer *writer, const ew_rule *rule)
{
    writer->status = ew_fail(writer->error, rule, 0, 0);
}

/* Says where in the input the call's error lies. False if there is no error to place. */
static inline bool ew_blame(ew_field_writer *writer, ew_span span)
{
    if (EW_LIKELY(writer->status == EW_OK) || writer->status == EW_ERR_NO_MEMORY || !writer->error)
        return false;
    writer->error->offset = span.offset;
    writer->error->length = span.length;
    return true;
}

/* The same for an error in the item at `index` of the caller's array. */
static inline void ew_blame_item(ew_field_writer *writer, size_t index)
{
    if (EW_UNLIKELY(writer->status != EW_OK))
        ew_blame_index(writer->error, index);
}

/* Checks the three strings and the reserved words of the caller's item at `index`. */
void ew_accept_item(ew_field_writer *writer, size_t index, const ew_str strings[3],
                    bool is_reserved_ok);

/* Checks text as ew_check_text() does, which may point it at the scratch buffer. */
bool ew_accept_text(ew_field_writer *writer, ew_str *text);

/* Checks the text of a phrase or a comment, and writes it. */
void ew_field_put_text(ew_field_writer *writer, ew_mime_context context, ew_str text,
                       size_t room_after);

/* The whole of a public call that has `put` write what a person typed. `column` is as above. */
ew_status ew_encode_typed(void (*put)(ew_field_writer *, ew_lexer *), ew_str text,
                          const ew_mime_encode_options *options, size_t column, ew_buf *out,
                          ew_error *error);

#endif
