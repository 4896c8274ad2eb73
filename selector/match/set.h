/* A set of selector lists from the inside: set.c makes one, and find_set.c runs it. */
#ifndef EW_SELECTOR_MATCH_SET_H
#define EW_SELECTOR_MATCH_SET_H

#include "selector/match/program.h"

#include <encword/selector/set.h>

/* A complex selector of one of the lists. */
typedef struct ew_set_member {
    const ew_selector *selector; /* the set's copy of its list */
    const ew_node *node;
    uint32_t list;
    ew_specificity specificity;
    uint32_t next; /* the next that is filed under the same name, counted from 1; or 0 */
} ew_set_member;

/* Members are in cascade order. Each is filed under one name that a page must have if the member is
 * to match, so that a search never looks at most of them. */
struct ew_selector_set {
    ew_buf copies;  /* of ew_selector *, one for each list */
    ew_buf members; /* of ew_set_member */
    ew_buf skips;   /* of ew_set_skip */
    /* These are in lower case, which serves every mode of a document. A name's `start` is the first
     * member that is filed under it, counted in the same way as `next`. */
    ew_names names;
    uint32_t unfiled; /* the first of the members that need no name */
    size_t size;      /* the nodes of all the members */
};

/* Something to be sorted, and its place in the order. */
typedef struct ew_keyed {
    uint32_t key;
    uint32_t value;
} ew_keyed;

/* A stable counting sort of `count` items into `sorted`. The keys are less than `limit`, and
 * `counters` is that many zeros. */
static inline void ew_sort_by_key(const ew_keyed *items, size_t count, uint32_t *counters,
                                  size_t limit, ew_keyed *sorted)
{
    for (size_t i = 0; i < count; i++)
        counters[items[i].key]++;
    for (size_t key = 1; key < limit; key++)
        counters[key] += counters[key - 1];
    for (size_t i = count; i-- > 0;)
        sorted[--counters[items[i].key]] = items[i];
}

#endif
