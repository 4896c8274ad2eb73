/* From complex selectors to chains of steps. */
#include "selector/match/compile.h"

/* Above the depth of most pages, and the length of most rows of siblings. */
enum { STRIDE = 32 };

static const ew_rule unknown_combinator = EW_RULE(EW_ERR_UNSUPPORTED, "unsupported-combinator",
                                                  "the matcher cannot follow the combinator");

static ew_move move_of(unsigned combinator, bool is_relative)
{
    switch (combinator) {
    case '>': return is_relative ? EW_MOVE_CHILDREN : EW_MOVE_PARENT;
    case '+': return is_relative ? EW_MOVE_NEXT : EW_MOVE_PREVIOUS;
    case '~': return is_relative ? EW_MOVE_FOLLOWING : EW_MOVE_PRECEDING;
    case '|': return is_relative ? EW_MOVE_CELLS : EW_MOVE_COLUMNS;
    default: return is_relative ? EW_MOVE_DESCENDANTS : EW_MOVE_ANCESTORS;
    }
}

/* True if the move has more than one element to offer. */
static bool is_walk(ew_move move)
{
    return move != EW_MOVE_NONE && move != EW_MOVE_PARENT && move != EW_MOVE_PREVIOUS &&
           move != EW_MOVE_NEXT;
}

/* Right to left, a failure often rules out more than the element at hand. If no ancestor will do,
 * none will for an element further up or back. If the parent will not, or no earlier sibling, then
 * only another ancestor can help. Those arguments fail once a step has gone across to a column.
 *
 * So each step gets the step to `retry` once it has no element left. For "a b > c ~ d":
 *
 *     step    move         retry
 *     d       none
 *     c       PRECEDING    none
 *     b       PARENT       none      every earlier c has the same parent
 *     a       ANCESTORS    none      and the same ancestors
 *
 * In "a > b c", a failure of `a` retries `b`, since another ancestor has another parent.
 */
static void plan_steps(ew_chain *chain, bool is_relative, bool is_repeated)
{
    ew_step *ancestors = NULL; /* the latest step that walks them */
    bool can_prune = !is_relative;
    bool has_walked = false;
    ew_step *const first = is_relative ? chain->steps : chain->steps + 1;
    for (ew_step *step = first; step <= chain->last; step++) {
        ew_step *const before = step > first ? step - 1 : NULL;
        can_prune &= step->move != EW_MOVE_COLUMNS;
        if (!can_prune)
            step->retry = before;
        else if (step->move == EW_MOVE_PREVIOUS)
            step->retry = !before || is_walk(before->move) ? before : before->retry;
        else
            step->retry = step->move == EW_MOVE_ANCESTORS ? NULL : ancestors;
        /* Walks inside walks multiply, unless they are pruned or every hop is memoized. */
        const bool is_inner = is_repeated || (has_walked && !can_prune);
        step->stride = is_inner && is_walk(step->move) ? 1 : STRIDE;
        has_walked |= is_walk(step->move);
        ancestors = step->move == EW_MOVE_ANCESTORS ? step : ancestors;
    }
}

static void open_step(ew_compiler *c, ew_step *step)
{
    c->step = step;
    for (size_t i = 0; i < EW_COUNT(c->ends); i++)
        c->ends[i] = &step->predicates;
}

static void compile_compound(ew_compiler *c, const ew_node *compound)
{
    ew_compile_simple(c, compound);
    EW_FOR_CHILDREN (simple, compound) {
        ew_compile_simple(c, simple);
        if (simple->kind == EW_SELECTOR_PSEUDO_ELEMENT || c->q->failure)
            break;
    }
}

static size_t count_steps(const ew_node *complex)
{
    size_t count = complex->flags & EW_SELECTOR_IMPLIES_NESTING ? 1 : 0;
    EW_FOR_CHILDREN (child, complex)
        if (child->kind == EW_SELECTOR_COMPOUND)
            count++;
    return count;
}

static ew_chain *new_chain(ew_query *q, size_t count)
{
    ew_chain *const chain = ew_allocate(q, 1, sizeof *chain + count * sizeof(ew_step));
    if (!chain)
        return NULL;
    chain->next = NULL;
    chain->last = chain->steps + count - 1;
    for (size_t i = 0; i < count; i++)
        chain->steps[i] = (ew_step){0};
    return chain;
}

void ew_compile_types(ew_compiler *c, ew_str types)
{
    ew_query *const q = c->q;
    ew_predicate *const any = ew_add_predicate(c, EW_PREDICATE_OTHER, ew_matches_is);
    for (ew_str name = ew_take_word(&types); name.len > 0; name = ew_take_word(&types)) {
        const ew_atom atom = ew_names_find(&q->index->names, EW_KEY_TYPE, name);
        if (!atom)
            continue;
        ew_chain *const chain = new_chain(q, 1);
        ew_predicate *const type = ew_allocate(q, 1, sizeof *type);
        if (!any || !chain || !type)
            return;
        *type = (ew_predicate){EW_PREDICATE_TYPE, atom, .name = name, .html_name = name};
        chain->steps->predicates = type;
        chain->next = any->list;
        any->list = chain;
    }
    if (any)
        ew_narrow(q, &any->list);
}

static ew_chain *compile_complex(ew_compiler *c, const ew_node *complex, const ew_pending *list)
{
    ew_chain *const chain = new_chain(c->q, count_steps(complex));
    if (!chain)
        return NULL;
    const bool is_relative = list->is_relative;
    ew_step *const leftmost = is_relative ? chain->steps : chain->last;
    unsigned combinator = ' ';
    c->step = NULL;
    if (complex->flags & EW_SELECTOR_IMPLIES_NESTING) {
        open_step(c, leftmost);
        ew_compile_scope(c);
    }
    EW_FOR_CHILDREN (child, complex) {
        if (child->kind == EW_SELECTOR_COMBINATOR) {
            if (child->flags & EW_SELECTOR_IS_UNKNOWN)
                ew_cannot_judge(c, child, &unknown_combinator);
            combinator = child->op;
            continue;
        }
        /* A combinator belongs to the step that the search reaches through it. */
        ew_step *const left = c->step;
        if (is_relative) {
            open_step(c, left ? left + 1 : leftmost);
            c->step->move = move_of(combinator, true);
        } else {
            open_step(c, left ? left - 1 : leftmost);
            if (left)
                left->move = move_of(combinator, false);
        }
        c->is_repeated = list->is_repeated || is_relative || c->step != chain->steps;
        compile_compound(c, child);
    }
    plan_steps(chain, is_relative, list->is_repeated);
    return chain;
}

void ew_compile_later(ew_compiler *c, ew_pending list)
{
    ew_pending *const kept = ew_allocate(c->q, 1, sizeof *kept);
    if (kept) {
        *kept = list;
        kept->next = c->pending;
        c->pending = kept;
    }
}

static void compile_list(ew_compiler *c, const ew_pending *list)
{
    if (list->parent->kind == EW_SELECTOR_COMPLEX) {
        *list->out = compile_complex(c, list->parent, list);
        return;
    }
    ew_chain **end = list->out;
    EW_FOR_CHILDREN (child, list->parent) {
        if (child->kind != EW_SELECTOR_COMPLEX)
            continue;
        *end = compile_complex(c, child, list);
        if (!*end || c->q->failure)
            break;
        end = &(*end)->next;
    }
}

ew_chain *ew_compile(ew_query *q, const ew_selector *selector, const ew_node *node)
{
    ew_chain *members = NULL;
    ew_pending top = {.parent = node, .out = &members};
    ew_compiler c = {q, selector, .pending = &top};
    ew_pending *compiled = NULL; /* the latest first, so arguments precede what they are part of */
    while (c.pending && !q->failure) {
        ew_pending *const list = c.pending;
        c.pending = list->next;
        compile_list(&c, list);
        list->next = compiled;
        compiled = list;
    }
    for (; q->index && compiled && !q->failure; compiled = compiled->next)
        ew_narrow(q, compiled->out);
    return members;
}
