/* What order.h does, for a label of DNS length: with vectors, comparing all pairs is quicker. */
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

#if EW_VECTOR

/* A character's turn is the count of smaller keys. Its index is its place, less the greater keys
 * before it, which are yet to be inserted. */
EW_INLINE void ew_sort_few(uint32_t *keys, size_t count, ew_insertion *to)
{
    enum { LANES = 4, VECTORS = 2 };
    if (count == 1) {
        to[0] = (ew_insertion){keys[0] / EW_FEW, keys[0] % EW_FEW};
        return;
    }
    memset(keys + count, 0, VECTORS * sizeof(ew_vec));
    int32_t turns[EW_FEW];
    int32_t indexes[EW_FEW];
    for (size_t first = 0; first < count; first += VECTORS * LANES) {
        ew_vec_i32 key[VECTORS], place[VECTORS], turn[VECTORS], index[VECTORS];
        for (size_t v = 0; v < VECTORS; v++) {
            key[v] = (ew_vec_i32)ew_vec_load(keys + first + v * LANES);
            index[v] = place[v] = key[v] & (EW_FEW - 1);
            turn[v] = (ew_vec_i32){0};
        }
        for (size_t i = 0; i < count; i++) {
            const ew_vec_i32 other = (ew_vec_i32){0} + (int32_t)keys[i];
            for (size_t v = 0; v < VECTORS; v++) { /* a true comparison is -1 */
                const ew_vec_i32 is_smaller = other < key[v];
                turn[v] -= is_smaller;
                index[v] += ~is_smaller & ((other & (EW_FEW - 1)) < place[v]);
            }
        }
        memcpy(turns + first, turn, sizeof turn);
        memcpy(indexes + first, index, sizeof index);
    }
    for (size_t i = 0; i < count; i++)
        to[turns[i]] = (ew_insertion){keys[i] / EW_FEW, (uint32_t)indexes[i]};
}

#else

EW_INLINE void ew_sort_few(const uint32_t *keys, size_t count, ew_insertion *to)
{
    ew_insertion items[2][EW_FEW];
    for (uint32_t i = 0; i < count; i++)
        items[0][i] = (ew_insertion){keys[i] / EW_FEW, keys[i] % EW_FEW - i};
    memcpy(to, ew_sort_insertions(items[0], count, items[1]), count * sizeof *to);
}

#endif

/* Inserts a character among `len` others, moving those after it in pieces of a constant size. */
EW_INLINE void ew_insert_among_few(uint32_t *chars, size_t len, ew_insertion insertion)
{
    uint32_t piece[EW_VEC_SIZE];
    for (size_t at = insertion.index + (len - insertion.index) / EW_VEC_SIZE * EW_VEC_SIZE;;
         at -= EW_VEC_SIZE) {
        memcpy(piece, chars + at, sizeof piece);
        memcpy(chars + at + 1, piece, sizeof piece);
        if (at == insertion.index)
            break;
    }
    chars[insertion.index] = insertion.code_point;
}

#endif
