/* What each part of a selector can match once its page has been put inside a container.
 *
 * The container stands for both html and body, and has their attributes but for id. So an element
 * has one of three roles: html, body, or an element inside. Only the first two compounds of a
 * complex selector can be roots, which gives it up to four readings. For ".a .b p" under "#m":
 *
 *     all inside        #m .a .b p
 *     from body         #m.a .b p
 *     from html         the same here, since ".a" does not tell the two apart
 *     from both         #m.a.b p
 */
#ifndef EW_SELECTOR_EDIT_ROLES_H
#define EW_SELECTOR_EDIT_ROLES_H

#include "selector/tree.h"

/* What is known of a node, as bits. */
typedef uint16_t ew_facts;
enum {
    /* The roles in which it can match. Those of a complex selector are its subject's. */
    EW_ROLE_INSIDE = 1 << 0,
    EW_ROLE_HTML = 1 << 1,
    EW_ROLE_BODY = 1 << 2,
    EW_ROLES_ROOT = EW_ROLE_HTML | EW_ROLE_BODY,
    EW_ROLES_ALL = EW_ROLE_INSIDE | EW_ROLES_ROOT,

    EW_FACT_LOSES = 1 << 3,       /* it or a part of it reaches outside, and is left out */
    EW_FACT_CHANGES = 1 << 4,     /* it cannot be copied as it is, even for an element inside */
    EW_FACT_NAMES_ROOT = 1 << 5,  /* it tells html from body */
    EW_FACT_IS_SPECIFIC = 1 << 6, /* it asks for an attribute, or for a root by name */
    EW_FACT_HAS_VENDOR = 1 << 7,  /* it has a pseudo that makes it invalid in other browsers */

    /* Only for a complex selector. */
    EW_FACT_HAS_ANCESTOR = 1 << 8, /* it has a child or descendant combinator */
    EW_READING_INSIDE = 1 << 9,
    EW_READING_FROM_BODY = 1 << 10,
    EW_READING_FROM_HTML = 1 << 11,
    EW_READING_FROM_BOTH = 1 << 12
};

typedef struct ew_survey {
    const ew_selector *selector;
    ew_facts *facts; /* one for each node */
    bool keeps_states;
    bool renames;
} ew_survey;

/* Fills in the facts of every node down to the simple selectors, in one pass. */
void ew_find_roles(const ew_survey *survey);

static inline unsigned ew_facts_of(const ew_survey *survey, const ew_node *node)
{
    return survey->facts[node - survey->selector->nodes];
}

/* True for the attribute selector that tests the value of an id or class attribute. */
bool ew_tests_id_or_class(const ew_selector *selector, const ew_node *attribute);

/* True for :-moz-focusring and the like, but not for the states of WebKit's scroll bars. */
static inline bool ew_has_vendor_name(const ew_node *node)
{
    return ew_is_pseudo(node) &&
           (node->op == EW_PSEUDO_VENDOR_CLASS || node->op == EW_PSEUDO_VENDOR_ELEMENT);
}

#endif
