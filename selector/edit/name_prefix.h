/* Giving a message's ids and classes a prefix, so that they cannot clash with the page's own. */
#ifndef EW_SELECTOR_EDIT_NAME_PREFIX_H
#define EW_SELECTOR_EDIT_NAME_PREFIX_H

#include "selector/edit/splice.h"

/* Rewrites `node` if it is an id, a class, or a test of the value of either attribute. */
void ew_splice_name_prefix(ew_splicer *s, ew_str name_prefix, const ew_node *node);

#endif
