/* Every selector is matched before anything is removed, so all of them see the page as it came. */
#include "cli/select/search.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

/* Matches that lie inside each other repeat their content, and the search for their fields. So the
 * output and those searches each have a limit for the whole page. */
enum {
    BASE_OUTPUT = 64 * 1024 * 1024,
    OUTPUT_PER_BYTE = 64,
    BASE_FIELD_STEPS = EW_MATCHER_BUDGET,
    FIELD_STEPS_PER_BYTE = 32
};

static const cli_request *const request = &cli_select_request;

/* Each list is an array of elements. */
typedef struct search {
    ew_page *page;
    ew_matcher *matcher;
    ew_buf rows;
    ew_buf cells; /* for each row, the element of each column, or NULL */
    ew_buf removals;
    ew_error *error;
} search;

static bool add_element(void *element, void *list)
{
    cli_put(list, (const char *)&element, sizeof element);
    return true;
}

static void **elements_of(const ew_buf *list)
{
    return (void **)(void *)list->data;
}

static size_t count_of(const ew_buf *list)
{
    return list->len / sizeof(void *);
}

static bool find_rows(search *s)
{
    const ew_selector *const selector = request->query.selector;
    if (!(request->flags & CLI_SELECT_FIRST) || request->removal_count > 0)
        return ew_matcher_find(s->matcher, selector, add_element, &s->rows, s->error) == EW_OK;
    void *first;
    if (ew_matcher_first(s->matcher, selector, NULL, &first, s->error) != EW_OK)
        return false;
    return !first || add_element(first, &s->rows);
}

static bool find_cells(search *s, size_t len)
{
    const uint64_t most_steps =
        BASE_FIELD_STEPS + (uint64_t)len * FIELD_STEPS_PER_BYTE * request->column_count;
    uint64_t steps = 0;
    for (size_t row = 0; row < count_of(&s->rows); row++) {
        const ew_find_options within = {.scope = elements_of(&s->rows)[row], .work = &steps};
        for (size_t i = 0; i < request->column_count; i++) {
            const ew_selector *const selector = request->columns[i].query.selector;
            void *cell = within.scope;
            if (selector &&
                ew_matcher_first(s->matcher, selector, &within, &cell, s->error) != EW_OK)
                return false;
            add_element(cell, &s->cells);
        }
        if (steps > most_steps) {
            *s->error = CLI_ERROR(EW_ERR_BUDGET, "field-work-limit",
                                  "the search for the fields is over the limit on its work");
            return false;
        }
    }
    return true;
}

static bool remove_elements(search *s)
{
    const ew_find_options outermost = {.flags = EW_FIND_OUTERMOST};
    for (size_t i = 0; i < request->removal_count; i++)
        if (ew_matcher_find_with(s->matcher, request->removals[i].selector, &outermost, add_element,
                                 &s->removals, s->error) != EW_OK)
            return false;
    for (size_t i = 0; i < count_of(&s->removals); i++)
        ew_page_remove(s->page, elements_of(&s->removals)[i]);
    void **const cells = elements_of(&s->cells);
    for (size_t i = 0; i < count_of(&s->cells); i++)
        if (ew_page_is_removed(s->page, cells[i]))
            cells[i] = NULL;
    return true;
}

static cli_exit print_rows(search *s, size_t len, cli_match_printer *printer)
{
    const uint64_t most_output = BASE_OUTPUT + (uint64_t)len * OUTPUT_PER_BYTE;
    const size_t most_rows = request->flags & CLI_SELECT_FIRST ? 1 : SIZE_MAX;
    size_t count = 0;
    printer->work = 0;
    for (size_t row = 0; row < count_of(&s->rows) && count < most_rows; row++) {
        void *const element = elements_of(&s->rows)[row];
        if (request->removal_count > 0 && ew_page_is_removed(s->page, element))
            continue;
        if (printer->work > most_output) {
            *s->error =
                CLI_ERROR(EW_ERR_LIMIT, "output-limit",
                          "the matches are over the limit on output; the rest are left out");
            return CLI_TROUBLE;
        }
        count++;
        if (request->column_count > 0)
            cli_print_row(printer, elements_of(&s->cells) + row * request->column_count);
        else if (!(request->flags & CLI_SELECT_COUNT))
            cli_print_match(printer, element);
    }
    if (request->flags & CLI_SELECT_COUNT)
        cli_print_count(printer, count);
    return count > 0 ? CLI_OK : CLI_FAILED;
}

cli_exit cli_search_page(ew_page *page, size_t len, cli_match_printer *printer, ew_error *error)
{
    search s = {.page = page, .error = error};
    cli_exit status = CLI_TROUBLE;
    if (ew_matcher_new(page->tree, page->document, NULL, &s.matcher, error) == EW_OK &&
        find_rows(&s) && find_cells(&s, len) && remove_elements(&s))
        status = print_rows(&s, len, printer);
    ew_matcher_free(s.matcher);
    ew_buf_free(&s.rows);
    ew_buf_free(&s.cells);
    ew_buf_free(&s.removals);
    return status;
}
