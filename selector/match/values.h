/* What the search for a set has learnt of the page's attribute values. */
#ifndef EW_SELECTOR_MATCH_VALUES_H
#define EW_SELECTOR_MATCH_VALUES_H

#include "selector/match/program.h"

typedef struct ew_values {
    struct ew_value_table **tables; /* for each atom of the index that names an attribute */
    ew_names asked;                 /* the distinct selectors, each with its list of elements */
} ew_values;

/* Between these two calls the query, which must have an index, narrows by value. */
void ew_values_open(ew_values *values, ew_query *q);
void ew_values_close(ew_values *values, ew_query *q);

/* Cuts the candidates of an attribute selector down to those whose value may match, if that pays.
 * Its compound is known to have at most `rivals` candidates. */
void ew_narrow_by_value(ew_query *q, ew_predicate *predicate, uint32_t rivals);

#endif
