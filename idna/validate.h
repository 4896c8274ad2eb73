/* The validity criteria of UTS #46 section 4.1, for a label that is not empty. */
#ifndef EW_IDNA_VALIDATE_H
#define EW_IDNA_VALIDATE_H

#include "idna/label.h"

/* The traits that no character may have. */
EW_INLINE uint32_t ew_refused_traits(uint32_t rules)
{
    return EW_NOT_VALID | (rules & EW_IDNA_USE_STD3_RULES ? EW_NOT_STD3 : 0U) |
           (rules & EW_IDNA_CHECK_FORBIDDEN ? EW_FORBIDDEN : 0U) |
           (rules & EW_IDNA_REGISTRATION ? EW_NOT_IDNA2008 : 0U);
}

/* Each character on its own: V7, U1, and the profiles' further limits. */
void ew_check_characters(ew_label label, uint32_t rules, ew_verdict *verdict);

/* All criteria but V1 and the Bidi rule. V5 cannot be broken: Punycode encodes no full stop. */
void ew_validate(ew_label label, uint32_t rules, ew_verdict *verdict);

/* True if ew_validate() would find nothing, as far as a glance can tell. */
EW_INLINE bool ew_is_clearly_valid(ew_label label, uint32_t rules)
{
    if (label.traits & (ew_refused_traits(rules) | EW_MARK | EW_CONTEXT_J | EW_CONTEXT_O))
        return false;
    if (rules & EW_IDNA_CHECK_HYPHENS &&
        (label.chars[0] == '-' || label.chars[label.len - 1] == '-'))
        return false;
    return label.chars[label.len > 2 ? 2 : 0] != '-';
}

/* RFC 5893 section 2, which every label must obey if any is EW_RIGHT_TO_LEFT. */
void ew_check_bidi(ew_label label, uint32_t rules, ew_verdict *verdict);

#endif
