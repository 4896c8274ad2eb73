/* The pools from which lexbor takes a document's nodes and text. They are watched from outside,
 * so that the limit also holds in a program that gives lexbor an allocator of its own. */
#ifndef EW_PAGE_HTML_POOLS_H
#define EW_PAGE_HTML_POOLS_H

#include "page/html/html.h"

typedef struct ew_html_pool {
    const lexbor_mem_t *blocks;
    const lexbor_mem_chunk_t *last_charged;
} ew_html_pool;

/* Starts to watch an empty pool, and suits its blocks to a page of `len` bytes. False if there is
 * no memory. */
bool ew_html_watch_pool(ew_html_pool *out, lexbor_mraw_t *pool, size_t len);

bool ew_html_charge_new_blocks(ew_page_reader *reader, ew_html_pool *pool);

/* Charges what the pool has gained since the last call. False if that refuses the page. */
static inline bool ew_html_charge_pool(ew_page_reader *reader, ew_html_pool *pool)
{
    return EW_LIKELY(pool->blocks->chunk == pool->last_charged) ||
           ew_html_charge_new_blocks(reader, pool);
}

#endif
