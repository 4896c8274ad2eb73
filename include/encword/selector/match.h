/* Running a parsed selector on the caller's own tree. */
#ifndef ENCWORD_SELECTOR_MATCH_H
#define ENCWORD_SELECTOR_MATCH_H

#include <encword/selector/tree.h>

EW_BEGIN_C

/* Which rules of letter case a document follows. */
typedef enum ew_tree_mode {
    EW_TREE_HTML,   /* HTML elements take names, and values such as [type]'s, in any case */
    EW_TREE_QUIRKS, /* the same, and every id and class too */
    EW_TREE_XML     /* case always matters */
} ew_tree_mode;

/* The `len` of a string that a callback could not make. The call fails with EW_ERR_NO_MEMORY. */
#define EW_TREE_FAILED SIZE_MAX

/* How to read a tree. A node is an element or the document. The matcher never sees a text node or
 * a comment, and never writes to the tree.
 *
 * Strings are UTF-8. A callback that has no such string at hand builds it in `scratch`, which comes
 * empty. The names of HTML elements and of their attributes are in lower case, as in the DOM. */
typedef struct ew_tree {
    /* Each gives an element, or NULL. Only `first_child` and `name` are asked of the document. */
    void *(*parent)(void *element);
    void *(*first_child)(void *node);
    void *(*next_sibling)(void *element);
    void *(*previous_sibling)(void *element);

    /* The name without a prefix. The document's is empty. */
    ew_str (*name)(void *node, ew_buf *scratch);

    /* The attribute after `previous`, or the first if that is NULL; NULL after the last. Sets its
     * `name`, without a prefix, and its namespace's `uri`, which comes empty. */
    void *(*attribute)(void *element, void *previous, ew_str *name, ew_str *uri);
    ew_str (*value)(void *attribute, ew_buf *scratch);

    /* The text before the element's first child element, or with `is_tail`, the text between its
     * end and its next sibling element. */
    ew_str (*text)(void *element, bool is_tail, ew_buf *scratch);

    /* Optional. Without it, elements are in HTML's namespace, or under EW_TREE_XML in none. */
    ew_str (*namespace_uri)(void *element);

    /* Optional: the mode of the document that holds `node`. Without it, EW_TREE_HTML. */
    ew_tree_mode (*mode)(void *node);

    uintptr_t reserved[4];
} ew_tree;

/* For a tree's callbacks: charges `steps` to the query that is running on this thread, if any. A
 * callback that passes over many comments or text nodes charges one step for each, because the
 * matcher cannot see that work. A tree that never calls this gives the same matches, but the budget
 * does not bound the time that its callbacks take. */
EW_API void ew_tree_charge(size_t steps);

/* The default budget of a query is the sum of the first three. Its working memory is also held to
 * the sum of the first two, in bytes. */
enum {
    EW_MATCHER_BUDGET = 100 * 1000 * 1000,
    EW_MATCHER_BUDGET_PER_ELEMENT = 500, /* for each element of the document */
    EW_MATCHER_BUDGET_PER_NODE = 4,      /* for each element, times each node of the selector */
    EW_MATCHER_BUDGET_MAX_NODES = 4096   /* a selector or a set counts as no larger than this */
};

typedef struct ew_matcher_options {
    uint32_t flags; /* none yet */
    /* The steps that one query may take; 0 for the default. A step is one test of one element,
     * one comment or text node passed over, eight bytes of text read, or one byte of working
     * memory. */
    uint64_t budget;
    /* Whether `element` is in a state that no document records: `name` is such as "hover", or
     * "state(x)". Without this callback, it never is. */
    bool (*state)(void *element, const char *name, void *user);
    void *user;
    uintptr_t reserved[4];
} ew_matcher_options;

/* Runs queries on one tree, on one thread at a time. Threads can share a selector, and a tree. */
typedef struct ew_matcher ew_matcher;

/* Makes `*out`, which the caller frees; on failure that is NULL. `root` is the document or an
 * element, and `tree` is copied. Between queries the matcher keeps no pointer into the tree but
 * `root`, so the tree may change then. */
EW_API ew_status ew_matcher_new(const ew_tree *tree, void *root, const ew_matcher_options *options,
                                ew_matcher **out, ew_error *error);

/* `matcher` may be NULL. */
EW_API void ew_matcher_free(ew_matcher *matcher);

/* Indexes the whole document, which the caller promises not to change while it queries this
 * matcher. That takes linear time and memory, and pays from about the fourth query. Results are the
 * same with an index as without, and if this fails the matcher works on without one. */
EW_API ew_status ew_matcher_index(ew_matcher *matcher, ew_error *error);

/* Every query can fail in two ways of its own, and then reports no match at all:
 * - EW_ERR_UNSUPPORTED, whatever the tree holds: `error` has the range of a part of the selector
 *   that cannot be judged.
 * - EW_ERR_BUDGET. Within the budget, the time is at worst the size of the document times that of
 *   the selector. */

/* Says whether queries can judge `selector`, without a tree: EW_OK or EW_ERR_UNSUPPORTED. */
EW_API ew_status ew_matcher_supports(const ew_selector *selector, ew_error *error);

/* Calls `found` for each descendant of the root that matches, once and in tree order, until it
 * returns false. As in querySelectorAll(), the selector can see what lies outside the root, and
 * :scope is the root, or a document's first element.
 *
 * All matches are collected before the first call, so `found` may query again, or change a tree
 * that has no index. If it frees elements, use EW_FIND_OUTERMOST: a match may lie inside another.
 */
EW_API ew_status ew_matcher_find(ew_matcher *matcher, const ew_selector *selector,
                                 bool (*found)(void *element, void *user), void *user,
                                 ew_error *error);

/* ew_find_options.flags */
enum { EW_FIND_OUTERMOST = 1 << 20 /* leave out matches that lie inside another match */ };

typedef struct ew_find_options {
    uint32_t flags;
    void *scope; /* the node to search under in place of the root; NULL for the root */
    /* If not NULL, the query adds the steps that it took, even if it fails. Each query has a budget
     * of its own, so this is how a caller that makes many can bound their total. */
    uint64_t *work;
    uintptr_t reserved[3];
} ew_find_options;

/* The same, with options. */
EW_API ew_status ew_matcher_find_with(ew_matcher *matcher, const ew_selector *selector,
                                      const ew_find_options *options,
                                      bool (*found)(void *element, void *user), void *user,
                                      ew_error *error);

/* Sets `*out` to the first of those matches, or NULL, and looks no further. */
EW_API ew_status ew_matcher_first(ew_matcher *matcher, const ew_selector *selector,
                                  const ew_find_options *options, void **out, ew_error *error);

/* Sets `*out` to whether `element` matches. Here :scope is `element`. */
EW_API ew_status ew_matcher_matches(ew_matcher *matcher, const ew_selector *selector, void *element,
                                    bool *out, ew_error *error);

/* Sets `*out` to `element` or its nearest ancestor that matches, or NULL. :scope is `element`. */
EW_API ew_status ew_matcher_closest(ew_matcher *matcher, const ew_selector *selector, void *element,
                                    void **out, ew_error *error);

EW_END_C

#endif
