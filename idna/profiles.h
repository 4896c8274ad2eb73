/* From a caller's options to the rules of a call. */
#ifndef EW_IDNA_PROFILES_H
#define EW_IDNA_PROFILES_H

#include "idna/rules.h"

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
        [EW_IDNA_LOOKUP] =
            EW_IDNA_VERIFY_DNS_LENGTH | EW_IDNA_CHECK_FORBIDDEN | EW_IDNA_EXEMPT_SERVICES,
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
