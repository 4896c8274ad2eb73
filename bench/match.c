/* Matching selectors on a page, beside lexbor and libxml2's XPath. */
#include "bench.h"
#include "page.h"
#include "xpath.h"

#include <libxml/xpath.h>
#include <stdlib.h>

static size_t *counts; /* of each query's matches, which every library must agree with */
static ew_buf *xpaths;
static ew_selector **selectors;
static void *deep_element;

/* Parses and runs a query. SIZE_MAX if that fails. */
static size_t count_matches(ew_matcher *matcher, ew_str query)
{
    size_t count = 0;
    ew_selector *selector;
    const bool is_done = ew_selector_parse(query.data, query.len, NULL, &selector, NULL) == EW_OK &&
                         ew_matcher_find(matcher, selector, bench_count_one, &count, NULL) == EW_OK;
    ew_selector_free(selector);
    return is_done ? count : SIZE_MAX;
}

static size_t find_all(const bench_corpus *corpus, ew_matcher *matcher)
{
    size_t failures = 0;
    for (size_t i = 0; i < corpus->count; i++)
        failures += count_matches(matcher, corpus->records[i]) != counts[i];
    ew_matcher_free(matcher);
    return failures;
}

static size_t indexed(const bench_corpus *corpus)
{
    return find_all(corpus, bench_new_matcher(BENCH_LIBXML2, true));
}

static size_t unindexed(const bench_corpus *corpus)
{
    return find_all(corpus, bench_new_matcher(BENCH_LIBXML2, false));
}

static size_t indexed_gumbo(const bench_corpus *corpus)
{
    return find_all(corpus, bench_new_matcher(BENCH_GUMBO, true));
}

static size_t unindexed_gumbo(const bench_corpus *corpus)
{
    return find_all(corpus, bench_new_matcher(BENCH_GUMBO, false));
}

static size_t one_element(const bench_corpus *corpus)
{
    ew_matcher *const matcher = bench_new_matcher(BENCH_LIBXML2, false);
    size_t failures = 0;
    bool matches;
    for (size_t i = 0; i < corpus->count; i++)
        failures +=
            ew_matcher_matches(matcher, selectors[i], deep_element, &matches, NULL) != EW_OK;
    ew_matcher_free(matcher);
    return failures;
}

static size_t first(const bench_corpus *corpus)
{
    ew_matcher *const matcher = bench_new_matcher(BENCH_LIBXML2, false);
    size_t failures = 0;
    void *found;
    for (size_t i = 0; i < corpus->count; i++)
        failures += ew_matcher_first(matcher, selectors[i], NULL, &found, NULL) != EW_OK ||
                    !found != !counts[i];
    ew_matcher_free(matcher);
    return failures;
}

static size_t refused(const bench_corpus *corpus)
{
    static const ew_str query = {"form input:invalid", sizeof "form input:invalid" - 1};
    ew_matcher *const matcher = bench_new_matcher(BENCH_LIBXML2, false);
    size_t failures = 0;
    for (size_t i = 0; i < corpus->count; i++)
        failures += count_matches(matcher, query) != SIZE_MAX;
    ew_matcher_free(matcher);
    return failures;
}

/* A query that has no translation counts as refused, and costs XPath nothing. */
static size_t xpath(const bench_corpus *corpus)
{
    xmlXPathContext *const context = xmlXPathNewContext(bench_document(BENCH_LIBXML2));
    size_t failures = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        xmlXPathObject *const result =
            xpaths[i].len > 0 ? xmlXPathEval((const xmlChar *)xpaths[i].data, context) : NULL;
        failures += !result || (size_t)xmlXPathNodeSetGetLength(result->nodesetval) != counts[i];
        xmlXPathFreeObject(result);
    }
    xmlXPathFreeContext(context);
    return failures;
}

#ifdef HAVE_LEXBOR
static size_t indexed_lexbor(const bench_corpus *corpus)
{
    return find_all(corpus, bench_new_matcher(BENCH_LEXBOR, true));
}

static size_t lexbor(const bench_corpus *corpus)
{
    size_t failures = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        lxb_css_selector_list_t *const list = bench_lexbor_parse(corpus->records[i]);
        failures += !list || bench_lexbor_count(list) != counts[i];
        bench_lexbor_forget();
    }
    return failures;
}
#define LEXBOR(target) {"lexbor", lexbor, target},
#else
#define LEXBOR(target)
#endif

/* The queries last until the program ends. */
static void set_up(const bench_corpus *corpus)
{
    if (counts)
        return;
    bench_load_page();
    counts = calloc(corpus->count, sizeof *counts);
    xpaths = calloc(corpus->count, sizeof *xpaths);
    selectors = calloc(corpus->count, sizeof(ew_selector *));
    if (!counts || !xpaths || !selectors)
        abort();
    ew_matcher *const matcher = bench_new_matcher(BENCH_LIBXML2, false);
    for (size_t i = 0; i < corpus->count; i++) {
        const ew_str query = corpus->records[i];
        counts[i] = count_matches(matcher, query);
        if (ew_selector_parse(query.data, query.len, NULL, &selectors[i], NULL) != EW_OK)
            continue;
        bench_put_xpath(&xpaths[i], selectors[i]);
        void *found;
        if (ew_matcher_first(matcher, selectors[i], NULL, &found, NULL) == EW_OK && found)
            deep_element = found;
    }
    ew_matcher_free(matcher);
}

/* clang-format off */
#define WORKLOAD(name, pass, peers, threads) \
    {name, "selector/corpus/queries.txt", {{"encword", pass, 0}, peers}, set_up, NULL, threads}
#define XPATH {"XPath", xpath, 0},

static const bench_workload workloads[] = {
    WORKLOAD("match-indexed", indexed, LEXBOR(6) XPATH, true),
    WORKLOAD("match-unindexed", unindexed, LEXBOR(1), false),
#ifdef HAVE_LEXBOR
    WORKLOAD("match-lexbor-indexed", indexed_lexbor, LEXBOR(6), false),
#endif
    WORKLOAD("match-gumbo-indexed", indexed_gumbo, LEXBOR(0), false),
    WORKLOAD("match-gumbo-unindexed", unindexed_gumbo, LEXBOR(0), false),
    WORKLOAD("match-first", first, , false),
    WORKLOAD("match-one-element", one_element, , false),
    WORKLOAD("match-refused", refused, , false),
    {0}};
/* clang-format on */

BENCH_WORKLOADS(workloads)
