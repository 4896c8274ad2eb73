/* All of a sheet's selectors on a page, beside lexbor running them one by one. Both have parsed the
 * selectors beforehand, and encword builds its index in every pass. */
#include "bench.h"
#include "page.h"

#include <encword/selector/set.h>
#include <encword/selector/sheet.h>

#include <stdlib.h>

static ew_selector **lists;
static size_t list_count;
static ew_selector_set *set;
static size_t expected; /* the matches of the lists, as queries of their own */

static bool count_match(const ew_set_match *match, void *count)
{
    return bench_count_one(match->element, count);
}

static size_t find_set(const bench_corpus *corpus)
{
    ew_matcher *const matcher = bench_new_matcher(BENCH_LIBXML2, false);
    size_t count = 0;
    const ew_status status = ew_matcher_find_set(matcher, set, count_match, &count, NULL);
    ew_matcher_free(matcher);
    return status == EW_OK && count == expected ? 0 : corpus->count;
}

static size_t make_set(const bench_corpus *corpus)
{
    ew_selector_set *made;
    const ew_status status =
        ew_selector_set_new((const ew_selector *const *)lists, list_count, &made, NULL);
    ew_selector_set_free(made);
    return status == EW_OK ? 0 : corpus->count;
}

#ifdef HAVE_LEXBOR
static lxb_css_selector_list_t **lexbor_lists;

/* A list that lexbor cannot parse counts as refused, and costs it nothing. */
static size_t lexbor(const bench_corpus *corpus)
{
    (void)corpus;
    size_t failures = 0;
    for (size_t i = 0; i < list_count; i++) {
        if (lexbor_lists[i])
            bench_lexbor_count(lexbor_lists[i]);
        else
            failures++;
    }
    return failures;
}
#define LEXBOR {"lexbor", lexbor, 200},
#else
#define LEXBOR
#endif

/* A list that has a member which cannot be judged is left out, since it could not be checked. */
static void add_list(ew_str text)
{
    ew_selector *list;
    if (ew_selector_parse(text.data, text.len, NULL, &list, NULL) != EW_OK ||
        ew_matcher_supports(list, NULL) != EW_OK) {
        ew_selector_free(list);
        return;
    }
#ifdef HAVE_LEXBOR
    lexbor_lists[list_count] = bench_lexbor_parse(text);
#endif
    lists[list_count++] = list;
}

static void start_lists(size_t most)
{
    bench_load_page();
    list_count = 0;
    lists = calloc(most, sizeof(ew_selector *));
    if (!lists)
        abort();
#ifdef HAVE_LEXBOR
    lexbor_lists = calloc(most, sizeof(lxb_css_selector_list_t *));
    if (!lexbor_lists)
        abort();
#endif
}

static void finish_lists(void)
{
    ew_matcher *const matcher = bench_new_matcher(BENCH_LIBXML2, true);
    expected = 0;
    for (size_t i = 0; i < list_count; i++)
        ew_matcher_find(matcher, lists[i], bench_count_one, &expected, NULL);
    ew_matcher_free(matcher);
    if (ew_selector_set_new((const ew_selector *const *)lists, list_count, &set, NULL) != EW_OK)
        abort();
}

static void set_up_sheet(const bench_corpus *corpus)
{
    start_lists(corpus->whole.len);
    ew_css_reader reader;
    ew_css_read_sheet(corpus->whole.data, corpus->whole.len, &reader, NULL);
    for (ew_css_item item; ew_css_next_item(&reader, &item);)
        if (item.kind == EW_CSS_RULE)
            add_list(item.text);
    finish_lists();
}

static void set_up_lines(const bench_corpus *corpus)
{
    start_lists(corpus->count);
    for (size_t i = 0; i < corpus->count; i++)
        add_list(corpus->records[i]);
    finish_lists();
}

static void tear_down(void)
{
    ew_selector_set_free(set);
    for (size_t i = 0; i < list_count; i++)
        ew_selector_free(lists[i]);
    free((void *)lists);
#ifdef HAVE_LEXBOR
    free((void *)lexbor_lists);
    bench_lexbor_forget();
#endif
}

/* clang-format off */
#define WORKLOAD(name, file, pass, peers, set_up) \
    {name, "selector/corpus/" file, {{"encword", pass, 0}, peers}, set_up, tear_down, false}

static const bench_workload workloads[] = {
    WORKLOAD("set-sheet", "sheet.css", find_set, LEXBOR, set_up_sheet),
    WORKLOAD("set-modern", "modern.txt", find_set, LEXBOR, set_up_lines),
    WORKLOAD("set-utility", "utility.txt", find_set, LEXBOR, set_up_lines),
    WORKLOAD("set-new", "framework.txt", make_set, , set_up_lines),
    {0}};
/* clang-format on */

BENCH_WORKLOADS(workloads)
