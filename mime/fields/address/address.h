/* The structure of an address list: its members, and where the parts of each lie. */
#ifndef EW_MIME_FIELDS_ADDRESS_ADDRESS_H
#define EW_MIME_FIELDS_ADDRESS_ADDRESS_H

#include "mime/fields/lexer.h"

#include <encword/mime/addresses.h>

typedef enum ew_member_kind {
    EW_MEMBER_BLANK, /* nothing, or only comments */
    EW_MEMBER_GROUP, /* the name before a colon */
    EW_MEMBER_ANGLE, /* name <address> */
    EW_MEMBER_BARE,  /* an address without brackets */
    EW_MEMBER_NAME   /* a name with no address */
} ew_member_kind;

/* What lies between two separators: a phrase from `start`, the address with its brackets from
 * `open`, and from `close` to `end` the rest, which should be only comments. */
typedef struct ew_member {
    ew_member_kind kind;
    size_t start;
    size_t open;
    size_t close;
    size_t end;
    size_t at_sign;   /* the "@", if the address is known to be two dot-atoms in ASCII; or 0 */
    size_t comma;     /* the first that the name has taken in, or 0 */
    uint32_t defects; /* of its structure; they have been noted */
    bool ends_group;
} ew_member;

/* Start with the lexer, and the rest zeroed. */
typedef struct ew_members {
    ew_lexer *lexer;
    size_t next;
    size_t semicolon;   /* in typed text, the next one that has been looked for */
    size_t nameless_to; /* no comma before this place is part of a name */
    size_t mailboxes;
    size_t groups;
    bool in_group;
} ew_members;

extern const ew_rule ew_rule_too_many_mailboxes;

/* True if [start, end) is ASCII such as "root", which a mail system may take for a user of
 * its own. */
bool ew_is_user_name(ew_lexer *lexer, size_t start, size_t end);

/* The end of an address at `at` that is two dot-atoms in ASCII without a "?", or 0. The text is
 * padded. */
EW_INLINE size_t ew_simple_address_end(const char *text, size_t at, size_t *at_sign)
{
    *at_sign = ew_dot_atom_end(text, at);
    if (*at_sign == at || text[*at_sign] != '@')
        return 0;
    const size_t end = ew_dot_atom_end(text, *at_sign + 1);
    return end > *at_sign + 1 ? end : 0;
}

/* False at the end of the list, or once the call has failed. */
bool ew_next_member(ew_members *members, ew_member *member);
bool ew_next_member_plain(ew_members *members, ew_member *member);

/* The text of a list's member: its name, address and comments. */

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

/* Appends the member's address. Returns where its domain starts in `out`, or 0. */
size_t ew_put_address(ew_lexer *lexer, const ew_member *member, ew_buf *out);

/* Appends [start, end) unfolded. A byte that is no text becomes U+FFFD, never a space or a letter,
 * which could make an address into somebody else's. */
void ew_put_address_text(ew_lexer *lexer, size_t start, size_t end, ew_buf *out);

/* True if the mailbox's name holds an address other than its own. If there is no memory, it marks
 * `out` as failed. */
bool ew_name_holds_other_address(const ew_mailbox *mailbox, ew_buf *out);

#endif
