/* Matching many selectors at once, such as all those of a style sheet. */
#ifndef ENCWORD_SELECTOR_SET_H
#define ENCWORD_SELECTOR_SET_H

#include <encword/selector/match.h>
#include <encword/selector/write.h>

EW_BEGIN_C

/* Selector lists that are ready to be run on any number of pages. A set never changes once it is
 * made, so threads can share one. */
typedef struct ew_selector_set ew_selector_set;

/* Makes `*out`, which the caller frees; on failure that is NULL. The set keeps copies, so the lists
 * may be freed at once. It takes time and memory linear in their size.
 *
 * A member of a list that the matcher cannot judge, such as "a:invalid", is skipped, and the other
 * members still match. The call succeeds then, and `error` has the first reason as a defect, with
 * the index of its list as the `item`. */
EW_API ew_status ew_selector_set_new(const ew_selector *const *lists, size_t count,
                                     ew_selector_set **out, ew_error *error);

/* `set` may be NULL. */
EW_API void ew_selector_set_free(ew_selector_set *set);

typedef struct ew_set_skip {
    size_t list;    /* its index in the array that the set was made from */
    size_t member;  /* the index of the member's node in that list */
    ew_error error; /* why it cannot be judged, with a range of that list's text */
} ew_set_skip;

/* The skipped members in order, for `index` from 0; NULL after the last. The set owns them. */
EW_API const ew_set_skip *ew_selector_set_skipped(const ew_selector_set *set, size_t index);

/* An element, and a list that matches it. */
typedef struct ew_set_match {
    void *element;
    size_t list;                /* its index in the array that the set was made from */
    ew_specificity specificity; /* that of the list's heaviest member that matches */
    size_t member;              /* the index of that member's node; the last, if several tie */
} ew_set_match;

/* Calls `found` once for each descendant of the root and each list that matches it, until it
 * returns false. Elements come in tree order. One element's lists come in cascade order: by rising
 * specificity, and then by index, so the one that wins comes last.
 *
 * The matches are those that ew_matcher_find() gives for each list, and they too are all collected
 * before the first call. If the matcher has no index, the call builds one for its own use. The
 * whole set is one query with one budget, and after EW_ERR_BUDGET nothing has been reported. */
EW_API ew_status ew_matcher_find_set(ew_matcher *matcher, const ew_selector_set *set,
                                     bool (*found)(const ew_set_match *match, void *user),
                                     void *user, ew_error *error);

EW_END_C

#endif
