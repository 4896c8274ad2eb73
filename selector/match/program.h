/* A selector, compiled for one query. It also holds the search's place and its short memory. */
#ifndef EW_MATCH_PROGRAM_H
#define EW_MATCH_PROGRAM_H

#include "selector/match/element.h"
#include "selector/match/needle.h"
#include "selector/tree.h"

/* A compound's tests run in this order, which is that of their cost. */
typedef enum ew_test_kind {
    EW_TEST_TYPE,
    EW_TEST_ID,
    EW_TEST_CLASS,
    EW_TEST_ATTRIBUTE,
    EW_TEST_OTHER /* by its own function */
} ew_test_kind;

/* When the case of an attribute's value does not matter. */
typedef enum ew_folding { EW_FOLD_NEVER, EW_FOLD_ON_HTML, EW_FOLD_ALWAYS } ew_folding;

typedef struct ew_test ew_test;
typedef struct ew_chain ew_chain;
typedef bool ew_judge(ew_query *q, ew_test *test, ew_element *element);

/* A simple selector, or a part of one. */
struct ew_test {
    ew_test_kind kind;
    ew_atom atom; /* of `name` in the index; 0 if no element has it */
    ew_test *next;
    ew_judge *judge;
    ew_str name;      /* as it is compared with an element that is not HTML's */
    ew_str html_name; /* with one that is; the same pointer if the two agree */
    ew_chain *list;   /* the selectors among its arguments */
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
        bool (*holds)(ew_query *q, void *node);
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
    ew_test *tests;
    ew_move move;
    uint32_t stride;       /* a walk is memoized from this hop on, and stored at its multiples */
    struct ew_step *retry; /* the nearest step whose other elements could undo a failure here */

    ew_element *start; /* the walk under way */
    ew_element *at;
    size_t hops;
    ew_element *last_start; /* the walk before it */
    bool last_result;
} ew_step;

/* A complex selector, as its steps in the order of the search. */
struct ew_chain {
    ew_chain *next; /* in its list */
    ew_step *last;
    ew_step steps[];
};

/* The selector's members. It may be NULL, and is of no use if the query has failed. */
ew_chain *ew_compile(ew_query *q, const ew_selector *selector);

/* The name that `test` compares with `node`'s, or with its attributes'. */
static inline ew_str ew_name_for(ew_query *q, const ew_test *test, void *node)
{
    return test->name.data != test->html_name.data && ew_is_html(q, node) ? test->html_name
                                                                          : test->name;
}

#endif
