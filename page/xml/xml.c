/* XML pages, on libxml2's tree. */
#include "page/xml/xml.h"

static ew_str element_prefix(void *element)
{
    return ew_xml_prefix(((xmlNode *)element)->ns);
}

static ew_str attribute_prefix(void *attribute)
{
    return ew_xml_prefix(((xmlAttr *)attribute)->ns);
}

static void *contents(void *element)
{
    return element;
}

/* The document keeps a list of the removed elements, through their `psvi`, and frees them
 * with it. */
static void detach(ew_page *page, void *element)
{
    xmlDoc *const document = page->document;
    xmlUnlinkNode(element);
    ((xmlNode *)element)->psvi = document->psvi;
    document->psvi = element;
}

void ew_xml_page_free(struct ew_page_storage *storage)
{
    xmlDoc *const document = storage->document;
    while (document && document->psvi) {
        xmlNode *const removed = document->psvi;
        document->psvi = removed->psvi;
        xmlFreeNode(removed);
    }
    xmlFreeDoc(document);
    storage->document = NULL;
}

static void **mark(void *element)
{
    return &((xmlNode *)element)->_private;
}

const ew_page_format ew_page_xml = {.parse = ew_xml_page_parse,
                                    .free = ew_xml_page_free,
                                    .element_prefix = element_prefix,
                                    .attribute_prefix = attribute_prefix,
                                    .contents = contents,
                                    .put_markup = ew_xml_put_markup,
                                    .detach = detach,
                                    .mark = mark};
