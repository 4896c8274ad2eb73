/* A document's elements as a flat array in tree order, and for each name, those that have it. */
#ifndef EW_MATCH_INDEX_H
#define EW_MATCH_INDEX_H

#include "selector/match/memo.h"
#include "selector/match/names.h"

/* The kinds of name. In quirks mode, ids and classes are in lower case. */
typedef enum ew_key {
    EW_KEY_TYPE,
    EW_KEY_ID,
    EW_KEY_CLASS,
    EW_KEY_ATTRIBUTE, /* in any namespace */
    EW_KEY_CLASSES    /* a whole class attribute, so that each is split only once */
} ew_key;

typedef struct ew_entry {
    void *node;
    uint32_t up;       /* how many entries back its parent is, or 0 */
    uint32_t back;     /* the same for its previous sibling */
    uint32_t size;     /* the entries of its subtree, itself included */
    uint32_t place[2]; /* among its siblings, counting from 1: from the first, and from the last */
    ew_atom type;
    uint32_t keys; /* where its atoms start in ew_index.keys. The next entry's end them. */
} ew_entry;

typedef struct ew_index {
    ew_buf entries; /* of ew_entry, with one more at the end */
    uint32_t count;
    ew_buf keys;        /* of ew_atom */
    ew_names names;     /* a name's start and count are its range of `postings` */
    uint32_t *postings; /* numbers of entries, rising for each name */
    ew_memo by_node;    /* made when it is first needed */
} ew_index;

struct ew_query;

/* Fills a zeroed index with the query's document. False if the query has failed. */
bool ew_index_build(struct ew_query *q, ew_index *index);

/* The entry of `node`. NULL if it has none, or the query has failed. */
ew_entry *ew_index_entry(struct ew_query *q, ew_index *index, const void *node);

void ew_index_free(ew_index *index);

static inline ew_entry *ew_entries(const ew_index *index)
{
    return (ew_entry *)(void *)index->entries.data;
}

static inline const ew_atom *ew_keys(const ew_index *index)
{
    return (const ew_atom *)(const void *)index->keys.data;
}

static inline bool ew_entry_has(const ew_index *index, const ew_entry *entry, ew_atom atom)
{
    for (uint32_t at = entry->keys; at < entry[1].keys; at++)
        if (ew_keys(index)[at] == atom)
            return true;
    return false;
}

#endif
