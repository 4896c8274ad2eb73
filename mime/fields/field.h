/* What reading and writing a field depends on: its kind. kind.c says which kind a name has. */
#ifndef EW_MIME_FIELDS_FIELD_H
#define EW_MIME_FIELDS_FIELD_H

#include "mime/fields/lexer.h"

#include <encword/mime/header.h>

/* All that differs between the kinds. field.c has one of these for each. */
typedef struct ew_field_syntax {
    ew_status (*decode)(const char *body, size_t len, const ew_mime_decode_options *options,
                        ew_buf *out, ew_error *error);
    ew_status (*encode)(const char *text, size_t len, const ew_mime_encode_options *options,
                        ew_buf *out, ew_error *error);
    /* True if a draft's unfolded body can be sent as it is. `flags` are those of the encoding
     * options, and a lack of memory is left in `out`. */
    bool (*is_sendable)(ew_str body, uint32_t flags, ew_buf *out);
} ew_field_syntax;

ew_field_syntax ew_field_syntax_of(ew_str name);

/* Each appends the decoded body that the lexer holds. */
void ew_show_addresses(ew_lexer *lexer, ew_buf *out);
void ew_show_params(ew_lexer *lexer, ew_buf *out);

bool ew_address_list_is_sendable(ew_str list, uint32_t flags, ew_buf *out);

/* The frame of a call that fills a list: two buffers, of its items and of their strings. */

enum { EW_STORED_ITEMS, EW_STORED_STRINGS };

/* Checks the arguments as ew_begin() does, and empties the storage, which may be NULL. */
static inline bool ew_begin_storing(const char *body, size_t len, ew_buf storage[2],
                                    ew_error *error)
{
    if (storage)
        storage[EW_STORED_ITEMS].len = storage[EW_STORED_STRINGS].len = 0;
    return ew_begin(body, len, storage ? &storage[EW_STORED_STRINGS] : NULL, error);
}

/* Empties the storage again if the call has failed, or a write was lost. */
static inline ew_status ew_end_storing(ew_buf storage[2], ew_status status, ew_error *error)
{
    if (EW_LIKELY(status == EW_OK && !storage[EW_STORED_ITEMS].failed &&
                  !storage[EW_STORED_STRINGS].failed))
        return EW_OK;
    status = ew_roll_back(&storage[EW_STORED_ITEMS], 0, status, error);
    return ew_roll_back(&storage[EW_STORED_STRINGS], 0, status, error);
}

static inline void ew_free_storage(ew_buf storage[2])
{
    ew_buf_free(&storage[EW_STORED_ITEMS]);
    ew_buf_free(&storage[EW_STORED_STRINGS]);
}

#endif
