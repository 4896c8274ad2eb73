/* Writing an XML element so that it can stand alone. libxml2 can do that only for a copy, which it
 * makes by recursion. */
#include "page/xml/xml.h"

#include "page/markup.h"

#include <stdlib.h>

static ew_qualified_name name_of(const xmlNode *element)
{
    return (ew_qualified_name){ew_xml_prefix(element->ns), ew_xml_string(element->name)};
}

static void put_declaration(ew_buf *out, const xmlNs *namespace)
{
    ew_qualified_name name = {EW_STR("xmlns"), ew_xml_prefix(namespace)};
    if (name.local.len == 0)
        name = (ew_qualified_name){.local = EW_STR("xmlns")};
    ew_markup_put_attribute(out, name, ew_xml_string(namespace->href), EW_IN_XML_VALUE);
}

/* The node after `node` in tree order, or NULL at the end of `top`. */
static const xmlNode *next_in(const xmlNode *top, const xmlNode *node)
{
    if (node->children)
        return node->children;
    while (node != top && !node->next)
        node = node->parent;
    return node == top ? NULL : node->next;
}

/* Adds a namespace to the list if it is declared above `top`, and is not the last one there. */
static void note_if_inherited(ew_buf *list, const xmlNode *top, const xmlNs *namespace)
{
    const xmlNode *const declarer = namespace ? ew_xml_declarer(namespace) : NULL;
    if (!declarer || ew_xml_depth(declarer) >= ew_xml_depth(top))
        return;
    const size_t count = EW_ITEM_COUNT(list, const xmlNs *);
    if (count == 0 || EW_ITEMS(list, const xmlNs *)[count - 1] != namespace)
        ew_put(list, &namespace, sizeof(const xmlNs *));
}

static int compare_prefixes(const void *a, const void *b)
{
    return xmlStrcmp((*(const xmlNs *const *)a)->prefix, (*(const xmlNs *const *)b)->prefix);
}

static void put_inherited_declarations(ew_buf *out, const xmlNode *top)
{
    EW_SCRATCH(list, const xmlNs *, 32);
    for (const xmlNode *node = top; node; node = next_in(top, node)) {
        if (node->type != XML_ELEMENT_NODE)
            continue;
        note_if_inherited(&list, top, node->ns);
        for (const xmlAttr *each = node->properties; each; each = each->next)
            note_if_inherited(&list, top, each->ns);
    }
    const xmlNs **const used = EW_ITEMS(&list, const xmlNs *);
    const size_t count = EW_ITEM_COUNT(&list, const xmlNs *);
    qsort(used, count, sizeof(const xmlNs *), compare_prefixes);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || used[i] != used[i - 1])
            put_declaration(out, used[i]);
    ew_scratch_free(&list, out);
}

static void put_start_tag(ew_buf *out, const xmlNode *element, bool is_top)
{
    ew_put_byte(out, '<');
    ew_markup_put_name(out, name_of(element));
    for (const xmlNs *each = element->nsDef; each; each = each->next)
        put_declaration(out, each);
    if (is_top)
        put_inherited_declarations(out, element);
    for (const xmlAttr *each = element->properties; each; each = each->next) {
        const ew_qualified_name name = {ew_xml_prefix(each->ns), ew_xml_string(each->name)};
        ew_markup_put_attribute(out, name, ew_xml_string(each->children->content), EW_IN_XML_VALUE);
    }
    ew_put_string(out, element->children ? ">" : "/>");
}

static void put_leaf(ew_buf *out, const xmlNode *node)
{
    const ew_str text = ew_xml_string(node->content);
    switch (node->type) {
    case XML_CDATA_SECTION_NODE: ew_markup_put_between(out, "<![CDATA[", text, "]]>"); break;
    case XML_COMMENT_NODE: ew_markup_put_between(out, "<!--", text, "-->"); break;
    case XML_PI_NODE:
        ew_put_string(out, "<?");
        ew_put_str(out, ew_xml_string(node->name));
        ew_markup_put_between(out, text.len > 0 ? " " : "", text, "?>");
        break;
    default: ew_markup_put_text(out, text, EW_IN_XML_TEXT); break;
    }
}

/* A document holds only its root element, or nothing once that is removed. */
void ew_xml_put_markup(ew_buf *out, void *node)
{
    const xmlNode *const given = node;
    const xmlNode *const top = given->type == XML_DOCUMENT_NODE ? given->children : given;
    for (const xmlNode *at = top; at;) {
        if (at->type == XML_ELEMENT_NODE)
            put_start_tag(out, at, at == top);
        else
            put_leaf(out, at);
        const xmlNode *const next = next_in(top, at);
        const xmlNode *const still_open = next ? next->parent : top->parent;
        if (!at->children)
            for (const xmlNode *ended = at->parent; ended != still_open; ended = ended->parent)
                ew_markup_put_end_tag(out, name_of(ended));
        at = next;
    }
}
