/* What the compiler's files share. compile.c has the combinators, compile_simple.c the simple
 * selectors, and compile_pseudo.c those of them that are pseudo-classes. */
#ifndef EW_SELECTOR_MATCH_COMPILE_H
#define EW_SELECTOR_MATCH_COMPILE_H

#include "selector/match/predicates.h"

/* A list that is yet to be compiled. Arguments wait their turn, so the compiler does
 * not recurse. */
typedef struct ew_pending {
    const ew_node *parent; /* of the COMPLEX nodes; or it is the only one itself */
    ew_chain **out;
    bool is_relative; /* they run left to right, from an anchor */
    bool is_repeated; /* they are inside a walk, so they can meet one element many times */
    struct ew_pending *next;
} ew_pending;

typedef struct ew_compiler {
    ew_query *q;
    const ew_selector *selector;
    ew_pending *pending;
    ew_step *step; /* the one that is getting predicates */
    /* For each kind of predicate, the link where the next one goes. */
    ew_predicate **ends[EW_PREDICATE_OTHER + 1];
    bool is_repeated; /* the step is inside a walk */
} ew_compiler;

/* Adds the predicates of a simple selector, or of the universal one that a COMPOUND implies. */
void ew_compile_simple(ew_compiler *c, const ew_node *node);

void ew_compile_pseudo_class(ew_compiler *c, const ew_node *node);

/* Adds a predicate that is zeroed but for these. NULL if the query has failed. */
ew_predicate *ew_add_predicate(ew_compiler *c, ew_predicate_kind kind,
                               ew_predicate_function *function);

/* Adds the :is() of the types in a list of words, so that the query's index can name the few
 * elements that are worth a costlier test. */
void ew_compile_types(ew_compiler *c, ew_str types);

/* Adds a predicate that no element passes. */
void ew_compile_never(ew_compiler *c);

/* The decoded value of `node`, which lasts as long as the query. */
ew_str ew_compile_value(ew_compiler *c, const ew_node *node);

/* A copy, with a NUL after it, of what has been built in the query's scratch buffer. */
ew_str ew_keep_scratch(ew_query *q);

/* Fails the query, with `node` as the culprit. */
void ew_cannot_judge(ew_compiler *c, const ew_node *node, const ew_rule *rule);

/* Adds the predicate for :scope. */
void ew_compile_scope(ew_compiler *c);

void ew_compile_later(ew_compiler *c, ew_pending list);

#endif
