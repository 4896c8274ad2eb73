/* The calling convention of the four jobs, and their memory. */
#include "jobs.h"
#include "tests/support/alloc.h"

static const job jobs[] = {
    {TRANSFER_DECODE, EW_TRANSFER_BASE64}, {TRANSFER_DECODE, EW_TRANSFER_QUOTED_PRINTABLE},
    {TRANSFER_ENCODE, EW_TRANSFER_BASE64}, {TRANSFER_ENCODE, EW_TRANSFER_QUOTED_PRINTABLE},
    {CHARSET_DECODE, .label = "utf-7"},    {CHARSET_ENCODE, .label = "iso-2022-jp"}};

static ew_status run_on_blanks(const void *j, ew_buf *out)
{
    size_t len;
    char *const text = repeated("YQ", " \t", 400, "==", &len);
    const ew_status status = run_in_chunks(j, (ew_str){text, len}, 100, out, NULL);
    free(text);
    return status;
}

TEST(each_allocation_may_fail)
{
    for (size_t i = 0; i < EW_COUNT(jobs); i++)
        assert_true(fail_each_allocation(run_on_blanks, &jobs[i]) > 0);
}

TEST(a_job_ends_with_its_last_chunk_or_a_failure)
{
    for (const job *j = jobs; j < jobs + EW_COUNT(jobs); j++) {
        job_state job_in_hand;
        ew_buf out = {0};
        ew_error error;
        assert_int_equal(start_job(j, &job_in_hand, NULL), EW_OK);
        assert_int_equal(feed_job(j, &job_in_hand, EW_STR("YQ"), true, &out, NULL), EW_OK);
        assert_int_equal(feed_job(j, &job_in_hand, EW_STR("YQ"), true, &out, &error),
                         EW_ERR_ARGUMENT);
        assert_string_equal(error.rule, "job-ended");

        assert_int_equal(start_job(j, &job_in_hand, NULL), EW_OK);
        assert_int_equal(feed_job(j, &job_in_hand, EW_STR(" \t"), false, &out, NULL), EW_OK);
        assert_int_equal(feed_job(j, &job_in_hand, ew_buf_text(&out), false, &out, NULL),
                         EW_ERR_ARGUMENT);
        assert_int_equal(feed_job(j, &job_in_hand, EW_STR("a"), true, &out, NULL), EW_ERR_ARGUMENT);

        assert_int_equal(feed_job(j, NULL, EW_STR("a"), true, &out, NULL), EW_ERR_ARGUMENT);
        assert_int_equal(run_whole(j, EW_STR("a"), NULL, NULL), EW_ERR_ARGUMENT);
        assert_int_equal(run_whole(j, (ew_str){NULL, 0}, &out, NULL), EW_OK);
        ew_buf_free(&out);
    }
}

TEST(bad_arguments_are_refused)
{
    static const job bad[] = {{TRANSFER_DECODE, (ew_transfer_encoding)3},
                              {TRANSFER_DECODE, .flags = EW_CHARSET_WEB},
                              {TRANSFER_ENCODE, (ew_transfer_encoding)3},
                              {TRANSFER_ENCODE, .style = {.reserved = {1}}},
                              {CHARSET_DECODE, .label = "utf-8", .flags = EW_MIME_STRICT},
                              {CHARSET_ENCODE, .label = "utf-8", .flags = EW_CHARSET_WEB}};
    ew_buf out = {0};
    for (const job *j = bad; j < bad + EW_COUNT(bad); j++) {
        assert_int_equal(run_whole(j, EW_STR("a"), &out, NULL), EW_ERR_ARGUMENT);
        assert_int_equal(run_in_chunks(j, EW_STR("a"), 1, &out, NULL), EW_ERR_ARGUMENT);
    }
    assert_int_equal(ew_transfer_decoder_init(NULL, EW_TRANSFER_BASE64, NULL, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_transfer_encoder_init(NULL, EW_TRANSFER_BASE64, NULL, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_charset_decoder_init(NULL, LITERAL("utf-8"), NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_charset_encoder_init(NULL, LITERAL("utf-8"), NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_charset_encode(NULL, 1, LITERAL("a"), NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_transfer_decoded_size(EW_TRANSFER_BASE64, LITERAL("a"), NULL, NULL, NULL),
                     EW_ERR_ARGUMENT);
    size_t size;
    assert_int_equal(ew_transfer_decoded_size(EW_TRANSFER_BASE64, NULL, 1, NULL, &size, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_transfer_decoded_size((ew_transfer_encoding)3, NULL, 0, NULL, &size, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_charset_decode(NULL, 0, LITERAL("a"), NULL, &out, NULL), EW_ERR_CHARSET);
    assert_int_equal(ew_charset_encode(NULL, 0, LITERAL("a"), NULL, &out, NULL), EW_ERR_CHARSET);
}

TEST(without_options_lines_end_in_crlf)
{
    ew_buf out = {0};
    assert_int_equal(
        ew_transfer_encode(EW_TRANSFER_QUOTED_PRINTABLE, LITERAL("a\nb"), NULL, &out, NULL), EW_OK);
    assert_string_equal(out.data, "a\r\nb");
    ew_buf_free(&out);
}

TEST(a_strict_count_stops_at_a_defect_in_long_text)
{
    size_t len;
    char *const text = repeated("!", "YWJj\n", 5000, "", &len);
    const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};
    size_t size = 1;
    assert_int_equal(ew_transfer_decoded_size(EW_TRANSFER_BASE64, text, len, &strict, &size, NULL),
                     EW_ERR_DEFECT);
    assert_int_equal(size, 0);
    free(text);
}

TEST(chunks_take_constant_memory)
{
    char chunk[4096];
    for (const job *j = jobs; j < jobs + EW_COUNT(jobs); j++)
        for (const char *byte = " a"; *byte; byte++) {
            memset(chunk, *byte, sizeof chunk);
            job_state job_in_hand;
            ew_buf out = {0};
            take_peak_bytes();
            assert_int_equal(start_job(j, &job_in_hand, NULL), EW_OK);
            for (int i = 1; i <= 100; i++, out.len = 0)
                assert_int_equal(
                    feed_job(j, &job_in_hand, (ew_str){chunk, sizeof chunk}, i == 100, &out, NULL),
                    EW_OK);
            assert_true(take_peak_bytes() < 16 * sizeof chunk);
            ew_buf_free(&out);
        }
}

static void count_long_text(void *size)
{
    size_t len;
    char *const text = repeated("", "caf=C3=A9 =\n", 5000, "", &len);
    ew_transfer_decoded_size(EW_TRANSFER_QUOTED_PRINTABLE, text, len, NULL, size, NULL);
    free(text);
}

TEST(a_size_needs_no_heap_and_little_stack)
{
    const size_t before = allocation_count();
    size_t size = 0;
    on_small_stack(count_long_text, &size);
    assert_int_equal(size, 5000 * strlen("café "));
    assert_int_equal(allocation_count(), before);
}
