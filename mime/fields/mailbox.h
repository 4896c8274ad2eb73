/* The text of a list's member: its name, address and comments. */
#ifndef EW_MIME_FIELDS_MAILBOX_H
#define EW_MIME_FIELDS_MAILBOX_H

#include "mime/fields/member.h"

/* Appends the name and the address to `text`, each with a NUL after it. The mailbox gets their
 * lengths, its span and its defects; ew_point_mailbox() follows once `text` has stopped moving. */
void ew_read_mailbox(ew_lexer *lexer, const ew_member *member, ew_mailbox *mailbox, ew_buf *text);

/* Points the mailbox at its strings, which start at `text`, and returns their end. */
static inline const char *ew_point_mailbox(ew_mailbox *mailbox, const char *text)
{
    mailbox->name.data = text;
    text += mailbox->name.len + 1;
    mailbox->address.data = mailbox->local_part.data = text;
    text += mailbox->address.len;
    mailbox->domain.data = text - mailbox->domain.len;
    return text + 1;
}

/* Appends the decoded words before the member's address. */
void ew_put_phrase(ew_lexer *lexer, const ew_member *member, ew_buf *out);

/* Appends the member's address. Returns where its domain starts in `out`, or 0. */
size_t ew_put_address(ew_lexer *lexer, const ew_member *member, ew_buf *out);

/* Appends the decoded text of the comments in [start, end), with a space between two. */
void ew_put_comments(ew_lexer *lexer, size_t start, size_t end, ew_buf *out);

/* Appends [start, end) unfolded. A byte that is no text becomes U+FFFD, never a space or a letter,
 * which could make an address into somebody else's. */
void ew_put_exactly(ew_lexer *lexer, size_t start, size_t end, ew_buf *out);

/* Appends the decoded body of an address field (address_show.c). */
void ew_show_addresses(ew_lexer *lexer, ew_buf *out);

#endif
