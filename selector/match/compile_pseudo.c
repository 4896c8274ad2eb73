/* From pseudo-classes to tests. */
#include "selector/match/compile.h"

static const ew_rule unsupported = {EW_ERR_UNSUPPORTED, "unsupported-pseudo-class",
                                    "the matcher cannot judge the pseudo-class"};

static bool test_root(ew_query *q, ew_test *test, ew_element *element)
{
    (void)test;
    return !ew_parent(q, element);
}

static bool test_empty(ew_query *q, ew_test *test, ew_element *element)
{
    (void)test;
    return !ew_first_child(q, element) && ew_text(q, ew_node_of(q, element), false).len == 0;
}

static bool test_scope(ew_query *q, ew_test *test, ew_element *element)
{
    (void)test;
    return ew_node_of(q, element) == q->origin;
}

static bool test_node(ew_query *q, ew_test *test, ew_element *element)
{
    return test->holds(q, ew_node_of(q, element));
}

void ew_compile_scope(ew_compiler *c)
{
    ew_add_test(c, EW_TEST_OTHER, test_scope);
}

static void add_node_test(ew_compiler *c, bool (*holds)(ew_query *q, void *node))
{
    ew_test *const test = ew_add_test(c, EW_TEST_OTHER, test_node);
    if (test)
        test->holds = holds;
}

static void add_logical(ew_compiler *c, const ew_node *node, ew_judge *judge)
{
    ew_test *const test = ew_add_test(c, EW_TEST_OTHER, judge);
    if (test)
        ew_compile_later(c, (ew_pending){node, &test->list, judge == ew_test_has,
                                         .is_repeated = c->is_repeated});
}

enum { FROM_LAST = 1, OF_TYPE = 2, OF_COLUMNS = 4 };

/* Without an argument, the place is the first. */
static void add_position(ew_compiler *c, const ew_node *node, unsigned how)
{
    ew_test *const test =
        ew_add_test(c, EW_TEST_OTHER, how & OF_COLUMNS ? ew_test_column : ew_test_position);
    if (!test)
        return;
    test->position.nth = node->size > 1 ? ew_nth_of(c->selector, node + 1) : (ew_nth){0, 1};
    test->position.from_last = how & FROM_LAST;
    test->position.of_type = how & OF_TYPE;
    if (node->size > 2)
        ew_compile_later(c, (ew_pending){node, &test->list, .is_repeated = true});
}

static void add_only(ew_compiler *c, const ew_node *node, unsigned how)
{
    add_position(c, node, how);
    add_position(c, node, how | FROM_LAST);
}

static void add_heading(ew_compiler *c, const ew_node *node)
{
    ew_test *const test = ew_add_test(c, EW_TEST_OTHER, ew_test_heading);
    if (!test)
        return;
    test->levels = node->size > 1 ? 0 : ~0U;
    EW_FOR_CHILDREN (child, node) {
        const int32_t level = ew_nth_of(c->selector, child).b;
        test->levels |= level >= 1 && level <= EW_MAX_HEADING_LEVEL ? 1U << level : 0;
    }
}

static void add_language(ew_compiler *c, const ew_node *node)
{
    const size_t count = node->size - 1;
    ew_str *const ranges = ew_allocate(c->q, count, sizeof *ranges);
    ew_test *const test = ranges ? ew_add_test(c, EW_TEST_OTHER, ew_test_language) : NULL;
    if (!test)
        return;
    for (size_t i = 0; i < count; i++)
        ranges[i] = ew_compile_value(c, node + 1 + i);
    test->language.ranges = ranges;
    test->language.count = count;
}

static void add_direction(ew_compiler *c, const ew_node *node)
{
    const ew_str word = ew_raw_value(c->selector, node + 1);
    if (ew_is_keyword(word, "ltr"))
        add_node_test(c, ew_is_ltr);
    else if (ew_is_keyword(word, "rtl"))
        add_node_test(c, ew_is_rtl);
    else
        ew_compile_never(c);
}

/* Every element contains the empty string. */
static void add_contains(ew_compiler *c, const ew_node *node)
{
    const ew_str text = ew_compile_value(c, node + 1);
    ew_test *const test = text.len > 0 ? ew_add_test(c, EW_TEST_OTHER, ew_test_contains) : NULL;
    if (test)
        test->needle = ew_needle_new(c->q, text, false);
}

static void add_state(ew_compiler *c, const ew_node *node)
{
    ew_test *const test = ew_add_test(c, EW_TEST_OTHER, ew_test_state);
    if (!test)
        return;
    ew_buf *const name = ew_scratch(c->q);
    ew_put_string(name, ew_pseudos[node->op].name);
    if (node->op == EW_PSEUDO_STATE) {
        ew_put_byte(name, '(');
        ew_put_decoded(name, ew_raw_value(c->selector, node + 1));
        ew_put_byte(name, ')');
    }
    test->name = ew_keep_scratch(c->q);
}

void ew_compile_pseudo_class(ew_compiler *c, const ew_node *node)
{
    /* clang-format off */
    switch (node->op) {
    case EW_PSEUDO_IS:
    case EW_PSEUDO_WHERE:             add_logical(c, node, ew_test_is); break;
    case EW_PSEUDO_NOT:               add_logical(c, node, ew_test_not); break;
    case EW_PSEUDO_HAS:               add_logical(c, node, ew_test_has); break;

    case EW_PSEUDO_ROOT:              ew_add_test(c, EW_TEST_OTHER, test_root); break;
    case EW_PSEUDO_EMPTY:             ew_add_test(c, EW_TEST_OTHER, test_empty); break;
    case EW_PSEUDO_SCOPE:             ew_compile_scope(c); break;
    case EW_PSEUDO_FIRST_CHILD:
    case EW_PSEUDO_NTH_CHILD:         add_position(c, node, 0); break;
    case EW_PSEUDO_LAST_CHILD:
    case EW_PSEUDO_NTH_LAST_CHILD:    add_position(c, node, FROM_LAST); break;
    case EW_PSEUDO_FIRST_OF_TYPE:
    case EW_PSEUDO_NTH_OF_TYPE:       add_position(c, node, OF_TYPE); break;
    case EW_PSEUDO_LAST_OF_TYPE:
    case EW_PSEUDO_NTH_LAST_OF_TYPE:  add_position(c, node, OF_TYPE | FROM_LAST); break;
    case EW_PSEUDO_NTH_COL:           add_position(c, node, OF_COLUMNS); break;
    case EW_PSEUDO_NTH_LAST_COL:      add_position(c, node, OF_COLUMNS | FROM_LAST); break;
    case EW_PSEUDO_ONLY_CHILD:        add_only(c, node, 0); break;
    case EW_PSEUDO_ONLY_OF_TYPE:      add_only(c, node, OF_TYPE); break;

    case EW_PSEUDO_HEADING:           add_heading(c, node); break;
    case EW_PSEUDO_LANG:              add_language(c, node); break;
    case EW_PSEUDO_DIR:               add_direction(c, node); break;
    case EW_PSEUDO_CONTAINS:          add_contains(c, node); break;

    case EW_PSEUDO_ANY_LINK:          add_node_test(c, ew_is_any_link); break;
    case EW_PSEUDO_LINK:              add_node_test(c, ew_is_unvisited); break;
    case EW_PSEUDO_VISITED:           add_node_test(c, ew_is_visited); break;
    case EW_PSEUDO_DEFINED:           add_node_test(c, ew_is_defined); break;
    case EW_PSEUDO_OPEN:              add_node_test(c, ew_is_open); break;
    case EW_PSEUDO_PAUSED:            add_node_test(c, ew_is_paused); break;
    case EW_PSEUDO_MUTED:             add_node_test(c, ew_is_muted); break;
    case EW_PSEUDO_ENABLED:           add_node_test(c, ew_is_enabled); break;
    case EW_PSEUDO_DISABLED:          add_node_test(c, ew_is_disabled); break;
    case EW_PSEUDO_CHECKED:           add_node_test(c, ew_is_checked); break;
    case EW_PSEUDO_INDETERMINATE:     add_node_test(c, ew_is_indeterminate); break;
    case EW_PSEUDO_DEFAULT:           add_node_test(c, ew_is_default); break;
    case EW_PSEUDO_REQUIRED:          add_node_test(c, ew_is_required); break;
    case EW_PSEUDO_OPTIONAL:          add_node_test(c, ew_is_optional); break;
    case EW_PSEUDO_READ_WRITE:        add_node_test(c, ew_is_read_write); break;
    case EW_PSEUDO_READ_ONLY:         add_node_test(c, ew_is_read_only); break;
    case EW_PSEUDO_PLACEHOLDER_SHOWN: add_node_test(c, ew_shows_placeholder); break;

    /* These need a shadow tree. */
    case EW_PSEUDO_HOST: case EW_PSEUDO_HOST_CONTEXT: case EW_PSEUDO_HAS_SLOTTED:
        ew_compile_never(c);
        break;

    /* Only a user, a script or the passing of time brings these about. */
    case EW_PSEUDO_HOVER: case EW_PSEUDO_ACTIVE: case EW_PSEUDO_FOCUS: case EW_PSEUDO_FOCUS_WITHIN:
    case EW_PSEUDO_FOCUS_VISIBLE: case EW_PSEUDO_TARGET: case EW_PSEUDO_USER_VALID:
    case EW_PSEUDO_USER_INVALID: case EW_PSEUDO_AUTOFILL: case EW_PSEUDO_POPOVER_OPEN:
    case EW_PSEUDO_MODAL: case EW_PSEUDO_FULLSCREEN: case EW_PSEUDO_PICTURE_IN_PICTURE:
    case EW_PSEUDO_XR_OVERLAY: case EW_PSEUDO_INTEREST_SOURCE: case EW_PSEUDO_INTEREST_TARGET:
    case EW_PSEUDO_PLAYING: case EW_PSEUDO_SEEKING: case EW_PSEUDO_BUFFERING:
    case EW_PSEUDO_STALLED: case EW_PSEUDO_VOLUME_LOCKED: case EW_PSEUDO_PAST:
    case EW_PSEUDO_FUTURE: case EW_PSEUDO_TARGET_CURRENT: case EW_PSEUDO_TARGET_BEFORE:
    case EW_PSEUDO_TARGET_AFTER: case EW_PSEUDO_ACTIVE_VIEW_TRANSITION: case EW_PSEUDO_STATE:
        add_state(c, node);
        break;

    default:
        if (node->op == EW_PSEUDO_CURRENT && node->size == 1)
            add_state(c, node);
        else
            ew_cannot_judge(c, node, &unsupported);
    }
    /* clang-format on */
}
