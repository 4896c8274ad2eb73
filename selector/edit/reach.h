/* Which elements a selector can look at. */
#ifndef EW_SELECTOR_EDIT_REACH_H
#define EW_SELECTOR_EDIT_REACH_H

#include "selector/tree.h"

/* True if the compounds and combinators from `first` to `end` select and look at nothing outside a
 * subtree, given that the first compound is matched at least `level` levels below its root. */
bool ew_stays_inside(const ew_node *first, const ew_node *end, long level);

#endif
