/* Each limit, just below and just above, on a small stack and within a stated memory. */
#include "calls.h"
#include "support.h"
#include "tests/support/alloc.h"

#define MIB ((size_t)1024 * 1024)

typedef struct job {
    selector_call *call;
    char *text;
    size_t len;
    ew_status status;
    size_t written;
} job;

static void work(void *argument)
{
    job *const j = argument;
    ew_buf out = {0};
    j->status = j->call(j->text, j->len, &out);
    j->written = out.len;
    ew_buf_free(&out);
}

/* Returns the length of the result. */
static size_t expect(ew_status status, size_t most_bytes, selector_call *call, const char *prefix,
                     const char *unit, size_t count, const char *suffix)
{
    job j = {.call = call};
    j.text = repeated(prefix, unit, count, suffix, &j.len);
    take_peak_bytes();
    on_small_stack(work, &j);
    free(j.text);
    assert_int_equal(j.status, status);
    assert_true(take_peak_bytes() <= most_bytes);
    return j.written;
}

TEST(every_call_goes_256_deep_and_no_further)
{
    selector_call *const calls[] = {call_parse, call_serialize, call_specificity, call_edit,
                                    call_resolve};
    const char *const units[] = {":is(", ":not(a>", ":nth-child(1 of "};
    for (size_t i = 0; i < EW_COUNT(calls); i++) {
        for (size_t u = 0; u < EW_COUNT(units); u++) {
            expect(EW_OK, MIB, calls[i], "", units[u], EW_SELECTOR_MAX_DEPTH, ".a[b]");
            expect(EW_ERR_LIMIT, MIB, calls[i], "", units[u], EW_SELECTOR_MAX_DEPTH + 1, ".a");
        }
    }
}

TEST(scoping_goes_as_deep_as_its_result_may)
{
    const char *const units[] = {":is(", ":not(a>", "a:is(b c", ":nth-child(1 of "};
    for (size_t u = 0; u < EW_COUNT(units); u++)
        expect(EW_OK, MIB, call_scope, "", units[u], EW_SELECTOR_MAX_DEPTH - 1, ".a[b]");
    expect(EW_OK, MIB, call_scope, "", ":is(", EW_SELECTOR_MAX_DEPTH, ".a");
    expect(EW_ERR_LIMIT, MIB, call_scope, "", ":is(", EW_SELECTOR_MAX_DEPTH, "body");
}

TEST(checking_the_depth_of_a_result_builds_no_tree_of_it)
{
    char *const deep = repeated("", ":is(", EW_SELECTOR_MAX_DEPTH, "a", &(size_t){0});
    char *const closed = repeated(deep, ")", EW_SELECTOR_MAX_DEPTH, "", &(size_t){0});
    expect(EW_OK, 25 * MIB, call_scope, "", "*,", MIB / 8, closed);
    free(closed);
    free(deep);
}

TEST(readings_that_double_at_each_level_are_refused)
{
    expect(EW_ERR_LIMIT, 50 * MIB, call_scope, "", ".a b:is(", 40, "c");
}

TEST(forgiven_text_has_the_same_depth)
{
    expect(EW_OK, MIB, call_serialize, ":is(", "(", EW_SELECTOR_MAX_DEPTH - 1, "[");
    expect(EW_ERR_LIMIT, MIB, call_serialize, ":is(", "(", EW_SELECTOR_MAX_DEPTH, "");
    expect(EW_ERR_LIMIT, MIB, call_serialize, ":is(:-a-b(", "[", EW_SELECTOR_MAX_DEPTH, "");
    expect(EW_OK, MIB, call_serialize, "", ":is(", EW_SELECTOR_MAX_DEPTH, "[a!");
    expect(EW_ERR_LIMIT, MIB, call_serialize, "", ":is(", EW_SELECTOR_MAX_DEPTH, "[a[");
}

TEST(resolving_cannot_go_too_deep)
{
    expect(EW_OK, MIB, call_resolve, "", ":not(", EW_SELECTOR_MAX_DEPTH - 1, "&");
    expect(EW_ERR_LIMIT, MIB, call_resolve, "", ":not(", EW_SELECTOR_MAX_DEPTH, "&");
}

TEST(a_list_has_up_to_16_mib)
{
    expect(EW_OK, 17 * MIB, call_specificity, "", "abcdefgh", EW_SELECTOR_MAX_LEN / 8, "");
    expect(EW_ERR_LIMIT, 0, call_specificity, "", "abcdefgh", EW_SELECTOR_MAX_LEN / 8, "i");
    expect(EW_ERR_LIMIT, 64 * MIB, call_edit, ".a ", "abcdefgh", EW_SELECTOR_MAX_LEN / 8 - 1, "");
}

TEST(the_densest_text_takes_memory_in_proportion)
{
    expect(EW_OK, 50 * MIB, call_specificity, "", "a,", MIB / 2, "a");
}

TEST(a_result_past_16_mib_is_refused_before_it_is_written)
{
    ew_buf out = {0};
    ew_error error;
    size_t len;
    char *const long_name = repeated("", "a", 4096 - strlen(":is()"), "", &len);
    char *const ampersands = repeated("", "&", 4096, " ", &len);
    ew_selector *const parent = parsed(long_name, 0);
    ew_selector *const over = parsed(ampersands, 0);
    ampersands[4096] = '\0';
    ew_selector *const under = parsed(ampersands, 0);
    take_peak_bytes();
    assert_int_equal(ew_selector_resolve(over, parent, &out, &error), EW_ERR_LIMIT);
    assert_string_equal(error.rule, "result-too-long");
    assert_true(take_peak_bytes() < MIB);
    assert_int_equal(ew_selector_resolve(under, parent, &out, NULL), EW_OK);
    assert_int_equal(out.len, EW_SELECTOR_MAX_LEN);
    ew_buf_free(&out);
    ew_selector_free(under);
    ew_selector_free(over);
    ew_selector_free(parent);
    free(ampersands);
    free(long_name);
}

TEST(scoping_has_the_same_limit)
{
    const size_t count = EW_SELECTOR_MAX_LEN / 8 - 1;
    assert_int_equal(expect(EW_OK, 50 * MIB, call_scope, "", "ijklmnop", count, "qrstu"),
                     EW_SELECTOR_MAX_LEN);
    expect(EW_ERR_LIMIT, 50 * MIB, call_scope, "", "ijklmnop", count, "qrstuv");
    /* Its normal form has four bytes for each "<". */
    expect(EW_ERR_LIMIT, 50 * MIB, call_scope, "[a='", "<", EW_SELECTOR_MAX_LEN / 4, "']");
}

static ew_status scope_with_long_names(const char *text, size_t len, ew_buf *out)
{
    static char name_prefix[64 * 1024];
    const ew_selector_scope_options options = {
        .name_prefix = {memset(name_prefix, 'm', sizeof name_prefix), sizeof name_prefix}};
    ew_selector *prefix;
    ew_selector *selector;
    ew_selector_parse(LITERAL("#m"), NULL, &prefix, NULL);
    ew_selector_parse(text, len, NULL, &selector, NULL);
    const ew_status status = ew_selector_scope(selector, prefix, &options, out, NULL);
    ew_selector_free(selector);
    ew_selector_free(prefix);
    return status;
}

TEST(a_name_prefix_cannot_multiply_the_memory)
{
    expect(EW_ERR_LIMIT, 50 * MIB, scope_with_long_names, "", ".a", 20000, "");
    expect(EW_ERR_LIMIT, 70 * MIB, scope_with_long_names, "[class='", "a ", 20000, "']");
}

static ew_status insert_text(const char *text, size_t len, ew_buf *out)
{
    const ew_selector_change change = {
        .action = EW_SELECTOR_REPLACE, .node = 6, .text = {text, len}};
    ew_selector *selector;
    ew_selector *edited;
    ew_selector_parse(LITERAL(":not(a)"), NULL, &selector, NULL);
    const ew_status status = ew_selector_edit(selector, &change, 1, &edited, NULL);
    ew_selector_serialize(edited, 0, out);
    ew_selector_free(edited);
    ew_selector_free(selector);
    return status;
}

TEST(an_edit_cannot_go_too_deep)
{
    expect(EW_OK, MIB, insert_text, "", ":not(", EW_SELECTOR_MAX_DEPTH - 1, "a");
    expect(EW_ERR_LIMIT, MIB, insert_text, "", ":not(", EW_SELECTOR_MAX_DEPTH, "a");
    expect(EW_ERR_LIMIT, MIB, insert_text, "", ":not(", EW_SELECTOR_MAX_DEPTH + 1, "a");
}

TEST(there_are_up_to_256_namespaces)
{
    ew_selector_namespace declared[EW_SELECTOR_MAX_NAMESPACES + 1] = {
        [EW_SELECTOR_MAX_NAMESPACES - 1] = {str("x"), str("urn:last")}};
    ew_selector_options options = {.namespaces = declared,
                                   .namespace_count = EW_SELECTOR_MAX_NAMESPACES};
    ew_selector *selector = parsed_with("x|a", &options);
    ew_buf uri = {0};
    ew_selector_value(selector, 4, &uri);
    assert_string_equal(uri.data, "urn:last");
    ew_buf_free(&uri);
    ew_selector_free(selector);
    options.namespace_count++;
    assert_int_equal(ew_selector_parse(LITERAL("a"), &options, &selector, NULL), EW_ERR_LIMIT);
    options.namespace_count = 1;
    char *const huge = repeated("", "abcdefgh", EW_SELECTOR_MAX_LEN / 8, "", &declared[0].uri.len);
    declared[0].uri.data = huge;
    assert_int_equal(ew_selector_parse(LITERAL("a"), &options, &selector, NULL), EW_ERR_LIMIT);
    free(huge);
}
