/* Type and attribute selectors, whose names may have a namespace prefix. */
#include "selector/parse/parser.h"

#include "core/utf8.h"

static const ew_expectation a_selector = EW_EXPECTED("selector", "a selector");
static const ew_expectation a_type_name = EW_EXPECTED("type-name", "an element name or \"*\"");
static const ew_expectation an_attribute_name = EW_EXPECTED("attribute-name", "an attribute name");
static const ew_expectation an_operator =
    EW_EXPECTED("operator", "\"]\" or an operator such as \"=\"");
static const ew_expectation a_value =
    EW_EXPECTED("attribute-value", "an identifier or a quoted string");
static const ew_expectation a_bracket =
    EW_EXPECTED("bracket", "\"]\", or \"i\" or \"s\" and then \"]\"");
static const ew_rule undeclared_prefix =
    EW_RULE(EW_ERR_SYNTAX, "undeclared-prefix", "undeclared namespace prefix");

static bool name_equals(ew_str name, ew_str plain)
{
    size_t at = 0;
    size_t plain_at = 0;
    while (at < name.len && plain_at < plain.len) {
        const ew_char c = ew_utf8_read(plain.data + plain_at, plain.len - plain_at);
        if (ew_read_name_char(name, &at) != c.code_point)
            return false;
        plain_at += c.len;
    }
    return at == name.len && plain_at == plain.len;
}

/* Adds the prefix from `start` to `end`, whose bar has been passed. */
static bool add_prefix(ew_parser *p, size_t start, size_t end)
{
    const ew_str name = ew_slice(p->text, start, end);
    if (name.len == 0 || name.data[0] == '*') {
        ew_add_node(p, EW_SELECTOR_NAMESPACE, 0,
                    name.len == 0 ? EW_NODE_NO_NAMESPACE : EW_NODE_ANY_NAMESPACE, start);
        return true;
    }
    for (size_t i = p->options->namespace_count; i-- > 0;) {
        if (name_equals(name, p->options->namespaces[i].prefix)) {
            ew_add_node(p, EW_SELECTOR_NAMESPACE, (unsigned)i, 0, start);
            return true;
        }
    }
    ew_add_node(p, EW_SELECTOR_NAMESPACE, 0, EW_SELECTOR_IS_UNKNOWN, start);
    if (!(p->options->flags & EW_SELECTOR_LENIENT))
        return ew_parser_refuse(p, &undeclared_prefix, start, end);
    return true;
}

/* Passes a bar that ends a namespace prefix, as those of "||" and "|=" do not. */
EW_COLD static bool take_prefix_bar(ew_parser *p)
{
    const size_t bar = ew_skip_comments(p->text, p->at);
    if (ew_peek(p->text, bar) != '|')
        return false;
    const unsigned next = ew_peek(p->text, ew_skip_comments(p->text, bar + 1));
    if (next == '|' || next == '=')
        return false;
    p->at = bar + 1;
    return true;
}

/* Passes a name or "*", and says which it was. Neither gives EW_SELECTOR_LIST. */
EW_INLINE ew_selector_kind take_name_or_star(ew_parser *p, unsigned *flags)
{
    *flags = 0;
    if (ew_take_ident(p, flags))
        return EW_SELECTOR_TYPE;
    return ew_take(p, '*') ? EW_SELECTOR_UNIVERSAL : EW_SELECTOR_LIST;
}

/* Reads a name and any prefix for the open `node`, which is a TYPE or an ATTRIBUTE so far. */
EW_INLINE bool parse_qualified_name(ew_parser *p, ew_place node, bool is_attribute)
{
    size_t start = p->at;
    unsigned flags;
    ew_selector_kind kind = take_name_or_star(p, &flags);
    const size_t end = p->at;
    const bool has_prefix =
        (ew_next_byte(p) == '|' || ew_next_byte(p) == '/') && take_prefix_bar(p);
    if (has_prefix) {
        if (!add_prefix(p, start, end))
            return false;
        ew_pass_comments(p);
        start = p->at;
        kind = take_name_or_star(p, &flags);
    }
    if (kind == EW_SELECTOR_LIST || (is_attribute && kind == EW_SELECTOR_UNIVERSAL)) {
        p->at = start;
        if (is_attribute)
            return ew_expected(p, &an_attribute_name);
        return ew_expected(p, has_prefix ? &a_type_name : &a_selector);
    }
    ew_node_in(p, node)->kind = (uint8_t)(is_attribute ? EW_SELECTOR_ATTRIBUTE : kind);
    ew_node_in(p, node)->flags = (uint16_t)flags;
    return true;
}

bool ew_parse_type(ew_parser *p)
{
    const ew_place node = ew_open_node(p, EW_SELECTOR_TYPE);
    if (!parse_qualified_name(p, node, false))
        return false;
    ew_close_node(p, node, p->at);
    return true;
}

/* Passes an attribute operator and returns its first character, or 0. */
static unsigned take_operator(ew_parser *p)
{
    const unsigned c = ew_next_byte(p);
    if (c != '~' && c != '|' && c != '^' && c != '$' && c != '*')
        return ew_take(p, '=') ? '=' : 0;
    const size_t equals = ew_skip_comments(p->text, p->at + 1);
    if (ew_peek(p->text, equals) != '=')
        return 0;
    p->at = equals + 1;
    return c;
}

/* Passes "i" or "s", and returns its flag, or 0. */
static uint16_t take_modifier(ew_parser *p)
{
    const ew_css_token token = ew_token_at(p->text, p->at);
    const bool is_i = ew_is_keyword(token.value, "i");
    if (token.type != EW_CSS_IDENT || !(is_i || ew_is_keyword(token.value, "s")))
        return 0;
    p->at = ew_token_end(&token);
    ew_pass_space(p);
    return is_i ? EW_SELECTOR_IGNORES_CASE : EW_SELECTOR_MATCHES_CASE;
}

static bool parse_attribute_inside(ew_parser *p, ew_place node)
{
    ew_pass_space(p);
    if (!parse_qualified_name(p, node, true))
        return false;
    ew_pass_space(p);
    const unsigned op = take_operator(p);
    if (op) {
        ew_pass_space(p);
        if (!ew_parse_word(p, true, &a_value))
            return false;
        ew_pass_space(p);
        ew_node_in(p, node)->op = (uint8_t)op;
        if (ew_next_byte(p) != ']')
            ew_node_in(p, node)->flags |= take_modifier(p);
    }
    if (!ew_take_closer(p, ']'))
        return ew_expected(p, op ? &a_bracket : &an_operator);
    return true;
}

bool ew_parse_attribute(ew_parser *p)
{
    const ew_place node = ew_open_node(p, EW_SELECTOR_ATTRIBUTE);
    p->at++;
    if (parse_attribute_inside(p, node))
        return ew_close_node(p, node, p->at);
    p->blocks.closers[p->blocks.depth++] = ']';
    return false;
}
