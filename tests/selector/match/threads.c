/* Trees, selectors and a set, shared by threads that each have their own matcher. */
#include "document.h"

#include <pthread.h>

enum { THREADS = 8, ROUNDS = 200 };

static const char page[] = "<!DOCTYPE html><form><ul lang=en><li><input type=radio name=r checked>"
                           "<li class=x><x-y>t</x-y><li><button></ul></form>";
static const char *const texts[] = {"li:nth-child(odd of :has(*)) > :default",
                                    ".x:contains(t) ~ li", ":lang(en):dir(ltr) x-y", "ul :checked"};
static const size_t counts[] = {2, 1, 1, 1};
static ew_selector *selectors[EW_COUNT(texts)];
static ew_selector_set *set;

static bool answers_rightly(ew_matcher *matcher, size_t i)
{
    size_t count = 0;
    void *first;
    void *closest;
    bool matches;
    return ew_matcher_find(matcher, selectors[i], count_one, &count, NULL) == EW_OK &&
           ew_matcher_first(matcher, selectors[i], NULL, &first, NULL) == EW_OK &&
           ew_matcher_matches(matcher, selectors[i], first, &matches, NULL) == EW_OK &&
           ew_matcher_closest(matcher, selectors[i], first, &closest, NULL) == EW_OK &&
           count == counts[i] && matches && closest == first;
}

/* Returns NULL if anything is wrong. */
static void *query(void *shared)
{
    const document *const d = shared;
    bool is_right = true;
    for (size_t round = 0; is_right && round < ROUNDS; round++) {
        ew_matcher *matcher;
        is_right = ew_matcher_new(d->tree, d->root, NULL, &matcher, NULL) == EW_OK &&
                   (round % 2 == 0 || ew_matcher_index(matcher, NULL) == EW_OK);
        for (size_t i = 0; is_right && i < EW_COUNT(texts); i++)
            is_right = answers_rightly(matcher, i);
        size_t count = 0;
        is_right = is_right &&
                   ew_matcher_find_set(matcher, set, count_set_match, &count, NULL) == EW_OK &&
                   count == 3 + 1 + 1 + 1;
        ew_matcher_free(matcher);
    }
    return is_right ? shared : NULL;
}

TEST(threads_share_selectors_and_trees)
{
    document documents[] = {open_document(GUMBO, page), open_document(LIBXML2_HTML, page)};
    for (size_t i = 0; i < EW_COUNT(texts); i++)
        selectors[i] = parse(texts[i]);
    set = parse_set("li;[type=radio];ul > .x;:checked");
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, query, &documents[i % 2]), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
    for (size_t i = 0; i < EW_COUNT(texts); i++)
        ew_selector_free(selectors[i]);
    ew_selector_set_free(set);
    close_document(&documents[0]);
    close_document(&documents[1]);
}
