/* A set gives what its members give as queries of their own, in tree order and then cascade order.
 * The input is two bytes of options, selector lists with ";" between them, a line break, and the
 * shape of a page. */
#include "fuzz.h"

#include "tests/selector/match/generate.h"
#include "tests/selector/match/reference.h"

#include <encword/libxml2.h>

#include <libxml/HTMLparser.h>

enum { MOST_TEXT = 400, MOST_SHAPE = 2 * 100 };
enum { IS_FORM = 1, IS_HTML = 2, IS_QUIRKY = 4, HAS_ELEMENT_ROOT = 8 };

/* Takes off the front of `*input` what comes before the next `separator`, and the separator. */
static ew_str take_until(ew_str *input, char separator)
{
    size_t end = 0;
    while (end < input->len && input->data[end] != separator)
        end++;
    const ew_str taken = ew_slice(*input, 0, end);
    *input = ew_slice_from(*input, ew_skip_byte(*input, end, separator));
    return taken;
}

static xmlDoc *make_page(ew_str shape, unsigned flags)
{
    ew_buf text = {0};
    ew_put_string(&text, flags & IS_QUIRKY ? "" : "<!DOCTYPE html>");
    ew_put_string(&text, "<html xmlns='http://www.w3.org/1999/xhtml'>");
    put_elements(&text, ew_slice(shape, 0, EW_MIN(shape.len, MOST_SHAPE)), flags & IS_FORM, true);
    ew_put_string(&text, "</html>");
    const int quiet = XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NONET;
    xmlDoc *const page =
        flags & IS_HTML
            ? htmlReadMemory(text.data, (int)text.len, NULL, "UTF-8", quiet | HTML_PARSE_NODEFDTD)
            : xmlReadMemory(text.data, (int)text.len, NULL, "UTF-8", quiet);
    ew_buf_free(&text);
    return page;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const uint8_t flags = take_byte(&input);
    const uint8_t choice = take_byte(&input);
    ew_str texts = input.len > 0 ? take_until(&input, '\n') : input;
    if (texts.len == 0 || texts.len > MOST_TEXT)
        return 0;
    const ew_selector_options options = {.flags = EW_SELECTOR_ALLOW_CONTAINS | EW_SELECTOR_LENIENT};
    ew_selector *lists[MOST_LISTS];
    size_t count = 0;
    while (texts.len > 0 && count < MOST_LISTS) {
        const ew_str text = take_until(&texts, ';');
        if (ew_selector_parse(text.data, text.len, &options, &lists[count], NULL) == EW_OK)
            count++;
    }
    xmlDoc *const page = make_page(input, flags);
    flat_tree flat;
    REQUIRE(page && flatten(&flat, ew_libxml2_tree(), page));
    void *const root = flags & HAS_ELEMENT_ROOT ? flat.nodes[choice % flat.count] : page;
    int matches;
    const char *const fault =
        find_set_disagreement(&flat, root, (const ew_selector *const *)lists, count, &matches);
    if (fault)
        fprintf(stderr, "wrong: %s\n", fault);
    REQUIRE(!fault);
    xmlFreeDoc(page);
    for (size_t i = 0; i < count; i++)
        ew_selector_free(lists[i]);
    return 0;
}
