/* A program that uses lexbor itself, beside the library. */
#include "support.h"

#include "tests/support/alloc.h"

#include <lexbor/core/base.h>

static ew_status allocate_directly(const void *argument, ew_buf *out)
{
    (void)argument, (void)out;
    char *const zeroed = lexbor_calloc(100, 2);
    char *const small = lexbor_realloc(NULL, 1);
    char *const grown = zeroed ? lexbor_realloc(zeroed, 1000) : NULL;
    if (grown)
        assert_memory_equal(grown, (char[200]){0}, 200);
    const ew_status status = small && grown ? EW_OK : EW_ERR_NO_MEMORY;
    lexbor_free(grown ? grown : zeroed);
    lexbor_free(small);
    return status;
}

static size_t largest_block;

static void *allocate_up_to_largest(size_t size)
{
    return size <= largest_block ? malloc(size) : NULL;
}

/* It is one test, since the library's allocator cannot be put back. */
TEST(the_librarys_allocator_is_an_ordinary_one_and_can_be_replaced)
{
    assert_int_equal(fail_each_allocation(allocate_directly, NULL), 3);
    assert_null(lexbor_calloc(SIZE_MAX, 2));

    lexbor_memory_setup(allocate_up_to_largest, realloc, calloc, free);
    largest_block = SIZE_MAX;
    assert_string_equal(verdict_on(EW_STR("<p>"), NULL), "ok");
    largest_block = 512 * 1024; /* too little for the first block of a page's pool */
    assert_string_equal(verdict_on(EW_STR("<p>"), NULL), "no-memory");
}
