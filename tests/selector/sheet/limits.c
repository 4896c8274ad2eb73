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
    expect("sheet-too-deep", "@keyframes ", "(", EW_CSS_MAX_DEPTH + 1, "");
    expect("sheet-too-deep", "@font-face{a:", "(", EW_CSS_MAX_DEPTH + 1, "");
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
    char *const long_rule = repeated("", "a", 100000, "{", &(size_t){0});
    expect("flattened-too-long", long_rule, "&", 200, "{}");
    free(long_rule);
}

TEST(output_and_work_are_in_proportion_to_the_input)
{
    char *const long_rule = repeated("", "a", 100000, "{", &(size_t){0});
    expect(NULL, long_rule, "b:c;@media{}", 80, "");
    expect("confined-too-long", long_rule, "b:c;@media{}", 120, "");
    expect("confined-too-long", long_rule, "b{}", 120, "");
    expect("confined-too-long", long_rule, ":not(&:open){}", 120, "");
    /* As the guard grows, the budget ends at each of the steps that repeat it. */
    for (size_t len = 100000; len < 110000; len += 500) {
        char *const long_guard = repeated("html,::-a-", "a", len, "{", &(size_t){0});
        expect("confined-too-long", long_guard, "body,::-b-c{}", 120, "");
        free(long_guard);
    }
    const ew_css_scope_options long_names = {.name_prefix = {long_rule, 100000}};
    expect_with(&long_names, "confined-too-long", "a{fill:", "url(#c)", 1000, "");
    free(long_rule);
    char *const closers = repeated("c", ")", 40, "{}", &(size_t){0});
    expect("confined-too-long", "", ".a b:is(", 40, closers);
    free(closers);
    expect(NULL, "", "*,", MIB / 16, "a{b:c}");
}

TEST(a_list_that_is_parsed_twice_has_a_limit_on_its_nodes)
{
    /* It has 4 + 3 * count nodes, in 5 + 2 * count bytes. */
    expect(NULL, "", "a,", 249999, "/**/a{b:c}");
    expect("selector-too-dense", "", "a,", 250000, "/**/a{b:c}");
}

TEST(a_long_list_leaves_the_rules_round_it_as_they_are)
{
    job j = {.prefix = parsed("#m", 0)};
    j.css = repeated("p{a:b}", "i,", 200000, "i{c:d;}.q{e:f}", &j.len);
    char *const wanted =
        repeated("#m p{a:b;}\n", "#m i, ", 200000, "#m i{c:d;}\n#m .q, #m.q{e:f;}\n", &(size_t){0});
    ew_buf out = {0};
    assert_int_equal(confine(&j, &out), EW_OK);
    assert_true(strcmp(out.data, wanted) == 0);
    ew_buf_free(&out);
    free(wanted);
    free(j.css);
    ew_selector_free(j.prefix);
    expect("flattened-too-long", "p{", "i,", 200000, "i{}}");
}

typedef struct reading {
    ew_status (*start)(const char *, size_t, ew_css_reader *, ew_error *);
    ew_str css;
    ew_status status;
    size_t items;
} reading;

static void read_outermost(void *argument)
{
    reading *const r = argument;
    ew_css_reader reader;
    r->status = r->start(r->css.data, r->css.len, &reader, NULL);
    for (ew_css_item item; ew_css_next_item(&reader, &item); r->items++)
        ew_css_skip_block(&reader);
}

/* The text is one rule with `most` units, and over a limit with one more. */
static void expect_reading_up_to(const char *before, const char *unit, size_t most)
{
    for (size_t count = most; count <= most + 1; count++) {
        ew_str css;
        char *const text = repeated(before, unit, count, "", &css.len);
        css.data = text;
        reading readings[] = {{ew_css_read_sheet, css}, {ew_css_read_declarations, css}};
        for (size_t i = 0; i < EW_COUNT(readings); i++) {
            on_small_stack(read_outermost, &readings[i]);
            assert_int_equal(readings[i].status, count == most ? EW_OK : EW_ERR_LIMIT);
            assert_int_equal(readings[i].items, count == most ? 1 : 0);
        }
        free(text);
    }
}

TEST(the_reader_has_the_same_limits)
{
    expect_reading_up_to("", "a{", EW_CSS_MAX_DEPTH);
    expect_reading_up_to("a{b:", "(", EW_CSS_MAX_DEPTH);
    expect_reading_up_to("abc{d:ef", "ghijklmn", EW_CSS_MAX_LEN / 8 - 1);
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
                {"a[b='", "c", 600, "<']{d:e}"},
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
