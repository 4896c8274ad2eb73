/* One run of a selector: its budget, its memory, and its reading of the caller's nodes.
 *
 * A query that fails is not unwound. Its budget is emptied, which ends every loop that spends, and
 * whatever it has found is thrown away.
 */
#ifndef EW_SELECTOR_MATCH_QUERY_H
#define EW_SELECTOR_MATCH_QUERY_H

#include "core/call.h"
#include "selector/match/index.h"
#include "selector/match/text.h"

enum { EW_BYTES_PER_STEP = 8 };

/* What a query that starts on the stack can use before it allocates. */
typedef struct ew_storage {
    _Alignas(max_align_t) char arena[2048];
    char scratch[256];
} ew_storage;

typedef struct ew_query {
    const ew_tree *tree;
    ew_element_index *index; /* NULL if the query runs on the callbacks */
    int64_t steps;           /* what is left of the budget */
    int64_t *charged; /* what the tree's callbacks have charged, which is yet to come off `steps` */
    uint64_t granted; /* `steps` and those that have been spent, together */
    size_t selector_size; /* in nodes; the default budget grows with it */
    uint64_t memory;      /* the bytes that the arena and the results hold */
    uint64_t most_memory; /* the limit on those and the memo together */
    ew_tree_mode mode;
    const ew_matcher_options *options;
    void *origin; /* the element that is :scope; NULL in an empty document */
    const ew_rule *failure;
    ew_span culprit; /* in the selector */
    bool may_extend; /* the default budget has not yet grown with the document */
    uint32_t rng;    /* a random number that the page cannot foresee; no result depends on it */
    ew_buf scratch;
    ew_memo memo;
    struct ew_values *values; /* NULL unless a set or a long list is running */
    char *arena;
    size_t arena_left;
    union ew_block *blocks;
} ew_query;

/* The sum of this thread's calls of ew_tree_charge(). Whoever wants to read it zeroes it first. */
int64_t *ew_charged_steps(void);

void ew_query_open(ew_query *q, ew_storage *storage);

/* Frees what the query holds, and reports its failure, if any. */
ew_status ew_query_close(ew_query *q, ew_error *error);

/* Fails the query, unless it has failed already. Returns false. */
bool ew_stop(ew_query *q, const ew_rule *rule);

static inline uint64_t ew_steps_taken(const ew_query *q)
{
    return q->granted - (uint64_t)q->steps + (uint64_t)*q->charged;
}

/* False if the budget is spent for good. */
bool ew_extend_budget(ew_query *q);

/* False if the query has failed. */
static inline bool ew_spend(ew_query *q, size_t steps)
{
    return EW_LIKELY((q->steps -= (int64_t)steps) >= *q->charged) || ew_extend_budget(q);
}

/* Pays for `size` bytes that the query is about to take, and will hold until it ends. False if it
 * has failed. */
bool ew_spend_memory(ew_query *q, size_t size);

/* Memory for `count` things, which lasts as long as the query. NULL if that has failed. */
void *ew_allocate(ew_query *q, size_t count, size_t size);

/* The same, filled with zeros. */
void *ew_allocate_zeroed(ew_query *q, size_t count, size_t size);

void ew_remember(ew_query *q, const void *question, const void *element, ew_answer answer);

static inline void ew_remember_number(ew_query *q, const void *question, const void *element,
                                      size_t number)
{
    ew_remember(q, question, element, (ew_answer){.number = number});
}

static inline const ew_answer *ew_recall(const ew_query *q, const void *question,
                                         const void *element)
{
    return ew_memo_get(&q->memo, question, element);
}

/* As ew_names_add(), and a failure is the query's. */
static inline ew_atom ew_intern(ew_query *q, ew_names *names, uintptr_t kind, ew_str text)
{
    const ew_atom atom = q->failure ? 0 : ew_names_add(names, kind, text);
    if (!atom)
        ew_stop(q, &ew_rule_no_memory);
    return atom;
}

/* A string from a callback: paid for, never NULL, and good until the next is asked for. */
static inline ew_str ew_checked(ew_query *q, ew_str string)
{
    if (EW_UNLIKELY(string.len == EW_TREE_FAILED))
        return ew_stop(q, &ew_rule_no_memory), EW_STR("");
    q->steps -= (int64_t)(string.len / EW_BYTES_PER_STEP);
    return string.data ? string : EW_STR("");
}

static inline ew_buf *ew_scratch(ew_query *q)
{
    q->scratch.len = 0;
    return &q->scratch;
}

static inline ew_str ew_local_name(ew_query *q, void *node)
{
    return ew_checked(q, q->tree->name(node, ew_scratch(q)));
}

static inline ew_str ew_attribute_value(ew_query *q, void *attribute)
{
    return ew_checked(q, q->tree->value(attribute, ew_scratch(q)));
}

static inline ew_str ew_text(ew_query *q, void *node, bool is_tail)
{
    return ew_checked(q, q->tree->text(node, is_tail, ew_scratch(q)));
}

ew_str ew_uri(ew_query *q, void *node);
static inline bool ew_has_uri(ew_query *q, void *node, ew_str uri)
{
    return ew_str_equal(ew_uri(q, node), uri);
}

static inline bool ew_is_html(ew_query *q, void *node)
{
    return ew_has_uri(q, node, EW_HTML_URI);
}

typedef struct ew_attribute_cursor {
    void *handle;
    ew_str name;
    ew_str uri;
} ew_attribute_cursor;

/* Moves `a`, which starts zeroed, to the next attribute. */
static inline bool ew_next_attribute(ew_query *q, void *node, ew_attribute_cursor *a)
{
    a->uri.len = 0;
    a->handle = q->tree->attribute(node, a->handle, &a->name, &a->uri);
    return a->handle && ew_spend(q, 1 + (a->name.len + a->uri.len) / EW_BYTES_PER_STEP);
}

/* The value of an attribute. Its `data` is NULL if there is no such attribute. */
static inline ew_str ew_attribute_in(ew_query *q, void *node, ew_str uri, ew_str name)
{
    for (ew_attribute_cursor a = {0}; ew_next_attribute(q, node, &a);)
        if (ew_str_equal(a.name, name) && ew_str_equal(a.uri, uri))
            return ew_attribute_value(q, a.handle);
    return (ew_str){0};
}

/* The first element of the whole document, or NULL. */
void *ew_first_element(const ew_query *q);

/* The element in tree order after `node`, and after its descendants unless it `enters` them.
 * NULL at the end of `within`, which is NULL for the document. */
static inline void *ew_following(const ew_tree *tree, void *node, bool enters, const void *within)
{
    void *next = enters ? tree->first_child(node) : NULL;
    while (!next && node && node != within)
        if (!(next = tree->next_sibling(node)))
            node = tree->parent(node);
    return next;
}

/* Goes through the elements of the whole document, for as long as the budget lasts. */
#define EW_FOR_DOCUMENT(node, q)                                                                   \
    for (void *(node) = ew_first_element(q); (node) && ew_spend(q, 1);                             \
         (node) = ew_following((q)->tree, node, true, NULL))

/* Says if `node` itself settles a question, and if so sets `*answer`. */
typedef bool ew_settler(ew_query *q, const void *question, void *node, ew_answer *answer);

/* The answer of `node` or its nearest ancestor that has one, or else zero. Each element on the way
 * is asked once in a query. */
ew_answer ew_inherit(ew_query *q, const void *question, void *node, ew_settler *settles);

#endif
