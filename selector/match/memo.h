/* A hash table of answers: what was found when a question was asked of an element. */
#ifndef EW_MATCH_MEMO_H
#define EW_MATCH_MEMO_H

#include <encword/core.h>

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

#endif
