/* The tree adapter for libxml2. It only reads the structs, so it needs no initialisation. */
#include <encword/libxml2.h>

#include "selector/adapters/adapter.h"

#include <libxml/entities.h>
#include <libxml/tree.h>

/* How far the entity references in one string are followed: in depth, and in nodes and bytes. */
enum { MAX_ENTITY_DEPTH = 40, MAX_EXPANSION = 16 * 1024 * 1024 };

static ew_str string_of(const xmlChar *string)
{
    return string ? ew_str_of((const char *)string) : EW_STR("");
}

/* The same for the name of an element or an attribute, which is mostly too short to be worth a call
 * of strlen(). */
EW_INLINE ew_str name_of(const xmlChar *name)
{
    enum { SHORT = 8 };
    if (!name)
        return EW_STR("");
#pragma GCC unroll 8
    for (size_t len = 0; len < SHORT; len++)
        if (name[len] == '\0')
            return (ew_str){(const char *)name, len};
    return string_of(name);
}

EW_INLINE bool ends_search(const xmlNode *node)
{
    return !node || node->type == XML_ELEMENT_NODE;
}

/* The first element at or beyond `node`, in either direction. Mostly there is at most one text node
 * to pass, which needs no counting. */
EW_INLINE xmlNode *element_from(xmlNode *node, bool goes_back)
{
    if (!ends_search(node))
        node = goes_back ? node->prev : node->next;
    if (EW_LIKELY(ends_search(node)))
        return node;
    size_t skipped = 1;
    for (; !ends_search(node); skipped++)
        node = goes_back ? node->prev : node->next;
    return ew_after_skipping(node, skipped);
}

static void *parent(void *element)
{
    xmlNode *const node = ((xmlNode *)element)->parent;
    return node && node->type == XML_ELEMENT_NODE ? node : NULL;
}

/* An xmlDoc starts as an xmlNode does, up to `doc`. */
static void *first_child(void *node)
{
    ew_prefetch_ahead(node);
    return element_from(((xmlNode *)node)->children, false);
}

static void *next_sibling(void *element)
{
    return element_from(((xmlNode *)element)->next, false);
}

static void *previous_sibling(void *element)
{
    return element_from(((xmlNode *)element)->prev, true);
}

static ew_str name(void *node, ew_buf *scratch)
{
    (void)scratch;
    const xmlNode *const element = node;
    return name_of(element->type == XML_ELEMENT_NODE ? element->name : NULL);
}

static void *attribute(void *element, void *previous, ew_str *local_name, ew_str *uri)
{
    xmlAttr *const next = previous ? ((xmlAttr *)previous)->next : ((xmlNode *)element)->properties;
    if (next)
        *local_name = name_of(next->name);
    if (next && next->ns)
        *uri = string_of(next->ns->href);
    return next;
}

typedef struct joiner {
    ew_str whole;
    ew_buf *scratch;
    size_t expansion;
    size_t nodes;
} joiner;

/* Joins the text of `node` and its later siblings, up to an element that is not in an entity. */
/* NOLINTNEXTLINE(misc-no-recursion): MAX_ENTITY_DEPTH bounds it */
static bool join_text(joiner *j, const xmlNode *node, unsigned depth)
{
    for (; node && (depth > 0 || node->type != XML_ELEMENT_NODE); node = node->next) {
        const bool is_text = node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE;
        const ew_str piece = string_of(is_text ? node->content : NULL);
        j->nodes++;
        j->expansion += depth > 0 ? piece.len + 1 : 0;
        if (depth > MAX_ENTITY_DEPTH || j->expansion > MAX_EXPANSION)
            return false;
        if (piece.len > 0)
            ew_join(&j->whole, piece, j->scratch);
        /* A reference's one child is its entity, which is shared. */
        const xmlNode *inner = node->type == XML_ELEMENT_NODE ? node : NULL;
        if (node->type == XML_ENTITY_REF_NODE)
            inner = node->children;
        if (inner && !join_text(j, inner->children, depth + 1))
            return false;
    }
    return true;
}

EW_NOINLINE static ew_str joined_text(const xmlNode *node, ew_buf *scratch)
{
    joiner j = {EW_STR(""), .scratch = scratch};
    const bool is_joined = join_text(&j, node, 0);
    ew_charge_skipped(j.nodes);
    return is_joined ? j.whole : (ew_str){NULL, EW_TREE_FAILED};
}

static ew_str text_from(const xmlNode *node, ew_buf *scratch)
{
    const bool is_one_piece = node && node->type == XML_TEXT_NODE && !node->next;
    return is_one_piece ? string_of(node->content) : joined_text(node, scratch);
}

static ew_str value(void *handle, ew_buf *scratch)
{
    return text_from(((xmlAttr *)handle)->children, scratch);
}

static ew_str text(void *element, bool is_tail, ew_buf *scratch)
{
    const xmlNode *const node = element;
    return text_from(is_tail ? node->next : node->children, scratch);
}

static bool is_html(const xmlDoc *document)
{
    return document && document->type == XML_HTML_DOCUMENT_NODE;
}

static ew_str namespace_uri(void *element)
{
    const xmlNode *const node = element;
    return node->ns ? string_of(node->ns->href) : is_html(node->doc) ? EW_HTML_URI : EW_STR("");
}

static ew_tree_mode mode(void *node)
{
    const xmlDoc *const document = ((xmlNode *)node)->doc;
    if (!is_html(document))
        return EW_TREE_XML;
    const xmlDtd *const doctype = document->intSubset;
    return doctype ? ew_doctype_mode((const char *)doctype->name, (const char *)doctype->ExternalID,
                                     (const char *)doctype->SystemID)
                   : EW_TREE_QUIRKS;
}

const ew_tree *ew_libxml2_tree(void)
{
    static const ew_tree tree = {parent,        first_child, next_sibling, previous_sibling,
                                 name,          attribute,   value,        text,
                                 namespace_uri, mode,        {0}};
    return &tree;
}
