#include "selector/match/index.h"

#include "core/alloc.h"

#include <string.h>

enum { FIRST_CAPACITY = 64 };

/* The slot that has the key, or else the empty one where it belongs. */
static ew_fact *slot_of(const ew_memo *memo, const void *question, const void *element)
{
    uint64_t hash = (uintptr_t)element * 0x9E3779B97F4A7C15 + (uintptr_t)question;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9;
    for (size_t at = (size_t)(hash >> 32);; at++) {
        ew_fact *const slot = &memo->slots[at & (memo->capacity - 1)];
        if (!slot->question || (slot->element == element && slot->question == question))
            return slot;
    }
}

const ew_answer *ew_memo_get(const ew_memo *memo, const void *question, const void *element)
{
    const ew_fact *const slot = memo->count > 0 ? slot_of(memo, question, element) : NULL;
    return slot && slot->question ? &slot->answer : NULL;
}

size_t ew_memo_need(const ew_memo *memo)
{
    if (memo->count < memo->capacity / 4 * 3)
        return 0;
    /* The old size was allocated, so it is at most half of SIZE_MAX. */
    return (memo->capacity > 0 ? 2 * memo->capacity : FIRST_CAPACITY) * sizeof(ew_fact);
}

static bool grow(ew_memo *memo, size_t size)
{
    const ew_memo larger = {ew_realloc(NULL, size), size / sizeof(ew_fact), memo->count};
    if (!larger.slots)
        return false;
    memset(larger.slots, 0, size);
    for (size_t i = 0; i < memo->capacity; i++) {
        const ew_fact *const fact = &memo->slots[i];
        if (fact->question)
            *slot_of(&larger, fact->question, fact->element) = *fact;
    }
    ew_free(memo->slots);
    *memo = larger;
    return true;
}

bool ew_memo_put(ew_memo *memo, const void *question, const void *element, ew_answer answer)
{
    const size_t need = ew_memo_need(memo);
    if (need > 0 && !grow(memo, need))
        return false;
    ew_fact *const slot = slot_of(memo, question, element);
    if (!slot->question)
        memo->count++;
    *slot = (ew_fact){question, element, answer};
    return true;
}

void ew_memo_free(ew_memo *memo)
{
    if (memo->slots)
        ew_free(memo->slots);
    *memo = (ew_memo){0};
}
