/* Each limit from just below and just above, on a small stack and under a cap on memory. */
#include "calls.h"
#include "tests/support/alloc.h"

typedef struct attempt {
    field_call *call;
    const char *input;
    size_t len;
    ew_status status;
} attempt;

static void make_attempt(void *argument)
{
    attempt *const a = argument;
    ew_buf out = {0};
    a->status = a->call(a->input, a->len, &out);
    ew_buf_free(&out);
}

/* The call may hold `times` the input, and 64 KiB. */
static void expect_status(field_call *call, const char *input, size_t len, size_t times,
                          ew_status want)
{
    attempt a = {call, input, len, EW_OK};
    take_peak_bytes();
    on_small_stack(make_attempt, &a);
    assert_int_equal(a.status, want);
    assert_true(take_peak_bytes() <= times * len + 65536);
}

static void expect_limit(field_job job, size_t most, size_t times_above)
{
    for (size_t over = 0; over <= 1; over++) {
        size_t len;
        char *const input = repeated(job.prefix, job.unit, most + over, job.suffix, &len);
        expect_status(job.call, input, len, over ? times_above : 12, over ? EW_ERR_LIMIT : EW_OK);
        free(input);
    }
}

TEST(a_body_of_16_mib_is_the_most)
{
    static const field_job jobs[] = {
        {parse_addresses, "", "a", " <a@b>"}, {show_addresses, "(", "a", ") a@b"},
        {type_addresses, "a@b", " ", ""},     {rewrite_params, "a; b=", "c", ""},
        {show_params, "a; b=", "c", ""},      {type_params, "a", " ", ""},
        {show_verbatim, "", "a", ""},         {type_verbatim, "a", " ", ""},
        {compare_address, "", "a", "@b"},     {show_keywords, "", "a", ""},
        {show_list_id, "", "a", " <b>"},      {show_uri, "", "a", ""}};
    for (size_t i = 0; i < EW_COUNT(jobs); i++)
        expect_limit(jobs[i], EW_MIME_MAX_BODY - strlen(jobs[i].prefix) - strlen(jobs[i].suffix),
                     0);
    expect_limit((field_job){decode_each_field, "A: ", "a", "\n"}, EW_MIME_MAX_BODY, 0);
    expect_limit((field_job){encode_header, "To: a@b", " ", ",\n"}, EW_MIME_MAX_BODY - 4, 0);
}

TEST(comments_nest_256_deep)
{
    field_call *const calls[] = {parse_addresses, show_addresses, type_addresses, show_params};
    for (size_t depth = EW_MIME_MAX_DEPTH; depth <= EW_MIME_MAX_DEPTH + 1; depth++) {
        size_t len;
        char *const opening = repeated("a@b ", "(", depth, "", &len);
        char *const input = repeated(opening, ")", depth, "", &len);
        for (size_t i = 0; i < EW_COUNT(calls); i++)
            expect_status(calls[i], input, len, 0,
                          depth > EW_MIME_MAX_DEPTH ? EW_ERR_LIMIT : EW_OK);
        free(opening);
        free(input);
    }
}

TEST(what_cannot_be_folded_must_fit_a_line)
{
    expect_limit((field_job){type_addresses, "G: Desk <", "a", "@b>;, c@d"},
                 EW_MIME_MAX_ADDRESS - 2, 0);
    expect_limit((field_job){type_addresses, "", "a", "@b"}, EW_MIME_MAX_ADDRESS - 2, 0);
    expect_limit((field_job){type_params, "", "a", ""}, EW_MIME_MAX_TOKEN, 0);
    expect_limit((field_job){type_params, "a; ", "b", "=éééééééééééééééééééé"}, EW_MIME_MAX_TOKEN,
                 0);
    expect_limit((field_job){type_params, "a; b*=utf-8'", "c", "'d"}, EW_MIME_MAX_TOKEN, 0);
    expect_limit((field_job){type_params, "a; boundary=\"", "\\\\", "\""}, EW_MIME_MAX_TOKEN, 0);
    expect_limit((field_job){type_verbatim, "", "a", ""}, 998 - strlen("Date: "), 0);
    expect_limit((field_job){encode_header, "Date: a\n ", "a", "\n"}, 997, 0);
}

/* The structs of the shortest items may take some 32 MB, however short the text is. */
TEST(a_list_or_a_header_has_100_000_items_at_most)
{
    static const field_job jobs[] = {
        {rewrite_addresses, "", "a@b,", ""}, {parse_addresses, "G:", "a,", ";"},
        {parse_addresses, "", "G:;,", ""},   {show_addresses, "", "a,,", ""},
        {type_addresses, "", "a@b,", ""},    {rewrite_params, "x", ";a", ""},
        {show_params, "x", ";a", ""},        {encode_header, "", "A:\n", ""}};
    for (size_t i = 0; i < EW_COUNT(jobs); i++) {
        for (size_t count = EW_MIME_MAX_ITEMS; count <= EW_MIME_MAX_ITEMS + 1; count++) {
            size_t len;
            char *const input = repeated(jobs[i].prefix, jobs[i].unit, count, jobs[i].suffix, &len);
            expect_status(jobs[i].call, input, len, 32000000 / len,
                          count > EW_MIME_MAX_ITEMS ? EW_ERR_LIMIT : EW_OK);
            free(input);
        }
    }
}

TEST(no_more_items_are_written_than_could_be_read)
{
    enum { TOO_MANY = EW_MIME_MAX_ITEMS + 1 };
    void *const items = calloc(TOO_MANY, EW_MAX(sizeof(ew_mailbox), sizeof(ew_param)));
    ew_buf out = {0};
    assert_int_equal(ew_address_write(items, TOO_MANY, NULL, &out, NULL), EW_ERR_LIMIT);
    assert_int_equal(ew_params_write(LITERAL("a"), items, TOO_MANY, NULL, &out, NULL),
                     EW_ERR_LIMIT);
    ew_buf_free(&out);
    free(items);
}
