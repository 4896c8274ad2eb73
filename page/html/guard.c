/* lexbor's allocator. Outside ew_run_guarded() it does just what lexbor's default does, so a
 * program that uses lexbor itself sees no change. */
#include "page/html/guard.h"

#include "core/alloc.h"
#include "core/buf.h"

#include <lexbor/core/base.h>
#include <setjmp.h>
#include <stdlib.h>

typedef struct guard {
    jmp_buf way_out;
    ew_buf blocks; /* those that lexbor has taken in this call, and still has */
} guard;

static _Thread_local guard *active;

/* The block's place in the list, or NULL if it is older than the guard. Most are recent. */
static void **find_block(const void *block)
{
    void **const blocks = EW_ITEMS(&active->blocks, void *);
    for (size_t i = EW_ITEM_COUNT(&active->blocks, void *); i-- > 0;)
        if (blocks[i] == block)
            return &blocks[i];
    return NULL;
}

static void *allocate(size_t size)
{
    if (active && !ew_room(&active->blocks, sizeof(void *)))
        longjmp(active->way_out, 1);
    void *const block = ew_realloc(NULL, EW_MAX(size, 1));
    if (active && !block)
        longjmp(active->way_out, 1);
    if (active)
        ew_put(&active->blocks, &block, sizeof block);
    return block;
}

static void *allocate_zeroed(size_t count, size_t size)
{
    size_t bytes;
    void *const block = __builtin_mul_overflow(count, size, &bytes) ? NULL : allocate(bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

static void *reallocate(void *old, size_t size)
{
    if (!old)
        return allocate(size);
    void **const place = active ? find_block(old) : NULL;
    void *const block = ew_realloc(old, EW_MAX(size, 1));
    if (active && !block)
        longjmp(active->way_out, 1);
    if (place)
        *place = block;
    return block;
}

static void release(void *block)
{
    void **const place = active && block ? find_block(block) : NULL;
    if (place) {
        active->blocks.len -= sizeof block;
        *place = EW_ITEMS(&active->blocks, void *)[EW_ITEM_COUNT(&active->blocks, void *)];
    }
    ew_free(block);
}

/* The setting is global. It is made before main(), so that a program's own takes its place. */
__attribute__((constructor(101))) static void set_allocator(void)
{
    lexbor_memory_setup(allocate, reallocate, allocate_zeroed, release);
}

/* A shared lexbor can outlast this library. */
__attribute__((destructor(101))) static void restore_allocator(void)
{
    lexbor_memory_setup(malloc, realloc, calloc, free);
}

/* It is apart from its caller, whose variables longjmp() could otherwise spoil. */
EW_NOINLINE static bool try_work(bool (*work)(void *), void *job)
{
    if (setjmp(active->way_out) != 0)
        return false;
    return work(job);
}

bool ew_run_guarded(bool (*work)(void *job), void (*abandon)(void *job), void *job)
{
    void *stack[256];
    guard g = {.blocks = EW_BUF_ON_ITEMS(stack)};
    active = &g;
    const bool is_done = try_work(work, job);
    if (!is_done && abandon)
        abandon(job);
    active = NULL;
    for (size_t i = 0; !is_done && i < EW_ITEM_COUNT(&g.blocks, void *); i++)
        ew_free(EW_ITEMS(&g.blocks, void *)[i]);
    ew_scratch_release(&g.blocks);
    return is_done;
}
