/* The tree adapter for gumbo. */
#include <encword/gumbo.h>

#include "core/utf8.h"
#include "selector/adapters/adapter.h"

#include <gumbo.h>

static bool is_element(const GumboNode *node)
{
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

static const GumboVector *children_of(const GumboNode *node)
{
    if (!node)
        return &kGumboEmptyVector;
    return node->type == GUMBO_NODE_DOCUMENT ? &node->v.document.children
                                             : &node->v.element.children;
}

/* A template's contents have no parent, and it has no children. */
static const GumboVector *visible_children_of(const GumboNode *node)
{
    return children_of(node->type == GUMBO_NODE_TEMPLATE ? NULL : node);
}

static void *parent(void *element)
{
    GumboNode *const node = ((GumboNode *)element)->parent;
    return node && node->type == GUMBO_NODE_ELEMENT ? node : NULL;
}

EW_INLINE void *element_from(const GumboVector *nodes, size_t start)
{
    size_t at = start;
    for (; at < nodes->length; at++)
        if (is_element(nodes->data[at]))
            return ew_after_skipping(nodes->data[at], at - start);
    return ew_after_skipping(NULL, at - start);
}

/* A caller that has taken nodes out of a vector may not have renumbered the rest. */
static size_t place_of(const GumboNode *node, const GumboVector *siblings)
{
    size_t at = node->index_within_parent;
    if (EW_LIKELY(at < siblings->length && siblings->data[at] == node))
        return at;
    for (at = 0; at < siblings->length && siblings->data[at] != node;)
        at++;
    return at;
}

static void *first_child(void *node)
{
    ew_prefetch_ahead(node);
    return element_from(visible_children_of(node), 0);
}

static void *next_sibling(void *element)
{
    const GumboVector *const siblings = children_of(((GumboNode *)element)->parent);
    return element_from(siblings, place_of(element, siblings) + 1);
}

static void *previous_sibling(void *element)
{
    const GumboVector *const siblings = children_of(((GumboNode *)element)->parent);
    const size_t start = place_of(element, siblings);
    size_t at = start;
    while (at > 0 && !is_element(siblings->data[at - 1]))
        at--;
    return ew_after_skipping(at > 0 ? siblings->data[at - 1] : NULL, start - at);
}

/* The name in a start tag's source. That can begin with "</>", which the tokenizer has dropped. */
static ew_str written_name(GumboStringPiece tag)
{
    const ew_str source = {tag.data, tag.length};
    size_t start = 0;
    while (start < source.len && !ew_is_letter(ew_peek(source, start)))
        start++;
    size_t end = start;
    while (end < source.len && !ew_is_space(ew_peek(source, end)) && source.data[end] != '/' &&
           source.data[end] != '>')
        end++;
    return end > start ? ew_slice(source, start, end) : EW_STR("unknown");
}

/* The name as the tokenizer reads it: in lower case, with U+FFFD for NUL and for bad bytes. */
static ew_str tokenized(ew_str written, ew_buf *scratch)
{
    for (size_t at = 0; at < written.len;) {
        const ew_char c = ew_utf8_read(written.data + at, written.len - at);
        const bool is_bad = c.code_point == 0 || c.code_point == EW_MALFORMED;
        ew_put_code_point(scratch, is_bad ? EW_REPLACEMENT_CHARACTER : c.code_point);
        at += c.len;
    }
    ew_lower_from(scratch, 0);
    return ew_built(scratch);
}

static ew_str name(void *node, ew_buf *scratch)
{
    if (!is_element(node))
        return EW_STR("");
    const GumboElement *const element = &((GumboNode *)node)->v.element;
    const bool is_known = element->tag != GUMBO_TAG_UNKNOWN;
    const ew_str found = is_known ? ew_str_of(gumbo_normalized_tagname(element->tag))
                                  : written_name(element->original_tag);
    const char *const adjusted =
        element->tag_namespace == GUMBO_NAMESPACE_SVG
            ? gumbo_normalize_svg_tagname(&(GumboStringPiece){found.data, found.len})
            : NULL;
    return adjusted ? ew_str_of(adjusted) : is_known ? found : tokenized(found, scratch);
}

/* An attribute's handle is its slot in the element's vector. */
static void *attribute(void *element, void *previous, ew_str *local_name, ew_str *uri)
{
    const GumboVector *const attributes = &((GumboNode *)element)->v.element.attributes;
    const size_t at = previous ? (size_t)((void **)previous - attributes->data) + 1 : 0;
    if (at == attributes->length)
        return NULL;
    const GumboAttribute *const next = attributes->data[at];
    *local_name = ew_str_of(next->name);
    if (next->attr_namespace == GUMBO_ATTR_NAMESPACE_XMLNS)
        *uri = EW_STR("http://www.w3.org/2000/xmlns/");
    else if (next->attr_namespace != GUMBO_ATTR_NAMESPACE_NONE)
        *uri = next->attr_namespace == GUMBO_ATTR_NAMESPACE_XLINK ? EW_XLINK_URI : EW_XML_URI;
    return &attributes->data[at];
}

static ew_str value(void *handle, ew_buf *scratch)
{
    (void)scratch;
    const GumboAttribute *const own = *(void **)handle;
    return ew_str_of(own->value);
}

static ew_str text(void *element, bool is_tail, ew_buf *scratch)
{
    const GumboVector *const nodes =
        is_tail ? children_of(((GumboNode *)element)->parent) : visible_children_of(element);
    ew_str whole = EW_STR("");
    const size_t start = is_tail ? place_of(element, nodes) + 1 : 0;
    size_t at = start;
    for (; at < nodes->length && !is_element(nodes->data[at]); at++) {
        const GumboNode *const node = nodes->data[at];
        if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ||
            node->type == GUMBO_NODE_CDATA)
            ew_join(&whole, ew_str_of(node->v.text.text), scratch);
    }
    ew_charge_skipped(at - start);
    return whole;
}

static ew_str namespace_uri(void *element)
{
    const GumboNamespaceEnum namespace = ((GumboNode *)element)->v.element.tag_namespace;
    if (namespace == GUMBO_NAMESPACE_MATHML)
        return EW_STR("http://www.w3.org/1998/Math/MathML");
    return namespace == GUMBO_NAMESPACE_HTML ? EW_HTML_URI : EW_SVG_URI;
}

/* gumbo 0.10 compares whole public identifiers where HTML compares their beginnings, and so misses
 * most of the old doctypes. */
static ew_tree_mode mode(void *node)
{
    const GumboNode *top = node;
    while (top->parent)
        top = top->parent;
    if (top->type != GUMBO_NODE_DOCUMENT)
        return EW_TREE_HTML;
    const GumboDocument *const d = &top->v.document;
    if (d->doc_type_quirks_mode == GUMBO_DOCTYPE_QUIRKS)
        return EW_TREE_QUIRKS;
    return d->has_doctype ? ew_doctype_mode(d->name, d->public_identifier, d->system_identifier)
                          : EW_TREE_HTML;
}

const ew_tree *ew_gumbo_tree(void)
{
    static const ew_tree tree = {parent,        first_child, next_sibling, previous_sibling,
                                 name,          attribute,   value,        text,
                                 namespace_uri, mode,        {0}};
    return &tree;
}
