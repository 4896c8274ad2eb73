/* The public calls of encword/selector/match.h. */
#include "selector/match/matcher.h"

#include "core/alloc.h"
#include "selector/match/search.h"
#include "selector/match/values.h"

enum {
    MANY_MEMBERS = 16,            /* a list this long is run much as a set is */
    TRIES_PER_INDEXED_ELEMENT = 8 /* indexing an element costs about as much as trying so many */
};

static const ew_rule not_an_element =
    EW_RULE(EW_ERR_ARGUMENT, "not-an-element", "the node is the document, not an element");

static bool is_complete(const ew_tree *tree)
{
    return tree->parent && tree->first_child && tree->next_sibling && tree->previous_sibling &&
           tree->name && tree->attribute && tree->value && tree->text;
}

ew_status ew_matcher_new(const ew_tree *tree, void *root, const ew_matcher_options *options,
                         ew_matcher **out, ew_error *error)
{
    if (out)
        *out = NULL;
    if (!ew_begin_call(tree && is_complete(tree) && root && out, error))
        return EW_ERR_ARGUMENT;
    const ew_tree_mode mode = tree->mode ? tree->mode(root) : EW_TREE_HTML;
    if ((options && !EW_OPTIONS_OK(options, 0)) || (unsigned)mode > EW_TREE_XML ||
        !EW_RESERVED_OK(tree))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    ew_matcher *const matcher = ew_realloc(NULL, sizeof *matcher);
    if (!matcher)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    *matcher = (ew_matcher){.tree = *tree, .root = root, .mode = mode};
    if (options)
        matcher->options = *options;
    *out = matcher;
    return EW_OK;
}

void ew_matcher_free(ew_matcher *matcher)
{
    if (matcher)
        ew_index_free(&matcher->index);
    ew_free(matcher);
}

bool ew_matcher_open_query(ew_query *q, ew_storage *storage, ew_matcher *matcher, void *node)
{
    *q = (ew_query){.tree = &matcher->tree, .mode = matcher->mode, .options = &matcher->options};
    ew_query_open(q, storage);
    const bool is_document = ew_local_name(q, node).len == 0;
    q->origin = is_document ? q->tree->first_child(node) : node;
    /* An element outside the document, such as a template's content, has no entry. */
    if (matcher->has_index && ew_index_entry(q, &matcher->index, q->origin))
        q->index = &matcher->index;
    return is_document;
}

ew_status ew_matcher_index(ew_matcher *matcher, ew_error *error)
{
    if (!ew_begin_call(matcher, error))
        return EW_ERR_ARGUMENT;
    if (matcher->has_index)
        return EW_OK;
    ew_query q;
    ew_storage storage;
    ew_matcher_open_query(&q, &storage, matcher, matcher->root);
    q.steps = INT64_MAX; /* the work is linear, whatever the document */
    matcher->has_index = ew_index_build(&q, &matcher->index);
    return ew_query_close(&q, error);
}

ew_status ew_matcher_supports(const ew_selector *selector, ew_error *error)
{
    if (!ew_begin_call(selector, error))
        return EW_ERR_ARGUMENT;
    ew_query q = {.options = &(ew_matcher_options){.budget = UINT64_MAX}};
    ew_storage storage;
    ew_query_open(&q, &storage);
    ew_compile(&q, selector, selector->nodes);
    return ew_query_close(&q, error);
}

/* How many elements follow `node` in `within`, itself included, counting no further than `most`. */
static uint64_t count_elements(ew_query *q, void *node, const void *within, uint64_t most)
{
    uint64_t count = 0;
    for (; node && count < most && ew_spend(q, 1); node = ew_following(q->tree, node, true, within))
        count++;
    return count;
}

/* The members of all the selector's lists, those in arguments too. */
static uint64_t count_members(const ew_selector *selector)
{
    uint64_t members = 0;
    for (const ew_node *node = selector->nodes; node < ew_after(selector->nodes); node++)
        if (node->kind == EW_SELECTOR_COMPLEX)
            members++;
    return members;
}

/* A walk tries every member on every element that it searches. For a long list that costs more than
 * an index of the whole document, unless only a small part of that is searched. */
static bool is_worth_indexing(ew_query *q, uint64_t members, bool is_document)
{
    if (is_document)
        return true;
    const uint64_t searched = count_elements(q, q->origin, q->origin, UINT32_MAX);
    const uint64_t most = searched * members / TRIES_PER_INDEXED_ELEMENT;
    return count_elements(q, ew_first_element(q), NULL, most) < most;
}

void ew_matcher_index_query(ew_query *q, ew_element_index *index)
{
    if (!q->index && q->origin && ew_index_build(q, index) && ew_index_entry(q, index, q->origin))
        q->index = index;
}

static void search(ew_query *q, const ew_selector *selector, bool is_document, ew_extent extent,
                   ew_buf *found)
{
    ew_chain *const list = ew_compile(q, selector, selector->nodes);
    if (!q->failure)
        ew_find_matches(q, list, is_document, extent, found);
}

static void search_long_list(ew_query *q, const ew_selector *selector, bool is_document,
                             ew_extent extent, ew_buf *found)
{
    ew_element_index own_index = {0};
    if (!q->index && is_worth_indexing(q, count_members(selector), is_document))
        ew_matcher_index_query(q, &own_index);
    ew_values values = {0};
    q->values = &values;
    search(q, selector, is_document, extent, found);
    ew_values_close(q);
    ew_index_free(&own_index);
}

static ew_status find(ew_matcher *matcher, const ew_selector *selector,
                      const ew_find_options *options, bool wants_one, ew_buf *found,
                      ew_error *error)
{
    static const ew_find_options defaults;
    options = options ? options : &defaults;
    if (!EW_OPTIONS_OK(options, EW_FIND_OUTERMOST))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    ew_extent extent = options->flags & EW_FIND_OUTERMOST ? EW_FIND_OUTER : EW_FIND_ALL;
    if (wants_one)
        extent = EW_FIND_FIRST;
    ew_query q;
    ew_storage storage;
    const bool is_document = ew_matcher_open_query(&q, &storage, matcher,
                                                   options->scope ? options->scope : matcher->root);
    q.selector_size = selector->nodes->size;
    if (count_members(selector) >= MANY_MEMBERS)
        search_long_list(&q, selector, is_document, extent, found);
    else
        search(&q, selector, is_document, extent, found);
    if (options->work)
        *options->work += ew_steps_taken(&q);
    return ew_query_close(&q, error);
}

ew_status ew_matcher_find_with(ew_matcher *matcher, const ew_selector *selector,
                               const ew_find_options *options,
                               bool (*found)(void *element, void *user), void *user,
                               ew_error *error)
{
    if (!ew_begin_call(matcher && selector && found, error))
        return EW_ERR_ARGUMENT;
    EW_SCRATCH(matches, void *, 128);
    const ew_status status = find(matcher, selector, options, false, &matches, error);
    for (size_t i = 0; status == EW_OK && i < EW_ITEM_COUNT(&matches, void *); i++)
        if (!found(EW_ITEMS(&matches, void *)[i], user))
            break;
    ew_scratch_release(&matches);
    return status;
}

ew_status ew_matcher_find(ew_matcher *matcher, const ew_selector *selector,
                          bool (*found)(void *element, void *user), void *user, ew_error *error)
{
    return ew_matcher_find_with(matcher, selector, NULL, found, user, error);
}

ew_status ew_matcher_first(ew_matcher *matcher, const ew_selector *selector,
                           const ew_find_options *options, void **out, ew_error *error)
{
    if (out)
        *out = NULL;
    if (!ew_begin_call(matcher && selector && out, error))
        return EW_ERR_ARGUMENT;
    EW_SCRATCH(match, void *, 1);
    const ew_status status = find(matcher, selector, options, true, &match, error);
    if (status == EW_OK && match.len > 0)
        *out = EW_ITEMS(&match, void *)[0];
    return status;
}

static ew_status find_upwards(ew_matcher *matcher, const ew_selector *selector, void *element,
                              bool climbs, void **out, ew_error *error)
{
    if (out)
        *out = NULL;
    if (!ew_begin_call(matcher && selector && element && out, error))
        return EW_ERR_ARGUMENT;
    ew_query q;
    ew_storage storage;
    if (ew_matcher_open_query(&q, &storage, matcher, element))
        ew_stop(&q, &not_an_element);
    q.selector_size = selector->nodes->size;
    ew_chain *const list = ew_compile(&q, selector, selector->nodes);
    void *const match = q.failure ? NULL : ew_find_upwards(&q, list, climbs);
    *out = q.failure ? NULL : match;
    return ew_query_close(&q, error);
}

ew_status ew_matcher_matches(ew_matcher *matcher, const ew_selector *selector, void *element,
                             bool *out, ew_error *error)
{
    void *match = NULL;
    const ew_status status =
        find_upwards(matcher, selector, element, false, out ? &match : NULL, error);
    if (out)
        *out = match;
    return status;
}

ew_status ew_matcher_closest(ew_matcher *matcher, const ew_selector *selector, void *element,
                             void **out, ew_error *error)
{
    return find_upwards(matcher, selector, element, true, out, error);
}
