/* The confiner's limits, on a small stack and within a stated memory, and its allocations failed in
 * turn. */
#include "tests/selector/support.h"
#include "tests/support/alloc.h"

#define MIB ((size_t)1024 * 1024)

typedef struct job {
    char *css;
    size_t len;
    ew_selector *prefix;
    const ew_css_scope_options *options;
    ew_error error;
} job;

static ew_status confine(const void *argument, ew_buf *out)
{
    const job *const j = argument;
    return ew_css_scope_sheet(j->css, j->len, j->prefix, j->options, out, NULL);
}

static void work(void *argument)
{
    job *const j = argument;
    ew_buf out = {0};
    ew_css_scope_sheet(j->css, j->len, j->prefix, j->options, &out, &j->error);
    ew_buf_free(&out);
}

/* `rule` is the limit that is passed, or NULL. Buffers double, so up to half of the bytes that are
 * counted here are never touched. */
static void expect_with(const ew_css_scope_options *options, const char *rule, const char *before,
                        const char *unit, size_t count, const char *after)
{
    job j = {.prefix = parsed("#m", 0), .options = options};
    j.css = repeated(before, unit, count, after, &j.len);
    take_peak_bytes();
    on_small_stack(work, &j);
    assert_true(take_peak_bytes() <= 2 * (50 * j.len + 32 * MIB));
    assert_int_equal(j.error.status, rule ? EW_ERR_LIMIT : EW_OK);
    if (rule)
        assert_string_equal(j.error.rule, rule);
    ew_selector_free(j.prefix);
    free(j.css);
}

static void expect(const char *rule, const char *before, const char *unit, size_t count,
                   const char *after)
{
    expect_with(NULL, rule, before, unit, count, after);
}

TEST(rules_and_brackets_nest_256_deep)
{
    static const char *const units[] = {"a{b:c;", ".a{b:c;", "@media a{", "a:hover{", "@a{"};
    for (size_t i = 0; i < EW_COUNT(units); i++) {
        expect(NULL, "", units[i], EW_CSS_MAX_DEPTH, "");
        expect("sheet-too-deep", "", units[i], EW_CSS_MAX_DEPTH + 1, "");
    }
    expect(NULL, "a{b:", "c(", EW_CSS_MAX_DEPTH, "");
    expect("sheet-too-deep", "a{b:", "c(", EW_CSS_MAX_DEPTH + 1, "");
}

TEST(a_flattened_selector_has_the_depth_of_any_other)
{
    char *const closers = repeated("&", ")", EW_SELECTOR_MAX_DEPTH, "{}", &(size_t){0});
    expect("selector-too-deep", "a{", ":not(", EW_SELECTOR_MAX_DEPTH, closers);
    free(closers);
}

TEST(a_sheet_has_up_to_16_mib)
{
    expect(NULL, "/*", "abcdefgh", EW_CSS_MAX_LEN / 8 - 1, "ijklmn");
    expect("sheet-too-long", "/*", "abcdefgh", EW_CSS_MAX_LEN / 8 - 1, "ijklmno");
}

TEST(a_flattened_selector_has_up_to_256_kib)
{
    const size_t most = (size_t)256 * 1024 - strlen(":is()");
    expect(NULL, "", "a", most, "{&{b:c}}");
    expect("flattened-too-long", "", "a", most + 1, "{&{b:c}}");
    expect("flattened-too-long", "a{", "& &{b:c;", 40, "");
}

TEST(output_and_work_are_in_proportion_to_the_input)
{
    char *const long_rule = repeated("", "a", 100000, "{", &(size_t){0});
    expect(NULL, long_rule, "b:c;@media{}", 80, "");
    expect("confined-too-long", long_rule, "b:c;@media{}", 120, "");
    expect("confined-too-long", long_rule, "b{}", 120, "");
    expect("confined-too-long", long_rule, ":not(&:open){}", 120, "");
    char *const long_guard = repeated("::-a-", "a", 100000, "{", &(size_t){0});
    expect("confined-too-long", long_guard, "b{}", 120, "");
    free(long_guard);
    const ew_css_scope_options long_names = {.name_prefix = {long_rule, 100000}};
    expect_with(&long_names, "confined-too-long", "a{fill:", "url(#c)", 1000, "");
    free(long_rule);
    char *const closers = repeated("c", ")", 40, "{}", &(size_t){0});
    expect("confined-too-long", "", ".a b:is(", 40, closers);
    free(closers);
    expect(NULL, "", "*,", MIB / 16, "a{b:c}");
}

TEST(reading_allocates_nothing)
{
    const size_t before = allocation_count();
    ew_css_reader reader;
    size_t count = 0;
    assert_int_equal(ew_css_read_sheet(LITERAL("@a{b{c:url(d) 'e'}}"), &reader, NULL), EW_OK);
    for (ew_css_item item; ew_css_next_item(&reader, &item);)
        count++;
    assert_int_equal(count, 5);
    assert_int_equal(allocation_count(), before);
}

static ew_css_verdict keep(ew_str name, ew_str value, ew_buf *replacement, void *user)
{
    (void)name, (void)value, (void)replacement, (void)user;
    return EW_CSS_KEEP;
}

TEST(each_allocation_fails_in_turn)
{
    static const struct {
        const char *before;
        const char *unit;
        size_t count;
        const char *after;
    } rows[] = {{"", "a{b:c;@media{", 12, ""},
                {"", "@media{", 12, ""},
                {"", ".a,", 200, "body,::-b-c/**/{d:inherit;e{f:g}}"},
                {"@keyframes \\61", "b", 600, "{}c{--d:\\61}"},
                {"@font-face{font-family:", "a ", 300, "}b{font:0 c}"},
                {"a{b:url(#", "c", 600, ") url(d)}"},
                {"a{", "b", 600, ":c}"},
                {"@media (", "a", 600, "<b){}"},
                {"[class='", "a ", 300, "']{b:c}"}};
    const ew_css_scope_options options[] = {{0},
                                            {.name_prefix = {"m-", 2}, .judge_declaration = keep}};
    char *const long_prefix = repeated("#", "m", 200, "", &(size_t){0});
    for (size_t i = 0; i < EW_COUNT(rows) * EW_COUNT(options); i++) {
        job j = {.prefix = parsed(i == 0 ? long_prefix : "#m", 0), .options = &options[i % 2]};
        j.css = repeated(rows[i / 2].before, rows[i / 2].unit, rows[i / 2].count, rows[i / 2].after,
                         &j.len);
        assert_true(fail_each_allocation(confine, &j) > 0);
        ew_selector_free(j.prefix);
        free(j.css);
    }
    free(long_prefix);
}
