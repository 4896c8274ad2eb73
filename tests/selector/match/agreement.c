#include "reference.h"

#include <stdlib.h>
#include <string.h>

typedef struct found_list {
    int count;
    void *nodes[MOST_ELEMENTS];
} found_list;

static bool add_found(void *element, void *list)
{
    found_list *const found = list;
    if (found->count == MOST_ELEMENTS)
        abort();
    found->nodes[found->count++] = element;
    return true;
}

/* True if `found` is the elements of `set` from `start` to `end`. */
static bool is_exactly(const found_list *found, const flat_tree *f, const element_set *set,
                       int start, int end, bool outermost)
{
    int count = 0;
    for (int e = start; e < end; e = outermost && set->has[e] ? f->ends[e] : e + 1)
        if (set->has[e] && (count == found->count || found->nodes[count++] != f->nodes[e]))
            return false;
    return count == found->count;
}

/* Checks the searches under `scope`, which is NO_ELEMENT for the document. */
static const char *check_finds(ew_matcher *matcher, const flat_tree *f, const ew_selector *selector,
                               const element_set *expected, int scope)
{
    const int end = scope == NO_ELEMENT ? f->count : f->ends[scope];
    ew_find_options options = {.scope = scope == NO_ELEMENT ? NULL : f->nodes[scope]};
    found_list found;
    for (options.flags = 0; options.flags <= EW_FIND_OUTERMOST;
         options.flags += EW_FIND_OUTERMOST) {
        found.count = 0;
        if (ew_matcher_find_with(matcher, selector, &options, add_found, &found, NULL) != EW_OK ||
            !is_exactly(&found, f, expected, scope + 1, end, options.flags))
            return options.flags ? "the outermost" : "find";
    }
    options.flags = 0;
    void *first;
    return ew_matcher_first(matcher, selector, &options, &first, NULL) == EW_OK &&
                   first == (found.count > 0 ? found.nodes[0] : NULL)
               ? NULL
               : "first";
}

static const char *check_element(ew_matcher *matcher, const flat_tree *f,
                                 const ew_selector *selector, const element_set *expected, int e)
{
    bool matches;
    if (ew_matcher_matches(matcher, selector, f->nodes[e], &matches, NULL) != EW_OK ||
        matches != expected->has[e])
        return "matches";
    int nearest = e;
    while (nearest != NO_ELEMENT && !expected->has[nearest])
        nearest = f->parents[nearest];
    void *closest;
    if (ew_matcher_closest(matcher, selector, f->nodes[e], &closest, NULL) != EW_OK ||
        closest != (nearest == NO_ELEMENT ? NULL : f->nodes[nearest]))
        return "closest";
    return check_finds(matcher, f, selector, expected, e);
}

static bool mentions_scope(const ew_selector *selector)
{
    bool does = false;
    ew_buf name = {0};
    for (size_t i = 0; !does && i < ew_selector_node_at(selector, 0).end; i++) {
        const ew_selector_node node = ew_selector_node_at(selector, i);
        ew_buf_clear(&name);
        ew_selector_name(selector, i, &name);
        does = node.kind == EW_SELECTOR_NESTING || node.flags & EW_SELECTOR_IMPLIES_NESTING ||
               strcmp(name.data, "scope") == 0;
    }
    ew_buf_free(&name);
    return does;
}

/* Stands in for the reference with a query for each element, which no earlier one can sway. */
static bool ask_each(ew_matcher *matcher, const flat_tree *f, const ew_selector *selector,
                     element_set *out)
{
    for (int e = 0; e < f->count; e++)
        if (ew_matcher_matches(matcher, selector, f->nodes[e], &out->has[e], NULL) != EW_OK)
            return false;
    return true;
}

static const char *check(ew_matcher *matcher, const flat_tree *f, const ew_selector *selector,
                         int chosen, int *count)
{
    void *first;
    if (ew_matcher_first(matcher, selector, NULL, &first, NULL) == EW_ERR_UNSUPPORTED)
        return first ? "a match with an error" : NULL;
    const bool has_scope = mentions_scope(selector);
    element_set in_document;
    if (!reference_matches(f, selector, 0, &in_document) &&
        (has_scope || !ask_each(matcher, f, selector, &in_document)))
        return has_scope ? NULL : "a failure";
    element_set in_chosen = in_document;
    const bool knows_chosen = !has_scope || reference_matches(f, selector, chosen, &in_chosen);
    for (int e = 0; e < f->count; e++)
        *count += in_document.has[e];
    const char *fault = NULL;
    for (int pass = 0; pass < 2 && !fault; pass++) {
        fault = check_finds(matcher, f, selector, &in_document, NO_ELEMENT);
        if (!fault && knows_chosen)
            fault = check_element(matcher, f, selector, &in_chosen, chosen);
        if (ew_matcher_index(matcher, NULL) != EW_OK)
            return "the index";
    }
    return fault;
}

const char *find_disagreement(const flat_tree *flat, const ew_selector *selector, unsigned choice,
                              int *count)
{
    ew_matcher *matcher;
    *count = 0;
    if (ew_matcher_new(flat->tree, flat->document, NULL, &matcher, NULL) != EW_OK)
        return "a new matcher";
    const char *const fault = check(matcher, flat, selector, (int)(choice % flat->count), count);
    ew_matcher_free(matcher);
    return fault;
}
