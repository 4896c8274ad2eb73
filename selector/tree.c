#include "selector/tree.h"

#include <encword/selector/write.h>

static ew_str name_at(ew_str text, size_t at)
{
    bool escaped;
    return ew_slice(text, at, ew_skip_name(text, at, &escaped));
}

ew_str ew_raw_name(const ew_selector *selector, const ew_node *node)
{
    const ew_str text = selector->text;
    const ew_node *const prefix = ew_prefix_of(node);
    size_t at = node->start + 1;
    switch (node->kind) {
    case EW_SELECTOR_TYPE:
        return ew_slice(text, prefix ? ew_skip_comments(text, prefix->end) : node->start,
                        node->end);
    case EW_SELECTOR_ID:
    case EW_SELECTOR_CLASS:
        return ew_slice(text, text.data[at] == '/' ? ew_skip_comments(text, at) : at, node->end);
    case EW_SELECTOR_ATTRIBUTE:
        return name_at(text, ew_skip_trivia(text, prefix ? prefix->end : at));
    case EW_SELECTOR_PSEUDO_CLASS:
    case EW_SELECTOR_PSEUDO_ELEMENT:
        at = ew_skip_comments(text, at);
        return name_at(text, ew_skip_comments(text, ew_skip_byte(text, at, ':')));
    case EW_SELECTOR_NAMESPACE:
        return node->flags & EW_NODE_ANY_NAMESPACE ? ew_slice(text, node->start, at)
                                                   : name_at(text, node->start);
    default: return ew_slice(text, node->start, node->start);
    }
}

ew_str ew_raw_value(const ew_selector *selector, const ew_node *node)
{
    if (node->kind == EW_SELECTOR_ATTRIBUTE)
        node = ew_after(node) - 1;
    if (node->kind == EW_SELECTOR_STRING)
        return ew_slice(selector->text, node->start + 1,
                        ew_skip_string_body(selector->text, node->start));
    return ew_slice(selector->text, node->start,
                    node->kind == EW_SELECTOR_IDENT ? node->end : node->start);
}

ew_nth ew_nth_of(const ew_selector *selector, const ew_node *node)
{
    ew_nth nth;
    size_t at = node->start;
    ew_read_nth(selector->text, &at, &nth);
    return nth;
}

static ew_namespace with_uri(ew_str uri)
{
    return (ew_namespace){uri.len > 0 ? EW_NAMESPACE_URI : EW_NAMESPACE_NONE, uri};
}

static ew_namespace namespace_of_prefix(const ew_selector *selector, const ew_node *prefix)
{
    if (prefix->flags == 0)
        return with_uri(selector->namespaces[prefix->op].uri);
    if (prefix->flags & EW_SELECTOR_IS_UNKNOWN)
        return (ew_namespace){.kind = EW_NAMESPACE_UNDECLARED};
    return (ew_namespace){.kind = prefix->flags & EW_NODE_ANY_NAMESPACE ? EW_NAMESPACE_ANY
                                                                        : EW_NAMESPACE_NONE};
}

ew_namespace ew_namespace_of(const ew_selector *selector, const ew_node *node)
{
    if (ew_prefix_of(node))
        return namespace_of_prefix(selector, ew_prefix_of(node));
    if (node->kind == EW_SELECTOR_ATTRIBUTE)
        return (ew_namespace){.kind = EW_NAMESPACE_NONE};
    const bool is_implied =
        node->flags & EW_NODE_DEFAULT_NAMESPACE && !ew_is_type_or_universal(node + 1);
    if (selector->default_namespace && (ew_is_type_or_universal(node) || is_implied))
        return with_uri(*selector->default_namespace);
    return (ew_namespace){.kind = EW_NAMESPACE_ANY};
}

ew_selector_node ew_selector_node_at(const ew_selector *selector, size_t index)
{
    const ew_node *const node = ew_find_node(selector, index);
    if (!node)
        return (ew_selector_node){0};
    const ew_nth nth = node->kind == EW_SELECTOR_NTH ? ew_nth_of(selector, node) : (ew_nth){0, 0};
    const bool has_op = node->kind == EW_SELECTOR_COMBINATOR || node->kind == EW_SELECTOR_ATTRIBUTE;
    return (ew_selector_node){.kind = (ew_selector_kind)node->kind,
                              .flags = node->flags & EW_NODE_PUBLIC_FLAGS,
                              .end = index + node->size,
                              .span = {node->start, node->end - node->start},
                              .op = (char)(has_op ? node->op : 0),
                              .a = nth.a,
                              .b = nth.b};
}

ew_str ew_selector_source(const ew_selector *selector, size_t index)
{
    const ew_node *const node = ew_find_node(selector, index);
    return node ? ew_node_text(selector, node) : (ew_str){0};
}

static void put_name(ew_buf *out, const ew_selector *selector, const ew_node *node)
{
    const size_t mark = out->len;
    ew_put_decoded(out, ew_raw_name(selector, node));
    if (ew_is_pseudo(node))
        ew_lower_from(out, mark);
}

ew_status ew_selector_name(const ew_selector *selector, size_t index, ew_buf *out)
{
    return ew_write_node(put_name, selector, index, out);
}

static void put_value(ew_buf *out, const ew_selector *selector, const ew_node *node)
{
    if (node->kind == EW_SELECTOR_NAMESPACE)
        ew_put_str(out, namespace_of_prefix(selector, node).uri);
    else
        ew_put_decoded(out, ew_raw_value(selector, node));
}

ew_status ew_selector_value(const ew_selector *selector, size_t index, ew_buf *out)
{
    return ew_write_node(put_value, selector, index, out);
}

const char *ew_selector_kind_name(ew_selector_kind kind)
{
    static const char names[][sizeof "pseudo-element"] = {
        "list",      "complex", "combinator", "compound", "type",         "universal",
        "id",        "class",   "attribute",  "nesting",  "pseudo-class", "pseudo-element",
        "namespace", "ident",   "string",     "nth",      "forgiven",     "raw"};
    return (size_t)kind < EW_COUNT(names) ? names[kind] : NULL;
}
