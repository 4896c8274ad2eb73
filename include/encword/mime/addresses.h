/* Address lists (RFC 5322 section 3.4, with RFC 6532): From, To, Cc and the like.
 *
 * The calls take linear time. Text over EW_MIME_MAX_BODY, more mailboxes or groups than
 * EW_MIME_MAX_ITEMS, or comments nested deeper than EW_MIME_MAX_DEPTH, are EW_ERR_LIMIT.
 */
#ifndef ENCWORD_MIME_ADDRESSES_H
#define ENCWORD_MIME_ADDRESSES_H

#include <encword/mime/defects.h>
#include <encword/mime/words.h>

EW_BEGIN_C

/* The longest address that is written, in bytes: one that fits a line with its punctuation. */
#define EW_MIME_MAX_ADDRESS 990

/* Writing looks only at `name`, `address`, `group`, `group_number`, `is_empty_group` and
 * `reserved`, and all but the address may be zeroed. Reading gives UTF-8 with no control but TAB,
 * and a NUL after each string but `local_part`. */
typedef struct ew_mailbox {
    ew_str name;    /* decoded; from the comment after the address if there is no other */
    ew_str address; /* as written, less comments and folds; U+FFFD for each byte that is no text */
    ew_str local_part; /* with its quotes; the whole address unless that has exactly one "@" */
    ew_str domain;
    ew_str group;          /* the decoded name of the group that it is in */
    ew_span span;          /* the mailbox in the input, or the name of an empty group */
    uint32_t defects;      /* its own EW_MIME_DEFECT_*, and those of its group's name */
    uint32_t group_number; /* counted from 1, which parts groups of one name; 0 outside a group */
    bool is_empty_group;   /* this is no mailbox, but stands for a group that has none */
    uintptr_t reserved[2];
} ew_mailbox;

/* Zeroed is valid. It owns its strings, and keeps its storage from one call to the next. */
typedef struct ew_address_list {
    const ew_mailbox *items;
    size_t count;
    ew_buf storage[2]; /* private */
    uintptr_t reserved[4];
} ew_address_list;

/* Replaces the contents of `list` with the mailboxes of a field body, or with nothing on failure.
 * Structure is read first, and only names are decoded. It fails as ew_mime_decode() does.
 *
 * Trust a mailbox only if it has none of the defects in EW_MIME_UNTRUSTED_MAILBOX. */
EW_API ew_status ew_address_parse(const char *body, size_t len,
                                  const ew_mime_decode_options *options, ew_address_list *list,
                                  ew_error *error);

/* Releases the storage and leaves a zeroed list. `list` may be NULL. */
EW_API void ew_address_list_free(ew_address_list *list);

/* Appends an address, such as a mailbox's, in a form that can be compared byte for byte: its domain
 * as A-labels in lower case, and its local part with quotes only if it needs them. The local part
 * keeps its letter case, which only its own domain may ignore (RFC 5321 section 2.4).
 *
 * Fails with EW_ERR_DEFECT unless the text is one sound address, and with EW_ERR_DOMAIN. */
EW_API ew_status ew_address_comparable(const char *address, size_t len, ew_buf *out,
                                       ew_error *error);

/* Appends a field body: names as phrases, domains as A-labels, and folds between mailboxes.
 * Neighbours with the same `group` and `group_number` form a group. In the options, `context` and
 * `room_after` must be 0, and a NULL `field` is "Reply-To".
 *
 * Fails as ew_mime_encode() does for a name. For an address it fails with EW_ERR_SYNTAX,
 * EW_ERR_DOMAIN, EW_ERR_LIMIT, or EW_ERR_SMTPUTF8 if the local part is not ASCII. The error's
 * `item` is the index of the mailbox at fault. */
EW_API ew_status ew_address_write(const ew_mailbox *mailboxes, size_t count,
                                  const ew_mime_encode_options *options, ew_buf *out,
                                  ew_error *error);

/* The same for a list as a person types it, in UTF-8 on one line. A name before "<" needs no quotes
 * for its commas and parentheses, and ";" may stand for ",". A mailbox that could mean two things
 * is EW_ERR_SYNTAX. The error's `offset` is in `text`.
 *
 * With EW_MIME_LOCAL_USERS, `Postmaster, Admin <a@b>` could also be two mailboxes. It is written as
 * one, and the call succeeds with EW_MIME_DEFECT_AMBIGUOUS. */
EW_API ew_status ew_address_encode(const char *text, size_t len,
                                   const ew_mime_encode_options *options, ew_buf *out,
                                   ew_error *error);

EW_END_C

#endif
