/* An element as the search sees it: an entry if the query has an index, or else the caller's node.
 * Only this file and the tests of names know which. */
#ifndef EW_MATCH_ELEMENT_H
#define EW_MATCH_ELEMENT_H

#include "selector/match/query.h"

typedef struct ew_element ew_element;

static inline const ew_entry *ew_entry_of(const ew_element *element)
{
    return (const ew_entry *)element;
}

static inline ew_element *ew_offset(ew_element *element, ptrdiff_t entries)
{
    return entries ? (ew_element *)((ew_entry *)element + entries) : NULL;
}

static inline void *ew_node_of(const ew_query *q, ew_element *element)
{
    return q->index ? ew_entry_of(element)->node : element;
}

static inline ew_element *ew_element_of(ew_query *q, void *node)
{
    return q->index ? (ew_element *)ew_index_entry(q, q->index, node) : node;
}

static inline ew_element *ew_parent(const ew_query *q, ew_element *element)
{
    return q->index ? ew_offset(element, -(ptrdiff_t)ew_entry_of(element)->up)
                    : q->tree->parent(element);
}

static inline ew_element *ew_previous(const ew_query *q, ew_element *element)
{
    return q->index ? ew_offset(element, -(ptrdiff_t)ew_entry_of(element)->back)
                    : q->tree->previous_sibling(element);
}

static inline ew_element *ew_next(const ew_query *q, ew_element *element)
{
    if (!q->index)
        return q->tree->next_sibling(element);
    const ew_entry *const entry = ew_entry_of(element);
    return entry->place[1] > 1 ? ew_offset(element, (ptrdiff_t)entry->size) : NULL;
}

static inline ew_element *ew_first_child(const ew_query *q, ew_element *element)
{
    return q->index ? ew_offset(element, ew_entry_of(element)->size > 1)
                    : q->tree->first_child(element);
}

#endif
