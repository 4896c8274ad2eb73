/* HTML section 13.3, "Serializing HTML fragments", with scripting off as the page was parsed.
 *
 * lexbor's own writer will not do. It writes the text of SVG's <style> raw, where it comes back as
 * live tags, it leaves CR raw, and it recurses on templates. */
#include "page/html/html.h"

#include "page/markup.h"

#include <encword/lexbor.h>

static lxb_tag_id_t html_tag_of(const lxb_dom_node_t *node)
{
    return node->ns == LXB_NS_HTML ? node->local_name : LXB_TAG__UNDEF;
}

/* clang-format off */
static bool is_void(const lxb_dom_node_t *node)
{
    switch (html_tag_of(node)) {
    case LXB_TAG_AREA: case LXB_TAG_BASE: case LXB_TAG_BASEFONT: case LXB_TAG_BGSOUND:
    case LXB_TAG_BR: case LXB_TAG_COL: case LXB_TAG_EMBED: case LXB_TAG_FRAME:
    case LXB_TAG_HR: case LXB_TAG_IMG: case LXB_TAG_INPUT: case LXB_TAG_KEYGEN:
    case LXB_TAG_LINK: case LXB_TAG_META: case LXB_TAG_PARAM: case LXB_TAG_SOURCE:
    case LXB_TAG_TRACK: case LXB_TAG_WBR:
        return true;
    default:
        return false;
    }
}

static bool holds_raw_text(const lxb_dom_node_t *node)
{
    switch (html_tag_of(node)) {
    case LXB_TAG_STYLE: case LXB_TAG_SCRIPT: case LXB_TAG_XMP: case LXB_TAG_IFRAME:
    case LXB_TAG_NOEMBED: case LXB_TAG_NOFRAMES: case LXB_TAG_PLAINTEXT:
        return true;
    default:
        return false;
    }
}
/* clang-format on */

ew_str ew_html_attribute_prefix(void *attribute)
{
    const lxb_dom_node_t *const node = attribute;
    switch (node->ns) {
    case LXB_NS_XLINK: return EW_STR("xlink");
    case LXB_NS_XML: return EW_STR("xml");
    case LXB_NS_XMLNS: return node->prefix != 0 ? EW_STR("xmlns") : EW_STR("");
    default: return EW_STR("");
    }
}

static ew_str string_of(const lexbor_str_t *string)
{
    return ew_page_string(string->data, string->length);
}

static ew_qualified_name name_of(const ew_tree *tree, lxb_dom_node_t *element)
{
    return (ew_qualified_name){.local = tree->name(element, NULL)};
}

static void put_start_tag(ew_buf *out, const ew_tree *tree, lxb_dom_node_t *element)
{
    ew_put_byte(out, '<');
    ew_markup_put_name(out, name_of(tree, element));
    ew_qualified_name name;
    ew_str uri;
    void *attribute = tree->attribute(element, NULL, &name.local, &uri);
    for (; attribute; attribute = tree->attribute(element, attribute, &name.local, &uri)) {
        name.prefix = ew_html_attribute_prefix(attribute);
        ew_markup_put_attribute(out, name, tree->value(attribute, NULL), EW_IN_HTML_VALUE);
    }
    ew_put_byte(out, '>');
}

static void put_identifier(ew_buf *out, ew_str identifier)
{
    const char *const quote = memchr(identifier.data, '"', identifier.len) ? "'" : "\"";
    ew_put_byte(out, ' ');
    ew_markup_put_between(out, quote, identifier, quote);
}

/* Unlike the standard, this keeps the identifiers, since they decide whether a page has quirks. */
static void put_doctype(ew_buf *out, lxb_dom_document_type_t *doctype)
{
    size_t len = 0;
    const lxb_char_t *const name = lxb_dom_document_type_name(doctype, &len);
    const ew_str public_id = string_of(&doctype->public_id);
    const ew_str system_id = string_of(&doctype->system_id);
    ew_put_string(out, "<!DOCTYPE ");
    ew_put_str(out, ew_page_string(name, len));
    if (public_id.len > 0) {
        ew_put_string(out, " PUBLIC");
        put_identifier(out, public_id);
    } else if (system_id.len > 0) {
        ew_put_string(out, " SYSTEM");
    }
    if (system_id.len > 0)
        put_identifier(out, system_id);
    ew_put_byte(out, '>');
}

static ew_str data_of(lxb_dom_node_t *node)
{
    return string_of(&lxb_dom_interface_character_data(node)->data);
}

/* Writes what comes before a node's children, and returns the first of them. */
static lxb_dom_node_t *enter(ew_buf *out, const ew_tree *tree, lxb_dom_node_t *node)
{
    switch (node->type) {
    case LXB_DOM_NODE_TYPE_ELEMENT:
        put_start_tag(out, tree, node);
        return ew_html_contents(node)->first_child;
    case LXB_DOM_NODE_TYPE_TEXT:
        if (holds_raw_text(node->parent))
            ew_put_str(out, data_of(node));
        else
            ew_markup_put_text(out, data_of(node), EW_IN_HTML_TEXT);
        return NULL;
    case LXB_DOM_NODE_TYPE_COMMENT:
        ew_markup_put_between(out, "<!--", data_of(node), "-->");
        return NULL;
    case LXB_DOM_NODE_TYPE_DOCUMENT_TYPE:
        put_doctype(out, lxb_dom_interface_document_type(node));
        return NULL;
    default: return node->first_child;
    }
}

static void leave(ew_buf *out, const ew_tree *tree, lxb_dom_node_t *node)
{
    if (node->type == LXB_DOM_NODE_TYPE_ELEMENT && !is_void(node))
        ew_markup_put_end_tag(out, name_of(tree, node));
}

/* A node's parent, or for one at the top of a template's contents, the template. */
static lxb_dom_node_t *holder_of(const lxb_dom_node_t *node)
{
    if (node->parent->type != LXB_DOM_NODE_TYPE_DOCUMENT_FRAGMENT)
        return node->parent;
    return &lxb_dom_interface_document_fragment(node->parent)->host->node;
}

void ew_html_put_markup(ew_buf *out, void *top)
{
    const ew_tree *const tree = ew_lexbor_tree();
    lxb_dom_node_t *node = top;
    for (;;) {
        lxb_dom_node_t *const child = enter(out, tree, node);
        if (child) {
            node = child;
            continue;
        }
        leave(out, tree, node);
        while (node != top && !node->next) {
            node = holder_of(node);
            leave(out, tree, node);
        }
        if (node == top)
            return;
        node = node->next;
    }
}
