/* Changing some fields of a message's header, and no other byte of the message. */
#ifndef ENCWORD_MIME_EDIT_H
#define ENCWORD_MIME_EDIT_H

#include <encword/mime/words.h>

EW_BEGIN_C

typedef enum ew_header_action {
    EW_HEADER_SET,    /* replaces the first field of the name and removes the others, or adds one */
    EW_HEADER_ADD,    /* adds a field after the last */
    EW_HEADER_REMOVE, /* removes every field of the name; `text` is not used */
    /* Puts the text before that of every field of the name, or adds one. The old bytes are kept as
     * they are, and a field that reads as starting with the text already is left alone. It is only
     * for unstructured fields, such as Subject. */
    EW_HEADER_PREFIX
} ew_header_action;

typedef struct ew_header_change {
    ew_header_action action;
    ew_str name; /* it matches in any letter case */
    ew_str text; /* UTF-8 on one line, which is encoded as ew_header_encode() does it */
    uintptr_t reserved[2];
} ew_header_change;

/* Appends the bytes of `message` with the changes made in order. New lines end as its first line
 * does. The body is copied, and may be left out. The time is linear, times `count` for the header.
 *
 * Of the options, `charset` and EW_MIME_SMTPUTF8 count. A change that cannot be written fails as in
 * ew_field_encode(), with its index as the error's `item`. A message whose lines end in CR alone,
 * or whose fields come after a blank first line, is EW_ERR_SYNTAX. */
EW_API ew_status ew_header_edit(const char *message, size_t len, const ew_header_change *changes,
                                size_t count, const ew_mime_encode_options *options, ew_buf *out,
                                ew_error *error);

EW_END_C

#endif
