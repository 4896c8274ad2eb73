/* What order.h does, for a label of DNS length, where quadratic steps on vectors are quicker. */
#ifndef EW_IDNA_FEW_H
#define EW_IDNA_FEW_H

#include "core/vector.h"
#include "idna/order.h"

/* The most characters, and the room that each array here must have. */
enum { EW_FEW = 64, EW_FEW_ROOM = EW_FEW + EW_VEC_SIZE };

/* A non-basic character and its place in the label, as a number that sorts by both. */
EW_INLINE uint32_t ew_key(uint32_t code_point, size_t place)
{
    return code_point * EW_FEW + (uint32_t)place;
}

/* A character's index is its place, less the `later` ones: those before it with greater keys. */
EW_INLINE ew_insertion ew_insertion_of(uint32_t key, uint32_t later)
{
    return (ew_insertion){key / EW_FEW, key % EW_FEW - later};
}

#if EW_VECTOR

/* Compares all pairs, eight keys at a time. A character's turn is the count of smaller keys. */
EW_INLINE void ew_sort_by_counting(uint32_t *keys, size_t count, ew_insertion *to)
{
    enum { LANES = 4, VECTORS = 2 };
    memset(keys + count, 0, VECTORS * sizeof(ew_vec));
    uint32_t turns[EW_FEW];
    uint32_t laters[EW_FEW];
    for (size_t first = 0; first < count; first += VECTORS * LANES) {
        ew_vec_i32 turn[VECTORS] = {0};
        ew_vec_i32 later[VECTORS] = {0};
        for (size_t i = 0; i < count; i++) {
            const ew_vec_i32 other = (ew_vec_i32){0} + (int32_t)keys[i];
#pragma GCC unroll 2
            for (size_t v = 0; v < VECTORS; v++) { /* a true comparison is -1 */
                const ew_vec_i32 key = (ew_vec_i32)ew_vec_load(keys + first + v * LANES);
                const ew_vec_i32 is_smaller = other < key;
                turn[v] -= is_smaller;
                later[v] -= ~is_smaller & ((other & (EW_FEW - 1)) < (key & (EW_FEW - 1)));
            }
        }
        memcpy(turns + first, turn, sizeof turn);
        memcpy(laters + first, later, sizeof later);
    }
    for (size_t i = 0; i < count; i++)
        to[turns[i]] = ew_insertion_of(keys[i], laters[i]);
}

#endif

/* The insertions for `count` > 0 keys. Most labels in Latin letters have one or two. */
EW_INLINE void ew_sort_few(uint32_t *keys, size_t count, ew_insertion *to)
{
    if (count == 1) {
        to[0] = ew_insertion_of(keys[0], 0);
    } else if (count == 2) {
        const bool swaps = keys[0] > keys[1];
        to[0] = ew_insertion_of(swaps ? keys[1] : keys[0], swaps);
        to[1] = ew_insertion_of(swaps ? keys[0] : keys[1], 0);
    } else {
#if EW_VECTOR
        ew_sort_by_counting(keys, count, to);
#else
        ew_insertion items[2][EW_FEW];
        for (uint32_t i = 0; i < count; i++)
            items[0][i] = ew_insertion_of(keys[i], i);
        memcpy(to, ew_sort_insertions(items[0], count, items[1]), count * sizeof *to);
#endif
    }
}

/* Inserts a character among `len` others. Moving a constant count spares memmove()'s branches. */
EW_INLINE void ew_insert_among_few(uint32_t *chars, size_t len, ew_insertion insertion)
{
    uint32_t *const place = chars + insertion.index;
    const size_t after = len - insertion.index;
    if (EW_LIKELY(after <= 16)) {
#pragma GCC unroll 4
        for (size_t i = 16; i > 0; i -= 4)
            memmove(place + i - 3, place + i - 4, 4 * sizeof *place);
    } else {
        memmove(place + 1, place, after * sizeof *place);
    }
    *place = insertion.code_point;
}

#endif
