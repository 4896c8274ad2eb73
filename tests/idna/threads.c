/* Every call from many threads at once, with one watch list among them. */
#include "names.h"

#include <pthread.h>

enum { THREADS = 8, ROUNDS = 200 };

static pthread_barrier_t start;

static bool gives(ew_status status, ew_buf *out, const char *wanted)
{
    const bool is_right = status == EW_OK && strcmp(out->data, wanted) == 0;
    ew_buf_free(out);
    return is_right;
}

static ew_watch_list *list;

static bool count(size_t index, void *found)
{
    *(size_t *)found += index;
    return true;
}

static bool imitates_the_second(const char *name)
{
    size_t found = 0;
    return ew_watch_list_find(list, name, strlen(name), count, &found, NULL) == EW_OK && found == 1;
}

static void *work(void *right)
{
    ew_buf out = {0};
    pthread_barrier_wait(&start);
    for (size_t i = 0; i < ROUNDS; i++)
        *(size_t *)right +=
            gives(ew_idna_display(LITERAL("xn--nda.сосоа.com"), NULL, &out, NULL), &out,
                  "ö.xn--80a1aakb.com") &&
            gives(ew_idna_skeleton(LITERAL("g00g1e"), NULL, &out, NULL), &out, "google") &&
            gives(ew_idna_skeleton(LITERAL("сосоа"), NULL, &out, NULL), &out, "cocoa") &&
            gives(ew_text_skeleton(LITERAL("PayPaI"), NULL, &out, NULL), &out, "paypal") &&
            imitates_the_second("paypaI.test") &&
            gives(ew_idna_to_ascii(LITERAL("viê\u0323t"), NULL, &out, NULL), &out, "xn--vit-5kz") &&
            gives(ew_idna_to_unicode(LITERAL("xn--nda"), NULL, &out, NULL), &out, "ö") &&
            gives(ew_punycode_encode(LITERAL("ö"), &out, NULL), &out, "nda") &&
            gives(ew_punycode_decode(LITERAL("nda"), &out, NULL), &out, "ö");
    return NULL;
}

TEST(all_threads_get_the_right_results)
{
    pthread_t threads[THREADS];
    size_t right[THREADS] = {0};
    const ew_str names[] = {text_of("shop.example"), text_of("paypal.example")};
    assert_int_equal(ew_watch_list_new(names, 2, &list, NULL), EW_OK);
    pthread_barrier_init(&start, NULL, THREADS);
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &right[i]), 0);
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(right[i], ROUNDS);
    }
    pthread_barrier_destroy(&start);
    ew_watch_list_free(list);
}
