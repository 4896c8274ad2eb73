/* Giving a message's ids and classes a prefix, so that they cannot clash with the page's own. */
#ifndef EW_SELECTOR_EDIT_NAME_PREFIX_H
#define EW_SELECTOR_EDIT_NAME_PREFIX_H

#include "selector/edit/splice.h"

/* Rewrites `node` if it is an id, a class, or a test of the value of either attribute. */
void ew_splice_name_prefix(ew_splicer *s, ew_str name_prefix, const ew_node *node);

/* True if a TYPE or ATTRIBUTE has the lower-case `name`, and names no particular namespace. */
static inline bool ew_has_html_name(const ew_selector *selector, const ew_node *node,
                                    const char *name)
{
    const ew_node *const prefix = ew_prefix_of(node);
    return (!prefix || prefix->flags & (EW_NODE_ANY_NAMESPACE | EW_NODE_NO_NAMESPACE)) &&
           ew_is_keyword(ew_raw_name(selector, node), name);
}

#endif
