/* Choosing which elements to test, and collecting those that match. */
#ifndef EW_MATCH_FIND_H
#define EW_MATCH_FIND_H

#include "selector/match/program.h"

typedef enum ew_extent { EW_FIND_ALL, EW_FIND_OUTER, EW_FIND_FIRST } ew_extent;

/* Appends the matching nodes to `found`, as pointers in tree order. It searches under the query's
 * origin, or with `is_whole`, in the origin, its later siblings and their descendants. */
void ew_find(ew_query *q, ew_chain *list, bool is_whole, ew_extent extent, ew_buf *found);

/* The origin if it matches, or with `climbs` its nearest ancestor that does; or NULL. */
void *ew_find_upwards(ew_query *q, ew_chain *list, bool climbs);

#endif
