/* When ICU runs out of memory, an unsafe label is still never shown. */
#include "tests/idna/names.h"

#include <unicode/uclean.h>

static size_t allowance = SIZE_MAX;
static size_t refusals;

static void *reallocate(const void *context, void *block, size_t size)
{
    (void)context;
    if (allowance == 0) {
        refusals++;
        return NULL;
    }
    allowance--;
    return realloc(block, size);
}

static void *allocate(const void *context, size_t size)
{
    return reallocate(context, NULL, size);
}

static void release(const void *context, void *block)
{
    (void)context;
    free(block);
}

/* The first call, which loads ICU's data, has all the memory that it wants. */
static void assert_right_or_refused(name_call *call, const char *name)
{
    ew_buf right = {0};
    assert_int_equal(call(name, strlen(name), NULL, &right, NULL), EW_OK);
    size_t round = 0;
    do {
        ew_buf out = {0};
        allowance = round++;
        refusals = 0;
        const ew_status status = call(name, strlen(name), NULL, &out, NULL);
        allowance = SIZE_MAX;
        assert_true(status == EW_OK ? holds(&out, (ew_str){right.data, right.len})
                                    : status == EW_ERR_NO_MEMORY && refusals > 0);
        ew_buf_free(&out);
    } while (refusals > 0);
    assert_true(round > 1);
    ew_buf_free(&right);
}

/* ICU keeps short strings on the stack, so these are long. */
TEST(the_answer_is_right_or_an_error)
{
    static const char *const names[] = {"a-very-long-name-for-a-small-g\u0430rden.com",
                                        "a-very-long-name-for-a-small-q\u0301\u0301uiz.com",
                                        "сосоа-сосоа-сосоа-сосоа-сосоа-сосоа.com"};
    for (size_t i = 0; i < EW_COUNT(names); i++) {
        assert_right_or_refused(ew_idna_display, names[i]);
        assert_right_or_refused(ew_idna_skeleton, names[i]);
    }
}

BEFORE_TESTS()
{
    UErrorCode code = U_ZERO_ERROR;
    u_setMemoryFunctions(NULL, allocate, reallocate, release, &code);
}
