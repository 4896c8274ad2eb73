/* What a query runs: a compiled selector, and the elements and strings that it works on. */
#ifndef EW_SELECTOR_MATCH_PROGRAM_H
#define EW_SELECTOR_MATCH_PROGRAM_H

#include "selector/match/query.h"
#include "selector/tree.h"

/* An element as the search sees it: an entry if the query has an index, or else the caller's node.
 * Only this file and the predicates of names know which. */

typedef struct ew_element ew_element;

static inline const ew_entry *ew_entry_of(const ew_element *element)
{
    return (const ew_entry *)element;
}

static inline ew_element *ew_offset(ew_element *element, ptrdiff_t entries)
{
    return entries ? (ew_element *)((ew_entry *)element + entries) : NULL;
}

static inline void *ew_node_of(const ew_query *q, ew_element *element)
{
    return q->index ? ew_entry_of(element)->node : element;
}

static inline ew_element *ew_element_of(ew_query *q, void *node)
{
    return q->index ? (ew_element *)ew_index_entry(q, q->index, node) : node;
}

static inline ew_element *ew_parent(const ew_query *q, ew_element *element)
{
    return q->index ? ew_offset(element, -(ptrdiff_t)ew_entry_of(element)->up)
                    : q->tree->parent(element);
}

static inline ew_element *ew_previous(const ew_query *q, ew_element *element)
{
    return q->index ? ew_offset(element, -(ptrdiff_t)ew_entry_of(element)->back)
                    : q->tree->previous_sibling(element);
}

static inline ew_element *ew_next(const ew_query *q, ew_element *element)
{
    if (!q->index)
        return q->tree->next_sibling(element);
    const ew_entry *const entry = ew_entry_of(element);
    return entry->place[1] > 1 ? ew_offset(element, (ptrdiff_t)entry->size) : NULL;
}

static inline ew_element *ew_first_child(const ew_query *q, ew_element *element)
{
    return q->index ? ew_offset(element, ew_entry_of(element)->size > 1 ? 1 : 0)
                    : q->tree->first_child(element);
}

/* Finding a string in linear time, in text that may come in pieces (Knuth, Morris and Pratt). */

typedef struct ew_needle {
    ew_str text; /* not empty */
    bool folds;  /* ASCII letter case does not matter */
    /* For each prefix, the length of the longest shorter one that it ends in. */
    uint32_t borders[];
} ew_needle;

/* NULL if the query has failed. */
const ew_needle *ew_needle_new(ew_query *q, ew_str text, bool folds);

/* Takes text off the front of `*rest`, up to the end of the next occurrence, and says if there was
 * one. `*matched` starts at 0, and carries a partial occurrence from call to call. */
bool ew_needle_find(const ew_needle *needle, ew_str *rest, uint32_t *matched);

/* A selector, compiled for one query. It also holds the search's place and its short memory. */

/* A compound's predicates run in this order, which is that of their cost. */
typedef enum ew_predicate_kind {
    EW_PREDICATE_TYPE,
    EW_PREDICATE_ID,
    EW_PREDICATE_CLASS,
    EW_PREDICATE_ATTRIBUTE,
    EW_PREDICATE_OTHER /* by its own function */
} ew_predicate_kind;

/* When the case of an attribute's value does not matter. */
typedef enum ew_folding { EW_FOLD_NEVER, EW_FOLD_ON_HTML, EW_FOLD_ALWAYS } ew_folding;

typedef struct ew_predicate ew_predicate;
typedef struct ew_chain ew_chain;
typedef bool ew_predicate_function(ew_query *q, ew_predicate *predicate, ew_element *element);
typedef bool ew_node_predicate(ew_query *q, void *node);

/* A simple selector, or a part of one. */
struct ew_predicate {
    ew_predicate_kind kind;
    ew_atom atom; /* of `name` in the index; 0 if no element has it */
    ew_predicate *next;
    /* NULL for a type, an id and a class, which are compared in line. */
    ew_predicate_function *function;
    ew_str name;      /* as it is compared with an element that is not HTML's */
    ew_str html_name; /* with one that is; the same pointer if the two agree */
    ew_chain *list;   /* the selectors among its arguments */
    /* ew_narrow() sets these. For :is() of several members it only adds up their counts. */
    ew_candidates candidates;
    union {
        struct {
            ew_namespace namespace;
            char op;
            ew_folding folding;
            ew_str value;
            const ew_needle *needles[2]; /* exact, and folding */
        } attribute;
        struct {
            ew_nth nth;
            bool from_last;
            bool of_type;
            bool has_list;    /* it has "of S", which ew_narrow() may empty */
            bool went_far;    /* it has once counted a long way */
            ew_element *last; /* the element last counted, and its place */
            size_t last_place;
        } position;
        struct {
            const ew_str *ranges;
            size_t count;
        } language;
        const ew_needle *needle; /* :contains() */
        unsigned levels;         /* :heading(), as bits */
        ew_node_predicate *holds;
    };
};

/* Where a step looks for its element, from that of the step before. */
typedef enum ew_move {
    EW_MOVE_NONE,
    /* Right to left */
    EW_MOVE_PARENT,
    EW_MOVE_PREVIOUS,
    EW_MOVE_ANCESTORS,
    EW_MOVE_PRECEDING,
    EW_MOVE_COLUMNS,
    /* Left to right, in :has() */
    EW_MOVE_NEXT,
    EW_MOVE_CHILDREN,
    EW_MOVE_FOLLOWING,
    EW_MOVE_DESCENDANTS,
    EW_MOVE_CELLS
} ew_move;

/* A compound, and the combinator that leads to it. */
typedef struct ew_step {
    ew_predicate *predicates;
    ew_move move;
    uint32_t stride; /* a walk is memoized from this hop on, and stored at its multiples */
    bool is_cheap;   /* the index answers all its predicates */
    /* The one with the fewest candidates; NULL if none has any listed. */
    const ew_predicate *rarest;
    struct ew_step *retry; /* the nearest step whose other elements could undo a failure here */

    ew_element *start; /* the walk under way */
    ew_element *at;
    size_t hops;
    ew_element *last_start; /* the walk before it */
    bool last_result;
} ew_step;

static inline bool ew_goes_up(const ew_step *step)
{
    return step->move == EW_MOVE_PARENT || step->move == EW_MOVE_ANCESTORS;
}

/* A complex selector, as its steps in the order of the search. */
struct ew_chain {
    ew_chain *next; /* in its list */
    ew_step *last;
    ew_step steps[];
};

/* Compiles `node`, which is the selector's LIST or one member of it. With an index, the members
 * that cannot match are left out. The result may be NULL, and is of no use if the query
 * has failed. */
ew_chain *ew_compile(ew_query *q, const ew_selector *selector, const ew_node *node);

/* Uses the index to give the predicates of `list` their candidates, and takes out of it each member
 * that no element can match. The lists among its arguments must have been narrowed already. */
void ew_narrow(ew_query *q, ew_chain **list);

/* The name that `predicate` compares with `node`'s, or with its attributes'. */
static inline ew_str ew_name_for(ew_query *q, const ew_predicate *predicate, void *node)
{
    return predicate->name.data != predicate->html_name.data && ew_is_html(q, node)
               ? predicate->html_name
               : predicate->name;
}

#endif
