/* Building the tree from the parser's callbacks.
 *
 * libxml2's own builder parses an entity once and copies its nodes. The copies then have the
 * namespaces of the first place of use, and nothing counts them. With this builder libxml2 parses
 * an entity at each use, so every node comes through here, and is paid for before it is made. */
#include "page/xml/xml.h"

#include "core/utf8.h"

enum {
    MAX_DEPTH = 2000,
    MAX_TEXT = 1 << 30,
    BYTES_PER_STEP = 16,
    NODE_SIZE = 160,     /* of any node, with what malloc() adds to it and to its text */
    NAMESPACE_ITEMS = 2, /* prefix and name */
    ATTRIBUTE_ITEMS = 5, /* local name, prefix, namespace name, value and the value's end */
};

static const ew_rule too_deep =
    EW_RULE(EW_ERR_LIMIT, "xml-depth-limit", "the elements are over the limit of 2,000 deep");

static const ew_rule bad_default =
    EW_RULE(EW_ERR_SYNTAX, "xml-syntax",
            "the DTD gives an element an attribute that Namespaces in XML does not allow");

static bool pay_for_node(ew_xml_run *run, size_t text_len)
{
    return !run->reader->failure && ew_page_spend_memory(run->reader, NODE_SIZE + text_len);
}

/* Passes on the result of one of libxml2's allocations, and refuses the page if that is NULL. */
static void *made(ew_xml_run *run, void *result)
{
    if (!result)
        ew_page_refuse(run->reader, &ew_rule_no_memory);
    return result;
}

static void add_child(ew_xml_run *run, xmlNode *node)
{
    if (made(run, node))
        xmlAddChild(run->current, node);
}

/* Text comes in many pieces, and becomes one node when something else follows it. */
static void end_text(ew_xml_run *run)
{
    const ew_str text = ew_buf_text(&run->text);
    if (text.len > 0 && pay_for_node(run, 0))
        add_child(run, xmlNewDocTextLen(run->document, (const xmlChar *)text.data, (int)text.len));
    run->text.len = 0;
}

static void on_text(void *parser, const xmlChar *text, int len)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    if (run->text.len + (size_t)len > MAX_TEXT) /* libxml2 counts it in an int */
        ew_page_refuse(run->reader, &ew_rule_page_memory);
    else if (ew_page_spend_memory(run->reader, (uint64_t)len))
        ew_put(&run->text, text, (size_t)len);
    ew_xml_end_callback(parser);
}

/* Starts a node that has only text. Those outside the root element are left out. */
static bool begin_leaf(ew_xml_run *run, size_t text_len)
{
    end_text(run);
    return run->current->type == XML_ELEMENT_NODE && pay_for_node(run, text_len);
}

static void on_cdata(void *parser, const xmlChar *text, int len)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    if (begin_leaf(run, (size_t)len))
        add_child(run, xmlNewCDataBlock(run->document, text, len));
    ew_xml_end_callback(parser);
}

static void on_comment(void *parser, const xmlChar *text)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    if (begin_leaf(run, ew_xml_string(text).len))
        add_child(run, xmlNewDocComment(run->document, text));
    ew_xml_end_callback(parser);
}

static void on_instruction(void *parser, const xmlChar *target, const xmlChar *text)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    if (ew_xml_charge_names(run, 1) && begin_leaf(run, ew_xml_string(text).len))
        add_child(run, xmlNewDocPI(run->document, target, text));
    ew_xml_end_callback(parser);
}

/* The declaration of `prefix` that is in scope, or NULL if the name has no namespace. The parser
 * has already refused a prefix that has none. */
static xmlNs *find_namespace(ew_xml_run *run, const xmlChar *prefix)
{
    if (xmlStrEqual(prefix, (const xmlChar *)"xml"))
        return made(run, xmlSearchNs(run->document, run->current, prefix));
    const ew_xml_binding *const declared = EW_ITEMS(&run->namespaces, ew_xml_binding);
    for (size_t i = EW_ITEM_COUNT(&run->namespaces, ew_xml_binding); i-- > 0;) {
        if (declared[i].prefix != prefix)
            continue;
        /* Whoever reads the node measures its namespace's name. */
        const size_t len = ew_xml_string(declared[i].namespace->href).len;
        ew_page_spend_steps(run->reader, len / BYTES_PER_STEP);
        return len > 0 ? declared[i].namespace : NULL;
    }
    return NULL;
}

/* The parser checks the attributes in a tag against Namespaces in XML, but not those that the DTD
 * adds. This is its NCName, for what follows the first colon of a name, or all of one without. */
static bool is_local_part(ew_str name)
{
    if (name.len == 0 || memchr(name.data, ':', name.len))
        return false;
    const uint32_t c = ew_utf8_read(name.data, name.len).code_point;
    return !ew_is_digit(c) && c != '-' && c != '.' && c != 0xB7 && !ew_in_range(c, 0x300, 0x36F) &&
           !ew_in_range(c, 0x203F, 0x2040);
}

/* Section 3, for any prefix but "xml". It is NULL for the default namespace. */
static bool may_be_declared(const xmlChar *prefix, const xmlChar *name)
{
    if (xmlStrEqual(name, XML_XML_NAMESPACE) ||
        xmlStrEqual(name, (const xmlChar *)"http://www.w3.org/2000/xmlns/"))
        return false;
    return !prefix || (name[0] != '\0' && is_local_part(ew_xml_string(prefix)) &&
                       !xmlStrEqual(prefix, (const xmlChar *)"xmlns"));
}

static void declare_namespaces(ew_xml_run *run, const xmlChar **items, size_t count)
{
    xmlNs **end = &run->current->nsDef;
    for (size_t i = 0; i < count; i++, items += NAMESPACE_ITEMS) {
        const xmlChar *const prefix = items[0];
        const xmlChar *const name = items[1] ? items[1] : (const xmlChar *)"";
        if (xmlStrEqual(prefix, (const xmlChar *)"xml")) /* which is always declared */
            continue;
        if (!may_be_declared(prefix, name))
            ew_page_refuse(run->reader, &bad_default);
        if (!pay_for_node(run, ew_xml_string(prefix).len + ew_xml_string(name).len))
            return;
        *end = made(run, xmlNewNs(NULL, name, prefix));
        if (!*end)
            return;
        (*end)->_private = run->current;
        ew_put(&run->namespaces, &(ew_xml_binding){prefix, *end}, sizeof(ew_xml_binding));
        end = &(*end)->next;
    }
}

static void set_value(ew_xml_run *run, xmlAttr *attribute, const xmlChar *value, size_t len)
{
    xmlNode *const text = made(run, xmlNewDocTextLen(run->document, value, (int)len));
    attribute->children = attribute->last = text;
    if (text)
        text->parent = (xmlNode *)attribute;
}

/* The list is linked here because libxml2's calls walk it for each one, and keep a table of ids. */
static void add_attributes(ew_xml_run *run, const xmlChar **items, size_t count)
{
    xmlAttr *last = NULL;
    for (size_t i = 0; i < count; i++, items += ATTRIBUTE_ITEMS) {
        const size_t len = (size_t)(items[4] - items[3]);
        const ew_str name = ew_xml_string(items[0]);
        if (!is_local_part(name))
            ew_page_refuse(run->reader, &bad_default);
        if (!pay_for_node(run, NODE_SIZE + name.len + len))
            return;
        xmlAttr *const attribute = made(run, xmlNewDocProp(run->document, items[0], NULL));
        if (!attribute)
            return;
        attribute->ns = items[1] ? find_namespace(run, items[1]) : NULL;
        attribute->parent = run->current;
        attribute->prev = last;
        if (last)
            last->next = attribute;
        else
            run->current->properties = attribute;
        last = attribute;
        set_value(run, attribute, items[3], len);
    }
}

/* The parser compares the names of a tag with each other, those that are there by default too, and
 * it seeks each prefix among the declarations in scope, as the builder does again. */
static bool pay_for_element(ew_xml_run *run, uint64_t names)
{
    const uint64_t in_scope = EW_ITEM_COUNT(&run->namespaces, ew_xml_binding);
    return pay_for_node(run, 0) && ew_xml_charge_names(run, names) &&
           ew_page_spend_steps(run->reader, names * (names + in_scope));
}

static bool open_element(ew_xml_run *run, const xmlChar *name)
{
    const unsigned depth = run->current->type == XML_ELEMENT_NODE ? ew_xml_depth(run->current) : 0;
    if (depth == MAX_DEPTH)
        return ew_page_refuse(run->reader, &too_deep);
    xmlNode *const element = xmlNewDocNode(run->document, NULL, name, NULL);
    add_child(run, element);
    if (!element)
        return false;
    element->extra = (unsigned short)(depth + 1);
    run->current = element;
    return true;
}

/* The attributes that the DTD gives by default are among the `attribute_count`. */
static void on_start_tag(void *parser, const xmlChar *name, const xmlChar *prefix,
                         const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                         int attribute_count, int default_count, const xmlChar **attributes)
{
    (void)uri;
    (void)default_count;
    ew_xml_run *const run = ew_xml_run_of(parser);
    end_text(run);
    if (pay_for_element(run, 1 + (uint64_t)namespace_count + (uint64_t)attribute_count) &&
        open_element(run, name)) {
        declare_namespaces(run, namespaces, (size_t)namespace_count);
        run->current->ns = find_namespace(run, prefix);
        add_attributes(run, attributes, (size_t)attribute_count);
    }
    ew_xml_end_callback(parser);
}

static void on_end_tag(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)name;
    (void)prefix;
    (void)uri;
    ew_xml_run *const run = ew_xml_run_of(parser);
    end_text(run);
    if (!run->reader->failure) {
        for (const xmlNs *each = run->current->nsDef; each; each = each->next)
            run->namespaces.len -= sizeof(ew_xml_binding);
        run->current = run->current->parent;
    }
    ew_xml_end_callback(parser);
}

void ew_xml_set_builders(xmlSAXHandler *handler)
{
    handler->startElementNs = on_start_tag;
    handler->endElementNs = on_end_tag;
    handler->characters = on_text;
    handler->ignorableWhitespace = on_text;
    handler->cdataBlock = on_cdata;
    handler->comment = on_comment;
    handler->processingInstruction = on_instruction;
}
