/* Watch lists. tests/cli/cases/names.jsonl has more cases of what imitates what. */
#include "tests/idna/names.h"
#include "tests/support/alloc.h"

#include "core/buf.h"

#include <stdio.h>

static const char *const ours[] = {"paypal.example", "www.PayPal.test.",
                                   "päypal.example", "PAYPAL.example",
                                   "www.example",    "אב.גד.example",
                                   "inn.example",    "a-name-of-more-than-sixteen-letters.example"};

static ew_status make_list(ew_watch_list **list)
{
    ew_str names[EW_COUNT(ours)];
    for (size_t i = 0; i < EW_COUNT(ours); i++)
        names[i] = text_of(ours[i]);
    return ew_watch_list_new(names, EW_COUNT(ours), list, NULL);
}

static bool put_digit(size_t index, void *out)
{
    ew_put_byte(out, (char)('0' + index));
    return true;
}

TEST(each_imitated_name_comes_once_and_in_order)
{
    static const char *const rows[][2] = {
        {"paypa1.other", "012"},
        {"paypa1.paypa1.examp1e", "012"},
        {"login.paypal.examp1e", "02"},
        {"paypal.other", "2"},
        {"paypaI.other", "012"},
        {"PAYPAＩ。other", "012"},
        {"paypai.other", ""},
        {"paypa1.paypal.test", ""},
        {"Inn.other", ""},
        {"ŵww.other", "4"},
        {"paypalꓸtest.other", "1"},
        {"xꓸpaypal.other", ""},
        {"a.b.c.אב.גד.examp1e", "5"},
        {"a-label-that-is-longer-than-any-key-in-the-whole-list.b.אב.other", ""},
        {"a.a-name-of-rnore-than-sixteen-letters.other", "7"},
        {"XN--PYPAL-GRA.I", "01"},
        {"Ⅰ.א", ""},
        {"ÄÖ.other", ""},
    };
    ew_watch_list *list;
    assert_int_equal(make_list(&list), EW_OK);
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_buf found = {0};
        assert_int_equal(
            ew_watch_list_find(list, rows[i][0], strlen(rows[i][0]), put_digit, &found, NULL),
            EW_OK);
        if (!holds(&found, text_of(rows[i][1])))
            fail_msg("%s imitates \"%.*s\"", rows[i][0], (int)found.len, found.data);
        ew_buf_free(&found);
    }
    ew_watch_list_free(list);
}

static bool count_and_stop(size_t index, void *count)
{
    (void)index;
    ++*(size_t *)count;
    return false;
}

TEST(the_caller_can_stop_and_bad_calls_report_nothing)
{
    ew_watch_list *list;
    assert_int_equal(make_list(&list), EW_OK);
    size_t count = 0;
    assert_int_equal(ew_watch_list_find(list, LITERAL("paypa1"), count_and_stop, &count, NULL),
                     EW_OK);
    assert_int_equal(ew_watch_list_find(list, LITERAL("paypa1.a b"), count_and_stop, &count, NULL),
                     EW_ERR_DOMAIN);
    assert_int_equal(ew_watch_list_find(list, NULL, 1, count_and_stop, &count, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_watch_list_find(NULL, LITERAL("a"), count_and_stop, &count, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_watch_list_find(list, LITERAL("a"), NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(count, 1);
    ew_watch_list_free(list);
}

TEST(a_bad_name_is_given_by_its_index)
{
    const ew_str names[] = {text_of("a.example"), text_of(K63 "k.example")};
    ew_watch_list *list;
    ew_error error;
    assert_int_equal(ew_watch_list_new(names, 2, &list, &error), EW_ERR_DOMAIN);
    assert_null(list);
    assert_true(error.has_item && error.item == 1 && error.length == 0);
    assert_int_equal(ew_watch_list_new(names, 2, &list, NULL), EW_ERR_DOMAIN);
    assert_int_equal(ew_watch_list_new(NULL, 1, &list, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_watch_list_new(names, 1, NULL, NULL), EW_ERR_ARGUMENT);
    ew_watch_list_free(NULL);
}

/* The second name is bad, so a list that is within the limit is read no further. */
TEST(the_count_of_names_is_limited)
{
    const ew_str names[] = {text_of("a.example"), text_of("")};
    ew_watch_list *list;
    assert_int_equal(ew_watch_list_new(names, EW_WATCH_LIST_MAX_NAMES + 1, &list, NULL),
                     EW_ERR_LIMIT);
    assert_int_equal(ew_watch_list_new(names, EW_WATCH_LIST_MAX_NAMES, &list, NULL), EW_ERR_DOMAIN);
}

static bool note_index(size_t index, void *last)
{
    *(size_t *)last = index;
    return true;
}

TEST(lists_of_any_size_find_each_name)
{
    enum { MOST = 3000 };
    static char text[MOST][32];
    static ew_str names[MOST];
    for (size_t count = 0; count <= MOST; count += MOST) {
        for (size_t i = 0; i < count; i++)
            names[i] = (ew_str){text[i], (size_t)sprintf(text[i], "shop%zu.example", i)};
        ew_watch_list *list;
        assert_int_equal(ew_watch_list_new(count ? names : NULL, count, &list, NULL), EW_OK);
        for (size_t i = 0; i < MOST; i++) {
            char name[32];
            size_t found = SIZE_MAX;
            ew_watch_list_find(list, name, (size_t)sprintf(name, "sh0p%zu.test", i), note_index,
                               &found, NULL);
            assert_int_equal(found, count ? i : SIZE_MAX);
        }
        ew_watch_list_free(list);
    }
}

static ew_status make_and_find(const void *name, ew_buf *out)
{
    (void)out;
    ew_watch_list *list;
    size_t last = SIZE_MAX;
    ew_status status = make_list(&list);
    if (status == EW_OK)
        status = ew_watch_list_find(list, name, strlen(name), note_index, &last, NULL);
    ew_watch_list_free(list);
    return status == EW_OK && last != 2 ? EW_ERR_DEFECT : status;
}

TEST(each_allocation_may_fail)
{
    static const char *const units[] = {"paypaI.", "paypa1.אב."};
    for (size_t i = 0; i < EW_COUNT(units); i++) {
        size_t len;
        char *const name = repeated("", units[i], 700, "other", &len);
        assert_true(fail_each_allocation(make_and_find, name) > 8);
        free(name);
    }
}

enum { NAMESAKES = 100 };

static ew_status find_among_many(const void *names, ew_buf *out)
{
    ew_watch_list *list;
    ew_status status = ew_watch_list_new(names, NAMESAKES, &list, NULL);
    size_t last = SIZE_MAX;
    if (status == EW_OK)
        status = ew_watch_list_find(list, LITERAL("sh0p.test"), note_index, &last, NULL);
    ew_watch_list_free(list);
    assert_int_equal(last, status == EW_OK ? NAMESAKES - 1 : SIZE_MAX);
    (void)out;
    return status;
}

TEST(many_results_come_whole_or_not_at_all)
{
    char text[NAMESAKES][16];
    ew_str names[NAMESAKES];
    for (size_t i = 0; i < NAMESAKES; i++)
        names[i] = (ew_str){text[i], (size_t)sprintf(text[i], "shop.t%zu", i)};
    assert_true(fail_each_allocation(find_among_many, names) > 8);
}

TEST(nothing_is_read_outside_a_name)
{
    const char *(*const places[])(const void *, size_t) = {before_guard_page, after_guard_page};
    ew_watch_list *list;
    assert_int_equal(make_list(&list), EW_OK);
    for (size_t i = 0; i < 2 * 70; i++) {
        size_t len;
        char *const name = repeated("paypaI.", i % 4 < 2 ? "k" : "ö", 1 + i / 4, "", &len);
        const ew_str guarded = {places[i % 2](name, len), len};
        size_t last = SIZE_MAX;
        assert_int_equal(ew_watch_list_find(list, guarded.data, len, note_index, &last, NULL),
                         EW_OK);
        assert_int_equal(last, 2);
        ew_watch_list *own;
        assert_int_equal(ew_watch_list_new(&guarded, 1, &own, NULL), EW_OK);
        ew_watch_list_free(own);
        free(name);
    }
    ew_watch_list_free(list);
}

static void find_in_the_longest_name(void *status)
{
    size_t len;
    char *const name = repeated("", "paypaI.", EW_IDNA_MAX_INPUT / 7, "א", &len);
    *(ew_status *)status = make_and_find(name, NULL);
    free(name);
}

TEST(a_small_stack_is_enough)
{
    ew_status status;
    on_small_stack(find_in_the_longest_name, &status);
    assert_int_equal(status, EW_OK);
}
