/* The four jobs give the same bytes on many threads at once, and on a small stack. */
#include "jobs.h"
#include "tests/support/test.h"

#include <pthread.h>

typedef struct results {
    ew_buf bytes;
    size_t failures;
} results;

static void run_jobs(void *argument)
{
    static const job jobs[] = {
        {TRANSFER_DECODE, EW_TRANSFER_BASE64}, {TRANSFER_DECODE, EW_TRANSFER_QUOTED_PRINTABLE},
        {TRANSFER_ENCODE, EW_TRANSFER_BASE64}, {TRANSFER_ENCODE, EW_TRANSFER_QUOTED_PRINTABLE},
        {CHARSET_DECODE, .label = "gbk"},      {CHARSET_DECODE, .label = "utf-7"},
        {CHARSET_ENCODE, .label = "big5"},     {CHARSET_ENCODE, .label = "iso-2022-jp"}};
    results *const all = argument;
    size_t len;
    char *const text = repeated("", "text 日本 ", 500, "", &len);
    for (const job *j = jobs; j < jobs + EW_COUNT(jobs); j++)
        if (run_whole(j, (ew_str){text, len}, &all->bytes, NULL) != EW_OK ||
            run_in_chunks(j, (ew_str){text, len}, 100, &all->bytes, NULL) != EW_OK)
            all->failures++;
    free(text);
}

static void *run_jobs_on_thread(void *argument)
{
    run_jobs(argument);
    return NULL;
}

TEST(threads_and_small_stacks_give_the_same_bytes)
{
    pthread_t threads[4];
    results together[EW_COUNT(threads)] = {0};
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_jobs_on_thread, &together[i]), 0);
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    results alone = {0};
    on_small_stack(run_jobs, &alone);
    assert_int_equal(alone.failures, 0);
    for (size_t i = 0; i < EW_COUNT(threads); i++) {
        assert_true(ew_str_equal(ew_buf_text(&together[i].bytes), ew_buf_text(&alone.bytes)));
        ew_buf_free(&together[i].bytes);
    }
    ew_buf_free(&alone.bytes);
}
