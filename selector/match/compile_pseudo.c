/* From pseudo-classes to predicates. */
#include "selector/match/compile.h"

static const ew_rule unsupported = EW_RULE(EW_ERR_UNSUPPORTED, "unsupported-pseudo-class",
                                           "the matcher cannot judge the pseudo-class");

static bool is_root(ew_query *q, void *node)
{
    return !q->tree->parent(node);
}

static bool is_empty(ew_query *q, void *node)
{
    return !q->tree->first_child(node) && ew_text(q, node, false).len == 0;
}

static bool is_scope(ew_query *q, void *node)
{
    return node == q->origin;
}

static bool matches_node(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    return predicate->holds(q, ew_node_of(q, element));
}

static bool asks_for(const ew_predicate *predicate, ew_node_predicate *holds)
{
    return predicate->function == matches_node && predicate->holds == holds;
}

bool ew_asks_for_root(const ew_predicate *predicate)
{
    return asks_for(predicate, is_root);
}

bool ew_asks_for_visited(const ew_predicate *predicate)
{
    return asks_for(predicate, ew_is_visited);
}

bool ew_asks_for_scope(const ew_predicate *predicate)
{
    return asks_for(predicate, is_scope);
}

/* How a pseudo-class is matched: the last column of its row in pseudo_table.h. */
typedef struct matching {
    void (*compile)(ew_compiler *c, const ew_node *node); /* NULL if it cannot be judged */
    ew_predicate_function *function;                      /* for add_logical() */
    ew_node_predicate *holds;                             /* for add_node_predicate() */
    const char *types; /* the only ones that `holds` can be true of, if there are few */
    unsigned counting; /* for add_position() and add_only() */
} matching;

enum { FROM_FIRST = 0, FROM_LAST = 1, OF_TYPE = 2, OF_COLUMNS = 4 };

static const matching *matching_of(const ew_node *node);

/* What needs a shadow tree never matches. */
static void add_never(ew_compiler *c, const ew_node *node)
{
    (void)node;
    ew_compile_never(c);
}

static void add_holding(ew_compiler *c, ew_node_predicate *holds)
{
    ew_predicate *const predicate = ew_add_predicate(c, EW_PREDICATE_OTHER, matches_node);
    if (predicate)
        predicate->holds = holds;
}

void ew_compile_scope(ew_compiler *c)
{
    add_holding(c, is_scope);
}

static void add_node_predicate(ew_compiler *c, const ew_node *node)
{
    const matching *const how = matching_of(node);
    if (how->types && c->q->index)
        ew_compile_types(c, ew_str_of(how->types));
    add_holding(c, how->holds);
}

static void add_logical(ew_compiler *c, const ew_node *node)
{
    ew_predicate_function *const function = matching_of(node)->function;
    ew_predicate *const predicate = ew_add_predicate(c, EW_PREDICATE_OTHER, function);
    if (predicate)
        ew_compile_later(c, (ew_pending){node, &predicate->list, function == ew_matches_has,
                                         .is_repeated = c->is_repeated});
}

/* Without an argument, the place is the first. */
static void add_counted(ew_compiler *c, const ew_node *node, unsigned how)
{
    ew_predicate *const predicate = ew_add_predicate(
        c, EW_PREDICATE_OTHER, how & OF_COLUMNS ? ew_matches_column : ew_matches_position);
    if (!predicate)
        return;
    predicate->position.nth = node->size > 1 ? ew_nth_of(c->selector, node + 1) : (ew_nth){0, 1};
    predicate->position.from_last = how & FROM_LAST;
    predicate->position.of_type = how & OF_TYPE;
    predicate->position.has_list = node->size > 2;
    if (predicate->position.has_list)
        ew_compile_later(c, (ew_pending){node, &predicate->list, .is_repeated = true});
}

static void add_position(ew_compiler *c, const ew_node *node)
{
    add_counted(c, node, matching_of(node)->counting);
}

static void add_only(ew_compiler *c, const ew_node *node)
{
    add_position(c, node);
    add_counted(c, node, matching_of(node)->counting | FROM_LAST);
}

static void add_heading(ew_compiler *c, const ew_node *node)
{
    ew_predicate *const predicate = ew_add_predicate(c, EW_PREDICATE_OTHER, ew_matches_heading);
    if (!predicate)
        return;
    predicate->levels = node->size > 1 ? 0 : ~0U;
    EW_FOR_CHILDREN (child, node) {
        const int32_t level = ew_nth_of(c->selector, child).b;
        if (level >= 1 && level <= EW_MAX_HEADING_LEVEL)
            predicate->levels |= 1U << level;
    }
}

static void add_language(ew_compiler *c, const ew_node *node)
{
    const size_t count = node->size - 1;
    ew_str *const ranges = ew_allocate(c->q, count, sizeof *ranges);
    ew_predicate *const predicate =
        ranges ? ew_add_predicate(c, EW_PREDICATE_OTHER, ew_matches_language) : NULL;
    if (!predicate)
        return;
    for (size_t i = 0; i < count; i++)
        ranges[i] = ew_compile_value(c, node + 1 + i);
    predicate->language.ranges = ranges;
    predicate->language.count = count;
}

static void add_direction(ew_compiler *c, const ew_node *node)
{
    const ew_str word = ew_raw_value(c->selector, node + 1);
    if (ew_is_keyword(word, "ltr"))
        add_holding(c, ew_is_ltr);
    else if (ew_is_keyword(word, "rtl"))
        add_holding(c, ew_is_rtl);
    else
        ew_compile_never(c);
}

/* Every element contains the empty string. */
static void add_contains(ew_compiler *c, const ew_node *node)
{
    const ew_str text = ew_compile_value(c, node + 1);
    ew_predicate *const predicate =
        text.len > 0 ? ew_add_predicate(c, EW_PREDICATE_OTHER, ew_matches_contains) : NULL;
    if (predicate)
        predicate->needle = ew_needle_new(c->q, text, false);
}

/* Only a user, a script or the passing of time brings a state about, so the caller is asked. */
static void add_state(ew_compiler *c, const ew_node *node)
{
    if (node->size > 1 && node->op != EW_PSEUDO_STATE) { /* :current() with selectors */
        ew_cannot_judge(c, node, &unsupported);
        return;
    }
    ew_predicate *const predicate = ew_add_predicate(c, EW_PREDICATE_OTHER, ew_matches_state);
    if (!predicate)
        return;
    ew_buf *const name = ew_scratch(c->q);
    ew_put_string(name, ew_pseudos[node->op].name);
    if (node->op == EW_PSEUDO_STATE) {
        ew_put_byte(name, '(');
        ew_put_decoded(name, ew_raw_value(c->selector, node + 1));
        ew_put_byte(name, ')');
    }
    predicate->name = ew_keep_scratch(c->q);
}

/* clang-format off */
#define BY(function) {.compile = (function)}
#define BY_ARGUMENTS(name) {add_logical, .function = (name)}
#define BY_NODE(function) {add_node_predicate, .holds = (function)}
#define BY_NODE_OF(names, function) {add_node_predicate, .holds = (function), .types = (names)}
#define BY_PLACE(function, how) {function, .counting = (how)}
#define UNSUPPORTED {.compile = NULL}
#define CLASS(id, name, argument, group, reach, weight, matching) [id] = matching, /* NOLINT(bugprone-macro-parentheses) */
#define ELEMENT(...)
/* clang-format on */

static const matching *matching_of(const ew_node *node)
{
    static const matching rows[EW_PSEUDO_COUNT] = {EW_PSEUDOS(CLASS, ELEMENT)};
    return &rows[node->op];
}

void ew_compile_pseudo_class(ew_compiler *c, const ew_node *node)
{
    if (matching_of(node)->compile)
        matching_of(node)->compile(c, node);
    else
        ew_cannot_judge(c, node, &unsupported);
}
