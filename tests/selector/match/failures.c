/* The budget ends, or an allocation fails, at each point of a search. */
#include "job.h"
#include "tests/support/alloc.h"

#include <encword/selector/element.h>

/* A page and selectors that reach every loop and every allocation. */
#define TEN(text) text text text text text text text text text text
static const char busy_page[] =
    "<meta http-equiv=content-language content=en><form id=f><fieldset disabled><i></i><legend>"
    "<input type=radio name=r checked class='A b'></legend><button></button></fieldset></form>"
    "<select><option></select><p dir=auto><i>1</i>a<x-" TEN(
        TEN("yyy")) "></p><h1 headingoffset=1></h1>"
                    "<table><col><tr><td rowspan=2><td><tr><td></table>" TEN(
                        "<i></i><b></b><u></u><s></s>") TEN("<div><div><div><div>")
                        TEN(TEN("ttt")) "<!---->u";
static const char *const busy_selectors[] = {
    "*",
    ":checked, :default, :enabled",
    ":lang(en):dir(ltr):heading(2)",
    "col || td, :nth-col(2)",
    "b, :nth-last-of-type(2n), :nth-last-child(2n of i, b)",
    "body :not(:has(a)) :contains(tu)",
    "INPUT[type*=a].A:not(:hover, :state(x)), :is(#\\66, b) ~ *, :read-only",
    "[class*=b], [type=radio], [type^=r], :is(u, s) ~ i, :root, :scope > *",
    TEN(":not(a b c)") TEN(":not(a b c)") " div"};

TEST(every_budget_gives_the_whole_answer_or_an_error)
{
    enum { WALKED, INDEXED, AS_SET, WAYS };
    document d = open_document(GUMBO, busy_page);
    for (size_t i = 0; i < WAYS * EW_COUNT(busy_selectors); i++) {
        ew_selector *const selector = parse(busy_selectors[i / WAYS]);
        ew_selector_set *const set =
            i % WAYS == AS_SET ? parse_set(busy_selectors[i / WAYS]) : NULL;
        job j = {&d, selector, i % WAYS == INDEXED, .budget = UINT64_MAX, .set = set};
        run(&j);
        const size_t whole = j.count;
        assert_true(j.status == EW_OK && whole > 0);
        for (j.budget = 1; run(&j), j.status != EW_OK; j.budget += 1 + j.budget / 100)
            assert_true(j.status == EW_ERR_BUDGET && j.count == 0);
        assert_int_equal(j.count, whole);
        ew_selector_set_free(set);
        ew_selector_free(selector);
    }
    close_document(&d);
}

static ew_status make_every_call(const void *argument, ew_buf *out)
{
    (void)out;
    job j = *(const job *)argument;
    run(&j);
    assert_true(j.status == EW_OK ? j.count > 0 : j.count == 0);
    if (j.status == EW_OK)
        j.status = ew_matcher_supports(j.selector, NULL);
    ew_matcher *matcher = NULL;
    void *element = NULL;
    bool matches;
    ew_status status =
        j.status ? j.status : ew_matcher_new(j.d->tree, j.d->root, NULL, &matcher, NULL);
    status = status || !j.is_indexed ? status : ew_matcher_index(matcher, NULL);
    status = status ? status : ew_matcher_first(matcher, j.selector, NULL, &element, NULL);
    status = status ? status : ew_matcher_matches(matcher, j.selector, element, &matches, NULL);
    status = status ? status : ew_matcher_closest(matcher, j.selector, element, &element, NULL);
    ew_matcher_free(matcher);
    return status;
}

static ew_status make_and_run_set(const void *argument, ew_buf *out)
{
    (void)out;
    job j = *(const job *)argument;
    run_as_set(&j);
    assert_true(j.status == EW_OK ? j.count > 0 : j.count == 0);
    return j.status;
}

static void fail_each_with(const document *d, const char *text)
{
    ew_selector *const selector = parse(text);
    for (int is_indexed = 0; is_indexed < 2; is_indexed++)
        assert_true(fail_each_allocation(make_every_call,
                                         &(job){d, selector, .is_indexed = is_indexed}) > 0);
    assert_true(fail_each_allocation(make_and_run_set, &(job){d, .selector = selector}) > 0);
    ew_selector_free(selector);
}

TEST(failing_allocations)
{
    document d = open_document(GUMBO, busy_page);
    for (size_t i = 0; i < EW_COUNT(busy_selectors); i++)
        fail_each_with(&d, busy_selectors[i]);
    close_document(&d);
    d = open_row(300);
    fail_each_with(&d, "a" TEN(",a") TEN(",:first-child")); /* which brings its own index */
    fail_each_with(&d, "a");
    close_document(&d);
}

/* A set's buffers grow, and its arena's blocks begin, at other points as the padding grows. */
TEST(failing_allocations_in_sets)
{
    document d = open_document(GUMBO, busy_page);
    for (size_t count = 0; count < 24; count++) {
        char *const text = times(":invalid, i", ":first-child", count,
                                 ", :root, [type=radio], [class*=b], :is(u, s)");
        ew_selector *const selector = parse(text);
        assert_true(fail_each_allocation(make_and_run_set, &(job){&d, .selector = selector}) > 0);
        ew_selector_free(selector);
        free(text);
    }
    close_document(&d);
}

/* The arena's blocks begin at other points of the selector as the padding grows. */
TEST(failing_allocations_in_each_kind_of_predicate)
{
    document d = open_document(LIBXML2_XML, "<h1" XHTML " id='i' lang='en'>t</h1>");
    for (size_t count = 0; count < 30; count++) {
        char *const text = times(
            "h|h1", ":root", count,
            "#i[lang*=e]:is(h1):first-child:heading:lang(en):dir(ltr):contains(t):not(:hover)");
        ew_selector *const selector = parse(text);
        assert_true(fail_each_allocation(make_every_call, &(job){&d, .selector = selector}) > 0);
        ew_selector_free(selector);
        free(text);
    }
    close_document(&d);
}

static ew_status put_text(const void *d, ew_buf *out)
{
    const document *const page = d;
    return ew_element_text(page->tree, page->tree->first_child(page->root), NULL, out, NULL);
}

static void count_text(void *argument)
{
    job *const j = argument;
    ew_buf out = {0};
    j->status = put_text(j->d, &out);
    j->count = out.len;
    ew_buf_free(&out);
}

TEST(an_elements_text_needs_little_stack_and_may_find_no_memory)
{
    document d = open_chain(200000);
    xmlNodeAddContent(xmlDocGetRootElement(d.root), BAD_CAST " end ");
    job j = {.d = &d};
    on_small_stack(count_text, &j);
    assert_true(j.status == EW_OK && j.count == strlen("end"));
    close_document(&d);
    char *const pieces = times("<p>", TEN(TEN("ttt")) "<!---->", 5, "");
    d = open_document(GUMBO, pieces);
    assert_true(fail_each_allocation(put_text, &d) > 1);
    close_document(&d);
    free(pieces);
}
