#include "selector/match/search.h"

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

/* With an index, each member is tried on just those entries that have its rarest name. */
typedef struct sieve {
    ew_query *q;
    uint32_t start; /* the entries to search */
    uint32_t end;
    uint64_t *marks; /* a bit for each, set if it matches */
    bool wants_one;
} sieve;

/* Rising numbers of entries. */
typedef struct candidates {
    const uint32_t *numbers;
    uint32_t count;
} candidates;

/* False if the subject has no name that the index knows its elements by. */
static bool find_candidates(const ew_element_index *index, const ew_chain *chain,
                            candidates *fewest)
{
    bool has_any = false;
    for (const ew_predicate *test = chain->steps->tests; test && test->kind != EW_PREDICATE_OTHER;
         test = test->next) {
        if (test->name.data != test->html_name.data)
            continue;
        const ew_name *const name = test->atom ? ew_name_of(&index->names, test->atom) : NULL;
        const candidates own = {index->postings + (name ? name->start : 0), name ? name->count : 0};
        if (!has_any || own.count < fewest->count)
            *fewest = own;
        has_any = true;
    }
    return has_any;
}

/* The members of an :is() on the subject, if each of them has candidates. */
static const ew_chain *find_alternatives(const ew_element_index *index, const ew_chain *chain)
{
    for (const ew_predicate *test = chain->steps->tests; test; test = test->next) {
        const ew_chain *member = test->list;
        for (candidates unused; member && find_candidates(index, member, &unused);)
            member = member->next;
        if (test->function == ew_matches_is && !member)
            return test->list;
    }
    return NULL;
}

/* How many candidates come before `number`. */
static uint32_t count_before(candidates c, uint32_t number)
{
    uint32_t low = 0;
    for (uint32_t high = c.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (c.numbers[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Without `numbers`, every entry is a candidate. */
static void sift(sieve *s, ew_chain *chain, candidates c)
{
    ew_query *const q = s->q;
    ew_entry *const entries = ew_entries(q->index);
    for (uint32_t i = c.numbers ? count_before(c, s->start) : s->start; i < c.count; i++) {
        const uint32_t number = c.numbers ? c.numbers[i] : i;
        if (number >= s->end || q->failure)
            break;
        if (!ew_chain_matches(q, chain, (ew_element *)(entries + number)))
            continue;
        s->marks[(number - s->start) / 64] |= (uint64_t)1 << (number - s->start) % 64;
        if (s->wants_one)
            s->end = number + 1;
    }
}

static void sift_member(sieve *s, ew_chain *chain)
{
    const ew_element_index *const index = s->q->index;
    candidates c = {NULL, index->count};
    const ew_chain *member =
        find_candidates(index, chain, &c) ? NULL : find_alternatives(index, chain);
    if (!member)
        sift(s, chain, c);
    for (; member; member = member->next) {
        find_candidates(index, member, &c);
        sift(s, chain, c);
    }
}

static void collect(const sieve *s, ew_extent extent, ew_buf *found)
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

static void find_by_index(ew_query *q, ew_chain *list, const ew_entry *origin, bool is_whole,
                          ew_extent extent, ew_buf *found)
{
    const uint32_t number = (uint32_t)(origin - ew_entries(q->index));
    sieve s = {q, is_whole ? number : number + 1,
               is_whole ? q->index->count : number + origin->size,
               .wants_one = extent == EW_FIND_FIRST};
    const size_t words = (s.end - s.start) / 64 + 1;
    if (!(s.marks = ew_allocate(q, words, sizeof *s.marks)))
        return;
    memset(s.marks, 0, words * sizeof *s.marks);
    for (; list; list = list->next)
        sift_member(&s, list);
    collect(&s, extent, found);
}

void ew_find_matches(ew_query *q, ew_chain *list, bool is_whole, ew_extent extent, ew_buf *found)
{
    if (q->index)
        find_by_index(q, list, ew_entry_of(ew_element_of(q, q->origin)), is_whole, extent, found);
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
