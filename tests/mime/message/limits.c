/* Memory and limits: each allocation fails in turn, and each limit is tried from both sides. */
#include "calls.h"
#include "tests/support/alloc.h"

typedef struct attempt {
    ew_status (*call)(const char *input, size_t len, ew_buf *out);
    ew_str input;
    ew_status status;
} attempt;

static ew_status make_attempt(const void *argument, ew_buf *out)
{
    const attempt *const a = argument;
    return a->call(a->input.data, a->input.len, out);
}

static void fail_in_turn(attempt a, const char *prefix, const char *unit, const char *suffix)
{
    char *const input = repeated(prefix, unit, 2000, suffix, &a.input.len);
    a.input.data = input;
    assert_true(fail_each_allocation(make_attempt, &a) > 0);
    free(input);
}

TEST(want_of_memory_is_an_error_that_leaves_nothing_behind)
{
    const attempt reading = {read_everything};
    fail_in_turn(reading, varied_message, "", "");
    fail_in_turn(reading, "References: <", "a ", "@b>\nContent-ID: <a>");
    fail_in_turn(reading, "Content-ID: <", "a ", "@b>");
    fail_in_turn(reading, "Content-Type: a/b; name=\"", "\xE9", "\"");
    fail_in_turn(reading, IN_QP "\n", " \t \t \t \t \t \t \t \t \t \t \t \t \t \t \t", "=E9");
    fail_in_turn((attempt){rewrite_date}, "1 Jan 2027", " ", "09:00 GMT");
    fail_in_turn((attempt){rewrite_timestamp}, "2027-01-01T09:00:00.", "1", "Z");
    fail_in_turn((attempt){parse_ids}, "", "<a@b> ", "");
}

static bool count_chunk(const char *chunk, size_t len, void *total)
{
    (void)chunk;
    *(size_t *)total += len;
    return true;
}

TEST(a_warm_message_and_its_chunks_allocate_nothing)
{
    size_t len;
    char *const text = repeated(IN_BASE64 "\n", "6enp\n", 100000, "", &len);
    ew_message message = {0};
    assert_int_equal(ew_message_parse(LITERAL(varied_message), NULL, &message, NULL), EW_OK);
    const size_t before = allocation_count();
    assert_int_equal(ew_message_parse(LITERAL(varied_message), NULL, &message, NULL), EW_OK);
    assert_int_equal(ew_message_parse(text, len, NULL, &message, NULL), EW_OK);
    size_t total = 0;
    assert_int_equal(ew_part_bytes_chunked(message.parts, count_chunk, &total, NULL), EW_OK);
    assert_int_equal(ew_part_text_chunked(message.parts, NULL, count_chunk, &total, NULL), EW_OK);
    assert_int_equal(total, 300000 + 600000);
    assert_int_equal(allocation_count(), before);
    ew_message_free(&message);
    free(text);
}

static void run_attempt(void *argument)
{
    attempt *const a = argument;
    ew_buf out = {0};
    a->status = make_attempt(a, &out);
    ew_buf_free(&out);
}

/* Runs on a small stack, within the promised memory. */
static void expect_status(attempt a, ew_status expected)
{
    take_peak_bytes();
    on_small_stack(run_attempt, &a);
    assert_int_equal(a.status, expected);
    assert_true(take_peak_bytes() <= 50 * (uint64_t)a.input.len + 32000000);
}

static void expect_limit(attempt a, const char *prefix, const char *unit, size_t most)
{
    for (size_t over = 0; over <= 1; over++) {
        char *const input = repeated(prefix, unit, most + over, "", &a.input.len);
        a.input.data = input;
        expect_status(a, over ? EW_ERR_LIMIT : EW_OK);
        free(input);
    }
}

TEST(parts_fields_and_depth_have_limits)
{
    expect_limit((attempt){only_parse}, MULTIPART("mixed", "a"), "--a\n", EW_MESSAGE_MAX_PARTS);
    expect_limit((attempt){only_parse}, "", "A:\n", 100000);
    expect_limit((attempt){read_everything}, "", ATTACHED "\n", EW_MESSAGE_MAX_DEPTH);
    expect_limit((attempt){read_everything}, "", ATTACHED IN_QP "\n", EW_MESSAGE_MAX_DEPTH);
    expect_limit((attempt){only_parse}, "Content-Type: a/b", "(", EW_MIME_MAX_DEPTH);
    for (size_t over = 0; over <= 1; over++) {
        ew_buf input = {0};
        open_multiparts(&input, EW_MESSAGE_MAX_DEPTH + over, 1);
        ew_put_string(&input, "\n\xE9");
        expect_status((attempt){read_everything, ew_buf_text(&input)}, over ? EW_ERR_LIMIT : EW_OK);
        ew_buf_free(&input);
    }
}

TEST(dates_and_ids_have_the_limits_of_a_field)
{
    static const char date[] = "1 Jan 2027 09:00:00 GMT";
    static const char timestamp[] = "2027-01-01T09:00:00Z";
    expect_limit((attempt){rewrite_date}, date, " ", EW_MIME_MAX_BODY - strlen(date));
    expect_limit((attempt){rewrite_timestamp}, timestamp, " ",
                 EW_MIME_MAX_BODY - strlen(timestamp));
    expect_limit((attempt){parse_ids}, "<a@b>", " ", EW_MIME_MAX_BODY - strlen("<a@b>"));
    expect_limit((attempt){rewrite_date}, date, "(", EW_MIME_MAX_DEPTH);
    expect_limit((attempt){parse_ids}, "<a@b>", "(", EW_MIME_MAX_DEPTH);
    expect_limit((attempt){only_parse}, "Content-ID: <a@b>", "(", EW_MIME_MAX_DEPTH);
    expect_limit((attempt){find_last_part}, "", ATTACHED "\n", EW_MESSAGE_MAX_DEPTH);
}

TEST(copies_have_a_budget)
{
    for (size_t over = 0; over <= 1; over++) {
        size_t len;
        char *const headers = repeated("", ATTACHED IN_QP "\n", 12 + over, "\n", &len);
        char *const input = repeated(headers, "a line of text.\n", 65000, "", &len);
        expect_status((attempt){only_parse, {input, len}}, over ? EW_ERR_LIMIT : EW_OK);
        free(headers);
        free(input);
    }
}

/* The body of a message that is no multipart is never looked at, so it need not exist. */
TEST(a_message_has_a_limit)
{
    static const char start[64] = "\n";
    expect_status((attempt){only_parse, {start, EW_MESSAGE_MAX_LEN}}, EW_OK);
    expect_status((attempt){only_parse, {start, EW_MESSAGE_MAX_LEN + 1}}, EW_ERR_LIMIT);
}

TEST(a_body_over_a_limit_does_not_hide_the_charset_of_the_header)
{
    size_t len;
    char *const text = repeated("Content-Type: message/rfc822; charset=koi8-r\n\n", ATTACHED "\n",
                                EW_MESSAGE_MAX_DEPTH, "", &len);
    ew_mime_decode_options options = {0};
    assert_int_equal(ew_header_charset(text, len, &options, NULL), EW_OK);
    assert_string_equal(options.fallback_charset, "koi8-r");
    free(text);
}
