/* Whole style sheets. The peer only parses the sheet that encword confines. */
#include "bench.h"

#include <encword/selector.h>

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_LEXBOR
#include <lexbor/css/css.h>
#endif

static ew_selector *prefix;

static void parse_prefix(const bench_corpus *corpus)
{
    (void)corpus;
    if (ew_selector_parse("#mail", strlen("#mail"), NULL, &prefix, NULL) != EW_OK)
        abort();
}

static void free_prefix(void)
{
    ew_selector_free(prefix);
}

static size_t scope(const bench_corpus *corpus)
{
    static _Thread_local ew_buf out;
    out.len = 0;
    return ew_css_scope_sheet(corpus->whole.data, corpus->whole.len, prefix, NULL, &out, NULL) !=
           EW_OK;
}

static size_t read_items(const bench_corpus *corpus)
{
    ew_css_reader reader;
    const ew_status status =
        ew_css_read_sheet(corpus->whole.data, corpus->whole.len, &reader, NULL);
    for (ew_css_item item; ew_css_next_item(&reader, &item);)
        continue;
    return status != EW_OK;
}

#ifdef HAVE_LEXBOR

/* lexbor at its best: the parser and the arena last from one pass to the next. */
static size_t lexbor_parse(const bench_corpus *corpus)
{
    static lxb_css_parser_t *parser;
    static lxb_css_memory_t *memory;
    if (!parser) {
        parser = lxb_css_parser_create();
        memory = lxb_css_memory_create();
        if (lxb_css_parser_init(parser, NULL) != LXB_STATUS_OK ||
            lxb_css_parser_selectors_init(parser) != LXB_STATUS_OK ||
            lxb_css_memory_init(memory, 1024) != LXB_STATUS_OK)
            abort();
    }
    const lxb_status_t status =
        lxb_css_stylesheet_parse(lxb_css_stylesheet_create(memory), parser,
                                 (const lxb_char_t *)corpus->whole.data, corpus->whole.len);
    lxb_css_log_clean(lxb_css_parser_log(parser));
    lxb_css_memory_clean(memory);
    return status != LXB_STATUS_OK;
}

/* clang-format off */
#define LEXBOR(target) {"lexbor", lexbor_parse, target}
#else
#define LEXBOR(target) {0}
/* clang-format on */
#endif

#define SHEET "selector/corpus/sheet.css"

static const bench_workload workloads[] = {
    {"sheet-scope", SHEET, .runners = {{"encword", scope, 0}, LEXBOR(3)}, .set_up = parse_prefix,
     .tear_down = free_prefix, .two_threads = true},
    {"sheet-read", SHEET, .runners = {{"encword", read_items, 0}, LEXBOR(0)}},
    {0}};

BENCH_WORKLOADS(workloads)
