/* :contains(), which looks in the text of an element and all its descendants.
 *
 * One pass over a subtree answers for every element in it: an element has the needle if, when it
 * closes, the last occurrence began after it opened.
 */
#include "selector/match/predicates.h"

typedef struct pass {
    ew_query *q;
    const ew_predicate *predicate;
    uint64_t offset;     /* how much text has been read */
    uint64_t past_start; /* one more than where the last occurrence began; 0 if there is none */
    uint32_t matched;
    ew_buf opened; /* the offset of each open element */
} pass;

static void read_text(pass *p, void *node, bool is_tail)
{
    ew_str rest = ew_text(p->q, node, is_tail);
    p->offset += rest.len;
    while (ew_needle_find(p->predicate->needle, &rest, &p->matched))
        p->past_start = p->offset - rest.len - p->predicate->needle->text.len + 1;
}

static bool open_element(pass *p)
{
    ew_put(&p->opened, &p->offset, sizeof p->offset);
    return p->opened.failed ? ew_stop(p->q, &ew_rule_no_memory) : ew_spend(p->q, 1);
}

static void close_element(pass *p, const void *node)
{
    uint64_t opened;
    p->opened.len -= sizeof opened;
    memcpy(&opened, p->opened.data + p->opened.len, sizeof opened);
    ew_remember_number(p->q, p->predicate, node, p->past_start > opened);
}

/* Answers for `top` and its descendants. It gives up on meeting an element that an earlier pass has
 * answered for, if it `stops_at_known`. */
static bool read_subtree(ew_query *q, const ew_predicate *predicate, void *top, bool stops_at_known)
{
    char stack[256];
    pass p = {q, predicate, .opened = EW_BUF_ON(stack)};
    ew_text_walk walk = {q->tree, top, .node = top};
    bool is_whole = false;
    while (!is_whole) {
        if (walk.is_tail)
            close_element(&p, walk.node);
        else if ((stops_at_known && ew_recall(q, predicate, walk.node)) || !open_element(&p))
            break;
        read_text(&p, walk.node, walk.is_tail);
        is_whole = !ew_next_text(&walk, true);
    }
    if (is_whole)
        close_element(&p, top);
    ew_scratch_release(&p.opened);
    return is_whole;
}

bool ew_matches_contains(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    void *const node = ew_node_of(q, element);
    /* A search that is working outwards would read the same text for every ancestor. */
    if (!ew_recall(q, predicate, node) && !read_subtree(q, predicate, node, true)) {
        void *top = node;
        for (void *parent; (parent = q->tree->parent(top));)
            top = parent;
        read_subtree(q, predicate, top, false);
    }
    const ew_answer *const known = ew_recall(q, predicate, node);
    return known && known->number;
}
