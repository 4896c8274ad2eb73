/* The parts of ew_page_html. */
#ifndef EW_PAGE_HTML_HTML_H
#define EW_PAGE_HTML_HTML_H

#include "page/page.h"

#include <lexbor/dom/dom.h>
#include <lexbor/html/html.h>

/* parse.c */
void ew_html_page_parse(ew_page_reader *reader);
void ew_html_page_free(struct ew_page_storage *storage);

/* write.c */
void ew_html_put_markup(ew_buf *out, void *top);
ew_str ew_html_attribute_prefix(void *attribute);

/* The node that holds an element's children. A template's are in a fragment of their own. */
static inline lxb_dom_node_t *ew_html_contents(lxb_dom_node_t *element)
{
    if (element->local_name != LXB_TAG_TEMPLATE || element->ns != LXB_NS_HTML)
        return element;
    return &lxb_html_interface_template(element)->content->node;
}

#endif
