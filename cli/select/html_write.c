/* HTML section 13.3, "Serializing HTML fragments", with scripting off as gumbo parses. */
#include "cli/select/html.h"

#include "cli/io/output.h"

#include <encword/gumbo.h>

#include <gumbo.h>
#include <string.h>

static GumboTag html_tag_of(const GumboNode *node)
{
    const GumboElement *const element = &node->v.element;
    return element->tag_namespace == GUMBO_NAMESPACE_HTML ? element->tag : GUMBO_TAG_UNKNOWN;
}

/* clang-format off */
static bool is_void(const GumboNode *node)
{
    switch (html_tag_of(node)) {
    case GUMBO_TAG_AREA: case GUMBO_TAG_BASE: case GUMBO_TAG_BASEFONT: case GUMBO_TAG_BGSOUND:
    case GUMBO_TAG_BR: case GUMBO_TAG_COL: case GUMBO_TAG_EMBED: case GUMBO_TAG_FRAME:
    case GUMBO_TAG_HR: case GUMBO_TAG_IMG: case GUMBO_TAG_INPUT: case GUMBO_TAG_KEYGEN:
    case GUMBO_TAG_LINK: case GUMBO_TAG_META: case GUMBO_TAG_PARAM: case GUMBO_TAG_SOURCE:
    case GUMBO_TAG_TRACK: case GUMBO_TAG_WBR:
        return true;
    default:
        return false;
    }
}

static bool holds_raw_text(const GumboNode *node)
{
    switch (html_tag_of(node)) {
    case GUMBO_TAG_STYLE: case GUMBO_TAG_SCRIPT: case GUMBO_TAG_XMP: case GUMBO_TAG_IFRAME:
    case GUMBO_TAG_NOEMBED: case GUMBO_TAG_NOFRAMES: case GUMBO_TAG_PLAINTEXT:
        return true;
    default:
        return false;
    }
}
/* clang-format on */

/* A raw CR would be read back as LF. */
static void put_escaped(ew_buf *out, const char *text, bool is_attribute)
{
    for (;;) {
        const size_t len = strcspn(text, is_attribute ? "&<>\r\xC2\"" : "&<>\r\xC2");
        cli_put(out, text, len);
        const char c = text[len];
        if (c == '\0')
            return;
        const bool is_nbsp = c == '\xC2' && text[len + 1] == '\xA0';
        cli_put_string(out, c == '&'    ? "&amp;"
                            : c == '<'  ? "&lt;"
                            : c == '>'  ? "&gt;"
                            : c == '"'  ? "&quot;"
                            : c == '\r' ? "&#13;"
                            : is_nbsp   ? "&nbsp;"
                                        : "\xC2");
        text += is_nbsp ? len + 2 : len + 1;
    }
}

static const char *prefix_of(const GumboAttribute *attribute)
{
    switch (attribute->attr_namespace) {
    case GUMBO_ATTR_NAMESPACE_XLINK: return "xlink";
    case GUMBO_ATTR_NAMESPACE_XML: return "xml";
    case GUMBO_ATTR_NAMESPACE_XMLNS: return strcmp(attribute->name, "xmlns") == 0 ? NULL : "xmlns";
    default: return NULL;
    }
}

const char *cli_html_attribute_prefix(void *attribute)
{
    return prefix_of(*(void **)attribute);
}

static void put_name(ew_buf *out, const char *opening, GumboNode *node)
{
    char stack[64];
    ew_buf scratch = EW_BUF_ON(stack);
    const ew_str name = cli_tree_string(ew_gumbo_tree()->name(node, &scratch));
    cli_put_string(out, opening);
    cli_put(out, name.data, name.len);
    ew_buf_free(&scratch);
}

static void put_start_tag(ew_buf *out, GumboNode *node)
{
    put_name(out, "<", node);
    const GumboVector *const attributes = &node->v.element.attributes;
    for (unsigned i = 0; i < attributes->length; i++) {
        const GumboAttribute *const attribute = attributes->data[i];
        cli_put_string(out, " ");
        if (prefix_of(attribute))
            cli_printf(out, "%s:", prefix_of(attribute));
        cli_put_string(out, attribute->name);
        cli_put_string(out, "=\"");
        put_escaped(out, attribute->value, true);
        cli_put_string(out, "\"");
    }
    cli_put_string(out, ">");
}

static void put_leaf(ew_buf *out, const GumboNode *node, bool is_raw)
{
    const GumboText *const text = &node->v.text;
    if (node->type == GUMBO_NODE_COMMENT)
        cli_printf(out, "<!--%s-->", text->text);
    else if (node->type > GUMBO_NODE_TEMPLATE) /* a newer gumbo's processing instruction */
        cli_printf(out, "<?%s>", text->text);
    else if (is_raw)
        cli_put_string(out, text->text);
    else
        put_escaped(out, text->text, false);
}

typedef struct open_element {
    GumboNode *node;
    unsigned written; /* of its children */
} open_element;

static void enter(ew_buf *out, ew_buf *stack, GumboNode *node)
{
    put_start_tag(out, node);
    if (!is_void(node))
        cli_put(stack, (const char *)&(open_element){node, 0}, sizeof(open_element));
}

void cli_put_html(ew_buf *out, void *element)
{
    ew_buf stack = {0};
    for (enter(out, &stack, element); stack.len > 0;) {
        open_element *const top = (open_element *)(void *)(stack.data + stack.len) - 1;
        const GumboVector *const children = &top->node->v.element.children;
        if (top->written == children->length) {
            put_name(out, "</", top->node);
            cli_put_string(out, ">");
            stack.len -= sizeof *top;
            continue;
        }
        GumboNode *const child = children->data[top->written++];
        if (child->type == GUMBO_NODE_ELEMENT || child->type == GUMBO_NODE_TEMPLATE)
            enter(out, &stack, child);
        else
            put_leaf(out, child, holds_raw_text(top->node));
    }
    ew_buf_free(&stack);
}
