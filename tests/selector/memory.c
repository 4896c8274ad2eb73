/* Each allocation of each entry point fails in turn. */
#include "calls.h"
#include "support.h"
#include "tests/support/alloc.h"

typedef struct job {
    selector_call *call;
    const char *text;
} job;

static ew_status run(const void *argument, ew_buf *out)
{
    const job *const j = argument;
    return j->call(j->text, strlen(j->text), out);
}

static void fail_each(selector_call *call, const char *prefix, const char *unit, size_t count,
                      const char *suffix)
{
    size_t len;
    char *const text = repeated(prefix, unit, count, suffix, &len);
    assert_true(fail_each_allocation(run, &(job){call, text}) > 0);
    free(text);
}

TEST(a_short_selector_is_one_allocation_and_tokens_are_none)
{
    char stack[16];
    ew_buf out = EW_BUF_ON(stack);
    const size_t before = allocation_count();
    assert_int_equal(call_tokens(LITERAL("a > .b\\:c 1.5e3 url(d)"), &out), EW_OK);
    assert_int_equal(allocation_count(), before);
    assert_int_equal(call_parse(LITERAL("a > .b\\:c:is([d], !) e"), &out), EW_OK);
    assert_int_equal(allocation_count(), before + 1);
}

TEST(reading)
{
    fail_each(call_tokens, "", "\\61", 600, "");
    fail_each(call_escape, "", "-:", 300, "");
    fail_each(call_parse, "", "a:is(b, c d !):not([e]), ", 80, "f");
    fail_each(call_parse, ":", "-X", 300, "");
    fail_each(call_value, "[a=", "b", 600, "]");
}

TEST(writing)
{
    fail_each(call_serialize, "[a='", "</", 300, "");
    fail_each(call_serialize, ":is('", "\\</", 300, "\\");
    fail_each(call_serialize, "", ".\\-", 300, "");
    fail_each(call_edit, ".a.b[c='", "d", 2000, "");
    fail_each(call_edit, "", "a ", 100, ".b");
    fail_each(call_resolve, "[a='", "</", 300, "");
    fail_each(call_scope, "[class='", "a ", 300, "");
    fail_each(call_scope, ".", "a", 600, "/**/");
    fail_each(call_scope, "", ".a", 300, "");
    fail_each(call_resolve, "&", ":not(", EW_SELECTOR_MAX_DEPTH, "a");
}

static ew_status rewrite_under(const void *context, ew_buf *out)
{
    const size_t mark = out->len;
    ew_status status = ew_selector_resolve(context, context, out, NULL);
    if (status == EW_OK) {
        out->data[out->len = mark] = '\0';
        status = ew_selector_scope(context, context, NULL, out, NULL);
    }
    return status;
}

static ew_status insert_long_name(const void *context, ew_buf *out)
{
    const ew_selector_change change = {.action = EW_SELECTOR_INSERT_AFTER,
                                       .node = 3,
                                       .text = ew_selector_source(context, 0),
                                       .kind = EW_SELECTOR_ID};
    ew_selector *edited;
    const ew_status status = ew_selector_edit(context, &change, 1, &edited, NULL);
    ew_selector_free(edited);
    return status == EW_OK ? ew_buf_append(out, LITERAL("done")) : status;
}

TEST(a_long_prefix_parent_or_new_name)
{
    size_t len;
    char *const text = repeated("", "a", 600, "", &len);
    ew_selector *const context = parsed(text, 0);
    assert_true(fail_each_allocation(rewrite_under, context) > 2);
    assert_true(fail_each_allocation(insert_long_name, context) > 2);
    ew_selector_free(context);
    free(text);
}
