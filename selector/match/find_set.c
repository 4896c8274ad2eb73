/* Running a set on a page.
 *
 * The page's names call up the members that are filed under them. Those are run one by one in
 * cascade order, and a stable sort of their matches by element gives the order of the results.
 */
#include "selector/match/matcher.h"
#include "selector/match/set.h"
#include "selector/match/sieve.h"
#include "selector/match/values.h"

typedef struct set_search {
    ew_query *q;
    const ew_selector_set *set;
    uint64_t *is_called; /* a bit for each member */
    ew_buf hits;         /* of ew_keyed: an entry's number, and a member that it matches */
    uint32_t *latest;    /* for each list that has a hit, the entry that it was last kept for */
} set_search;

enum { NO_ENTRY = INT32_MAX };

static const ew_set_member *member_at(const ew_selector_set *set, uint32_t index)
{
    return EW_ITEMS(&set->members, ew_set_member) + index;
}

static size_t words_for_members(const ew_selector_set *set)
{
    return EW_ITEM_COUNT(&set->members, ew_set_member) / 64 + 1;
}

/* Calls up the members of one file, unless another spelling of its name has done so. */
static void call_file(set_search *s, uint32_t first)
{
    if (first == 0 || ew_has_bit(s->is_called, first - 1))
        return;
    for (uint32_t link = first; link != 0; link = member_at(s->set, link - 1)->next)
        ew_set_bit(s->is_called, link - 1);
}

static void call_members(set_search *s)
{
    ew_query *const q = s->q;
    const ew_names *const present = &q->index->names;
    call_file(s, s->set->unfiled);
    for (ew_atom atom = 1; atom <= ew_names_count(present); atom++) {
        const uintptr_t kind = ew_name_of(present, atom)->kind;
        if (kind == EW_KEY_CLASSES)
            continue;
        ew_str name = ew_name_text(present, atom);
        if (ew_has_capital(name)) {
            ew_put_lower(ew_scratch(q), name.data, name.len);
            name = ew_checked(q, ew_built(&q->scratch));
        }
        const ew_atom file = ew_names_find(&s->set->names, kind, name);
        if (file)
            call_file(s, ew_name_of(&s->set->names, file)->start);
    }
}

static void run_member(set_search *s, ew_sieve *sieve, uint32_t index)
{
    ew_query *const q = s->q;
    const ew_set_member *const member = member_at(s->set, index);
    ew_chain *const chain = ew_compile(q, member->selector, member->node);
    if (!chain || q->failure)
        return;
    sieve->numbers->len = 0;
    ew_sift(sieve, chain);
    const size_t count = EW_ITEM_COUNT(sieve->numbers, uint32_t);
    if (!ew_spend_memory(q, count * sizeof(ew_keyed)))
        return;
    ew_keyed *const hits = (ew_keyed *)(void *)ew_room(&s->hits, count * sizeof *hits);
    if (!hits || sieve->numbers->failed || EW_ITEM_COUNT(&s->hits, ew_keyed) + count > UINT32_MAX) {
        ew_stop(q, &ew_rule_no_memory);
        return;
    }
    for (size_t i = 0; i < count; i++)
        hits[i] = (ew_keyed){EW_ITEMS(sieve->numbers, uint32_t)[i], index};
    s->hits.len += count * sizeof *hits;
    s->latest[member->list] = NO_ENTRY;
}

static void run_members(set_search *s, bool is_whole)
{
    ew_sieve sieve;
    if (!ew_sieve_open(&sieve, s->q, is_whole))
        return;
    EW_SCRATCH(numbers, uint32_t, 256);
    sieve.numbers = &numbers;
    for (uint32_t word = 0; word < words_for_members(s->set); word++)
        for (uint64_t rest = s->is_called[word]; rest != 0; rest &= rest - 1)
            run_member(s, &sieve, word * 64 + ew_first_bit(rest));
    ew_scratch_release(&numbers);
    ew_sieve_close(&sieve);
}

/* Sorts the hits by element. Where several members of a list match one element, only the last is
 * kept, which is the heaviest. Returns the first of the `*count` that are left. */
static const ew_keyed *sort_hits(set_search *s, size_t *count)
{
    ew_query *const q = s->q;
    const size_t total = EW_ITEM_COUNT(&s->hits, ew_keyed);
    uint32_t *const counters = ew_allocate_zeroed(q, q->index->count, sizeof *counters);
    ew_keyed *const sorted = ew_allocate(q, total, sizeof *sorted);
    if (q->failure)
        return NULL;
    ew_sort_by_key(EW_ITEMS(&s->hits, ew_keyed), total, counters, q->index->count, sorted);
    size_t first = total;
    for (size_t i = total; i-- > 0;) {
        uint32_t *const latest = &s->latest[member_at(s->set, sorted[i].value)->list];
        if (*latest != sorted[i].key)
            sorted[--first] = sorted[i];
        *latest = sorted[i].key;
    }
    *count = total - first;
    return sorted + first;
}

/* The results, which last as long as the query. `*count` stays as it is if that has failed. */
static const ew_keyed *search(ew_query *q, const ew_selector_set *set, bool is_whole, size_t *count)
{
    set_search s = {.q = q, .set = set};
    s.is_called = ew_allocate_zeroed(q, words_for_members(set), sizeof *s.is_called);
    s.latest = ew_allocate(q, EW_ITEM_COUNT(&set->copies, ew_selector *), sizeof *s.latest);
    if (q->failure)
        return NULL;
    ew_values values = {0};
    q->values = &values;
    call_members(&s);
    run_members(&s, is_whole);
    ew_values_close(q);
    const ew_keyed *const results = sort_hits(&s, count);
    ew_buf_free(&s.hits);
    return results;
}

ew_status ew_matcher_find_set(ew_matcher *matcher, const ew_selector_set *set,
                              bool (*found)(const ew_set_match *match, void *user), void *user,
                              ew_error *error)
{
    if (!ew_begin_call(matcher && set && found, error))
        return EW_ERR_ARGUMENT;
    ew_query q;
    ew_storage storage;
    const bool is_document = ew_matcher_open_query(&q, &storage, matcher, matcher->root);
    q.selector_size = set->size;
    ew_element_index own_index = {0};
    ew_matcher_index_query(&q, &own_index);
    size_t count = 0;
    const ew_keyed *const results = q.index ? search(&q, set, is_document, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const ew_set_member *const member = member_at(set, results[i].value);
        const ew_set_match match = {ew_entries(q.index)[results[i].key].node, member->list,
                                    .specificity = member->specificity,
                                    .member = (size_t)(member->node - member->selector->nodes)};
        if (!found(&match, user))
            break;
    }
    ew_index_free(&own_index);
    return ew_query_close(&q, error);
}
