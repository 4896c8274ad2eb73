#include "calls.h"

#include <pthread.h>

static void do_both(void *out)
{
    if (compose_everything("To: Счёт <a@bücher.example>\n\nСчёт", out) == EW_OK)
        edit_everything("Счёт", out);
}

static void *do_both_on_thread(void *out)
{
    do_both(out);
    return NULL;
}

TEST(threads_and_small_stacks_give_the_same_bytes)
{
    ew_buf alone = {0};
    on_small_stack(do_both, &alone);
    assert_non_null(strstr(alone.data, "\n\nbody"));
    pthread_t threads[4];
    ew_buf results[EW_COUNT(threads)] = {0};
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, do_both_on_thread, &results[i]), 0);
    for (size_t i = 0; i < EW_COUNT(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_string_equal(results[i].data, alone.data);
        ew_buf_free(&results[i]);
    }
    ew_buf_free(&alone);
}
