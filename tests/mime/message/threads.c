/* Many threads may parse one input at once, and may decode the parts of one message. */
#include "calls.h"

#include <pthread.h>

static ew_message shared;

static void *read_messages(void *out)
{
    for (size_t round = 0; round < 20; round++) {
        read_everything(LITERAL(varied_message), out);
        rewrite_date(LITERAL("1 Jan 2027 09:00 EST"), out);
        rewrite_timestamp(LITERAL("2027-01-01T09:00:00Z"), out);
        find_last_part(LITERAL(varied_message), out);
        for (size_t i = 0; i < shared.count; i++)
            read_part(&shared.parts[i], out);
    }
    return NULL;
}

TEST(threads_do_not_disturb_each_other)
{
    pthread_t threads[8];
    ew_buf results[EW_COUNT(threads)] = {0};
    ew_buf alone = {0};
    assert_int_equal(ew_message_parse(LITERAL(varied_message), NULL, &shared, NULL), EW_OK);
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_messages, &results[i]), 0);
    read_messages(&alone);
    assert_non_null(strstr(alone.data, "ю а"));
    for (size_t i = 0; i < EW_COUNT(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_true(ew_str_equal(ew_buf_text(&results[i]), ew_buf_text(&alone)));
        ew_buf_free(&results[i]);
    }
    ew_buf_free(&alone);
    ew_message_free(&shared);
}
