/* Finding the matches of one selector list, by a walk or with an index. */
#include "selector/match/sieve.h"

static void find_by_walking(ew_query *q, ew_chain *list, bool is_whole, ew_extent extent,
                            ew_buf *found)
{
    const ew_tree *const tree = q->tree;
    const void *const within = is_whole ? NULL : q->origin;
    void *node = is_whole ? q->origin : tree->first_child(q->origin);
    while (node && !q->failure) {
        const bool is_match = ew_list_matches(q, list, node);
        if (is_match)
            ew_put(found, &node, sizeof node);
        if (is_match && extent == EW_FIND_FIRST)
            break;
        node = ew_following(tree, node, !is_match || extent == EW_FIND_ALL, within);
    }
}

static void collect(const ew_sieve *s, ew_extent extent, ew_buf *found)
{
    const ew_entry *const entries = ew_entries(s->q->index) + s->start;
    const size_t count = s->end - s->start;
    size_t next = 0; /* the first entry that may be collected */
    for (size_t word = 0; word * 64 < count; word++) {
        for (uint64_t marks = s->marks[word]; marks != 0; marks &= marks - 1) {
            const size_t at = word * 64 + ew_first_bit(marks);
            if (at < next)
                continue;
            ew_put(found, &entries[at].node, sizeof entries[at].node);
            if (extent != EW_FIND_ALL)
                next = extent == EW_FIND_FIRST ? SIZE_MAX : at + entries[at].size;
        }
    }
}

static void find_by_index(ew_query *q, ew_chain *list, bool is_whole, ew_extent extent,
                          ew_buf *found)
{
    ew_sieve s;
    if (!list || !ew_sieve_open(&s, q, is_whole))
        return;
    s.wants_one = extent == EW_FIND_FIRST;
    for (; list; list = list->next)
        ew_sift(&s, list);
    collect(&s, extent, found);
    ew_sieve_close(&s);
}

void ew_find_matches(ew_query *q, ew_chain *list, bool is_whole, ew_extent extent, ew_buf *found)
{
    if (q->index)
        find_by_index(q, list, is_whole, extent, found);
    else
        find_by_walking(q, list, is_whole, extent, found);
    if (found->failed)
        ew_stop(q, &ew_rule_no_memory);
}

void *ew_find_upwards(ew_query *q, ew_chain *list, bool climbs)
{
    for (ew_element *element = ew_element_of(q, q->origin); element && !q->failure;
         element = climbs ? ew_parent(q, element) : NULL)
        if (ew_list_matches(q, list, element))
            return ew_node_of(q, element);
    return NULL;
}
