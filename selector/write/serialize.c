#include "selector/write/write.h"

#include <encword/selector/write.h>

const char *ew_combinator_text(char op)
{
    static const char texts[UINT8_MAX + 1][sizeof " /deep/ "] = {
        [' '] = " ",    ['>'] = " > ",   ['+'] = " + ",     ['~'] = " ~ ",
        ['|'] = " || ", ['D'] = " >>> ", ['/'] = " /deep/ "};
    return *texts[(unsigned char)op] ? texts[(unsigned char)op] : NULL;
}

/* An identifier without escapes is already in its serialized form. */
static void put_name(ew_buf *out, const ew_node *node, ew_str name)
{
    if (node->flags & EW_NODE_ESCAPED)
        ew_put_serialized_ident(out, name);
    else
        ew_put_str(out, name);
}

static void put_prefix(ew_buf *out, const ew_selector *selector, const ew_node *prefix)
{
    if (prefix->flags & EW_NODE_ANY_NAMESPACE)
        ew_put_byte(out, '*');
    else
        ew_put_serialized_ident(out, ew_raw_name(selector, prefix));
    ew_put_byte(out, '|');
}

/* True if `node` has a prefix, and would mean something else without it. */
static bool needs_prefix(const ew_selector *selector, const ew_node *node)
{
    const ew_node *const prefix = ew_prefix_of(node);
    if (!prefix || node->kind == EW_SELECTOR_ATTRIBUTE)
        return prefix && !(prefix->flags & EW_NODE_NO_NAMESPACE);
    const ew_namespace wanted = ew_namespace_of(selector, node);
    const ew_str *const usual = selector->default_namespace;
    if (!usual)
        return wanted.kind != EW_NAMESPACE_ANY;
    return wanted.kind != EW_NAMESPACE_URI || wanted.uri.data != usual->data || usual->len == 0;
}

static void put_qualified_name(ew_buf *out, const ew_selector *selector, const ew_node *node)
{
    if (needs_prefix(selector, node))
        put_prefix(out, selector, ew_prefix_of(node));
    if (node->kind == EW_SELECTOR_UNIVERSAL)
        ew_put_byte(out, '*');
    else
        put_name(out, node, ew_raw_name(selector, node));
}

static void put_attribute(ew_buf *out, const ew_selector *selector, const ew_node *node)
{
    ew_put_byte(out, '[');
    put_qualified_name(out, selector, node);
    if (node->op) {
        if (node->op != '=')
            ew_put_byte(out, (char)node->op);
        ew_put_byte(out, '=');
        ew_put_quoted(out, ew_raw_value(selector, node), EW_WITH_ESCAPES);
    }
    if (node->flags & (EW_SELECTOR_IGNORES_CASE | EW_SELECTOR_MATCHES_CASE))
        ew_put_string(out, node->flags & EW_SELECTOR_IGNORES_CASE ? " i" : " s");
    ew_put_byte(out, ']');
}

static void put_integer(ew_buf *out, int64_t number)
{
    if (number < 0)
        ew_put_byte(out, '-');
    ew_put_number(out, (uint64_t)(number < 0 ? -number : number), 10, 1);
}

/* CSS Syntax section 10.1. */
static void put_nth(ew_buf *out, ew_nth nth)
{
    if (nth.a < -1 || nth.a > 1)
        put_integer(out, nth.a);
    if (nth.a != 0)
        ew_put_string(out, nth.a == -1 ? "-n" : "n");
    if (nth.a != 0 && nth.b > 0)
        ew_put_byte(out, '+');
    if (nth.a == 0 || nth.b != 0)
        put_integer(out, nth.b);
}

static void put_pseudo_name(ew_buf *out, const ew_selector *selector, const ew_node *node)
{
    const ew_pseudo *const row = &ew_pseudos[node->op];
    ew_put_byte(out, ':');
    if (node->kind == EW_SELECTOR_PSEUDO_ELEMENT)
        ew_put_byte(out, ':');
    ew_put(out, row->name, row->len);
    if (row->len == 0) {
        const size_t mark = out->len;
        ew_put_serialized_ident(out, ew_raw_name(selector, node));
        ew_lower_from(out, mark);
    }
}

/* Writes a node that holds no selectors; of a pseudo, only the name. */
EW_NOINLINE static void put_leaf(ew_buf *out, const ew_selector *selector, const ew_node *node)
{
    switch (node->kind) {
    case EW_SELECTOR_TYPE:
    case EW_SELECTOR_UNIVERSAL: put_qualified_name(out, selector, node); break;
    case EW_SELECTOR_ID:
    case EW_SELECTOR_CLASS:
        ew_put_byte(out, node->kind == EW_SELECTOR_ID ? '#' : '.');
        put_name(out, node, ew_raw_name(selector, node));
        break;
    case EW_SELECTOR_ATTRIBUTE: put_attribute(out, selector, node); break;
    case EW_SELECTOR_PSEUDO_CLASS:
    case EW_SELECTOR_PSEUDO_ELEMENT: put_pseudo_name(out, selector, node); break;
    case EW_SELECTOR_COMBINATOR: /* a relative selector starts without the space */
        ew_put_string(out, ew_combinator_text((char)node->op) +
                               (node[-1].kind == EW_SELECTOR_COMPLEX ? 1 : 0));
        break;
    case EW_SELECTOR_NESTING: ew_put_byte(out, '&'); break;
    case EW_SELECTOR_NAMESPACE: put_prefix(out, selector, node); break;
    case EW_SELECTOR_IDENT: put_name(out, node, ew_raw_value(selector, node)); break;
    case EW_SELECTOR_STRING:
        ew_put_quoted(out, ew_raw_value(selector, node), EW_WITH_ESCAPES);
        break;
    case EW_SELECTOR_NTH: put_nth(out, ew_nth_of(selector, node)); break;
    default:
        ew_put_verbatim(out, ew_node_text(selector, node));
        ew_put_closers(out, ew_node_text(selector, node));
    }
}

/* What stands before `child`, which is not the first in a list or among a pseudo's arguments. */
static const char *separator(const ew_node *parent, const ew_node *child)
{
    const ew_argument grammar =
        ew_is_pseudo(parent) ? ew_argument_of(parent->op) : EW_ARGUMENT_LIST;
    if (grammar == EW_ARGUMENT_NTH_OF && child == parent + 2)
        return " of ";
    if (grammar == EW_ARGUMENT_TRANSITION)
        return "";
    return grammar == EW_ARGUMENT_IDENTS ? " " : ", ";
}

/* A shadow host has no features, so it matches :host but not *:host. */
static bool has_host(const ew_node *compound)
{
    EW_FOR_CHILDREN (simple, compound)
        if (simple->kind == EW_SELECTOR_PSEUDO_CLASS &&
            (simple->op == EW_PSEUDO_HOST || simple->op == EW_PSEUDO_HOST_CONTEXT))
            return true;
    return false;
}

static bool starts_with_needless_star(const ew_selector *selector, const ew_node *compound)
{
    const ew_node *const first = compound + 1;
    return first->kind == EW_SELECTOR_UNIVERSAL && ew_after(first) < ew_after(compound) &&
           !needs_prefix(selector, first) && !has_host(compound) &&
           (!selector->default_namespace || compound->flags & EW_NODE_DEFAULT_NAMESPACE);
}

/* NOLINTBEGIN(misc-no-recursion): once for each pair of parentheses, which are limited */
static void put_members(ew_buf *out, const ew_selector *selector, const ew_node *parent)
{
    EW_FOR_CHILDREN (child, parent) {
        if (child > parent + 1)
            ew_put_string(out, separator(parent, child));
        ew_put_serialized(out, selector, child);
    }
}

void ew_put_serialized(ew_buf *out, const ew_selector *selector, const ew_node *node)
{
    for (const ew_node *const end = ew_after(node); node < end;) {
        const ew_node *next = ew_after(node);
        if (node->kind == EW_SELECTOR_LIST) {
            put_members(out, selector, node);
        } else if (node->kind == EW_SELECTOR_COMPLEX) {
            if (node->flags & EW_SELECTOR_IMPLIES_NESTING)
                ew_put_string(out, "& ");
            next = node + 1;
        } else if (node->kind == EW_SELECTOR_COMPOUND) {
            next = starts_with_needless_star(selector, node) ? ew_after(node + 1) : node + 1;
        } else {
            put_leaf(out, selector, node);
        }
        if (node->flags & EW_SELECTOR_IS_FUNCTION) {
            const bool lacks_name = ew_argument_of(node->op) == EW_ARGUMENT_TRANSITION &&
                                    node[1].kind == EW_SELECTOR_CLASS;
            ew_put_string(out, lacks_name ? "(*" : "(");
            put_members(out, selector, node);
            ew_put_byte(out, ')');
        }
        node = next;
    }
}
/* NOLINTEND(misc-no-recursion) */

/* True if the list is just an id or a class in plain ASCII, as most prefixes and parents are. */
static bool is_one_plain_name(const ew_selector *selector)
{
    enum { SIMPLE = 3 }; /* it follows the list, its member and the compound */
    const ew_node *const node = &selector->nodes[SIMPLE];
    return selector->nodes->size == SIMPLE + 1 &&
           !(selector->nodes[1].flags & EW_SELECTOR_IMPLIES_NESTING) &&
           (node->kind == EW_SELECTOR_ID || node->kind == EW_SELECTOR_CLASS) &&
           ew_skip_ascii_name(selector->text, node->start + 1) == node->end;
}

void ew_put_safely_serialized(ew_buf *out, const ew_selector *selector)
{
    const size_t mark = out->len;
    if (is_one_plain_name(selector)) {
        ew_put_str(out, ew_node_text(selector, selector->nodes + 1));
    } else {
        ew_put_serialized(out, selector, selector->nodes);
        ew_make_safe_from(out, mark);
    }
}

/* Names are copied whole, so they may hold U+FFFE or U+FFFF. Both start with the byte 0xEF. */
static bool has_noncharacter(ew_str text)
{
    const char *const first = memchr(text.data, 0xEF, text.len);
    for (size_t at = first ? (size_t)(first - text.data) : text.len; at < text.len; at++)
        if (ew_str_has_at(text, at, "\xEF\xBF\xBE") || ew_str_has_at(text, at, "\xEF\xBF\xBF"))
            return true;
    return false;
}

static void put_for_markup(ew_buf *out, const ew_selector *selector, const ew_node *node)
{
    const size_t mark = out->len;
    ew_put_serialized(out, selector, node);
    if (out->data && has_noncharacter(ew_slice_from(ew_buf_text(out), mark)))
        ew_make_safe_from(out, mark);
}

ew_status ew_selector_serialize(const ew_selector *selector, size_t index, ew_buf *out)
{
    return ew_write_node(put_for_markup, selector, index, out);
}
