/* The structure of an address list: its members, and where the parts of each lie. */
#ifndef EW_MIME_FIELDS_MEMBER_H
#define EW_MIME_FIELDS_MEMBER_H

#include "mime/fields/lexer.h"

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
    size_t sign;      /* the "@", if the address is known to be two dot-atoms in ASCII; or 0 */
    size_t comma;     /* the first that a typed name has taken in, or 0 */
    uint32_t defects; /* of its structure; they have been noted */
    bool ends_group;
} ew_member;

/* Start with the lexer, and the rest zeroed. */
typedef struct ew_members {
    ew_lexer *lexer;
    size_t next;
    size_t semicolon; /* in typed text, the next one that has been looked for */
    bool in_group;
} ew_members;

/* False at the end of the list, or once the reading has failed. */
bool ew_next_member(ew_members *members, ew_member *member);
bool ew_next_member_plain(ew_members *members, ew_member *member);

#endif
