/* All calls from many threads at once, and on one shared selector. */
#include "calls.h"
#include "support.h"

#include <pthread.h>

enum { THREADS = 8, ROUNDS = 50 };

#define TEXT "body > a.b\\:c:is([id='d'], !):nth-child(2n of #e), f:not(.g) h"

#define SHEET "@keyframes a{to{top:0}}" TEXT "{--b:a;c{d:url(e)}}"

typedef struct job {
    const ew_selector *shared;
    const ew_selector *prefix;
    ew_buf out;
    bool failed;
} job;

static bool read_items(ew_buf *out)
{
    ew_css_reader reader;
    bool is_done = ew_css_read_sheet(LITERAL(SHEET), &reader, NULL) == EW_OK;
    for (ew_css_item item; is_done && ew_css_next_item(&reader, &item);)
        is_done = ew_css_item_name(&item, out) == EW_OK && ew_css_item_text(&item, out) == EW_OK;
    return is_done;
}

static void *work(void *argument)
{
    selector_call *const calls[] = {call_tokens, call_escape,    call_parse,
                                    call_value,  call_serialize, call_specificity,
                                    call_edit,   call_resolve,   call_scope};
    job *const j = argument;
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < EW_COUNT(calls); i++)
            j->failed |= calls[i](LITERAL(TEXT), &j->out) != EW_OK;
        j->failed |= ew_selector_serialize(j->shared, 0, &j->out) != EW_OK ||
                     ew_selector_resolve(j->shared, j->shared, &j->out, NULL) != EW_OK;
        j->failed |= ew_css_scope_sheet(LITERAL(SHEET), j->prefix, NULL, &j->out, NULL) != EW_OK ||
                     !read_items(&j->out);
    }
    return NULL;
}

TEST(threads_get_the_answers_that_one_gets)
{
    ew_selector *const shared = parsed(TEXT, EW_SELECTOR_NESTED);
    ew_selector *const prefix = parsed("#m, n", 0);
    job alone = {.shared = shared, .prefix = prefix};
    job jobs[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        jobs[i] = alone;
        assert_int_equal(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    }
    work(&alone);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_false(jobs[i].failed);
        assert_int_equal(jobs[i].out.len, alone.out.len);
        assert_memory_equal(jobs[i].out.data, alone.out.data, alone.out.len);
        ew_buf_free(&jobs[i].out);
    }
    ew_buf_free(&alone.out);
    ew_selector_free(prefix);
    ew_selector_free(shared);
}
