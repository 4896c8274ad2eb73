/* Trying a member of a selector list on as few of an index's entries as will do. */
#ifndef EW_SELECTOR_MATCH_SIEVE_H
#define EW_SELECTOR_MATCH_SIEVE_H

#include "selector/match/search.h"

static inline void ew_set_bit(uint64_t *bits, uint32_t number)
{
    bits[number / 64] |= (uint64_t)1 << number % 64;
}

static inline bool ew_has_bit(const uint64_t *bits, uint32_t number)
{
    return (bits[number / 64] >> number % 64 & 1) != 0;
}

typedef struct ew_sieve {
    ew_query *q;
    uint32_t start; /* the entries to search */
    uint32_t end;
    uint64_t *marks; /* a bit for each, set if it matches */
    bool wants_one;  /* each match ends the search after itself */
    /* If this is not NULL, it gets each match's number as a uint32_t, and nothing is marked. */
    ew_buf *numbers;
    ew_buf merged[2]; /* the candidates of an :is(), for the subject and for the anchor */
} ew_sieve;

/* Starts a search under the query's origin, or with `is_whole`, from there to the document's end.
 * If the query has failed it returns false, and there is nothing to close. */
bool ew_sieve_open(ew_sieve *s, ew_query *q, bool is_whole);

/* Finds the matches of one member, which ew_narrow() has kept. They come in no set order, and
 * the chain is used up. */
void ew_sift(ew_sieve *s, ew_chain *chain);

void ew_sieve_close(ew_sieve *s);

#endif
