/* A label under examination, and what has been found wrong with it. */
#ifndef EW_IDNA_VALIDATE_H
#define EW_IDNA_VALIDATE_H

#include "idna/rules.h"
#include "idna/tables.h"

typedef struct ew_label {
    const uint32_t *chars;
    size_t len;
    uint32_t traits; /* of all its characters; those of a-z, 0-9 and hyphen may be left out */
} ew_label;

/* An initialiser for a rule whose breach is EW_ERR_DOMAIN. */
#define EW_NAME_RULE(bit, name, message) EW_RULE(EW_ERR_DOMAIN, name, message, .defect = (bit))

/* Zeroed means that nothing is wrong. */
typedef struct ew_verdict {
    uint32_t defects;
    const ew_rule *rule; /* the first that was broken, */
    size_t at;           /* and by which character; or EW_WHOLE_LABEL */
} ew_verdict;

#define EW_WHOLE_LABEL SIZE_MAX

static inline void ew_breach(ew_verdict *verdict, const ew_rule *broken, size_t at)
{
    if (!verdict->rule) {
        verdict->rule = broken;
        verdict->at = at;
    }
    verdict->defects |= broken->defect;
}

static inline bool ew_is_ascii_label(ew_label label)
{
    uint32_t all = 0;
    for (size_t i = 0; i < label.len; i++)
        all |= label.chars[i];
    return all < 0x80;
}

static inline bool ew_has_ace_prefix(ew_label label)
{
    static const uint32_t prefix[EW_ACE_PREFIX_LEN] = {'x', 'n', '-', '-'};
    return label.len >= EW_ACE_PREFIX_LEN && memcmp(label.chars, prefix, sizeof prefix) == 0;
}

/* The validity criteria of UTS #46 section 4.1, for a label that is not empty. */

/* Each character on its own: V7, U1, and the profiles' further limits. */
void ew_check_characters(ew_label label, uint32_t rules, ew_verdict *verdict);

/* All criteria but V1 and the Bidi rule. V5 cannot be broken: Punycode encodes no full stop. */
void ew_validate(ew_label label, uint32_t rules, ew_verdict *verdict);

/* True if ew_validate() would find nothing, as far as a glance can tell. */
EW_INLINE bool ew_is_clearly_valid(ew_label label, uint32_t rules)
{
    enum {
        SUSPECT = EW_NOT_VALID | EW_NOT_STD3 | EW_FORBIDDEN | EW_NOT_IDNA2008 | EW_MARK |
                  EW_CONTEXT_J | EW_CONTEXT_O
    };
    if (label.traits & SUSPECT)
        return false;
    if (rules & EW_IDNA_CHECK_HYPHENS &&
        (label.chars[0] == '-' || label.chars[label.len - 1] == '-'))
        return false;
    return label.chars[label.len > 2 ? 2 : 0] != '-';
}

/* RFC 5893 section 2, which every label must obey if any is EW_RIGHT_TO_LEFT. */
void ew_check_bidi(ew_label label, uint32_t rules, ew_verdict *verdict);

/* RFC 5892 appendix A: characters that are valid only in the right company. */

void ew_check_context_j(ew_label label, ew_verdict *verdict);
void ew_check_context_o(ew_label label, ew_verdict *verdict);

#endif
