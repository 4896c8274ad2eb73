/* What the tree adapters share. */
#ifndef EW_SELECTOR_ADAPTERS_ADAPTER_H
#define EW_SELECTOR_ADAPTERS_ADAPTER_H

#include "selector/match/text.h"

/* The mode that a doctype gives an HTML document. Each string is NULL if it is missing. */
ew_tree_mode ew_doctype_mode(const char *name, const char *public_id, const char *system_id);

/* Every loop of an adapter over nodes reports how many it has passed over, through one of the two
 * calls below. The step that the matcher spends anyway pays for the few that real pages have. */
enum { EW_FREE_NODES = 8 };

EW_INLINE void ew_charge_skipped(size_t nodes)
{
    if (EW_UNLIKELY(nodes > EW_FREE_NODES))
        ew_tree_charge(nodes);
}

/* It is apart so that a move, which ends in it, needs no stack frame. */
EW_NOINLINE static void *ew_charge_for_move(void *found, size_t nodes)
{
    ew_tree_charge(nodes);
    return found;
}

/* Returns `found`, which a move has reached by passing over `nodes` others. */
EW_INLINE void *ew_after_skipping(void *found, size_t nodes)
{
    return EW_LIKELY(nodes <= EW_FREE_NODES) ? found : ew_charge_for_move(found, nodes);
}

/* A walk spends its time waiting for nodes. A parser allocates them in tree order, about half a KiB
 * for each element, so those that come soon are likely to lie just ahead. A wrong guess is
 * harmless.
 */
EW_INLINE void ew_prefetch_ahead(const void *node)
{
    enum { DISTANCE = 4096, LINE = 64, LINES = 8 };
    for (uintptr_t i = 0; i < LINES; i++) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)((uintptr_t)node + DISTANCE + i * LINE));
}

/* Adds `piece` to `*whole`, which is borrowed for as long as it is one piece. */
static inline void ew_join(ew_str *whole, ew_str piece, ew_buf *scratch)
{
    if (whole->len == 0) {
        *whole = piece;
        return;
    }
    if (scratch->len == 0 && !scratch->failed)
        ew_put(scratch, whole->data, whole->len);
    ew_put_str(scratch, piece);
    *whole = ew_built(scratch);
}

#endif
