/* The budget, the stack and memory. */
#include "job.h"
#include "tests/support/alloc.h"

enum { MANY = 200000, MOST_BYTES_PER_ELEMENT = 300 };

static void check_support(void *argument)
{
    job *const j = argument;
    j->status = ew_matcher_supports(j->selector, NULL);
}

static void expect(const document *d, const char *text, ew_status status, size_t count,
                   size_t most_bytes)
{
    ew_selector *const selector = parse(text);
    for (int is_indexed = 0; is_indexed < 2; is_indexed++) {
        job j = {d, selector, .is_indexed = is_indexed};
        take_peak_bytes();
        on_small_stack(run, &j);
        const size_t peak = take_peak_bytes();
        if (j.status != status || j.count != count || peak > most_bytes)
            fail_msg("%.60s: status %d, %zu found, %zu bytes", text, j.status, j.count, peak);
    }
    ew_selector_free(selector);
}

TEST(many_siblings)
{
    document d = open_row(MANY);
    const size_t cap = (size_t)MANY * MOST_BYTES_PER_ELEMENT;
    expect(&d, "a:nth-last-child(2n), b ~ a", EW_OK, MANY / 2, cap);
    expect(&d, "a:nth-last-of-type(4n):not(:has(~ b))", EW_OK, MANY / 4, cap);
    close_document(&d);
}

TEST(a_long_chain)
{
    document d = open_chain(MANY);
    const size_t cap = (size_t)MANY * MOST_BYTES_PER_ELEMENT;
    expect(&d, "b a a a a, top a:empty", EW_OK, 1, cap);
    expect(&d, "a:has(:empty):not(:contains(t))", EW_OK, MANY - 1, cap);
    close_document(&d);
}

static char *nested(const char *opening, const char *closing, size_t depth)
{
    char *const closed = times("a", closing, depth, "");
    char *const text = times("", opening, depth, closed);
    free(closed);
    return text;
}

TEST(the_deepest_and_longest_selectors)
{
    static const char *const openings[] = {":not(", ":is(", ":nth-child(1 of "};
    static const char *const closings[] = {")", " *)", " *)"};
    static const size_t counts[] = {300, 300 - EW_SELECTOR_MAX_DEPTH, 300 - EW_SELECTOR_MAX_DEPTH};
    document d = open_chain(300);
    for (size_t i = 0; i < EW_COUNT(openings); i++) {
        char *const text = nested(openings[i], closings[i], EW_SELECTOR_MAX_DEPTH);
        expect(&d, text, EW_OK, counts[i], 16 << 20);
        ew_selector *const selector = parse(text);
        job j = {&d, .selector = selector};
        on_small_stack(check_support, &j);
        assert_int_equal(j.status, EW_OK);
        on_small_stack(run_as_set, &j);
        assert_true(j.status == EW_OK && j.count == counts[i]);
        ew_selector_free(selector);
        free(text);
    }
    close_document(&d);
    d = open_chain(50000);
    char *const text = times("top", ">a", 50000, ":empty");
    expect(&d, text, EW_OK, 1, 32 << 20);
    free(text);
    close_document(&d);
}

TEST(the_default_budget_bounds_memory)
{
    document d = open_row(1);
    char *text = times("a", " a", 300000, "");
    expect(&d, text, EW_OK, 0, EW_MATCHER_BUDGET);
    free(text);
    text = times("a", " a", 1500000, "");
    expect(&d, text, EW_ERR_BUDGET, 0, 2 * EW_MATCHER_BUDGET);
    free(text);
    close_document(&d);
}

TEST(the_default_budget_grows_with_the_document)
{
    document d = open_row(MANY);
    char *const text = times("b", " a", 5600000 / sizeof(void *), "");
    ew_selector *const selector = parse(text);
    job j = {&d, selector, .budget = EW_MATCHER_BUDGET};
    run(&j);
    assert_int_equal(j.status, EW_ERR_BUDGET);
    j.budget = 0;
    run(&j);
    assert_int_equal(j.status, EW_OK);
    ew_selector_free(selector);
    free(text);
    close_document(&d);
}

TEST(a_query_reports_its_work)
{
    document d = open_row(1000);
    ew_selector *const selector = parse("b");
    uint64_t work = 0;
    const ew_find_options options = {.work = &work};
    void *first;
    ew_matcher *matcher = new_matcher(&d, false);
    assert_int_equal(ew_matcher_first(matcher, selector, &options, &first, NULL), EW_OK);
    assert_int_equal(work, 1001);
    ew_matcher_free(matcher);
    assert_int_equal(
        ew_matcher_new(d.tree, d.root, &(ew_matcher_options){.budget = 500}, &matcher, NULL),
        EW_OK);
    assert_int_equal(ew_matcher_first(matcher, selector, &options, &first, NULL), EW_ERR_BUDGET);
    assert_int_equal(work, 1001 + 501);
    ew_matcher_free(matcher);
    ew_selector_free(selector);
    close_document(&d);
}

/* A tree whose names are dear, so that a few calls can spend a default budget. */
static size_t price;

static ew_str dear_name(void *node, ew_buf *scratch)
{
    ew_tree_charge(price);
    return ew_libxml2_tree()->name(node, scratch);
}

static ew_status match_at_price(const document *d, size_t classes, size_t steps)
{
    ew_tree tree = *d->tree;
    tree.name = dear_name;
    char *const text = times("top", ".a", classes, "");
    ew_selector *const selector = parse(text);
    ew_matcher *matcher;
    bool matches;
    assert_int_equal(ew_matcher_new(&tree, d->root, NULL, &matcher, NULL), EW_OK);
    price = steps / 2; /* the name is read once to start the query, and once for the type */
    const ew_status status =
        ew_matcher_matches(matcher, selector, xmlDocGetRootElement(d->root), &matches, NULL);
    ew_matcher_free(matcher);
    ew_selector_free(selector);
    free(text);
    return status;
}

TEST(the_default_budget_grows_with_the_selector_up_to_a_limit)
{
    enum { ELEMENTS = 2000, PER_NODE = ELEMENTS * EW_MATCHER_BUDGET_PER_NODE };
    const size_t base = EW_MATCHER_BUDGET + ELEMENTS * EW_MATCHER_BUDGET_PER_ELEMENT;
    const size_t most = base + (size_t)PER_NODE * EW_MATCHER_BUDGET_MAX_NODES;
    document d = open_row(ELEMENTS - 1);
    assert_int_equal(match_at_price(&d, 1, base + (size_t)PER_NODE * 900), EW_ERR_BUDGET);
    assert_int_equal(match_at_price(&d, 1000, base + (size_t)PER_NODE * 900), EW_OK);
    assert_int_equal(match_at_price(&d, 5000, most - 1000000), EW_OK);
    assert_int_equal(match_at_price(&d, 5000, most), EW_ERR_BUDGET);
    assert_int_equal(match_at_price(&d, 1, SIZE_MAX), EW_ERR_BUDGET);
    close_document(&d);
}

/* A walk would take a step for each member on each element, thirty times this budget. */
TEST(a_long_list_brings_its_own_index)
{
    document d = open_row(20000);
    char *const text = times(":last-child", ",.x", 5000, "");
    ew_selector *const selector = parse(text);
    job j = {&d, selector, .budget = 3000000};
    run(&j);
    assert_true(j.status == EW_OK && j.count == 2);
    document under = {d.tree, xmlDocGetRootElement(d.root), NULL};
    j.d = &under;
    run(&j);
    assert_true(j.status == EW_OK && j.count == 1);
    /* Under one leaf there is too little to search for an index to pay. */
    under.root = xmlDocGetRootElement(d.root)->children;
    take_peak_bytes();
    run(&j);
    assert_true(j.status == EW_OK && j.count == 0 && take_peak_bytes() < 1500000);
    ew_selector_free(selector);
    free(text);
    close_document(&d);
}

static uint64_t least_indexed_budget(const document *d, const char *text, size_t count)
{
    ew_selector *const selector = parse(text);
    job j = {d, selector, true, .budget = 1};
    for (run(&j); j.status == EW_ERR_BUDGET; run(&j))
        j.budget *= 2;
    assert_true(j.status == EW_OK && j.count == count);
    ew_selector_free(selector);
    return j.budget;
}

TEST(an_index_spares_the_elements_that_cannot_match)
{
    char *const page = times("<top><b id='toc'><a/><a/></b>", "<a/>", 5000, "</top>");
    document d = open_document(LIBXML2_XML, page);
    static const char *const hopeless[] = {".x a", "#x *", "[x] > a", "a:has(x)", ":is(x, y) a"};
    for (size_t i = 0; i < EW_COUNT(hopeless); i++)
        assert_true(least_indexed_budget(&d, hopeless[i], 0) == 1);
    assert_true(least_indexed_budget(&d, "#toc a", 2) <= 32);
    assert_true(least_indexed_budget(&d, "#toc > *", 2) <= 32);
    close_document(&d);
    free(page);
}

TEST(a_set_with_too_many_matches_is_refused)
{
    document d = open_row(2000);
    char *const texts = times("", "a;", 10000, "");
    ew_selector_set *const set = parse_set(texts);
    job j = {&d, .set = set};
    take_peak_bytes();
    run(&j);
    assert_true(j.status == EW_ERR_BUDGET && j.count == 0);
    assert_true(take_peak_bytes() < (size_t)3 * EW_MATCHER_BUDGET);
    ew_selector_set_free(set);
    free(texts);
    close_document(&d);
}

/* Each member numbers the whole row into the memo, which must not keep it all. */
TEST(members_do_not_hoard_memory)
{
    document d = open_row(5000);
    char *const text = times("x", ",:nth-child(1 of a)", 50, "");
    expect(&d, text, EW_OK, 1, 2 << 20);
    free(text);
    close_document(&d);
}

/* The budget that a query needs on a page whose two gaps each have `count` comments. */
static uint64_t least_budget(parser kind, const char *text, size_t count)
{
    char *const inner = times("<b></b><c>", "<!---->", count, "</c></top>");
    char *const page = times("<top><a></a>", "<!---->", count, inner);
    document d = open_document(kind, page);
    ew_selector *const selector = parse(text);
    job j = {&d, selector, .budget = 100};
    for (run(&j); j.status == EW_ERR_BUDGET; run(&j))
        j.budget += 100;
    assert_int_equal(j.status, EW_OK);
    ew_selector_free(selector);
    close_document(&d);
    free(page);
    free(inner);
    return j.budget;
}

TEST(skipped_comments_are_charged_each_time)
{
    static const char *const texts[][2] = {{"x+b", "x+b, x+b"},
                                           {"a:has(+x)", "a:has(+x), a:has(+x)"},
                                           {"c:has(>x)", "c:has(>x), c:has(>x)"},
                                           {"c:empty", "c:empty:empty"}};
    for (parser kind = GUMBO; kind <= LIBXML2_XML; kind++)
        for (size_t i = 0; i < EW_COUNT(texts); i++)
            assert_true(least_budget(kind, texts[i][1], 1000) >=
                        least_budget(kind, texts[i][0], 1000) + 900);
}

TEST(entities_are_expanded_only_so_far)
{
    enum { SIZE = 1 << 20 };
    char *const start = times("<!DOCTYPE a [<!ENTITY e '", "t", SIZE, "'>]><a>&e;</a>");
    document d = open_document(LIBXML2_XML, start);
    for (int count = 2; count <= 16; count++) {
        xmlAddChild(xmlDocGetRootElement(d.root), xmlNewReference(d.root, BAD_CAST "e"));
        if (count >= 15)
            expect(&d, ":empty", count == 15 ? EW_OK : EW_ERR_NO_MEMORY, 0, 40 << 20);
    }
    close_document(&d);
    free(start);
}

TEST(entities_nest_only_so_far)
{
    document d = open_document(LIBXML2_XML, "<!DOCTYPE a [<!ENTITY e 't'>]><a>&e;</a>");
    expect(&d, ":contains(t)", EW_OK, 1, 1 << 20);
    xmlNode *inner = (xmlNode *)xmlGetDocEntity(d.root, BAD_CAST "e");
    for (int depth = 0; depth < 100; depth++)
        inner = xmlAddChild(inner, xmlNewDocNode(d.root, NULL, BAD_CAST "b", NULL));
    expect(&d, ":contains(t)", EW_ERR_NO_MEMORY, 0, 1 << 20);
    close_document(&d);
}
