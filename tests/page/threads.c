/* Threads parse pages of their own, and read one that they share. */
#include "support.h"

#include <pthread.h>

static void *work(void *shared)
{
    ew_page own = {0};
    ew_buf out = {0};
    bool is_right = true;
    for (int i = 0; i < 50 && is_right; i++) {
        ew_buf_clear(&out);
        is_right =
            ew_page_parse(LITERAL("<p>a</p>"), i % 2 ? &as_xml : NULL, &own, NULL) == EW_OK &&
            ew_page_markup(&own, first_match(&own, "p"), &out, NULL) == EW_OK &&
            ew_page_text(shared, first_match(shared, "p"), NULL, &out, NULL) == EW_OK &&
            strcmp(out.data, "<p>a</p>b c") == 0 &&
            ew_page_attribute(shared, first_match(shared, "p"), LITERAL("id")).len == 1 &&
            ew_page_name(shared, first_match(shared, "br")).local.len == 2;
        ew_page_remove(&own, first_match(&own, "p"));
        is_right = is_right && !first_match(&own, "p");
    }
    ew_buf_free(&out);
    ew_page_free(&own);
    return is_right ? shared : NULL;
}

TEST(threads_agree)
{
    ew_page shared = page_of("<p id=x>b<br>c", NULL);
    pthread_t threads[4];
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &shared), 0);
    for (size_t i = 0; i < EW_COUNT(threads); i++) {
        void *result;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_non_null(result);
    }
    ew_page_free(&shared);
}
