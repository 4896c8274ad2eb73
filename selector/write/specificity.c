/* Selectors section 17, and what other modules say of their own pseudos. */
#include "selector/tree.h"

#include <encword/selector/write.h>

static ew_specificity sum(ew_specificity x, ew_specificity y)
{
    return (ew_specificity){x.a + y.a, x.b + y.b, x.c + y.c};
}

static bool is_less(ew_specificity x, ew_specificity y)
{
    return x.a != y.a ? x.a < y.a : x.b != y.b ? x.b < y.b : x.c < y.c;
}

static ew_specificity without_arguments(const ew_node *node)
{
    const bool is_logical = node->kind == EW_SELECTOR_PSEUDO_CLASS &&
                            (node->op == EW_PSEUDO_IS || node->op == EW_PSEUDO_WHERE ||
                             node->op == EW_PSEUDO_NOT || node->op == EW_PSEUDO_HAS);
    const bool is_any_transition = node->kind == EW_SELECTOR_PSEUDO_ELEMENT &&
                                   ew_argument_of(node->op) == EW_ARGUMENT_TRANSITION &&
                                   node->size == 2 && node[1].kind == EW_SELECTOR_UNIVERSAL;
    return (ew_specificity){node->kind == EW_SELECTOR_ID,
                            node->kind == EW_SELECTOR_CLASS ||
                                node->kind == EW_SELECTOR_ATTRIBUTE ||
                                (node->kind == EW_SELECTOR_PSEUDO_CLASS && !is_logical),
                            node->kind == EW_SELECTOR_TYPE ||
                                (node->kind == EW_SELECTOR_PSEUDO_ELEMENT && !is_any_transition)};
}

/* True if the most specific child of `node` is added to it. */
static bool counts_a_child(const ew_node *node)
{
    if (node->kind == EW_SELECTOR_PSEUDO_CLASS)
        return node->op != EW_PSEUDO_WHERE && node->op != EW_PSEUDO_CURRENT;
    return node->kind == EW_SELECTOR_LIST ||
           (node->kind == EW_SELECTOR_PSEUDO_ELEMENT && node->op == EW_PSEUDO_SLOTTED);
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each pair of parentheses, which are limited */
static ew_specificity specificity_of(const ew_node *node)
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
                const ew_specificity each = specificity_of(child);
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
    return node ? specificity_of(node) : (ew_specificity){0};
}
