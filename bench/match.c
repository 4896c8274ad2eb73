/* Matching selectors on a page, beside lexbor and libxml2's XPath. */
#include "bench.h"

#include <encword/gumbo.h>
#include <encword/libxml2.h>

#include <gumbo.h>
#include <libxml/HTMLparser.h>
#include <libxml/xpath.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "xpath.h"

static xmlDoc *document;
static GumboOutput *gumbo;
static size_t *counts; /* of each query's matches, which every library must agree with */
static ew_buf *xpaths;
static ew_selector **selectors;
static void *deep_element;

static bool count_one(void *element, void *count)
{
    (void)element;
    ++*(size_t *)count;
    return true;
}

/* Parses and runs a query. SIZE_MAX if that fails. */
static size_t count_matches(ew_matcher *matcher, ew_str query)
{
    size_t count = 0;
    ew_selector *selector;
    const bool is_done = ew_selector_parse(query.data, query.len, NULL, &selector, NULL) == EW_OK &&
                         ew_matcher_find(matcher, selector, count_one, &count, NULL) == EW_OK;
    ew_selector_free(selector);
    return is_done ? count : SIZE_MAX;
}

static ew_matcher *new_matcher(const ew_tree *tree, void *root, bool is_indexed)
{
    ew_matcher *matcher;
    if (ew_matcher_new(tree, root, NULL, &matcher, NULL) != EW_OK ||
        (is_indexed && ew_matcher_index(matcher, NULL) != EW_OK))
        abort();
    return matcher;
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
    return find_all(corpus, new_matcher(ew_libxml2_tree(), document, true));
}

static size_t unindexed(const bench_corpus *corpus)
{
    return find_all(corpus, new_matcher(ew_libxml2_tree(), document, false));
}

static size_t indexed_gumbo(const bench_corpus *corpus)
{
    return find_all(corpus, new_matcher(ew_gumbo_tree(), gumbo->document, true));
}

static size_t unindexed_gumbo(const bench_corpus *corpus)
{
    return find_all(corpus, new_matcher(ew_gumbo_tree(), gumbo->document, false));
}

static size_t one_element(const bench_corpus *corpus)
{
    ew_matcher *const matcher = new_matcher(ew_libxml2_tree(), document, false);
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
    ew_matcher *const matcher = new_matcher(ew_libxml2_tree(), document, false);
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
    ew_matcher *const matcher = new_matcher(ew_libxml2_tree(), document, false);
    size_t failures = 0;
    for (size_t i = 0; i < corpus->count; i++)
        failures += count_matches(matcher, query) != SIZE_MAX;
    ew_matcher_free(matcher);
    return failures;
}

/* A query that has no translation counts as refused, and costs XPath nothing. */
static size_t xpath(const bench_corpus *corpus)
{
    xmlXPathContext *const context = xmlXPathNewContext(document);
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
#include <lexbor/css/css.h>
#include <lexbor/html/html.h>
#include <lexbor/selectors/selectors.h>

static lxb_html_document_t *lexbor_document;
static lxb_css_parser_t *lexbor_parser;
static lxb_selectors_t *lexbor_matcher;

static lxb_status_t lexbor_count(lxb_dom_node_t *node, lxb_css_selector_specificity_t specificity,
                                 void *count)
{
    (void)specificity;
    count_one(node, count);
    return LXB_STATUS_OK;
}

static size_t lexbor(const bench_corpus *corpus)
{
    size_t failures = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        const ew_str query = corpus->records[i];
        lxb_css_selector_list_t *const list =
            lxb_css_selectors_parse(lexbor_parser, (const lxb_char_t *)query.data, query.len);
        size_t count = 0;
        if (list)
            lxb_selectors_find(lexbor_matcher, lxb_dom_interface_node(lexbor_document), list,
                               lexbor_count, &count);
        failures += !list || count != counts[i];
        lxb_css_memory_clean(lxb_css_parser_memory(lexbor_parser));
    }
    return failures;
}

static void set_up_lexbor(ew_str page)
{
    lexbor_document = lxb_html_document_create();
    lxb_html_document_parse(lexbor_document, (const lxb_char_t *)page.data, page.len);
    lexbor_parser = lxb_css_parser_create();
    lxb_css_parser_init(lexbor_parser, NULL);
    lxb_css_parser_selectors_init(lexbor_parser);
    lxb_css_memory_t *const memory = lxb_css_memory_create();
    lxb_css_memory_init(memory, 256);
    lxb_css_parser_memory_set(lexbor_parser, memory);
    lexbor_matcher = lxb_selectors_create();
    lxb_selectors_init(lexbor_matcher);
    lxb_selectors_opt_set(lexbor_matcher, LXB_SELECTORS_OPT_MATCH_FIRST); /* each element once */
}
#define LEXBOR(target) {"lexbor", lexbor, target},
#else
#define set_up_lexbor(page) (void)0
#define LEXBOR(target)
#endif

/* The pages and queries last until the program ends. */
static void set_up(const bench_corpus *corpus)
{
    if (document)
        return;
    const ew_str page = bench_load("selector/corpus/page.html").whole;
    document = htmlReadMemory(page.data, (int)page.len, NULL, "UTF-8",
                              HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET);
    gumbo = gumbo_parse_with_options(&kGumboDefaultOptions, page.data, page.len);
    set_up_lexbor(page);
    counts = calloc(corpus->count, sizeof *counts);
    xpaths = calloc(corpus->count, sizeof *xpaths);
    selectors = calloc(corpus->count, sizeof(ew_selector *));
    if (!counts || !xpaths || !selectors)
        abort();
    ew_matcher *const matcher = new_matcher(ew_libxml2_tree(), document, false);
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
    WORKLOAD("match-indexed", indexed, LEXBOR(4) XPATH, true),
    WORKLOAD("match-unindexed", unindexed, LEXBOR(1), false),
    WORKLOAD("match-gumbo-indexed", indexed_gumbo, LEXBOR(0), false),
    WORKLOAD("match-gumbo-unindexed", unindexed_gumbo, LEXBOR(0), false),
    WORKLOAD("match-first", first, , false),
    WORKLOAD("match-one-element", one_element, , false),
    WORKLOAD("match-refused", refused, , false),
    {0}};
/* clang-format on */

BENCH_WORKLOADS(workloads)
