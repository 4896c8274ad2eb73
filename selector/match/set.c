/* Making a set: judging each member of its lists, putting the members in cascade order, and filing
 * each under a name that it needs.
 *
 * A member's chain holds a search's place and a page's atoms, so the set keeps none. Each search
 * compiles the few members whose name its page has.
 */
#include "selector/match/set.h"

#include "core/alloc.h"
#include "selector/match/predicates.h"

/* The names that one member needs, as a range of builder.needs. */
typedef struct need_range {
    size_t start;
    size_t end;
} need_range;

typedef struct builder {
    ew_selector_set *set;
    ew_buf members; /* of ew_set_member, in the order of the lists */
    ew_buf ranges;  /* of need_range, one for each member */
    ew_buf needs;   /* of ew_atom */
    bool has_failed;
} builder;

static const ew_index_key key_of_kind[] = {[EW_PREDICATE_TYPE] = EW_KEY_TYPE,
                                           [EW_PREDICATE_ID] = EW_KEY_ID,
                                           [EW_PREDICATE_CLASS] = EW_KEY_CLASS,
                                           [EW_PREDICATE_ATTRIBUTE] = EW_KEY_ATTRIBUTE};

/* A name's `count` is how often it is needed. */
static void add_need(builder *b, const ew_predicate *predicate)
{
    ew_names *const names = &b->set->names;
    const ew_atom atom = ew_names_add(names, key_of_kind[predicate->kind], predicate->html_name);
    if (!atom) {
        b->has_failed = true;
        return;
    }
    ew_name_of(names, atom)->count++;
    ew_put(&b->needs, &atom, sizeof atom);
}

/* Adds the names that every match of `chain` needs. False if nothing can match it on any page. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each pair of parentheses, which are limited */
static bool add_needs(builder *b, const ew_chain *chain)
{
    for (const ew_step *step = chain->steps; step <= chain->last; step++) {
        for (const ew_predicate *predicate = step->predicates; predicate && !b->has_failed;
             predicate = predicate->next) {
            if (predicate->kind != EW_PREDICATE_OTHER)
                add_need(b, predicate);
            if (predicate->function != ew_matches_is && predicate->function != ew_matches_has)
                continue;
            const ew_chain *const list = predicate->list;
            if (!list || (!list->next && !add_needs(b, list)))
                return false;
        }
    }
    return true;
}

/* The member is compiled as for quirks mode, which puts all its names in lower case. */
static void add_member(builder *b, uint32_t list, const ew_selector *selector, const ew_node *node)
{
    const size_t index = (size_t)(node - selector->nodes);
    ew_query q = {.mode = EW_TREE_QUIRKS, .options = &(ew_matcher_options){.budget = UINT64_MAX}};
    ew_storage storage;
    ew_query_open(&q, &storage);
    const ew_chain *const chain = ew_compile(&q, selector, node);
    const size_t start = EW_ITEM_COUNT(&b->needs, ew_atom);
    if (!q.failure && add_needs(b, chain)) {
        const ew_set_member member = {selector, node, list,
                                      .specificity = ew_selector_specificity(selector, index)};
        const need_range range = {start, EW_ITEM_COUNT(&b->needs, ew_atom)};
        ew_put(&b->members, &member, sizeof member);
        ew_put(&b->ranges, &range, sizeof range);
        b->set->size += node->size;
    }
    ew_set_skip skip = {.list = list, .member = index};
    const ew_status status = ew_query_close(&q, &skip.error);
    if (status == EW_ERR_UNSUPPORTED)
        ew_put(&b->set->skips, &skip, sizeof skip);
    else if (status != EW_OK)
        b->has_failed = true;
}

static void add_list(builder *b, uint32_t list, const ew_selector *original)
{
    const ew_selector_options options = ew_options_of(original);
    ew_selector *copy;
    if (!ew_room(&b->set->copies, sizeof(ew_selector *)) ||
        ew_selector_parse(original->text.data, original->text.len, &options, &copy, NULL) !=
            EW_OK) {
        b->has_failed = true;
        return;
    }
    ew_put(&b->set->copies, &copy, sizeof(ew_selector *));
    EW_FOR_CHILDREN (member, copy->nodes)
        if (member->kind == EW_SELECTOR_COMPLEX)
            add_member(b, list, copy, member);
}

/* The name that a page is least likely to have. Most pages have most types and many attributes, and
 * of ids and classes the rarest is taken to be the one that the fewest members need. */
static ew_atom rarest_need(const builder *b, need_range range)
{
    static const unsigned commonness[] = {
        [EW_KEY_ID] = 0, [EW_KEY_CLASS] = 0, [EW_KEY_ATTRIBUTE] = 1, [EW_KEY_TYPE] = 2};
    ew_atom rarest = 0;
    uint64_t least = UINT64_MAX;
    for (size_t i = range.start; i < range.end; i++) {
        const ew_atom atom = EW_ITEMS(&b->needs, ew_atom)[i];
        const ew_name *const name = ew_name_of(&b->set->names, atom);
        const uint64_t rank = (uint64_t)commonness[name->kind] << 32 | name->count;
        if (rank < least) {
            least = rank;
            rarest = atom;
        }
    }
    return rarest;
}

/* Appends the member that came `index`th from the lists to the set's own. */
static void file_member(builder *b, uint32_t index)
{
    ew_selector_set *const set = b->set;
    const uint32_t place = (uint32_t)EW_ITEM_COUNT(&set->members, ew_set_member);
    ew_set_member member = EW_ITEMS(&b->members, ew_set_member)[index];
    const ew_atom atom = rarest_need(b, EW_ITEMS(&b->ranges, need_range)[index]);
    uint32_t *const latest = atom ? &ew_name_of(&set->names, atom)->start : &set->unfiled;
    member.next = *latest;
    *latest = place + 1;
    ew_put(&set->members, &member, sizeof member);
}

enum { COUNTERS = 3 };

/* The counters of a specificity, from the least significant. */
static uint32_t counter_of(ew_specificity specificity, unsigned which)
{
    return ((const uint32_t[COUNTERS]){specificity.c, specificity.b, specificity.a})[which];
}

/* Sorts by each counter in turn. That is stable, so equal members stay in the order of the lists.
 * No counter is above the number of a member's nodes, so it takes linear time. */
static bool file_in_cascade_order(builder *b)
{
    const ew_set_member *const members = EW_ITEMS(&b->members, ew_set_member);
    const uint32_t count = (uint32_t)EW_ITEM_COUNT(&b->members, ew_set_member);
    size_t limit = 1;
    for (uint32_t i = 0; i < count; i++)
        limit = EW_MAX(limit, members[i].node->size);
    ew_keyed *const order = ew_realloc(NULL, 2 * sizeof *order * count + limit * sizeof(uint32_t));
    if (!order)
        return false;
    ew_keyed *const items = order + count;
    uint32_t *const counters = (uint32_t *)(items + count);
    for (uint32_t i = 0; i < count; i++)
        order[i].value = i;
    for (unsigned which = 0; which < COUNTERS; which++) {
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t index = order[i].value;
            items[i] = (ew_keyed){counter_of(members[index].specificity, which), index};
        }
        memset(counters, 0, limit * sizeof *counters);
        ew_sort_by_key(items, count, counters, limit, order);
    }
    for (uint32_t i = 0; i < count; i++)
        file_member(b, order[i].value);
    ew_free(order);
    return !b->set->members.failed;
}

/* False if there is no memory. Lists and members are numbered in 32 bits, which is as many as would
 * fill hundreds of gigabytes. */
static bool build(ew_selector_set *set, const ew_selector *const *lists, size_t count)
{
    builder b = {.set = set};
    for (size_t i = 0; i < count && !b.has_failed; i++) {
        add_list(&b, (uint32_t)i, lists[i]);
        b.has_failed |= (uint64_t)i + set->size >= INT32_MAX;
    }
    const bool is_built = !b.has_failed && !b.members.failed && !b.ranges.failed &&
                          !b.needs.failed && !set->skips.failed && file_in_cascade_order(&b);
    ew_buf_free(&b.members);
    ew_buf_free(&b.ranges);
    ew_buf_free(&b.needs);
    return is_built;
}

static bool has_every_list(const ew_selector *const *lists, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!lists || !lists[i])
            return false;
    return true;
}

/* Makes the first skipped member the call's defect. Its range would be in no one input. */
static void report_first_skip(const ew_selector_set *set, ew_error *error)
{
    if (!error || set->skips.len == 0)
        return;
    const ew_set_skip *const skip = EW_ITEMS(&set->skips, ew_set_skip);
    *error = (ew_error){.rule = skip->error.rule,
                        .message = skip->error.message,
                        .item = (uint32_t)skip->list,
                        .has_item = true};
}

ew_status ew_selector_set_new(const ew_selector *const *lists, size_t count, ew_selector_set **out,
                              ew_error *error)
{
    if (out)
        *out = NULL;
    if (!ew_begin_call(out && has_every_list(lists, count), error))
        return EW_ERR_ARGUMENT;
    ew_selector_set *const set = ew_realloc(NULL, sizeof *set);
    if (set)
        *set = (ew_selector_set){0};
    if (!set || !build(set, lists, count)) {
        ew_selector_set_free(set);
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    }
    report_first_skip(set, error);
    *out = set;
    return EW_OK;
}

void ew_selector_set_free(ew_selector_set *set)
{
    if (!set)
        return;
    for (size_t i = 0; i < EW_ITEM_COUNT(&set->copies, ew_selector *); i++)
        ew_selector_free(EW_ITEMS(&set->copies, ew_selector *)[i]);
    ew_buf_free(&set->copies);
    ew_buf_free(&set->members);
    ew_buf_free(&set->skips);
    ew_names_free(&set->names);
    ew_free(set);
}

const ew_set_skip *ew_selector_set_skipped(const ew_selector_set *set, size_t index)
{
    if (!set || index >= EW_ITEM_COUNT(&set->skips, ew_set_skip))
        return NULL;
    return EW_ITEMS(&set->skips, ew_set_skip) + index;
}
