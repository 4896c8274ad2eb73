/* A member is tried only on the candidates of its subject. If a compound further left has few
 * candidates, that one is the anchor, and only the stretch of the index that each of its matches
 * can reach is searched:
 *
 *     #toc a       the <a> elements in the subtree of #toc
 *     h1 ~ p em    the <em> elements from each <h1> to the end of its parent
 *     .row > *     the children of each .row
 *     h2 + *       the element after each <h2>
 *
 * The anchor may also be in an :is() that the subject has, as in ":where(h2 + *):not(.plain)".
 */
#include "selector/match/sieve.h"

enum { SUBJECT, ANCHOR };

/* Trying a subject means following its combinators, which costs about as much as this
 * many anchors. */
enum { ANCHORS_PER_SUBJECT = 4 };

/* What earlier members may leave in the memo, besides one fact for each entry. */
enum { MOST_STALE_FACTS = 4096 };

bool ew_sieve_open(ew_sieve *s, ew_query *q, bool is_whole)
{
    const ew_entry *const origin = ew_index_entry(q, q->index, q->origin);
    const uint32_t number = (uint32_t)(origin - ew_entries(q->index));
    *s = (ew_sieve){.q = q, .start = number, .end = q->index->count};
    if (!is_whole) {
        s->start = number + 1;
        s->end = number + origin->size;
    }
    s->marks = ew_allocate_zeroed(q, (s->end - s->start) / 64 + 1, sizeof *s->marks);
    return !q->failure;
}

void ew_sieve_close(ew_sieve *s)
{
    ew_scratch_release(&s->merged[SUBJECT]);
    ew_scratch_release(&s->merged[ANCHOR]);
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each pair of parentheses, which are limited */
static void mark_candidates(const ew_predicate *predicate, uint64_t *bits)
{
    const ew_candidates own = predicate->candidates;
    if (own.numbers) {
        for (uint32_t i = 0; i < own.count; i++)
            ew_set_bit(bits, own.numbers[i]);
        return;
    }
    for (const ew_chain *member = predicate->list; member; member = member->next)
        mark_candidates(member->steps->rarest, bits);
}

/* Lists the candidates of an :is() in `room`: those of all its members, in order and once each. */
static ew_candidates merge_candidates(ew_query *q, const ew_predicate *predicate, ew_buf *room)
{
    const size_t words = q->index->count / 64 + 1;
    const size_t most = predicate->candidates.count;
    uint64_t *const bits = ew_scratch_room(room, words + most / 2 + 1, sizeof *bits);
    if (!bits || !ew_spend(q, words + most)) {
        ew_stop(q, &ew_rule_no_memory);
        return (ew_candidates){NULL, 0};
    }
    memset(bits, 0, words * sizeof *bits);
    mark_candidates(predicate, bits);
    uint32_t *const numbers = (uint32_t *)(bits + words);
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++)
        for (uint64_t rest = bits[word]; rest != 0; rest &= rest - 1)
            numbers[count++] = word * 64 + ew_first_bit(rest);
    return (ew_candidates){numbers, count};
}

/* How many entries have to be tried to find all that pass `step`. */
static uint32_t cost_of(const ew_sieve *s, const ew_step *step)
{
    const uint32_t all = s->q->index->count;
    return step->rarest ? EW_MIN(step->rarest->candidates.count, all) : all;
}

static ew_candidates list_candidates(ew_query *q, const ew_predicate *predicate, ew_buf *room)
{
    return predicate->candidates.numbers ? predicate->candidates
                                         : merge_candidates(q, predicate, room);
}

/* Without `numbers`, every entry is a candidate. */
static ew_candidates subjects_of(ew_sieve *s, const ew_chain *chain)
{
    const ew_predicate *const rarest = chain->steps->rarest;
    /* Merging reads the whole document's candidates, which a small search cannot pay for. */
    if (rarest && (rarest->candidates.numbers || rarest->candidates.count < s->end - s->start))
        return list_candidates(s->q, rarest, &s->merged[SUBJECT]);
    return (ew_candidates){NULL, s->q->index->count};
}

static ew_element *element_at(const ew_sieve *s, uint32_t number)
{
    return (ew_element *)(ew_entries(s->q->index) + number);
}

/* True for such as "*", "p" and ".note", which all their candidates match. */
static bool needs_no_test(const ew_chain *chain)
{
    const ew_predicate *const first = chain->steps->predicates;
    return chain->last == chain->steps &&
           (!first || (first == chain->steps->rarest && !first->function && !first->next));
}

EW_INLINE void add_match(ew_sieve *s, uint32_t number)
{
    if (s->numbers)
        ew_put(s->numbers, &number, sizeof number);
    else
        ew_set_bit(s->marks, number - s->start);
    if (s->wants_one)
        s->end = number + 1;
}

/* Tries the candidates from the entry `start` up to the entry `end`. */
static void try_range(ew_sieve *s, ew_chain *chain, ew_candidates c, uint32_t start, uint32_t end)
{
    const bool is_certain = needs_no_test(chain);
    for (uint32_t i = c.numbers ? ew_count_before(c, start) : start; i < c.count; i++) {
        const uint32_t number = c.numbers ? c.numbers[i] : i;
        if (number >= end || number >= s->end || s->q->failure)
            break;
        if (is_certain ? ew_spend(s->q, 1) : ew_chain_matches(s->q, chain, element_at(s, number)))
            add_match(s, number);
    }
}

static void try_children(ew_sieve *s, ew_chain *chain, uint32_t parent)
{
    const ew_entry *const entries = ew_entries(s->q->index);
    const uint32_t end = parent + entries[parent].size;
    for (uint32_t child = parent + 1; child < end && child < s->end && ew_spend(s->q, 1);
         child += entries[child].size)
        if (child >= s->start && ew_chain_matches(s->q, chain, element_at(s, child)))
            add_match(s, child);
}

static void try_next_sibling(ew_sieve *s, ew_chain *chain, uint32_t number)
{
    const uint32_t next = number + ew_entries(s->q->index)[number].size;
    if (ew_next(s->q, element_at(s, number)) && next >= s->start && next < s->end &&
        ew_chain_matches(s->q, chain, element_at(s, next)))
        add_match(s, next);
}

/* A step to start from in place of the subject, and the chain that it is a step of. */
typedef struct anchoring {
    ew_chain *chain;
    const ew_step *step; /* NULL if none is worth it */
    uint64_t most;       /* the cost at which another would be better */
} anchoring;

/* A cell is not inside or after its column element in any useful sense, so the choice ends at a
 * column combinator. */
static void consider_steps(const ew_sieve *s, ew_chain *chain, anchoring *best)
{
    for (const ew_step *step = chain->steps + 1;
         step <= chain->last && step->move != EW_MOVE_COLUMNS; step++)
        if (step->rarest && cost_of(s, step) <= best->most)
            *best = (anchoring){chain, step, cost_of(s, step) - 1};
}

static anchoring choose_anchor(const ew_sieve *s, ew_chain *chain)
{
    anchoring best = {.most = EW_MIN((uint64_t)ANCHORS_PER_SUBJECT * cost_of(s, chain->steps),
                                     (s->end - s->start) / 2)};
    for (const ew_predicate *p = chain->steps->predicates; p; p = p->next)
        if (p->function == ew_matches_is && p->list && !p->list->next)
            consider_steps(s, p->list, &best);
    consider_steps(s, chain, &best);
    return best;
}

/* The end of the entries that can be the subject when the entry `number` passes `anchor`. */
static uint32_t end_of_reach(const ew_sieve *s, const ew_step *anchor, uint32_t number)
{
    const ew_entry *const entry = ew_entries(s->q->index) + number;
    if (ew_goes_up(anchor))
        return number + entry->size;
    return entry->up ? number - entry->up + (entry - entry->up)->size : s->end;
}

static void try_from_anchor(ew_sieve *s, ew_chain *chain, anchoring from, ew_candidates subjects)
{
    const ew_step *const anchor = from.step;
    const ew_candidates anchors = list_candidates(s->q, anchor->rarest, &s->merged[ANCHOR]);
    const bool is_beside_subject = anchor == from.chain->steps + 1;
    const bool wants_children =
        is_beside_subject && anchor->move == EW_MOVE_PARENT && !subjects.numbers;
    const bool wants_next = is_beside_subject && anchor->move == EW_MOVE_PREVIOUS;
    /* In "a b", "a > *" and "a + b", whatever the anchor reaches needs only its own test. */
    if (is_beside_subject && anchor == from.chain->last &&
        (wants_children || wants_next || anchor->move == EW_MOVE_ANCESTORS))
        from.chain->last = from.chain->steps;
    uint32_t searched = s->start; /* the end of the stretches so far */
    for (uint32_t i = 0; i < anchors.count && anchors.numbers[i] < s->end && ew_spend(s->q, 1);
         i++) {
        const uint32_t number = anchors.numbers[i];
        const uint32_t end = end_of_reach(s, anchor, number);
        if (end <= searched || !ew_passes(s->q, anchor, element_at(s, number)))
            continue;
        if (wants_children) {
            try_children(s, chain, number);
        } else if (wants_next) {
            try_next_sibling(s, chain, number);
        } else {
            try_range(s, chain, subjects, EW_MAX(searched, number + 1), end);
            searched = end;
        }
    }
}

void ew_sift(ew_sieve *s, ew_chain *chain)
{
    ew_query *const q = s->q;
    /* Little that one member has stored is of use to the next. */
    if (q->memo.count > MOST_STALE_FACTS + (size_t)q->index->count)
        ew_memo_free(&q->memo);
    const ew_candidates subjects = subjects_of(s, chain);
    const anchoring from = choose_anchor(s, chain);
    if (from.step)
        try_from_anchor(s, chain, from, subjects);
    else
        try_range(s, chain, subjects, s->start, s->end);
}
