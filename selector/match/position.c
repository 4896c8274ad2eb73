/* An element's place among its siblings: Selectors sections 13.3 and 13.4.
 *
 * A near place is counted. Once a predicate has had to count far twice, it numbers the whole row of
 * siblings into the memo, so that no row costs more than its length.
 */
#include "selector/match/search.h"

enum { NEAR = 32 };

bool ew_nth_has(ew_nth nth, size_t place)
{
    const int64_t distance = (int64_t)place - nth.b;
    return distance == 0 || (nth.a != 0 && (distance > 0) == (nth.a > 0) && distance % nth.a == 0);
}

/* The sibling on the side that places are counted from. */
static ew_element *before(const ew_query *q, const ew_predicate *predicate, ew_element *element)
{
    return predicate->position.from_last ? ew_next(q, element) : ew_previous(q, element);
}

static ew_element *after(const ew_query *q, const ew_predicate *predicate, ew_element *element)
{
    return predicate->position.from_last ? ew_previous(q, element) : ew_next(q, element);
}

/* `name` is that of `element`, unless there is an index. */
static bool has_type_of(ew_query *q, ew_element *other, ew_element *element, ew_str name)
{
    return (q->index ? ew_entry_of(other)->type == ew_entry_of(element)->type
                     : ew_str_equal(ew_local_name(q, other), name)) &&
           ew_has_uri(q, ew_node_of(q, other), ew_uri(q, ew_node_of(q, element)));
}

/* Counts over at most `reach` siblings, and gives 0 if that is not enough. It may give any place
 * that is too high to match in place of a higher one. */
EW_NOINLINE static size_t count_place(ew_query *q, ew_predicate *predicate, ew_element *element,
                                      size_t reach)
{
    const ew_nth nth = predicate->position.nth;
    const bool of_type = predicate->position.of_type;
    EW_SCRATCH(scratch, char, 64);
    const ew_str name =
        of_type && !q->index ? ew_checked(q, q->tree->name(element, &scratch)) : EW_STR("");
    size_t place = 1;
    ew_element *other = element;
    while ((nth.a > 0 || (int64_t)place <= nth.b) && (other = before(q, predicate, other))) {
        if (reach-- == 0 || !ew_spend(q, 1)) {
            place = 0;
            break;
        }
        if (of_type && !has_type_of(q, other, element, name))
            continue;
        if (other == predicate->position.last) {
            place += predicate->position.last_place;
            break;
        }
        place++;
    }
    ew_buf_free(&scratch);
    return place;
}

/* The count so far for the type of `element`. NULL if the query has failed. */
static uint32_t *counter_of(ew_query *q, ew_names *types, ew_element *element)
{
    void *const node = ew_node_of(q, element);
    const ew_atom uri = ew_intern(q, types, 0, ew_uri(q, node));
    const ew_atom type = ew_intern(q, types, uri, ew_local_name(q, node));
    return type ? &ew_name_of(types, type)->count : NULL;
}

EW_NOINLINE static void number_by_type(ew_query *q, ew_predicate *predicate, ew_element *first)
{
    ew_names types = {0};
    uint32_t *count;
    for (; first && (count = counter_of(q, &types, first)); first = after(q, predicate, first))
        ew_remember_number(q, predicate, first, ++*count);
    ew_names_free(&types);
}

/* An element that is not "of S" gets the place 0. */
static void number_row(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    for (ew_element *other; (other = before(q, predicate, element));)
        element = other;
    if (predicate->position.of_type) {
        number_by_type(q, predicate, element);
        return;
    }
    for (size_t count = 0; element && !q->failure; element = after(q, predicate, element))
        ew_remember_number(
            q, predicate, element,
            !predicate->list || ew_list_matches(q, predicate->list, element) ? ++count : 0);
}

static size_t place_of(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    if (q->index && !predicate->list && !predicate->position.of_type)
        return ew_entry_of(element)->place[predicate->position.from_last];
    if (element == predicate->position.last)
        return predicate->position.last_place;
    const ew_answer *known =
        predicate->list || predicate->position.went_far ? ew_recall(q, predicate, element) : NULL;
    if (known)
        return known->number;
    if (predicate->list && !ew_list_matches(q, predicate->list, element))
        return 0;
    const size_t place = predicate->list ? 0 : count_place(q, predicate, element, NEAR);
    if (place > 0)
        return place;
    if (!predicate->list && !predicate->position.went_far) {
        predicate->position.went_far = true;
        return count_place(q, predicate, element, SIZE_MAX);
    }
    number_row(q, predicate, element);
    known = ew_recall(q, predicate, element);
    return known ? known->number : 0;
}

bool ew_matches_position(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    const size_t place = place_of(q, predicate, element);
    predicate->position.last = element;
    predicate->position.last_place = place;
    return place > 0 && ew_nth_has(predicate->position.nth, place);
}
