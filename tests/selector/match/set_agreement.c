/* A set must give what its members give one by one, as queries of their own. */
#include "reference.h"

#include "selector/tree.h"

#include <encword/selector/set.h>

#include <stdlib.h>
#include <string.h>

typedef struct verdicts {
    const flat_tree *flat;
    ew_set_match best[MOST_ELEMENTS][MOST_LISTS]; /* `element` is NULL if no member matches */
    const ew_set_match *member;                   /* the one whose query is running */
    int expected_count;
    size_t skipped;
    /* How the set has done so far */
    int count;
    ew_set_match last;
    const char *fault;
} verdicts;

static int number_of(const flat_tree *flat, const void *element)
{
    for (int e = 0; e < flat->count; e++)
        if (flat->nodes[e] == element)
            return e;
    abort();
}

static bool is_lighter(ew_specificity x, ew_specificity y)
{
    return x.a < y.a || (x.a == y.a && (x.b < y.b || (x.b == y.b && x.c < y.c)));
}

static bool expect_match(void *element, void *user)
{
    verdicts *const v = user;
    ew_set_match *const best = &v->best[number_of(v->flat, element)][v->member->list];
    if (!best->element)
        v->expected_count++;
    if (!best->element || !is_lighter(v->member->specificity, best->specificity))
        *best = *v->member;
    best->element = element;
    return true;
}

/* Runs a member as a selector of its own. False if the set is wrong about skipping it. */
static bool run_member(verdicts *v, ew_matcher *matcher, const ew_selector_set *set,
                       const ew_selector *list, const ew_set_match *member)
{
    const ew_str text = list->text;
    const ew_span span = ew_selector_node_at(list, member->member).span;
    const ew_selector_options options = ew_options_of(list);
    ew_selector *alone;
    if (ew_selector_parse(text.data + span.offset, span.length, &options, &alone, NULL) != EW_OK)
        return false;
    v->member = member;
    const ew_status status = ew_matcher_find(matcher, alone, expect_match, v, NULL);
    ew_selector_free(alone);
    if (status != EW_ERR_UNSUPPORTED)
        return status == EW_OK;
    const ew_set_skip *const skip = ew_selector_set_skipped(set, v->skipped++);
    return skip && skip->list == member->list && skip->member == member->member;
}

static bool run_members(verdicts *v, ew_matcher *matcher, const ew_selector_set *set,
                        const ew_selector *const *lists, size_t list_count)
{
    for (size_t i = 0; i < list_count; i++) {
        EW_FOR_CHILDREN (node, lists[i]->nodes) {
            const size_t index = (size_t)(node - lists[i]->nodes);
            const ew_set_match member = {NULL, i, ew_selector_specificity(lists[i], index), index};
            if (!run_member(v, matcher, set, lists[i], &member))
                return false;
        }
    }
    return !ew_selector_set_skipped(set, v->skipped);
}

static bool follows(const flat_tree *flat, const ew_set_match *match, const ew_set_match *last)
{
    if (match->element != last->element)
        return number_of(flat, match->element) > number_of(flat, last->element);
    return is_lighter(last->specificity, match->specificity) ||
           (!is_lighter(match->specificity, last->specificity) && last->list < match->list);
}

static bool check_match(const ew_set_match *match, void *user)
{
    verdicts *const v = user;
    const ew_set_match *const best = &v->best[number_of(v->flat, match->element)][match->list];
    if (!best->element)
        v->fault = "a match that no query has";
    else if (match->member != best->member ||
             memcmp(&match->specificity, &best->specificity, sizeof best->specificity) != 0)
        v->fault = "a member that is not the heaviest";
    else if (v->count > 0 && !follows(v->flat, match, &v->last))
        v->fault = "the order";
    v->last = *match;
    v->count++;
    return !v->fault;
}

static const char *check_set(verdicts *v, ew_matcher *matcher, const ew_selector_set *set)
{
    for (int pass = 0; pass < 2; pass++) {
        v->count = 0;
        if (ew_matcher_find_set(matcher, set, check_match, v, NULL) != EW_OK ||
            ew_matcher_index(matcher, NULL) != EW_OK)
            return "a failure";
        if (v->fault)
            return v->fault;
        if (v->count != v->expected_count)
            return "a missing match";
    }
    return NULL;
}

const char *find_set_disagreement(const flat_tree *flat, void *root,
                                  const ew_selector *const *lists, size_t list_count, int *count)
{
    verdicts *const v = calloc(1, sizeof *v);
    ew_matcher *matcher;
    ew_selector_set *set;
    if (!v || ew_matcher_new(flat->tree, root, NULL, &matcher, NULL) != EW_OK ||
        ew_selector_set_new(lists, list_count, &set, NULL) != EW_OK)
        abort();
    v->flat = flat;
    const char *const fault = run_members(v, matcher, set, lists, list_count)
                                  ? check_set(v, matcher, set)
                                  : "the skipped members";
    *count = v->count;
    ew_selector_set_free(set);
    ew_matcher_free(matcher);
    free(v);
    return fault;
}
