/* Each allocation of each entry point fails in turn. */
#include "calls.h"
#include "tests/support/alloc.h"

typedef struct attempt {
    field_call *call;
    char *input;
    size_t len;
} attempt;

static ew_status make_attempt(const void *argument, ew_buf *out)
{
    const attempt *const a = argument;
    return a->call(a->input, a->len, out);
}

TEST(want_of_memory_is_an_error_that_leaves_nothing_behind)
{
    for (size_t i = 0; i < EW_COUNT(field_jobs); i++) {
        const field_job *const job = &field_jobs[i];
        attempt a = {.call = job->call};
        a.input = repeated(job->prefix, job->unit, 200, job->suffix, &a.len);
        assert_true(fail_each_allocation(make_attempt, &a) > 0);
        free(a.input);
    }
}

TEST(ordinary_fields_allocate_nothing_once_storage_is_warm)
{
    static const char header[] = "To: Büro, Nord <a@bücher.example>\nContent-Type: a/b; name=é\n";
    char stack[4096];
    ew_buf out = EW_BUF_ON(stack);
    const size_t before = allocation_count();
    assert_int_equal(encode_header(LITERAL(header), &out), EW_OK);
    assert_int_equal(show_addresses(LITERAL("=?utf-8?Q?B=C3=BCro?= <a@b>"), &out), EW_OK);
    assert_int_equal(show_params(LITERAL("a; b*=utf-8''%C3%A9"), &out), EW_OK);
    assert_int_equal(allocation_count(), before);
}
