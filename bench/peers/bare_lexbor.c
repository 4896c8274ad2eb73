/* The least that a program on lexbor alone can do for `enc-word select --attr NAME SELECTOR
 * PATH...`. It takes pages as UTF-8, bounds nothing, and uses one document for them all. */
#include <lexbor/css/css.h>
#include <lexbor/html/html.h>
#include <lexbor/selectors/selectors.h>
#include <stdio.h>
#include <string.h>

static lxb_status_t print_attribute(lxb_dom_node_t *node,
                                    lxb_css_selector_specificity_t specificity, void *name)
{
    (void)specificity;
    size_t len = 0;
    const lxb_char_t *const value =
        lxb_dom_element_get_attribute(lxb_dom_interface_element(node), name, strlen(name), &len);
    if (value) {
        fwrite(value, 1, len, stdout);
        putchar('\n');
    }
    return LXB_STATUS_OK;
}

int main(int argc, char **argv)
{
    static lxb_char_t page[32 * 1024 * 1024];
    if (argc < 4) {
        fputs("usage: bare-lexbor NAME SELECTOR PATH...\n", stderr);
        return 2;
    }
    lxb_html_document_t *const document = lxb_html_document_create();
    lxb_css_parser_t *const parser = lxb_css_parser_create();
    lxb_selectors_t *const matcher = lxb_selectors_create();
    lxb_css_parser_init(parser, NULL);
    lxb_selectors_init(matcher);
    lxb_selectors_opt_set(matcher, LXB_SELECTORS_OPT_MATCH_FIRST); /* each element once */
    lxb_dom_document_opt_set(&document->dom_document, LXB_DOM_DOCUMENT_OPT_WO_EVENTS);
    const lxb_css_selector_list_t *const selector =
        lxb_css_selectors_parse(parser, (const lxb_char_t *)argv[2], strlen(argv[2]));
    for (int i = 3; i < argc; i++) {
        FILE *const file = fopen(argv[i], "rb");
        if (!file)
            return 2;
        const size_t len = fread(page, 1, sizeof page, file);
        fclose(file);
        if (!selector || lxb_html_document_parse(document, page, len) != LXB_STATUS_OK)
            return 2;
        lxb_selectors_find(matcher, &document->dom_document.node, selector, print_attribute,
                           argv[1]);
    }
    return 0;
}
