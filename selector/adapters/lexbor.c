/* The tree adapter for lexbor. */
#include <encword/lexbor.h>

#include "selector/adapters/adapter.h"

#include <lexbor/dom/dom.h>

static ew_str string_of(const lxb_char_t *data, size_t len)
{
    return data ? (ew_str){(const char *)data, len} : EW_STR("");
}

static bool is_element(const lxb_dom_node_t *node)
{
    return node->type == LXB_DOM_NODE_TYPE_ELEMENT;
}

/* The first element at or beyond `node`, in either direction. */
EW_INLINE lxb_dom_node_t *element_from(lxb_dom_node_t *node, bool goes_back)
{
    size_t skipped = 0;
    for (; node && !is_element(node); skipped++)
        node = goes_back ? node->prev : node->next;
    return ew_after_skipping(node, skipped);
}

static void *parent(void *element)
{
    lxb_dom_node_t *const node = ((lxb_dom_node_t *)element)->parent;
    return node && is_element(node) ? node : NULL;
}

static void *first_child(void *node)
{
    ew_prefetch_ahead(node);
    return element_from(((lxb_dom_node_t *)node)->first_child, false);
}

static void *next_sibling(void *element)
{
    return element_from(((lxb_dom_node_t *)element)->next, false);
}

static void *previous_sibling(void *element)
{
    return element_from(((lxb_dom_node_t *)element)->prev, true);
}

/* lexbor's local names are in lower case. Only the qualified name keeps the capitals of such as
 * "foreignObject", and the parser gives no element a prefix. */
static ew_str name(void *node, ew_buf *scratch)
{
    (void)scratch;
    if (!is_element(node))
        return EW_STR("");
    lxb_dom_element_t *const element = node;
    const bool keeps_case = element->node.ns != LXB_NS_HTML && element->node.prefix == 0;
    size_t len = 0;
    const lxb_char_t *const data = keeps_case ? lxb_dom_element_qualified_name(element, &len)
                                              : lxb_dom_element_local_name(element, &len);
    return string_of(data, len);
}

static ew_str uri_of(const lxb_dom_node_t *node)
{
    size_t len = 0;
    const lxb_char_t *const data = lxb_ns_by_id(node->owner_document->ns, node->ns, &len);
    return string_of(data, len);
}

/* lexbor gives an attribute that has no namespace that of its element. */
static bool has_own_namespace(const lxb_dom_attr_t *attribute)
{
    const lxb_ns_id_t id = attribute->node.ns;
    return id == LXB_NS_XLINK || id == LXB_NS_XML || id == LXB_NS_XMLNS;
}

static void *attribute(void *element, void *previous, ew_str *local_name, ew_str *uri)
{
    lxb_dom_attr_t *const next =
        previous ? ((lxb_dom_attr_t *)previous)->next : ((lxb_dom_element_t *)element)->first_attr;
    if (!next)
        return NULL;
    size_t len = 0;
    const lxb_char_t *data = NULL;
    if (has_own_namespace(next)) {
        data = lxb_dom_attr_local_name(next, &len);
        *uri = uri_of(&next->node);
    } else {
        data = lxb_dom_attr_qualified_name(next, &len);
    }
    *local_name = string_of(data, len);
    return next;
}

static ew_str value(void *handle, ew_buf *scratch)
{
    (void)scratch;
    const lexbor_str_t *const own = ((lxb_dom_attr_t *)handle)->value;
    return own ? string_of(own->data, own->length) : EW_STR("");
}

static ew_str text(void *element, bool is_tail, ew_buf *scratch)
{
    const lxb_dom_node_t *const own = element;
    ew_str whole = EW_STR("");
    size_t nodes = 0;
    for (const lxb_dom_node_t *node = is_tail ? own->next : own->first_child;
         node && !is_element(node); node = node->next, nodes++) {
        if (node->type == LXB_DOM_NODE_TYPE_TEXT || node->type == LXB_DOM_NODE_TYPE_CDATA_SECTION) {
            const lexbor_str_t *const piece = &((const lxb_dom_character_data_t *)node)->data;
            ew_join(&whole, string_of(piece->data, piece->length), scratch);
        }
    }
    ew_charge_skipped(nodes);
    return whole;
}

static ew_str namespace_uri(void *element)
{
    const lxb_dom_node_t *const node = element;
    return node->ns == LXB_NS_HTML ? EW_HTML_URI : uri_of(node);
}

static ew_tree_mode mode(void *node)
{
    const lxb_dom_document_t *const document = ((lxb_dom_node_t *)node)->owner_document;
    return document->compat_mode == LXB_DOM_DOCUMENT_CMODE_QUIRKS ? EW_TREE_QUIRKS : EW_TREE_HTML;
}

const ew_tree *ew_lexbor_tree(void)
{
    static const ew_tree tree = {.parent = parent,
                                 .first_child = first_child,
                                 .next_sibling = next_sibling,
                                 .previous_sibling = previous_sibling,
                                 .name = name,
                                 .attribute = attribute,
                                 .value = value,
                                 .text = text,
                                 .namespace_uri = namespace_uri,
                                 .mode = mode};
    return &tree;
}
