/* HTML pages, on lexbor's tree. */
#include "page/html/html.h"

/* HTML's parser takes a colon as part of an element's name. */
static ew_str no_prefix(void *element)
{
    (void)element;
    return EW_STR("");
}

static void *contents(void *element)
{
    return ew_html_contents(element);
}

/* The element's memory stays in the document's pool. */
static void detach(ew_page *page, void *element)
{
    (void)page;
    lxb_dom_node_remove_wo_events(element);
}

static void **mark(void *element)
{
    return &((lxb_dom_node_t *)element)->user;
}

const ew_page_format ew_page_html = {.parse = ew_html_page_parse,
                                     .free = ew_html_page_free,
                                     .element_prefix = no_prefix,
                                     .attribute_prefix = ew_html_attribute_prefix,
                                     .contents = contents,
                                     .put_markup = ew_html_put_markup,
                                     .detach = detach,
                                     .mark = mark};
