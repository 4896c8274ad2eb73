/* All calls from many threads at once give what they give alone. */
#include "calls.h"

#include <pthread.h>

enum { THREADS = 8, ROUNDS = 20 };

/* Appends every job's result to the buffer that it is given. */
static void *run_jobs(void *out)
{
    for (size_t round = 1; round <= ROUNDS; round++) {
        for (size_t i = 0; i < EW_COUNT(field_jobs); i++) {
            const field_job *const job = &field_jobs[i];
            size_t len;
            char *const input = repeated(job->prefix, job->unit, round, job->suffix, &len);
            ew_put_byte(out, job->call(input, len, out) == EW_OK ? '\n' : '\0');
            free(input);
        }
    }
    return NULL;
}

TEST(threads_do_not_disturb_each_other)
{
    pthread_t threads[THREADS];
    ew_buf results[THREADS] = {0};
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_jobs, &results[i]), 0);
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    ew_buf alone = {0};
    run_jobs(&alone);
    assert_null(memchr(alone.data, '\0', alone.len));
    for (size_t i = 0; i < EW_COUNT(threads); i++) {
        assert_int_equal(results[i].len, alone.len);
        assert_memory_equal(results[i].data, alone.data, alone.len);
        ew_buf_free(&results[i]);
    }
    ew_buf_free(&alone);
}
