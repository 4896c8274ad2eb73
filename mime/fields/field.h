/* How each kind of field is read and written. kind.c says which kind a name has, and field.c picks
 * the functions for it. */
#ifndef EW_MIME_FIELDS_FIELD_H
#define EW_MIME_FIELDS_FIELD_H

#include "mime/fields/writer.h"

#include <encword/mime/header.h>

extern const ew_rule ew_rule_too_many_fields;

/* Each appends the decoded body that the lexer holds. */
void ew_show_addresses(ew_lexer *lexer, ew_buf *out);
void ew_show_params(ew_lexer *lexer, ew_buf *out);
void ew_show_keywords(ew_lexer *lexer, ew_buf *out);
void ew_show_list_id(ew_lexer *lexer, ew_buf *out);
void ew_show_structured(ew_lexer *lexer, ew_buf *out);
void ew_show_structured_from(ew_lexer *lexer, size_t from, ew_buf *out);

/* Each appends a decoded body that has no quotes or comments to heed. */
void ew_decode_verbatim(ew_decode_call *call, const char *body, size_t len, ew_buf *out);
void ew_decode_uri(ew_decode_call *call, const char *body, size_t len, ew_buf *out);

/* Each writes the typed text that the lexer holds. */
void ew_write_keywords(ew_field_writer *writer, ew_lexer *lexer);
void ew_write_list_id(ew_field_writer *writer, ew_lexer *lexer);
void ew_write_path(ew_field_writer *writer, ew_lexer *lexer);
void ew_write_structured(ew_field_writer *writer, ew_lexer *lexer);
void ew_write_structured_from(ew_field_writer *writer, ew_lexer *lexer, size_t start);

/* Each writes typed text that has no quotes or comments to heed. */
void ew_write_verbatim(ew_field_writer *writer, ew_str text);
void ew_write_uri(ew_field_writer *writer, ew_str text);

bool ew_address_list_is_sendable(ew_str list, uint32_t flags, ew_buf *out);
bool ew_verbatim_is_sendable(ew_str body, uint32_t flags);

/* Appends a URI without the white space of its folds. */
void ew_unfold_uri(ew_str body, ew_buf *out);

/* Appends a domain as A-labels in lower case. Fails with EW_ERR_DOMAIN or EW_ERR_SYNTAX. */
ew_status ew_put_a_labels(ew_str domain, ew_buf *out, ew_error *error);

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
