/* One whole search, from making the matcher to freeing it, which a test can run in several ways. */
#ifndef TESTS_MATCH_JOB_H
#define TESTS_MATCH_JOB_H

#include "document.h"

typedef struct job {
    const document *d;
    const ew_selector *selector;
    bool is_indexed;
    uint64_t budget;
    size_t count;
    ew_status status;
    const ew_selector_set *set; /* if there is one, it runs in place of the selector */
} job;

static inline void run(void *argument)
{
    job *const j = argument;
    ew_matcher *matcher;
    j->count = 0;
    j->status = ew_matcher_new(j->d->tree, j->d->root, &(ew_matcher_options){.budget = j->budget},
                               &matcher, NULL);
    if (j->status == EW_OK && j->is_indexed)
        j->status = ew_matcher_index(matcher, NULL);
    if (j->status == EW_OK && j->set)
        j->status = ew_matcher_find_set(matcher, j->set, count_set_match, &j->count, NULL);
    else if (j->status == EW_OK)
        j->status = ew_matcher_find(matcher, j->selector, count_one, &j->count, NULL);
    ew_matcher_free(matcher);
}

/* Runs the selector as a set of one list, which it makes and frees. */
static inline void run_as_set(void *argument)
{
    job *const j = argument;
    ew_selector_set *set;
    j->count = 0;
    j->status = ew_selector_set_new(&j->selector, 1, &set, NULL);
    j->set = set;
    if (j->status == EW_OK)
        run(j);
    j->set = NULL;
    ew_selector_set_free(set);
}

static inline char *times(const char *prefix, const char *unit, size_t count, const char *suffix)
{
    size_t len;
    return repeated(prefix, unit, count, suffix, &len);
}

#endif
