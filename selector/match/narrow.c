/* Learning from the index, before a search, which elements each compound could match.
 *
 * Most members of a real style sheet need a name that the page lacks, and end here. For the others,
 * the sieve tries only the candidates of a compound's rarest predicate.
 */
#include "selector/match/predicates.h"
#include "selector/match/values.h"

/* A predicate that the index knows nothing about. */
static const ew_candidates unknown = {NULL, UINT32_MAX};
static const ew_candidates none = {NULL, 0};

static ew_candidates candidates_of_step(const ew_step *step)
{
    return step->rarest ? step->rarest->candidates : unknown;
}

static ew_candidates candidates_of_is(const ew_chain *list)
{
    if (list && !list->next)
        return candidates_of_step(list->steps);
    uint64_t count = 0;
    for (; list; list = list->next)
        count += candidates_of_step(list->steps).count;
    return count < unknown.count ? (ew_candidates){NULL, (uint32_t)count} : unknown;
}

static ew_candidates candidates_of_entry(ew_query *q, const ew_entry *entry)
{
    uint32_t *const number = ew_allocate(q, 1, sizeof *number);
    if (!number)
        return none;
    *number = (uint32_t)(entry - ew_entries(q->index));
    return (ew_candidates){number, 1};
}

static ew_candidates candidates_of(ew_query *q, const ew_predicate *predicate)
{
    /* A name with capitals stands for two, one on HTML's elements and one on the others. */
    if (predicate->kind != EW_PREDICATE_OTHER)
        return predicate->name.data == predicate->html_name.data
                   ? ew_postings_of(q->index, predicate->atom)
                   : unknown;
    if (predicate->function == ew_matches_is)
        return candidates_of_is(predicate->list);
    if (predicate->function == ew_matches_has && !predicate->list)
        return none;
    if (predicate->function == ew_matches_position && predicate->position.has_list)
        return predicate->list ? unknown : none;
    if ((predicate->function == ew_matches_state || ew_asks_for_visited(predicate)) &&
        !q->options->state)
        return none;
    /* A fragment, or a tree that a program has built, can have several roots. */
    if (ew_asks_for_root(predicate) && ew_entries(q->index)->size == q->index->count)
        return candidates_of_entry(q, ew_entries(q->index));
    if (ew_asks_for_scope(predicate))
        return candidates_of_entry(q, ew_index_entry(q, q->index, q->origin));
    return unknown;
}

/* Every element passes a :not() that has lost all its members. */
static void drop_empty_negations(ew_step *step)
{
    for (ew_predicate **link = &step->predicates; *link;) {
        if ((*link)->function == ew_matches_not && !(*link)->list)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

/* False if no element can pass the step. */
static bool narrow_step(ew_query *q, ew_step *step)
{
    drop_empty_negations(step);
    step->is_cheap = true;
    for (ew_predicate *predicate = step->predicates; predicate; predicate = predicate->next) {
        predicate->candidates = candidates_of(q, predicate);
        if (predicate->kind == EW_PREDICATE_ATTRIBUTE && q->values)
            ew_narrow_by_value(q, predicate, candidates_of_step(step).count);
        if (predicate->candidates.count == 0)
            return false;
        if (predicate->candidates.count < candidates_of_step(step).count)
            step->rarest = predicate;
        if (predicate->function)
            step->is_cheap = false;
    }
    return true;
}

static bool narrow_chain(ew_query *q, ew_chain *chain)
{
    for (ew_step *step = chain->steps; step <= chain->last; step++)
        if (!narrow_step(q, step))
            return false;
    /* A step to a sibling remembers little, so the steps before it answer for its cost. */
    for (ew_step *step = chain->last; step > chain->steps; step--)
        if (!step->is_cheap && !ew_goes_up(step))
            step[-1].is_cheap = false;
    return true;
}

void ew_narrow(ew_query *q, ew_chain **list)
{
    while (*list) {
        if (narrow_chain(q, *list))
            list = &(*list)->next;
        else
            *list = (*list)->next;
    }
}
