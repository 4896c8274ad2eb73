/* What the search for a set or a long list has learnt of the page's attribute values. */
#ifndef EW_SELECTOR_MATCH_VALUES_H
#define EW_SELECTOR_MATCH_VALUES_H

#include "selector/match/program.h"

/* Zeroed is empty. */
typedef struct ew_values {
    ew_names tables; /* the attributes' names, each with its table */
    ew_names asked;  /* the distinct selectors, each with its list of elements */
} ew_values;

/* Frees the query's `values`, and takes them from it. */
void ew_values_close(ew_query *q);

/* Cuts the candidates of an attribute selector down to those whose value may match, if that pays.
 * Its compound is known to have at most `rivals` candidates. */
void ew_narrow_by_value(ew_query *q, ew_predicate *predicate, uint32_t rivals);

#endif
