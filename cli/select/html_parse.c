/* Running gumbo under a budget. Hostile markup makes it quadratic in time and in memory, and some
 * makes it fail an assertion. Its allocator is the only way into a running parse, so that checks
 * the budget and jumps out. All its memory is in one arena, which also spares its recursive free.
 */
#include "cli/select/html.h"

#include <gumbo.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum {
    BLOCK_SIZE = 64 * 1024,
    BASE_MEMORY = 32 * 1024 * 1024,
    MEMORY_PER_BYTE = 128,
    CALLS_PER_CLOCK = 512
};

typedef enum outcome { RUNNING, OUT_OF_TIME, OVER_MEMORY, NO_MEMORY, ABORTED } outcome;

/* The head of a piece of the arena. gumbo stores nothing that needs more alignment. */
union cli_block {
    union cli_block *previous;
    uint64_t alignment;
};

typedef struct arena {
    cli_page *page;
    char *last; /* the latest allocation */
    char *next;
    size_t left;
    uint64_t allowance;
    double deadline;
    unsigned calls;
} arena;

static sigjmp_buf way_out;

double cli_cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void add_block(arena *a, size_t size)
{
    if (size > a->allowance)
        siglongjmp(way_out, OVER_MEMORY);
    union cli_block *const block = malloc(sizeof *block + size);
    if (!block)
        siglongjmp(way_out, NO_MEMORY);
    block->previous = a->page->blocks;
    a->page->blocks = block;
    a->allowance -= size;
    a->next = (char *)(block + 1);
    a->left = size;
}

static void *allocate(void *user, size_t size)
{
    arena *const a = user;
    if (++a->calls % CALLS_PER_CLOCK == 0 && cli_cpu_seconds() > a->deadline)
        siglongjmp(way_out, OUT_OF_TIME);
    const size_t unit = sizeof(union cli_block);
    size = size > 0 ? (size + unit - 1) / unit * unit : unit;
    if (size > a->left)
        add_block(a, size > BLOCK_SIZE ? size : BLOCK_SIZE);
    a->last = a->next;
    a->next += size;
    a->left -= size;
    return a->last;
}

/* Many of gumbo's buffers are freed straight away, and only those are taken back. */
static void release(void *user, void *block)
{
    arena *const a = user;
    if (block && block == a->last) {
        a->left += (size_t)(a->next - a->last);
        a->next = a->last;
    }
}

static void on_abort(int number)
{
    (void)number;
    siglongjmp(way_out, ABORTED);
}

static bool run_gumbo(cli_page *page, const GumboOptions *options)
{
    switch (sigsetjmp(way_out, true)) {
    case RUNNING:
        page->root = gumbo_parse_with_options(options, page->text.data, page->text.len)->document;
        return true;
    case OUT_OF_TIME:
        return cli_refuse_page(page, "page-time-limit",
                               "the page is over the limit on the HTML parser's time");
    case OVER_MEMORY:
        return cli_refuse_page(page, "page-memory-limit",
                               "the page is over the limit on the HTML parser's memory");
    case NO_MEMORY: return cli_refuse_page(page, "no-memory", "out of memory");
    default: return cli_refuse_page(page, "parser-failure", "the HTML parser gave up on the page");
    }
}

bool cli_parse_html(cli_page *page, double deadline)
{
    cli_free_html_tree(page);
    arena a = {.page = page,
               .allowance = BASE_MEMORY + (uint64_t)page->bytes.len * MEMORY_PER_BYTE,
               .deadline = deadline};
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = release;
    options.userdata = &a;
    options.max_errors = 0; /* each would keep a copy of the stack of open elements */

    struct sigaction usual;
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, &usual);
    const bool is_parsed = run_gumbo(page, &options);
    sigaction(SIGABRT, &usual, NULL);
    return is_parsed;
}

void cli_free_html_tree(cli_page *page)
{
    while (page->blocks) {
        union cli_block *const block = page->blocks;
        page->blocks = block->previous;
        free(block);
    }
    page->root = NULL;
}
