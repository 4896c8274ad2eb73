/* A tree is about ten times as large as its page, so much of a parse goes on page faults. Large
 * blocks have fewer of those. */
#ifdef __linux__
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier, cert-dcl*): for madvise() */
#include <sys/mman.h>
#endif

#include "page/html/pools.h"

enum {
    BLOCK_PER_BYTE = 8, /* of the page, whose tree then fits in a block or two */
    SMALLEST_BLOCK = 1024 * 1024,
    LARGEST_BLOCK = 32 * 1024 * 1024
};

bool ew_html_watch_pool(ew_html_pool *out, lexbor_mraw_t *pool, size_t len)
{
    lexbor_mem_t *const blocks = pool->mem;
    lexbor_mem_chunk_t *const first = blocks->chunk;
    *out = (ew_html_pool){blocks, first};
    /* The first block is kept from page to page, so most pages then need no other. */
    if (first->size < SMALLEST_BLOCK) {
        blocks->chunk_min_size = SMALLEST_BLOCK;
        lexbor_mem_chunk_destroy(blocks, first, false);
        lexbor_mem_chunk_init(blocks, first, SMALLEST_BLOCK);
    }
    const size_t in_step = EW_MIN(len, (size_t)LARGEST_BLOCK / BLOCK_PER_BYTE) * BLOCK_PER_BYTE;
    blocks->chunk_min_size = EW_MAX(in_step, (size_t)SMALLEST_BLOCK);
    return first->data != NULL;
}

/* This is only advice, and nothing depends on whether it is taken. */
static void ask_for_huge_pages(const lexbor_mem_chunk_t *block)
{
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 * 1024 * 1024 };
    const size_t before_first = (HUGE_PAGE - (uintptr_t)block->data % HUGE_PAGE) % HUGE_PAGE;
    if (block->size >= before_first + HUGE_PAGE) {
        const size_t whole_pages = (block->size - before_first) / HUGE_PAGE;
        (void)madvise(block->data + before_first, whole_pages * HUGE_PAGE, MADV_HUGEPAGE);
    }
#else
    (void)block;
#endif
}

bool ew_html_charge_new_blocks(ew_page_reader *reader, ew_html_pool *pool)
{
    const lexbor_mem_chunk_t *const newest = pool->blocks->chunk;
    uint64_t bytes = 0;
    for (const lexbor_mem_chunk_t *block = newest; block != pool->last_charged; block = block->prev)
        bytes += block->size;
    pool->last_charged = newest;
    ask_for_huge_pages(newest);
    return ew_page_spend_memory(reader, bytes);
}
