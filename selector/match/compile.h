/* What the compiler's files share. compile.c has the combinators, compile_simple.c the simple
 * selectors, and compile_pseudo.c those of them that are pseudo-classes. */
#ifndef EW_MATCH_COMPILE_H
#define EW_MATCH_COMPILE_H

#include "selector/match/tests.h"

typedef struct ew_compiler {
    ew_query *q;
    const ew_selector *selector;
    ew_step *step;                     /* the one that is getting tests */
    ew_test **ends[EW_TEST_OTHER + 1]; /* for each kind, the link where its next test goes */
    bool is_repeated; /* the step is inside a walk, so it can meet one element many times */
} ew_compiler;

/* Adds the tests of a simple selector, or of the universal one that a COMPOUND implies. */
void ew_compile_simple(ew_compiler *c, const ew_node *node);

void ew_compile_pseudo_class(ew_compiler *c, const ew_node *node);

/* Adds a test that is zeroed but for these. NULL if the query has failed. */
ew_test *ew_add_test(ew_compiler *c, ew_test_kind kind, ew_judge *judge);

/* Adds a test that no element passes. */
void ew_compile_never(ew_compiler *c);

/* The decoded value of `node`, which lasts as long as the query. */
ew_str ew_compile_value(ew_compiler *c, const ew_node *node);

/* A copy, with a NUL after it, of what has been built in the query's scratch buffer. */
ew_str ew_keep_scratch(ew_query *q);

/* Fails the query, with `node` as the culprit. */
void ew_cannot_judge(ew_compiler *c, const ew_node *node, const ew_rule *rule);

/* Adds the test for :scope. */
void ew_compile_scope(ew_compiler *c);

/* The COMPLEX children of `parent`. With `is_relative` they run left to right, from an anchor. */
ew_chain *ew_compile_list(const ew_compiler *outer, const ew_node *parent, bool is_relative);

#endif
