/* A call's rules as one word: the public flags, and what else its profile and direction imply. */
#ifndef EW_IDNA_RULES_H
#define EW_IDNA_RULES_H

#include "core/call.h"

#include <encword/idna.h>

enum {
    EW_IDNA_PUBLIC_FLAGS = 2 * EW_IDNA_BEST_EFFORT - 1,

    EW_IDNA_TO_ASCII = 1 << 16,
    EW_IDNA_REFUSE_ROOT_DOT = 1 << 17,
    EW_IDNA_EXEMPT_SERVICES = 1 << 18, /* "*" and "_name", from the Bidi rule */
    EW_IDNA_REGISTRATION = 1 << 19,    /* no mapping or NFC, only IDNA2008, and ContextO */
    EW_IDNA_TRUST_ASCII = 1 << 20,     /* in all-ASCII input, "xn--" means nothing */
    EW_IDNA_REFUSE_EMPTY = 1 << 21,    /* an empty result is an error */
    EW_IDNA_ECHO_INVALID = 1 << 22     /* the result for an invalid name is the input */
};

/* RFC 1035 section 2.3.4, in bytes of text and without the root dot. */
enum { EW_MAX_LABEL = 63, EW_MAX_NAME = 253 };

#define EW_ACE_PREFIX "xn--"
enum { EW_ACE_PREFIX_LEN = sizeof EW_ACE_PREFIX - 1 };

EW_INLINE bool ew_limits_length(uint32_t rules)
{
    return (rules & EW_IDNA_TO_ASCII) && (rules & EW_IDNA_VERIFY_DNS_LENGTH);
}

EW_INLINE bool ew_refuses_root(uint32_t rules)
{
    return ew_limits_length(rules) &&
           (rules & (EW_IDNA_REFUSE_ROOT_DOT | EW_IDNA_DROP_ROOT_DOT)) == EW_IDNA_REFUSE_ROOT_DOT;
}

static inline bool ew_is_ascii(ew_str text)
{
    unsigned char all = 0;
    for (size_t i = 0; i < text.len; i++)
        all |= (unsigned char)text.data[i];
    return all < 0x80;
}

/* EW_OK, or EW_ERR_LIMIT for input past EW_IDNA_MAX_INPUT. */
static inline ew_status ew_check_input_limit(size_t len, ew_error *error)
{
    static const ew_rule too_long = {EW_ERR_LIMIT, "input-too-long",
                                     "the input is over the limit of 64 KiB"};
    return len > EW_IDNA_MAX_INPUT ? ew_fail(error, &too_long, 0, 0) : EW_OK;
}

#endif
