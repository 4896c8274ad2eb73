/* Selectors section 17, and what other modules say of their own pseudos. */
#include "selector/write/write.h"

static ew_specificity sum(ew_specificity x, ew_specificity y)
{
    return (ew_specificity){x.a + y.a, x.b + y.b, x.c + y.c};
}

static bool is_less(ew_specificity x, ew_specificity y)
{
    if (x.a != y.a)
        return x.a < y.a;
    return x.b != y.b ? x.b < y.b : x.c < y.c;
}

/* CSS View Transitions: with the argument "*", such a pseudo-element counts for nothing. */
static bool is_any_transition(const ew_node *pseudo)
{
    return ew_argument_of(pseudo->op) == EW_ARGUMENT_TRANSITION && pseudo->size == 2 &&
           pseudo[1].kind == EW_SELECTOR_UNIVERSAL;
}

/* What a node counts for, its arguments apart. */
static ew_specificity without_arguments(const ew_node *node)
{
    if (ew_is_pseudo(node) &&
        (!(ew_pseudos[node->op].weight & EW_WEIGHT_OWN) || is_any_transition(node)))
        return (ew_specificity){0};
    switch (node->kind) {
    case EW_SELECTOR_ID: return (ew_specificity){.a = 1};
    case EW_SELECTOR_CLASS:
    case EW_SELECTOR_ATTRIBUTE:
    case EW_SELECTOR_PSEUDO_CLASS: return (ew_specificity){.b = 1};
    case EW_SELECTOR_TYPE:
    case EW_SELECTOR_PSEUDO_ELEMENT: return (ew_specificity){.c = 1};
    default: return (ew_specificity){0};
    }
}

/* True if the most specific child of `node` is added to it. */
static bool counts_a_child(const ew_node *node)
{
    return node->kind == EW_SELECTOR_LIST ||
           (ew_is_pseudo(node) && ew_pseudos[node->op].weight & EW_WEIGHT_ARGUMENT);
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each pair of parentheses, which are limited */
ew_specificity ew_specificity_of(const ew_node *node)
{
    ew_specificity total = {0};
    for (const ew_node *const end = ew_after(node); node < end;) {
        if (node->kind == EW_SELECTOR_COMPLEX || node->kind == EW_SELECTOR_COMPOUND) {
            node++;
            continue;
        }
        ew_specificity greatest = {0};
        if (node->size > 1 && counts_a_child(node)) {
            EW_FOR_CHILDREN (child, node) {
                const ew_specificity each = ew_specificity_of(child);
                greatest = is_less(greatest, each) ? each : greatest;
            }
        }
        total = sum(total, sum(without_arguments(node), greatest));
        node = ew_after(node);
    }
    return total;
}

ew_specificity ew_selector_specificity(const ew_selector *selector, size_t index)
{
    const ew_node *const node = ew_find_node(selector, index);
    return node ? ew_specificity_of(node) : (ew_specificity){0};
}
