/* Memory: the limit on input, the names that need none, and each allocation failing. */
#include "names.h"
#include "tests/support/alloc.h"

#include "core/utf8.h"

static ew_status text_skeleton(const char *text, size_t len, const ew_idna_options *none,
                               ew_buf *out, ew_error *error)
{
    (void)none;
    return ew_text_skeleton(text, len, NULL, out, error);
}

typedef struct attempt {
    name_call *call;
    ew_str name;
    ew_status status;
} attempt;

/* No length is verified, and no character refused, so all the work is done. */
static ew_status run(const void *argument, ew_buf *out)
{
    const attempt *const a = argument;
    return a->call(a->name.data, a->name.len, &WITHOUT(URL, EW_IDNA_CHECK_FORBIDDEN), out, NULL);
}

static void run_and_free(void *argument)
{
    ew_buf out = {0};
    ((attempt *)argument)->status = run(argument, &out);
    ew_buf_free(&out);
}

TEST(the_limit_is_exact_and_the_memory_below_it_is_bounded)
{
    enum { MIB = 1024 * 1024 };
    static const struct {
        name_call *call;
        const char *start, *unit;
        size_t cap;
    } rows[] = {
        {ew_idna_to_ascii, "", "a.", 2 * MIB},
        {ew_idna_to_ascii, "abcd", "\u0301\u0316", 3 * MIB},
        {ew_idna_to_ascii, "a", "㌖", 8 * MIB},
        {ew_idna_to_unicode, "a", "\uFDFA", 8 * MIB}, /* the longest mapping, of 18 */
        {ew_idna_to_unicode, "xn--td", "a", 3 * MIB},
        {ew_idna_display, "", "ö.a", 2 * MIB},
        {ew_idna_skeleton, "", "ö", 2 * MIB},
        {text_skeleton, "a", "\uFDFA", 16 * MIB},
        {text_skeleton, "", "I", 2 * MIB},
        /* NOLINTNEXTLINE(misc-misleading-bidirectional): they are left open on purpose */
        {text_skeleton, "", "\u2068a", 3 * MIB},
        {encode, "", "aö.", 2 * MIB},
        {decode, "td", "a", 2 * MIB},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        size_t len;
        const size_t count = (EW_IDNA_MAX_INPUT - strlen(rows[i].start)) / strlen(rows[i].unit);
        char *const name = repeated(rows[i].start, rows[i].unit, count, "a", &len);
        assert_int_equal(len, EW_IDNA_MAX_INPUT + 1);

        attempt below = {rows[i].call, {name, len - 1}, EW_OK};
        take_peak_bytes();
        on_small_stack(run_and_free, &below);
        assert_int_equal(below.status, EW_OK);
        const size_t peak = take_peak_bytes();
        if (peak > rows[i].cap)
            fail_msg("row %zu holds %zu bytes", i, peak);

        attempt above = {rows[i].call, {name, len}, EW_OK};
        on_small_stack(run_and_free, &above);
        assert_int_equal(above.status, EW_ERR_LIMIT);
        assert_int_equal(take_peak_bytes(), 0);
        free(name);
    }
}

/* The buffer has room for the result and its NUL, and not a byte more. */
static void assert_needs_no_memory(name_call *call, ew_idna_options options, ew_str name)
{
    ew_buf wanted = {0};
    assert_int_equal(call(name.data, name.len, &options, &wanted, NULL), EW_OK);
    ew_buf out = {.data = malloc(wanted.len + 1), .capacity = wanted.len + 1};
    const size_t before = allocation_count();
    assert_int_equal(call(name.data, name.len, &options, &out, NULL), EW_OK);
    assert_int_equal(allocation_count(), before);
    assert_string_equal(out.data, wanted.data);
    free(out.data);
    ew_buf_free(&wanted);
}

TEST(a_name_of_dns_length_allocates_nothing)
{
    static const struct {
        const char *start, *unit;
        size_t count;
    } labels[] = {
        {"", "k", 61},
        {"", "ö", 55},
        {"", "𠮷", 52},
        {"", "e\u0302\u0323", 54},
        {"", "ê\u0323\u00AD\u00AD", 54},
        {"", "\u1F02\u0316", 25},
        {"ｘｎ－－ｔｄ", "ａ", 55},
        {"xn--td", "a", 55},
        {"a", "\u00AD", 5000},
    };
    for (size_t i = 0; i < EW_COUNT(labels); i++) {
        size_t len;
        char *const label = repeated(labels[i].start, labels[i].unit, labels[i].count, ".", &len);
        for (size_t count = 1; count <= 4; count += 3) {
            char *const name = repeated("", label, count, "", &len);
            assert_needs_no_memory(ew_idna_to_ascii, PROFILE(LOOKUP), (ew_str){name, len});
            assert_needs_no_memory(ew_idna_to_unicode, PROFILE(STRICT), (ew_str){name, len});
            free(name);
        }
        free(label);
    }
}

TEST(each_allocation_may_fail)
{
    static const struct {
        name_call *call;
        const char *start, *unit;
    } rows[] = {
        {ew_idna_to_ascii, "", "aö"},
        {ew_idna_to_ascii, "", "ê\u0323"},
        {ew_idna_to_ascii, "ö.xn--td", "a"},
        {ew_idna_to_unicode, "xn--td", "a"},
        {ew_idna_to_unicode, "xn--a-xbb", "a"},
        {ew_idna_to_unicode, "xn--0.", "a"},
        {ew_idna_display, "", "ö."},
        {ew_idna_skeleton, "", "ö0"},
        {ew_idna_skeleton, "", "m%"},
        {ew_idna_skeleton, "", "אב."},
        {ew_idna_skeleton, "", "q\u0301"},
        {text_skeleton, "", "PayPaI "},
        {text_skeleton, "", "\u2067a\u2069"},
        {encode, "", "aö"},
        {decode, "td", "a"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        for (size_t count = 1; count <= 2500; count *= 50) {
            size_t len;
            char *const name = repeated(rows[i].start, rows[i].unit, count, "", &len);
            const size_t allocations =
                fail_each_allocation(run, &(attempt){rows[i].call, {name, len}, EW_OK});
            assert_true(count < 2500 || allocations > 1);
            free(name);
        }
    }
}

static ew_status display_by_default(const void *name, ew_buf *out)
{
    ew_error error;
    return ew_idna_display(name, strlen(name), NULL, out, &error);
}

/* The ignored characters make the label long, so that placing its fault needs memory. */
TEST(each_allocation_may_fail_while_a_fault_is_placed)
{
    size_t len;
    char *const name = repeated("g", "\u00AD", 400, "\u0430rden.test", &len);
    assert_true(fail_each_allocation(display_by_default, name) > 2);
    free(name);
}
