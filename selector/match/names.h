/* Interned strings. Each pair of a kind and a text has a number, its atom, counted from 1. */
#ifndef EW_MATCH_NAMES_H
#define EW_MATCH_NAMES_H

#include "core/buf.h"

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

/* 0 if it has not been added. */
ew_atom ew_names_find(const ew_names *names, uintptr_t kind, ew_str text);

/* Finds or adds it. 0 if there is no memory. */
ew_atom ew_names_add(ew_names *names, uintptr_t kind, ew_str text);

void ew_names_free(ew_names *names);

static inline size_t ew_names_count(const ew_names *names)
{
    return names->names.len / sizeof(ew_name);
}

/* It lasts until the next addition. */
static inline ew_name *ew_name_of(const ew_names *names, ew_atom atom)
{
    return (ew_name *)(void *)names->names.data + (atom - 1);
}

#endif
