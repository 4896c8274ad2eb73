/* Each compound has a level: the least depth below the subtree's root of an element that it is
 * tried on. Going right, a child or descendant combinator adds one. Going left from the subject of
 * an argument, a child combinator takes one off, and a descendant combinator has no bound. The
 * root, at level 0, is inside; its parent and its siblings are not. */
#include "selector/edit/edit.h"

/* The level of the first compound of an argument whose last is at `level`; below 0 if outside. */
static long level_of_first(const ew_node *complex, long level)
{
    EW_FOR_CHILDREN (child, complex) {
        if (child->kind == EW_SELECTOR_COMBINATOR && child->op == ' ')
            return -1;
        if (child->kind == EW_SELECTOR_COMBINATOR && child->op == '>')
            level--;
    }
    return level;
}

/* Whether the pseudo itself looks outside, its selector arguments apart. The argument of a vendor's
 * pseudo could mean anything, and a heading's level depends on its ancestors' headingoffset. */
static bool looks_outside(const ew_node *pseudo, long level)
{
    const ew_reach reach = (ew_reach)ew_pseudos[pseudo->op].reach;
    return reach == EW_REACH_DOCUMENT || (reach == EW_REACH_SIBLINGS && level == 0) ||
           (pseudo->size > 1 &&
            (pseudo[1].kind == EW_SELECTOR_RAW || pseudo->op == EW_PSEUDO_HEADING));
}

/* NOLINTBEGIN(misc-no-recursion): once for each pair of parentheses, which are limited */
static bool arguments_stay_inside(const ew_node *pseudo, long level)
{
    EW_FOR_CHILDREN (member, pseudo) {
        if (member->kind != EW_SELECTOR_COMPLEX)
            continue;
        long first = level;
        if (ew_argument_of(pseudo->op) != EW_ARGUMENT_RELATIVE_LIST)
            first = level_of_first(member, level);
        else if (member[1].kind == EW_SELECTOR_COMPOUND) /* a descendant combinator is implied */
            first++;
        if (first < 0 || !ew_stays_inside(member + 1, ew_after(member), first))
            return false;
    }
    return true;
}

bool ew_stays_inside(const ew_node *first, const ew_node *end, long level)
{
    for (const ew_node *node = first; node < end;
         node = node->kind == EW_SELECTOR_COMPOUND ? node + 1 : ew_after(node)) {
        if (node->kind == EW_SELECTOR_NESTING)
            return false;
        if (ew_is_pseudo(node) &&
            (looks_outside(node, level) || !arguments_stay_inside(node, level)))
            return false;
        if (node->kind != EW_SELECTOR_COMBINATOR)
            continue;
        if (node->op == ' ' || node->op == '>')
            level++;
        else if (level == 0 || node->op == '|') /* a column's cells lie elsewhere in the table */
            return false;
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */
