#include "page.h"

#include "bench.h"

#include <encword/gumbo.h>
#include <encword/libxml2.h>

#include <gumbo.h>
#include <libxml/HTMLparser.h>
#include <stdlib.h>

static const ew_tree *trees[BENCH_LEXBOR + 1];
static void *documents[BENCH_LEXBOR + 1];

bool bench_count_one(void *element, void *count)
{
    (void)element;
    ++*(size_t *)count;
    return true;
}

#ifdef HAVE_LEXBOR
#include <encword/lexbor.h>

#include <lexbor/html/html.h>
#include <lexbor/selectors/selectors.h>

static lxb_css_parser_t *lexbor_parser;
static lxb_selectors_t *lexbor_matcher;

lxb_css_selector_list_t *bench_lexbor_parse(ew_str selector)
{
    return lxb_css_selectors_parse(lexbor_parser, (const lxb_char_t *)selector.data, selector.len);
}

void bench_lexbor_forget(void)
{
    lxb_css_memory_clean(lxb_css_parser_memory(lexbor_parser));
}

static lxb_status_t count_node(lxb_dom_node_t *node, lxb_css_selector_specificity_t specificity,
                               void *count)
{
    (void)specificity;
    bench_count_one(node, count);
    return LXB_STATUS_OK;
}

size_t bench_lexbor_count(lxb_css_selector_list_t *list)
{
    size_t count = 0;
    lxb_selectors_find(lexbor_matcher, documents[BENCH_LEXBOR], list, count_node, &count);
    return count;
}

static void set_up_lexbor(ew_str page)
{
    lxb_html_document_t *const document = lxb_html_document_create();
    lxb_html_document_parse(document, (const lxb_char_t *)page.data, page.len);
    trees[BENCH_LEXBOR] = ew_lexbor_tree();
    documents[BENCH_LEXBOR] = lxb_dom_interface_node(document);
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
#endif

void bench_load_page(void)
{
    if (documents[BENCH_LIBXML2])
        return;
    const ew_str page = bench_load("selector/corpus/page.html").whole;
    trees[BENCH_LIBXML2] = ew_libxml2_tree();
    documents[BENCH_LIBXML2] =
        htmlReadMemory(page.data, (int)page.len, NULL, "UTF-8",
                       HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET);
    trees[BENCH_GUMBO] = ew_gumbo_tree();
    documents[BENCH_GUMBO] =
        gumbo_parse_with_options(&kGumboDefaultOptions, page.data, page.len)->document;
#ifdef HAVE_LEXBOR
    set_up_lexbor(page);
#endif
}

void *bench_document(bench_parser parser)
{
    return documents[parser];
}

ew_matcher *bench_new_matcher(bench_parser parser, bool is_indexed)
{
    ew_matcher *matcher;
    if (ew_matcher_new(trees[parser], documents[parser], NULL, &matcher, NULL) != EW_OK ||
        (is_indexed && ew_matcher_index(matcher, NULL) != EW_OK))
        abort();
    return matcher;
}
