/* The tables that a query looks things up in: memo.c, names.c and index.c. */
#ifndef EW_SELECTOR_MATCH_INDEX_H
#define EW_SELECTOR_MATCH_INDEX_H

#include "core/buf.h"
#include "core/vector.h"

#include <encword/core.h>

/* A hash table of answers: what was found when a question was asked of an element. */

typedef union ew_answer {
    size_t number;
    void *pointer;
} ew_answer;

typedef struct ew_fact {
    const void *question; /* any address that stands for it; NULL in an empty slot */
    const void *element;
    ew_answer answer;
} ew_fact;

/* Zeroed is empty. */
typedef struct ew_memo {
    ew_fact *slots;
    size_t capacity; /* 0, or a power of two */
    size_t count;
} ew_memo;

/* The answer, which lasts until the next change; NULL if there is none. */
const ew_answer *ew_memo_get(const ew_memo *memo, const void *question, const void *element);

/* The bytes that the next ew_memo_put() will allocate. */
size_t ew_memo_need(const ew_memo *memo);

/* False if there is no memory. */
bool ew_memo_put(ew_memo *memo, const void *question, const void *element, ew_answer answer);

void ew_memo_free(ew_memo *memo);

/* Interned strings. Each pair of a kind and a text has a number, its atom, counted from 1. */

typedef uint32_t ew_atom;

typedef struct ew_name {
    uintptr_t kind;
    size_t offset; /* in ew_names.text */
    size_t len;
    uint32_t hash;
    union { /* the user's, and zero at first */
        struct {
            uint32_t start;
            uint32_t count;
        };
        void *node;
    };
} ew_name;

/* Zeroed is empty. */
typedef struct ew_names {
    ew_buf names; /* of ew_name */
    ew_buf text;
    ew_atom *slots;
    size_t capacity; /* 0, or a power of two */
    uint64_t seed;
} ew_names;

/* Up to eight bytes as a word, which differs for any two texts of that length. */
static inline uint64_t ew_short_word(const char *text, size_t len)
{
    const unsigned char *const p = (const unsigned char *)text;
    if (len >= 4)
        return ew_load32(p) | (uint64_t)ew_load32(p + len - 4) << 32;
    return len > 0 ? (unsigned)(p[0] | p[len / 2] << 8 | p[len - 1] << 16) : 0;
}

/* 0 if it has not been added. */
ew_atom ew_names_find(const ew_names *names, uintptr_t kind, ew_str text);

/* Finds or adds it. 0 if there is no memory. */
ew_atom ew_names_add(ew_names *names, uintptr_t kind, ew_str text);

void ew_names_free(ew_names *names);

static inline size_t ew_names_count(const ew_names *names)
{
    return EW_ITEM_COUNT(&names->names, ew_name);
}

/* It lasts until the next addition. */
static inline ew_name *ew_name_of(const ew_names *names, ew_atom atom)
{
    return EW_ITEMS(&names->names, ew_name) + (atom - 1);
}

static inline ew_str ew_name_text(const ew_names *names, ew_atom atom)
{
    const ew_name *const name = ew_name_of(names, atom);
    return (ew_str){names->text.data + name->offset, name->len};
}

/* A document's elements as a flat array in tree order, and for each name, those that have it. */

/* The kinds of name. In quirks mode, ids and classes are in lower case. */
typedef enum ew_index_key {
    EW_KEY_TYPE,
    EW_KEY_ID,
    EW_KEY_CLASS,
    EW_KEY_ATTRIBUTE, /* in any namespace */
    EW_KEY_CLASSES    /* a whole class attribute, so that each is split only once */
} ew_index_key;

typedef struct ew_entry {
    void *node;
    uint32_t up;       /* how many entries back its parent is, or 0 */
    uint32_t back;     /* the same for its previous sibling */
    uint32_t size;     /* the entries of its subtree, itself included */
    uint32_t place[2]; /* among its siblings, counting from 1: from the first, and from the last */
    ew_atom type;
    ew_atom classes; /* its class attribute as an EW_KEY_CLASSES name, or 0 */
    uint32_t keys; /* where its atoms start in ew_element_index.keys. The next entry's end them. */
} ew_entry;

typedef struct ew_element_index {
    ew_buf entries; /* of ew_entry, with one more at the end */
    uint32_t count;
    ew_buf keys;        /* of ew_atom */
    ew_names names;     /* a name's start and count are its range of `postings` */
    uint32_t *postings; /* numbers of entries, rising for each name */
    bool has_qualified; /* some attribute is in a namespace */
    ew_memo by_node;    /* made when it is first needed */
} ew_element_index;

/* The entries that can pass some test, which no other entry does. */
typedef struct ew_candidates {
    const uint32_t *numbers; /* rising */
    uint32_t count;
} ew_candidates;

/* How many of the candidates come before the entry `number`. */
uint32_t ew_count_before(ew_candidates candidates, uint32_t number);

/* The entries that have a name. There are none for the atom 0. */
static inline ew_candidates ew_postings_of(const ew_element_index *index, ew_atom atom)
{
    if (!atom)
        return (ew_candidates){index->postings, 0};
    const ew_name *const name = ew_name_of(&index->names, atom);
    return (ew_candidates){index->postings + name->start, name->count};
}

struct ew_query;

/* Fills a zeroed index with the query's document. False if the query has failed. */
bool ew_index_build(struct ew_query *q, ew_element_index *index);

/* The entry of `node`. NULL if it has none, or the query has failed. */
ew_entry *ew_index_entry(struct ew_query *q, ew_element_index *index, const void *node);

void ew_index_free(ew_element_index *index);

static inline ew_entry *ew_entries(const ew_element_index *index)
{
    return EW_ITEMS(&index->entries, ew_entry);
}

static inline const ew_atom *ew_keys(const ew_element_index *index)
{
    return EW_ITEMS(&index->keys, ew_atom);
}

bool ew_is_candidate(const ew_element_index *index, ew_candidates candidates,
                     const ew_entry *entry);

/* A page decides how many names an element has, so past a few it is the postings that
 * are searched. */
static inline bool ew_entry_has(const ew_element_index *index, const ew_entry *entry, ew_atom atom)
{
    enum { FEW = 32 };
    if (EW_UNLIKELY(entry[1].keys - entry->keys > FEW))
        return ew_is_candidate(index, ew_postings_of(index, atom), entry);
    for (uint32_t at = entry->keys; at < entry[1].keys; at++)
        if (ew_keys(index)[at] == atom)
            return true;
    return false;
}

#endif
