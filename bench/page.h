/* The page that selectors are matched on, as each library has parsed it. */
#ifndef BENCH_PAGE_H
#define BENCH_PAGE_H

#include <encword/selector/match.h>

typedef enum bench_parser { BENCH_LIBXML2, BENCH_GUMBO, BENCH_LEXBOR } bench_parser;

/* Parses the page, unless that has been done. It lasts until the program ends. */
void bench_load_page(void);

/* The document node of one of its trees. */
void *bench_document(bench_parser parser);

ew_matcher *bench_new_matcher(bench_parser parser, bool is_indexed);

/* A callback that adds one to a size_t. */
bool bench_count_one(void *element, void *count);

#ifdef HAVE_LEXBOR
#include <lexbor/css/css.h>

/* NULL if lexbor refuses it. It lasts until the next bench_lexbor_forget(). */
lxb_css_selector_list_t *bench_lexbor_parse(ew_str selector);
void bench_lexbor_forget(void);

/* How many elements lexbor finds. */
size_t bench_lexbor_count(lxb_css_selector_list_t *list);
#endif

#endif
