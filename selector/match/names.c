#include "selector/match/index.h"

#include "core/alloc.h"

enum { FIRST_CAPACITY = 64 };

/* The state's halves multiply each other, so which texts collide depends on the seed. */
static uint64_t mix(uint64_t state, uint64_t word)
{
    state ^= word;
    return ((state & UINT32_MAX) * (state >> 32) + (state >> 29 ^ state)) * 0x9E3779B97F4A7C15;
}

static inline uint32_t hash_of(const ew_names *names, uintptr_t kind, ew_str text)
{
    uint64_t state = names->seed + kind + ((uint64_t)text.len << 40);
    size_t at = 0;
    for (; text.len - at > 8; at += 8)
        state = mix(state, ew_load64(text.data + at));
    return (uint32_t)(mix(state, ew_short_word(text.data + at, text.len - at)) >> 32);
}

static inline bool spells(const ew_names *names, const ew_name *name, ew_str text)
{
    const char *const own = names->text.data + name->offset;
    return name->len == text.len &&
           (text.len <= 8 ? ew_short_word(own, text.len) == ew_short_word(text.data, text.len)
                          : memcmp(own, text.data, text.len) == 0);
}

/* The slot that has the name, or else the empty one where it belongs. */
static inline ew_atom *slot_of(const ew_names *names, uint32_t hash, uintptr_t kind, ew_str text)
{
    for (size_t at = hash;; at++) {
        ew_atom *const slot = &names->slots[at & (names->capacity - 1)];
        if (*slot == 0)
            return slot;
        const ew_name *const name = ew_name_of(names, *slot);
        if (name->hash == hash && name->kind == kind && spells(names, name, text))
            return slot;
    }
}

ew_atom ew_names_find(const ew_names *names, uintptr_t kind, ew_str text)
{
    return names->slots ? *slot_of(names, hash_of(names, kind, text), kind, text) : 0;
}

EW_NOINLINE static bool grow(ew_names *names)
{
    const size_t capacity = names->slots ? 2 * names->capacity : FIRST_CAPACITY;
    ew_atom *const slots =
        capacity <= INT32_MAX ? ew_realloc(NULL, capacity * sizeof *slots) : NULL;
    if (!slots)
        return false;
    memset(slots, 0, capacity * sizeof *slots);
    for (ew_atom atom = 1; atom <= ew_names_count(names); atom++) {
        size_t at = ew_name_of(names, atom)->hash;
        while (slots[at & (capacity - 1)] != 0)
            at++;
        slots[at & (capacity - 1)] = atom;
    }
    /* A page's author cannot know the addresses, and so cannot choose names that collide. */
    if (!names->slots)
        names->seed = mix(mix(0xBF58476D1CE4E5B9, (uintptr_t)slots), (uintptr_t)&capacity);
    ew_free(names->slots);
    names->slots = slots;
    names->capacity = capacity;
    return true;
}

EW_NOINLINE static ew_atom append(ew_names *names, uint32_t hash, uintptr_t kind, ew_str text)
{
    const ew_name name = {.kind = kind, .offset = names->text.len, .len = text.len, .hash = hash};
    ew_put_str(&names->text, text);
    ew_put(&names->names, &name, sizeof name);
    return names->text.failed || names->names.failed ? 0 : (ew_atom)ew_names_count(names);
}

ew_atom ew_names_add(ew_names *names, uintptr_t kind, ew_str text)
{
    if (names->names.len >= names->capacity / 2 * sizeof(ew_name) && !grow(names))
        return 0;
    const uint32_t hash = hash_of(names, kind, text);
    ew_atom *const slot = slot_of(names, hash, kind, text);
    if (*slot == 0)
        *slot = append(names, hash, kind, text);
    return *slot;
}

void ew_names_free(ew_names *names)
{
    ew_buf_free(&names->names);
    ew_buf_free(&names->text);
    ew_free(names->slots);
    *names = (ew_names){0};
}
