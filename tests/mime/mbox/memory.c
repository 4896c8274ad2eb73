/* How much an mbox reader holds, and what it does when it can get no more. */
#include "transcript.h"

#include "tests/support/alloc.h"

#include <stdio.h>

enum { CHUNK = 64 * 1024 };

static ew_status read_in_steps(const void *options, ew_buf *out)
{
    (void)out;
    size_t len;
    char *const body = repeated(POSTMARK "A: b\n\n>From a\n" POSTMARK "B: c\n\n",
                                "A line of text.\n", 200, POSTMARK "C: d\n", &len);
    transcript t = {{body, len}};
    const ew_status status = transcribe(&t, options, 200);
    free(body);
    assert_true(status == EW_OK ? t.count == 3 : t.count < 3);
    return status;
}

TEST(each_allocation_can_fail)
{
    fail_each_allocation(read_in_steps, &(ew_mbox_options){.flags = EW_MBOX_UNQUOTE});
    fail_each_allocation(read_in_steps, &(ew_mbox_options){.headers_only = true});
}

static size_t peak_of(transcript *t, ew_mbox_options options)
{
    take_peak_bytes();
    assert_int_equal(transcribe(t, &options, CHUNK), EW_OK);
    return take_peak_bytes();
}

TEST(one_message_is_the_most_that_is_held)
{
    size_t len;
    char *const many = repeated("", POSTMARK "A: b\n\n>From a\n\n", 20000, "", &len);
    transcript t = {{many, len}};
    assert_true(peak_of(&t, (ew_mbox_options){.flags = EW_MBOX_UNQUOTE}) < CHUNK);
    assert_int_equal(t.count, 20000);
    free(many);
}

TEST(what_is_not_wanted_is_not_held)
{
    size_t len;
    char *const large =
        repeated(POSTMARK "A: b\n\n", "A line of text.\n", 100000, POSTMARK "B: c\n", &len);
    transcript t = {{large, len}};
    assert_true(peak_of(&t, (ew_mbox_options){.headers_only = true}) < CHUNK);
    assert_true(peak_of(&t, (ew_mbox_options){.max_size = 1000}) < CHUNK);
    assert_int_equal(t.count, 4);
    free(large);
}

/* A message whose body is `size` bytes, and starts with a separator. */
static char *with_long_body(size_t size, size_t *len)
{
    char start[64];
    snprintf(start, sizeof start, "From \nContent-Length: %zu\n\nFrom \nB: c\n\n", size);
    return repeated(start, "0123456789abcdef", size / 16 - 1, "end\n", len);
}

TEST(a_distant_content_length_is_checked_up_to_a_limit_or_through_read_at)
{
    for (size_t over = 0; over <= 16; over += 16) {
        size_t len;
        char *const text = with_long_body(EW_MBOX_MAX_LOOKAHEAD + over, &len);
        transcript in_order = {{text, len}};
        transcript at_will = in_order;
        peak_of(&in_order, (ew_mbox_options){.headers_only = true});
        assert_int_equal(in_order.count, over ? 2 : 1);
        assert_int_equal(in_order.unchecked, over ? 1 : 0);
        assert_true(peak_of(&at_will, (ew_mbox_options){.headers_only = true,
                                                        .read_at = read_input_at}) < CHUNK);
        assert_true(at_will.count == 1 && at_will.unchecked == 0);
        free(text);
    }
}
