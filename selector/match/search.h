/* Whether an element matches a compiled selector. */
#ifndef EW_SELECTOR_MATCH_SEARCH_H
#define EW_SELECTOR_MATCH_SEARCH_H

#include "selector/match/predicates.h"

/* The tests of an id and of a class, on the callbacks. */
bool ew_has_identifier(ew_query *q, const ew_predicate *predicate, void *node);

/* True if elements can be found for the steps from `first` to `last`, starting beside `from`. */
bool ew_follow(ew_query *q, ew_step *first, const ew_step *last, ew_element *from);

/* The test of a type, an id or a class. */
EW_INLINE bool ew_has_name(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    if (predicate->kind == EW_PREDICATE_TYPE)
        return q->index ? ew_entry_of(element)->type == predicate->atom
                        : ew_str_equal(ew_local_name(q, element), predicate->name);
    return q->index ? ew_entry_has(q->index, ew_entry_of(element), predicate->atom)
                    : ew_has_identifier(q, predicate, element);
}

/* Each level of nesting recurses through here, so every call on that path costs stack 256 times. */
EW_INLINE bool ew_passes(ew_query *q, const ew_step *step, ew_element *element)
{
    for (ew_predicate *predicate = step->predicates; ew_spend(q, 1); predicate = predicate->next) {
        if (!predicate)
            return true;
        if (!(predicate->function ? predicate->function(q, predicate, element)
                                  : ew_has_name(q, predicate, element)))
            break;
    }
    return false;
}

EW_INLINE bool ew_chain_matches(ew_query *q, ew_chain *chain, ew_element *element)
{
    return ew_passes(q, chain->steps, element) &&
           (chain->last == chain->steps || ew_follow(q, chain->steps + 1, chain->last, element));
}

EW_INLINE bool ew_list_matches(ew_query *q, ew_chain *list, ew_element *element)
{
    for (; list; list = list->next)
        if (ew_chain_matches(q, list, element))
            return true;
    return false;
}

/* Choosing which elements to test, and collecting those that match. */

typedef enum ew_extent { EW_FIND_ALL, EW_FIND_OUTER, EW_FIND_FIRST } ew_extent;

/* Appends the matching nodes to `found`, as pointers in tree order. It searches under the query's
 * origin, or with `is_whole`, in the origin, its later siblings and their descendants. */
void ew_find_matches(ew_query *q, ew_chain *list, bool is_whole, ew_extent extent, ew_buf *found);

/* The origin if it matches, or with `climbs` its nearest ancestor that does; or NULL. */
void *ew_find_upwards(ew_query *q, ew_chain *list, bool climbs);

#endif
