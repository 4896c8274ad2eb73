/* Finding a string in linear time, in text that may come in pieces (Knuth, Morris and Pratt). */
#ifndef EW_MATCH_NEEDLE_H
#define EW_MATCH_NEEDLE_H

#include "selector/match/query.h"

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

#endif
