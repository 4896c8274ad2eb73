#include "tests/support/alloc.h"

#include "core/call.h"

TEST(a_buffer_leaves_the_stack_only_when_it_must)
{
    char stack[6];
    ew_buf buf = EW_BUF_ON(stack);
    assert_int_equal(ew_buf_append(&buf, LITERAL("12345")), EW_OK);
    assert_ptr_equal(buf.data, stack);
    assert_int_equal(ew_buf_append(&buf, LITERAL("6")), EW_OK);
    assert_ptr_not_equal(buf.data, stack);
    assert_string_equal(buf.data, "123456");
    ew_buf_free(&buf);
    assert_null(buf.data);
    ew_buf_free(NULL);
}

TEST(clearing_keeps_the_storage)
{
    ew_buf buf = {0};
    ew_buf_clear(&buf);
    assert_int_equal(ew_buf_append(&buf, NULL, 0), EW_OK);
    assert_string_equal(buf.data, "");
    const size_t before = allocation_count();
    ew_buf_clear(&buf);
    assert_int_equal(ew_buf_append(&buf, LITERAL("text")), EW_OK);
    assert_int_equal(allocation_count(), before);
    ew_buf_free(&buf);
}

TEST(bad_arguments_are_refused)
{
    ew_buf buf = {0};
    assert_int_equal(ew_buf_append(NULL, LITERAL("a")), EW_ERR_ARGUMENT);
    assert_int_equal(ew_buf_append(&buf, NULL, 1), EW_ERR_ARGUMENT);
    assert_int_equal(ew_buf_append(&buf, LITERAL("abc")), EW_OK);
    assert_int_equal(ew_buf_append(&buf, buf.data + 1, 1), EW_ERR_ARGUMENT);
    assert_string_equal(buf.data, "abc");
    ew_buf_free(&buf);
}

TEST(a_size_that_would_overflow_fails_and_is_remembered)
{
    ew_buf buf = {0};
    ew_error error = {0};
    assert_null(ew_room(&buf, SIZE_MAX));
    assert_null(ew_room(&buf, 1));
    assert_int_equal(ew_end(&buf, 0, EW_OK, &error), EW_ERR_NO_MEMORY);
    assert_string_equal(error.rule, "no-memory");
    assert_int_equal(ew_buf_append(&buf, LITERAL("again")), EW_OK);
    ew_buf_free(&buf);
}

static ew_status escape_much(const void *text, ew_buf *out)
{
    return ew_printable(text, strlen(text), out);
}

TEST(each_allocation_can_fail)
{
    size_t len;
    char *const text = repeated("", "\033", 200, "", &len);
    assert_true(fail_each_allocation(escape_much, text) > 2);
    free(text);
}
