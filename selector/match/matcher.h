/* A matcher from the inside, for the calls that start a query on one. */
#ifndef EW_SELECTOR_MATCH_MATCHER_H
#define EW_SELECTOR_MATCH_MATCHER_H

#include "selector/match/query.h"

struct ew_matcher {
    ew_tree tree;
    void *root;
    ew_tree_mode mode;
    ew_matcher_options options;
    bool has_index;
    ew_element_index index;
};

/* Opens a query at `node`, and says if that is the document. */
bool ew_matcher_open_query(ew_query *q, ew_storage *storage, ew_matcher *matcher, void *node);

/* Gives a query that has no index one of its own, unless it fails or the document is empty. That is
 * built in `index`, which starts zeroed and which the caller frees. */
void ew_matcher_index_query(ew_query *q, ew_element_index *index);

#endif
