#include "alloc.h"

#include "core/alloc.h"

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static size_t count;
static size_t held;
static size_t peak;
static size_t first_failure = SIZE_MAX;
static size_t last_failure;

void *ew_realloc(void *block, size_t size)
{
    const size_t number = count++;
    if (number >= first_failure && number <= last_failure)
        return NULL;
    header *const old = block ? (header *)block - 1 : NULL;
    held -= old ? old->size : 0;
    header *const fresh = realloc(old, sizeof *fresh + size);
    if (!fresh)
        abort();
    fresh->size = size;
    held += size;
    peak = held > peak ? held : peak;
    return fresh + 1;
}

void ew_free(void *block)
{
    if (block) {
        held -= ((header *)block - 1)->size;
        free((header *)block - 1);
    }
}

size_t allocation_count(void)
{
    return count;
}

size_t take_peak_bytes(void)
{
    const size_t most = peak;
    peak = held;
    return most;
}

/* Returns how many allocations the call asked for. */
static size_t run_failing(ew_status (*call)(const void *, ew_buf *), const void *argument,
                          size_t first, size_t last)
{
    char stack[8];
    ew_buf out = EW_BUF_ON(stack);
    assert_int_equal(ew_buf_append(&out, LITERAL("kept")), EW_OK);
    const size_t held_before = held;
    count = 0;
    first_failure = first;
    last_failure = last;
    const ew_status status = call(argument, &out);
    first_failure = SIZE_MAX;
    if (status != (count > first ? EW_ERR_NO_MEMORY : EW_OK))
        fail_msg("status %d with allocation %zu failing", status, first);
    if (status != EW_OK) {
        assert_int_equal(out.len, 4);
        assert_string_equal(out.data, "kept");
        assert_false(out.failed);
    }
    ew_buf_free(&out);
    assert_int_equal(held, held_before);
    return count;
}

size_t fail_each_allocation(ew_status (*call)(const void *argument, ew_buf *out),
                            const void *argument)
{
    size_t number = 0;
    while (run_failing(call, argument, number, number) > number) {
        run_failing(call, argument, number, SIZE_MAX);
        number++;
    }
    return number;
}
