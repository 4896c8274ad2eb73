/* Between a text and the insertions that build it, without RFC 3492's quadratic rescans. */
#ifndef EW_IDNA_ORDER_H
#define EW_IDNA_ORDER_H

#include "idna/deltas.h"

/* Takes a text's non-basic characters in order, each with the count of basic ones before it as its
 * index. Returns its insertions, in one of the two arrays, which are of the same size. n log n. */
const ew_insertion *ew_sort_insertions(ew_insertion *items, size_t count, ew_insertion *spare);

/* Writes the text that the insertions make of the `basics`. `spare` is as large as it. n log n. */
void ew_apply_insertions(ew_str basics, const ew_insertion *insertions, size_t count,
                         uint32_t *text, uint32_t *spare);

#endif
