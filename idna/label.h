/* A label under examination, and what has been found wrong with it. */
#ifndef EW_IDNA_LABEL_H
#define EW_IDNA_LABEL_H

#include "idna/rules.h"
#include "idna/tables.h"

typedef struct ew_label {
    const uint32_t *chars;
    size_t len;
    uint32_t traits; /* of all its characters; those of a-z, 0-9 and hyphen may be left out */
} ew_label;

typedef struct ew_name_rule {
    ew_rule rule;
    uint32_t defect;
} ew_name_rule;

/* An initialiser for a rule whose breach is EW_ERR_DOMAIN and of the kind EW_IDNA_DEFECT_`kind`. */
/* clang-format off */
#define EW_NAME_RULE(kind, name, message) {{EW_ERR_DOMAIN, name, message}, EW_IDNA_DEFECT_##kind}
/* clang-format on */

/* Zeroed means that nothing is wrong. */
typedef struct ew_verdict {
    uint32_t defects;
    const ew_rule *rule; /* the first that was broken, */
    size_t at;           /* and by which character; or EW_WHOLE_LABEL */
} ew_verdict;

#define EW_WHOLE_LABEL SIZE_MAX

static inline void ew_breach(ew_verdict *verdict, const ew_name_rule *broken, size_t at)
{
    if (!verdict->rule) {
        verdict->rule = &broken->rule;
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

#endif
