/* Following combinators: a backtracking search that keeps its place in the steps, not on the stack.
 *
 * A step walks from element to element until one passes its predicates and the later steps succeed
 * from there. Every element of a walk would give the same result if the walk started at it, so a
 * later walk that meets one can stop. That is what keeps a query linear. Short walks are cheaper to
 * repeat than to store, so the memo comes in only at a step's `stride`.
 *
 * For "a b" on <a><i><b/><b/></i></a>, the first <b> walks up from <i> and finds <a>. The second
 * also starts at <i>, which is the step's `last_start`, and so succeeds without a test.
 *
 * Upwards that is not enough. Any number of short walks can meet one ancestor, and the page decides
 * what testing it costs: it may have a huge attribute, or follow a million comments. So those walks
 * always look in the memo, and a random few of them are stored whole. A step that the index answers
 * alone needs none of this.
 */
#include "selector/match/search.h"

enum { STORED_ONE_IN = 32 };

typedef enum progress {
    CANDIDATE, /* step->at is to be tested */
    EXHAUSTED,
    SUCCEEDED /* the rest of the search is known to succeed */
} progress;

static progress recall(const ew_query *q, const ew_step *step, const ew_element *element)
{
    const ew_answer *const known = ew_recall(q, step, element);
    return !known ? CANDIDATE : known->number ? SUCCEEDED : EXHAUSTED;
}

/* True if the step's short walks are worth remembering too. */
static inline bool is_costly(const ew_step *step)
{
    return !step->is_cheap && ew_goes_up(step);
}

static inline progress arrive(const ew_query *q, ew_step *step, ew_element *element)
{
    step->at = element;
    if (!element)
        return EXHAUSTED;
    if (element == step->last_start)
        return step->last_result ? SUCCEEDED : EXHAUSTED;
    return ++step->hops < step->stride && !is_costly(step) ? CANDIDATE : recall(q, step, element);
}

/* The element after `element` in a walk along a line. */
static inline ew_element *hop(const ew_query *q, const ew_step *step, ew_element *element)
{
    if (step->move == EW_MOVE_ANCESTORS)
        return ew_parent(q, element);
    if (step->move == EW_MOVE_PRECEDING)
        return ew_previous(q, element);
    return step->move == EW_MOVE_CHILDREN || step->move == EW_MOVE_FOLLOWING ? ew_next(q, element)
                                                                             : NULL;
}

/* In a subtree, `hops` is the depth, and the memo says if the search succeeds below an element. */
static void remember_below(ew_query *q, const ew_step *step, bool result)
{
    if ((step->hops & (step->stride - 1)) == 0)
        ew_remember_number(q, step, step->at, result);
}

static progress advance_in_subtree(ew_query *q, ew_step *step)
{
    ew_element *next = ew_first_child(q, step->at);
    if (next) {
        const bool may_be_known = step->hops == 0 || step->hops >= step->stride;
        const progress below = may_be_known ? recall(q, step, step->at) : CANDIDATE;
        if (below == SUCCEEDED)
            return SUCCEEDED;
        if (below == CANDIDATE) {
            step->hops++;
            step->at = next;
            return CANDIDATE;
        }
    }
    while (step->hops > 0 && !(next = ew_next(q, step->at))) {
        step->hops--;
        step->at = ew_parent(q, step->at);
        remember_below(q, step, false);
    }
    step->at = next;
    return step->hops > 0 ? CANDIDATE : EXHAUSTED;
}

/* In a column, `hops` is a cursor, and the memo says if the search succeeds from an element. */
static progress advance_in_column(ew_query *q, ew_step *step)
{
    const progress known = step->hops == 0 ? recall(q, step, step->start) : CANDIDATE;
    if (known != CANDIDATE)
        return known;
    void *const node =
        ew_next_in_column(q, ew_node_of(q, step->start), step->move == EW_MOVE_CELLS, &step->hops);
    step->at = node ? ew_element_of(q, node) : NULL;
    return step->at ? CANDIDATE : EXHAUSTED;
}

static inline bool is_in_column(const ew_step *step)
{
    return step->move == EW_MOVE_COLUMNS || step->move == EW_MOVE_CELLS;
}

static inline progress advance(ew_query *q, ew_step *step)
{
    if (step->move == EW_MOVE_DESCENDANTS)
        return advance_in_subtree(q, step);
    if (EW_UNLIKELY(is_in_column(step)))
        return advance_in_column(q, step);
    return arrive(q, step, hop(q, step, step->at));
}

static inline progress begin(ew_query *q, ew_step *step, ew_element *from)
{
    step->hops = 0;
    if (ew_goes_up(step)) {
        step->start = ew_parent(q, from);
    } else if (step->move == EW_MOVE_PREVIOUS || step->move == EW_MOVE_PRECEDING) {
        step->start = ew_previous(q, from);
    } else if (step->move == EW_MOVE_NEXT || step->move == EW_MOVE_FOLLOWING) {
        step->start = ew_next(q, from);
    } else if (step->move == EW_MOVE_CHILDREN) {
        step->start = ew_first_child(q, from);
    } else {
        step->start = step->at = from;
        return advance(q, step);
    }
    return arrive(q, step, step->start);
}

EW_NOINLINE static void store_walk(ew_query *q, ew_step *step, size_t stride, bool result)
{
    if (is_in_column(step)) {
        ew_remember_number(q, step, step->start, result);
    } else if (step->move == EW_MOVE_DESCENDANTS) {
        while (step->hops > 0) {
            step->hops--;
            step->at = ew_parent(q, step->at);
            remember_below(q, step, result);
        }
    } else {
        ew_element *element = step->start;
        for (size_t hops = 1; hops <= step->hops; hops++, element = hop(q, step, element))
            if ((hops & (stride - 1)) == 0)
                ew_remember_number(q, step, element, result);
    }
}

/* Ends the step's walk. */
static inline void settle(ew_query *q, ew_step *step, bool result)
{
    step->last_start = step->start;
    step->last_result = result;
    q->rng = q->rng * 1664525 + 1013904223; /* a linear congruential generator */
    const size_t stride = is_costly(step) && q->rng < UINT32_MAX / STORED_ONE_IN ? 1 : step->stride;
    if (step->hops >= stride || step->move == EW_MOVE_DESCENDANTS)
        store_walk(q, step, stride, result);
}

bool ew_follow(ew_query *q, ew_step *first, const ew_step *last, ew_element *from)
{
    ew_step *step = first;
    for (progress now = begin(q, step, from); !q->failure;) {
        if (now == CANDIDATE && !ew_passes(q, step, step->at)) {
            now = advance(q, step);
            continue;
        }
        if (now == CANDIDATE && step != last) {
            step++;
            now = begin(q, step, step[-1].at);
            continue;
        }
        const bool result = now != EXHAUSTED;
        const ew_step *const retry = result ? NULL : step->retry;
        for (; step != retry; step--) {
            settle(q, step, result);
            if (step == first)
                return result;
        }
        now = advance(q, step);
    }
    return false;
}

bool ew_matches_is(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    return ew_list_matches(q, predicate->list, element);
}

bool ew_matches_not(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    return !ew_matches_is(q, predicate, element);
}

bool ew_matches_has(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    for (ew_chain *chain = predicate->list; chain && ew_spend(q, 1); chain = chain->next)
        if (ew_follow(q, chain->steps, chain->last, element))
            return true;
    return false;
}
