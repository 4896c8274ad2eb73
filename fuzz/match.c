/* The matcher agrees with the naive reference, on any page.
 * The input is two bytes of options, a selector, a line break, and the page. */
#include "fuzz.h"

#include "tests/selector/match/generate.h"
#include "tests/selector/match/reference.h"

#include <encword/page.h>

enum { MOST_SELECTOR = 200, MOST_SHAPE = 2 * 100 };

typedef enum source { HTML, XML, SHAPE, FORM_SHAPE } source;

/* A small budget gives the same first match, or none and an error. */
static void check_budget(const flat_tree *flat, const ew_selector *selector, ew_str text,
                         uint64_t budget)
{
    void *found[2];
    ew_status statuses[2];
    for (uint64_t i = 0; i < 2; i++) {
        ew_matcher *matcher;
        ew_error error;
        const ew_matcher_options options = {.budget = i * budget};
        REQUIRE(ew_matcher_new(flat->tree, flat->document, &options, &matcher, NULL) == EW_OK);
        statuses[i] = ew_matcher_first(matcher, selector, NULL, &found[i], &error);
        require_sound_error(statuses[i], &error, text);
        ew_matcher_free(matcher);
    }
    REQUIRE(statuses[1] == EW_ERR_BUDGET ? !found[1]
                                         : statuses[1] == statuses[0] && found[1] == found[0]);
}

static void check_page(const ew_page *page, ew_str text, bool is_nested, unsigned choice)
{
    const ew_selector_options options = {.flags = EW_SELECTOR_ALLOW_CONTAINS | EW_SELECTOR_LENIENT |
                                                  (is_nested ? EW_SELECTOR_NESTED : 0)};
    flat_tree flat;
    ew_selector *selector;
    if (!flatten(&flat, page->tree, page->document) ||
        ew_selector_parse(text.data, text.len, &options, &selector, NULL) != EW_OK)
        return;
    int count;
    const char *const fault = find_disagreement(&flat, selector, choice, &count);
    if (fault)
        fprintf(stderr, "wrong: %s\n", fault);
    REQUIRE(!fault);
    check_budget(&flat, selector, text, 1 + choice * choice / 8);
    ew_selector_free(selector);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const uint8_t flags = take_byte(&input);
    const uint8_t choice = take_byte(&input);
    const char *const line_end = input.len > 0 ? memchr(input.data, '\n', input.len) : NULL;
    if (!line_end || line_end - input.data > MOST_SELECTOR)
        return 0;
    const ew_str text = {input.data, (size_t)(line_end - input.data)};
    const source from = (source)(flags & 3);
    ew_str bytes = ew_slice_from(input, text.len + 1);
    ew_buf made = {0};
    if (from >= SHAPE) {
        bytes.len = EW_MIN(bytes.len, MOST_SHAPE);
        ew_put_string(&made, "<html xmlns='http://www.w3.org/1999/xhtml'>");
        put_elements(&made, bytes, from == FORM_SHAPE, true);
        ew_put_string(&made, "</html>");
        bytes = ew_buf_text(&made);
    }
    const ew_page_options options = {.syntax = from == HTML ? EW_PAGE_HTML : EW_PAGE_XML};
    ew_page page = {0};
    if (ew_page_parse(bytes.data, bytes.len, &options, &page, NULL) == EW_OK)
        check_page(&page, text, flags & 4, choice);
    else
        REQUIRE(from < SHAPE);
    ew_page_free(&page);
    ew_buf_free(&made);
    return 0;
}
