/* A call's rules as one word: the public flags, and what else its profile and direction imply. */
#ifndef EW_IDNA_RULES_H
#define EW_IDNA_RULES_H

#include "core/call.h"

#include <encword/idna.h>

enum {
    EW_IDNA_PUBLIC_FLAGS = 2 * EW_IDNA_BEST_EFFORT - 1,

    EW_IDNA_TO_ASCII = 1 << 16,
    EW_IDNA_REFUSE_ROOT_DOT = 1 << 17,
    EW_IDNA_EXEMPT_SERVICES = 1 << 18,   /* "*" and "_name", from the Bidi rule */
    EW_IDNA_REGISTRATION = 1 << 19,      /* no mapping or NFC, only IDNA2008, and ContextO */
    EW_IDNA_TRUST_ASCII = 1 << 20,       /* in all-ASCII input, "xn--" means nothing */
    EW_IDNA_REFUSE_EMPTY = 1 << 21,      /* an empty result is an error */
    EW_IDNA_ECHO_INVALID = 1 << 22,      /* the result for an invalid name is the input */
    EW_IDNA_FORBID_PUNCTUATION = 1 << 23 /* EW_IDNA_CHECK_FORBIDDEN covers EW_PUNCTUATION */
};

/* RFC 1035 section 2.3.4, in bytes of text and without the root dot. */
enum { EW_MAX_LABEL = 63, EW_MAX_NAME = 253 };

#define EW_ACE_PREFIX "xn--"
enum { EW_ACE_PREFIX_LEN = sizeof EW_ACE_PREFIX - 1 };

static inline ew_str ew_without_root_dot(ew_str name)
{
    return name.len > 0 && name.data[name.len - 1] == '.' ? ew_slice(name, 0, name.len - 1) : name;
}

EW_INLINE bool ew_limits_length(uint32_t rules)
{
    return (rules & EW_IDNA_TO_ASCII) && (rules & EW_IDNA_VERIFY_DNS_LENGTH);
}

EW_INLINE bool ew_refuses_root(uint32_t rules)
{
    return ew_limits_length(rules) &&
           (rules & (EW_IDNA_REFUSE_ROOT_DOT | EW_IDNA_DROP_ROOT_DOT)) == EW_IDNA_REFUSE_ROOT_DOT;
}

/* EW_OK, or EW_ERR_LIMIT for input past EW_IDNA_MAX_INPUT. */
static inline ew_status ew_check_input_limit(size_t len, ew_error *error)
{
    static const ew_rule too_long =
        EW_RULE(EW_ERR_LIMIT, "input-too-long", "the input is over the limit of 64 KiB");
    return len > EW_IDNA_MAX_INPUT ? ew_fail(error, &too_long, 0, 0) : EW_OK;
}

/* From a caller's options to the rules of a call. */

EW_INLINE bool ew_idna_options_ok(const ew_idna_options *options)
{
    return EW_OPTIONS_OK(options, EW_IDNA_PUBLIC_FLAGS) &&
           (unsigned)options->profile <= EW_IDNA_REGISTER &&
           !(options->without & (options->flags | ~(uint32_t)EW_IDNA_PUBLIC_FLAGS));
}

/* `direction` is EW_IDNA_TO_ASCII or 0. */
EW_INLINE uint32_t ew_idna_rules(const ew_idna_options *options, uint32_t direction)
{
    enum {
        ALWAYS = EW_IDNA_CHECK_BIDI | EW_IDNA_CHECK_JOINERS,
        STRICT = EW_IDNA_VERIFY_DNS_LENGTH | EW_IDNA_CHECK_HYPHENS | EW_IDNA_USE_STD3_RULES |
                 EW_IDNA_REFUSE_ROOT_DOT
    };
    static const uint32_t profiles[] = {
        [EW_IDNA_LOOKUP] = EW_IDNA_VERIFY_DNS_LENGTH | EW_IDNA_CHECK_FORBIDDEN |
                           EW_IDNA_FORBID_PUNCTUATION | EW_IDNA_EXEMPT_SERVICES,
        [EW_IDNA_URL] = EW_IDNA_CHECK_FORBIDDEN | EW_IDNA_TRUST_ASCII | EW_IDNA_REFUSE_EMPTY,
        [EW_IDNA_STRICT] = STRICT,
        [EW_IDNA_REGISTER] = STRICT | EW_IDNA_REGISTRATION,
    };
    const bool echoes = options->profile == EW_IDNA_URL && !direction;
    const uint32_t profile = echoes ? EW_IDNA_ECHO_INVALID : profiles[options->profile];
    return (ALWAYS | profile | direction | options->flags) & ~options->without;
}

EW_INLINE uint32_t ew_default_rules(uint32_t direction)
{
    return ew_idna_rules(&(ew_idna_options){0}, direction);
}

#endif
