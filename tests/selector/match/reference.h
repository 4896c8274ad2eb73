/* A naive matcher, to compare the real one with. It goes left to right over sets of elements, tries
 * every pair of them at each combinator, and shares no code with the library but the parser. */
#ifndef TESTS_MATCH_REFERENCE_H
#define TESTS_MATCH_REFERENCE_H

#include <encword/selector/match.h>

enum { MOST_ELEMENTS = 256, NO_ELEMENT = -1 };

typedef struct element_set {
    bool has[MOST_ELEMENTS];
} element_set;

/* A document's elements, numbered in tree order. */
typedef struct flat_tree {
    const ew_tree *tree;
    void *document;
    int count;
    void *nodes[MOST_ELEMENTS];
    int parents[MOST_ELEMENTS];
    int previous[MOST_ELEMENTS];
    int ends[MOST_ELEMENTS]; /* the number after its last descendant */
} flat_tree;

/* False if there are too many elements. */
bool flatten(flat_tree *flat, const ew_tree *tree, void *document);

/* The elements that match, with `scope` as :scope. False if the selector has a column combinator,
 * a namespace or a pseudo-class of HTML's own, which the reference does not know. */
bool reference_matches(const flat_tree *flat, const ew_selector *selector, int scope,
                       element_set *out);

/* agreement.c: makes every kind of query, with and without an index, on the document and on the
 * element that `choice` picks. Returns the first that departs from the reference or the others, or
 * NULL. Sets `*count` to the number of matches in the document. */
const char *find_disagreement(const flat_tree *flat, const ew_selector *selector, unsigned choice,
                              int *count);

enum { MOST_LISTS = 16 };

/* set_agreement.c: runs up to MOST_LISTS lists as one set under `root`, with and without an index,
 * and each of their members as a query of its own. Returns what differs, or NULL. Sets `*count` to
 * the number of the set's matches. */
const char *find_set_disagreement(const flat_tree *flat, void *root,
                                  const ew_selector *const *lists, size_t list_count, int *count);

#endif
