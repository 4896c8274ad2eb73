/* Selectors section 18, from the simple selectors up to the list. */
#include "selector/parser.h"

#include "core/utf8.h"

static const ew_expectation a_selector = EW_EXPECTED("selector", "a selector");
static const ew_expectation a_combinator =
    EW_EXPECTED("combinator", "a combinator, a comma or the end of the selector");
static const ew_expectation a_type_name = EW_EXPECTED("type-name", "an element name or \"*\"");
static const ew_expectation an_id = EW_EXPECTED("id", "\"#\" and an identifier");
static const ew_expectation a_class_name = EW_EXPECTED("class-name", "a class name");
static const ew_expectation a_pseudo_name = EW_EXPECTED("pseudo-name", "a name after the colon");
static const ew_expectation an_attribute_name = EW_EXPECTED("attribute-name", "an attribute name");
static const ew_expectation an_operator =
    EW_EXPECTED("operator", "\"]\" or an operator such as \"=\"");
static const ew_expectation a_value =
    EW_EXPECTED("attribute-value", "an identifier or a quoted string");
static const ew_expectation a_bracket =
    EW_EXPECTED("bracket", "\"]\", or \"i\" or \"s\" and then \"]\"");

static const ew_rule undeclared_prefix = {EW_ERR_SYNTAX, "undeclared-prefix",
                                          "undeclared namespace prefix"};
static const ew_rule unknown_class = {EW_ERR_SYNTAX, "unknown-pseudo-class",
                                      "unknown pseudo-class"};
static const ew_rule unknown_element = {EW_ERR_SYNTAX, "unknown-pseudo-element",
                                        "unknown pseudo-element"};
static const ew_rule missing_argument = {EW_ERR_SYNTAX, "missing-argument",
                                         "expected an argument in parentheses after"};
static const ew_rule needless_argument = {EW_ERR_SYNTAX, "needless-argument",
                                          "expected no parentheses after"};
static const ew_rule misplaced_type = {EW_ERR_SYNTAX, "misplaced-type",
                                       "only the start of a compound can be the type selector"};
static const ew_rule misplaced_element = {EW_ERR_SYNTAX, "misplaced-pseudo-element",
                                          "an argument cannot hold the pseudo-element"};
static const ew_rule misplaced_combinator = {EW_ERR_SYNTAX, "misplaced-combinator",
                                             "expected a single compound, without the combinator"};
static const ew_rule nested_has = {EW_ERR_SYNTAX, "nested-has", ":has() cannot hold another"};
static const ew_rule after_element = {EW_ERR_SYNTAX, "after-pseudo-element",
                                      "the pseudo-element cannot be followed by"};

/* Refuses the text from `start` to `end`, since its `group` is not `allowed`. */
EW_COLD static bool misplaced(ew_parser *p, ew_groups group, ew_groups allowed, size_t start,
                              size_t end)
{
    return ew_refuse(p,
                     !(allowed & EW_GROUP_PLAIN)    ? &after_element
                     : group == EW_GROUP_COMBINATOR ? &misplaced_combinator
                     : group == EW_GROUP_HAS        ? &nested_has
                                                    : &misplaced_element,
                     start, end);
}

/* The end of the identifier or function name that starts here, or 0. "-->" is a token of its own.
 */
EW_INLINE size_t find_name(const ew_parser *p, bool *escaped)
{
    if (EW_UNLIKELY(!ew_is_letter(ew_next_byte(p))) &&
        (!ew_starts_ident(p->text, p->at) || ew_starts_with(p->text, p->at, "-->")))
        return 0;
    return ew_skip_name(p->text, p->at, escaped);
}

/* Passes an identifier token. */
EW_INLINE bool take_ident(ew_parser *p, unsigned *flags)
{
    bool escaped = false;
    const size_t end = find_name(p, &escaped);
    if (end == 0 || ew_peek(p->text, end) == '(')
        return false;
    *flags = escaped ? EW_NODE_ESCAPED : 0;
    p->at = end;
    return true;
}

bool ew_parse_word(ew_parser *p, bool may_be_string, const ew_expectation *expectation)
{
    const size_t start = p->at;
    const unsigned quote = ew_next_byte(p);
    unsigned flags = 0;
    const bool is_string = may_be_string && (quote == '"' || quote == '\'');
    if (is_string) {
        const size_t end = ew_skip_string_body(p->text, start);
        if (ew_is_newline(ew_peek(p->text, end)))
            return ew_expected(p, expectation);
        p->at = ew_peek(p->text, end) == quote ? end + 1 : p->text.len;
    } else if (!take_ident(p, &flags)) {
        return ew_expected(p, expectation);
    }
    ew_add_node(p, is_string ? EW_SELECTOR_STRING : EW_SELECTOR_IDENT, 0, flags, start);
    return true;
}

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
    unsigned flags = name.len == 0         ? EW_NODE_NO_NAMESPACE
                     : name.data[0] == '*' ? EW_NODE_ANY_NAMESPACE
                                           : 0;
    size_t found = flags ? 1 : p->options->namespace_count;
    while (!flags && found > 0 && !name_equals(name, p->options->namespaces[found - 1].prefix))
        found--;
    if (found == 0 && !(p->options->flags & EW_SELECTOR_LENIENT))
        return ew_refuse(p, &undeclared_prefix, start, end);
    if (found == 0)
        ew_add_node(p, EW_SELECTOR_NAMESPACE, 0, EW_SELECTOR_IS_UNKNOWN, start);
    else
        ew_add_node(p, EW_SELECTOR_NAMESPACE, (unsigned)found - 1, flags, start);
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
    return take_ident(p, flags) ? EW_SELECTOR_TYPE
           : ew_take(p, '*')    ? EW_SELECTOR_UNIVERSAL
                                : EW_SELECTOR_LIST;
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
        return ew_expected(p, is_attribute ? &an_attribute_name
                              : has_prefix ? &a_type_name
                                           : &a_selector);
    }
    ew_node_in(p, node)->kind = (uint8_t)(is_attribute ? EW_SELECTOR_ATTRIBUTE : kind);
    ew_node_in(p, node)->flags = (uint16_t)flags;
    return true;
}

static bool parse_type(ew_parser *p)
{
    const ew_place node = ew_open_node(p, EW_SELECTOR_TYPE);
    return parse_qualified_name(p, node, false) && ew_close_node(p, node, p->at);
}

static bool parse_id(ew_parser *p)
{
    const size_t start = p->at;
    bool escaped = false;
    if (!ew_starts_ident(p->text, start + 1))
        return ew_expected(p, &an_id);
    p->at = ew_skip_name(p->text, start + 1, &escaped);
    ew_add_node(p, EW_SELECTOR_ID, 0, escaped ? EW_NODE_ESCAPED : 0, start);
    return true;
}

EW_INLINE bool parse_class(ew_parser *p)
{
    const size_t start = p->at++;
    unsigned flags;
    ew_pass_comments(p);
    if (!take_ident(p, &flags))
        return ew_expected(p, &a_class_name);
    ew_add_node(p, EW_SELECTOR_CLASS, 0, flags, start);
    return true;
}

bool ew_parse_class(ew_parser *p)
{
    return parse_class(p);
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
    const uint16_t flag = token.type != EW_CSS_IDENT        ? 0
                          : ew_is_keyword(token.value, "i") ? EW_SELECTOR_IGNORES_CASE
                          : ew_is_keyword(token.value, "s") ? EW_SELECTOR_MATCHES_CASE
                                                            : 0;
    if (flag) {
        p->at = ew_token_end(&token);
        ew_pass_space(p);
    }
    return flag;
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
    return ew_take_closer(p, ']') || ew_expected(p, op ? &a_bracket : &an_operator);
}

EW_NOINLINE static bool parse_attribute(ew_parser *p)
{
    const ew_place node = ew_open_node(p, EW_SELECTOR_ATTRIBUTE);
    p->at++;
    if (parse_attribute_inside(p, node))
        return ew_close_node(p, node, p->at);
    p->blocks.closers[p->blocks.depth++] = ']';
    return false;
}

/* Says why the pseudo `id`, whose name ends at `end`, cannot be taken; or passes it after all. */
EW_COLD static bool vet_pseudo(ew_parser *p, ew_pseudo_id id, ew_groups allowed, size_t start,
                               size_t end)
{
    const ew_pseudo *const row = &ew_pseudos[id];
    const bool is_function = ew_peek(p->text, end) == '(';
    if (id >= EW_PSEUDO_UNKNOWN_CLASS && !(p->options->flags & EW_SELECTOR_LENIENT))
        return ew_refuse(p, id == EW_PSEUDO_UNKNOWN_CLASS ? &unknown_class : &unknown_element,
                         start, end);
    if (!(row->group & allowed))
        return misplaced(p, row->group, allowed, start, end);
    if (!(row->argument & EW_ARGUMENT_MAYBE))
        return ew_refuse(p, is_function ? &needless_argument : &missing_argument, start, end);
    /* "url(" starts a token of another kind. */
    return !is_function || ew_token_at(p->text, p->at).type == EW_CSS_FUNCTION ||
           ew_expected(p, &a_pseudo_name);
}

static unsigned marks_of(ew_pseudo_id id)
{
    return id >= EW_PSEUDO_UNKNOWN_CLASS ? EW_SELECTOR_IS_UNKNOWN
           : id >= EW_PSEUDO_VENDOR_CLASS ||
                   ew_pseudos[id].group & (EW_GROUP_INACTIVE | EW_GROUP_SCROLLBAR)
               ? EW_SELECTOR_IS_VENDOR
               : 0;
}

/* Adds a pseudo without its arguments, and passes its name. Returns its node, or NULL. */
EW_NOINLINE static const ew_node *parse_pseudo_name(ew_parser *p, ew_groups allowed)
{
    const size_t start = p->at++;
    ew_pass_comments(p);
    const unsigned colons = 1U + ew_take(p, ':');
    ew_pass_comments(p);
    bool escaped;
    const size_t end = find_name(p, &escaped);
    if (end == 0)
        return ew_expected(p, &a_pseudo_name), NULL;
    ew_pseudo_id id = ew_find_pseudo(ew_slice(p->text, p->at, end), colons);
    if (id == EW_PSEUDO_CONTAINS && !(p->options->flags & EW_SELECTOR_ALLOW_CONTAINS))
        id = EW_PSEUDO_UNKNOWN_CLASS;
    const ew_pseudo *const row = &ew_pseudos[id];
    const bool is_function = ew_peek(p->text, end) == '(';
    const bool is_ordinary = id < EW_PSEUDO_VENDOR_CLASS && row->group & allowed &&
                             is_function == (row->argument != EW_ARGUMENT_NONE);
    if (!is_ordinary && !vet_pseudo(p, id, allowed, start, end))
        return NULL;
    p->at = end;
    return ew_node_in(p, ew_add_node(p,
                                     row->form == EW_FORM_CLASS ? EW_SELECTOR_PSEUDO_CLASS
                                                                : EW_SELECTOR_PSEUDO_ELEMENT,
                                     id, marks_of(id) | (is_function ? EW_SELECTOR_IS_FUNCTION : 0),
                                     start));
}

/* A pseudo-element changes what is `*allowed` from there on. */
static bool parse_pseudo(ew_parser *p, ew_groups *allowed)
{
    const ew_place place = p->nodes.len;
    const ew_node *const node = parse_pseudo_name(p, *allowed);
    if (!node)
        return false;
    const ew_pseudo_id id = (ew_pseudo_id)node->op;
    if (node->flags & EW_SELECTOR_IS_FUNCTION) {
        if (!ew_parse_arguments(p, id, *allowed))
            return false;
        if (!p->nodes.failed)
            ew_close_node(p, place, p->at);
    }
    if (ew_pseudos[id].followers)
        *allowed = ew_pseudos[id].followers;
    return true;
}

static bool parse_nesting(ew_parser *p)
{
    p->has_nesting = true;
    p->at++;
    ew_add_node(p, EW_SELECTOR_NESTING, 0, 0, p->at - 1);
    return true;
}

/* True if a simple selector other than a type selector starts with `c`. */
static bool starts_subclass(unsigned c)
{
    return c == '.' || c == ':' || c == '[' || c == '#' || c == '&';
}

/* Passes comments if the compound goes on after them, and returns the next byte. */
EW_INLINE unsigned next_in_compound(ew_parser *p)
{
    if (EW_UNLIKELY(ew_next_byte(p) == '/') &&
        starts_subclass(ew_peek(p->text, ew_skip_comments(p->text, p->at))))
        ew_pass_comments(p);
    return ew_next_byte(p);
}

static bool parse_compound(ew_parser *p, ew_groups *allowed)
{
    const ew_place node = ew_open_node(p, EW_SELECTOR_COMPOUND);
    unsigned c = ew_next_byte(p);
    do {
        const size_t start = p->at;
        const bool is_valid = c == '.'   ? parse_class(p)
                              : c == ':' ? parse_pseudo(p, allowed)
                              : c == '[' ? parse_attribute(p)
                              : c == '#' ? parse_id(p)
                              : c == '&' ? parse_nesting(p)
                                         : parse_type(p);
        if (!is_valid)
            return false;
        if (!(*allowed & EW_GROUP_PLAIN) && c != ':')
            return misplaced(p, EW_GROUP_PLAIN, *allowed, start, p->at);
    } while (starts_subclass(c = next_in_compound(p)));
    return ew_close_node(p, node, p->at);
}

/* Adds a combinator that is written out, and passes the space after it. */
EW_INLINE bool take_combinator(ew_parser *p)
{
    const size_t start = p->at;
    const unsigned c = ew_next_byte(p);
    if (c == '>' || c == '+' || c == '~') {
        p->at++;
    } else {
        const size_t second = c == '|' ? ew_skip_comments(p->text, start + 1) : p->text.len;
        if (ew_peek(p->text, second) != '|')
            return false;
        p->at = second + 1;
    }
    ew_add_node(p, EW_SELECTOR_COMBINATOR, c, 0, start);
    ew_pass_space(p);
    return true;
}

static bool ends_member(unsigned c)
{
    return c == ',' || c == ')' || c == EW_END_OF_TEXT;
}

/* Explains what stands straight after a compound. */
EW_COLD static bool refuse_after_compound(ew_parser *p)
{
    const ew_css_token token = ew_token_at(p->text, p->at);
    if (token.type == EW_CSS_IDENT || ew_is_delim(&token, '*'))
        return ew_refuse(p, &misplaced_type, p->at, ew_token_end(&token));
    return ew_expected(p, &a_combinator);
}

/* Reads a member, and the space after it. */
static bool parse_complex(ew_parser *p, ew_list_kind kind, ew_groups allowed)
{
    const ew_place node = ew_open_node(p, EW_SELECTOR_COMPLEX);
    if (kind == EW_LIST_NESTED)
        p->has_nesting = false;
    const bool is_relative =
        (kind == EW_LIST_RELATIVE || kind == EW_LIST_NESTED) && take_combinator(p);
    while (parse_compound(p, &allowed)) {
        const size_t end = p->at;
        const bool has_space = ew_pass_space(p);
        if (ends_member(ew_next_byte(p))) {
            ew_node *const complex = ew_close_node(p, node, end);
            if (kind == EW_LIST_NESTED && (is_relative || !p->has_nesting))
                complex->flags = EW_SELECTOR_IMPLIES_NESTING;
            return true;
        }
        if (!take_combinator(p)) {
            if (!has_space)
                return refuse_after_compound(p);
            ew_add_node(p, EW_SELECTOR_COMBINATOR, ' ', 0, end);
        }
        if (!(allowed & EW_GROUP_COMBINATOR))
            return misplaced(p, EW_GROUP_COMBINATOR, allowed, end, p->at);
    }
    return false;
}

bool ew_parse_list(ew_parser *p, ew_list_kind kind, ew_groups allowed)
{
    const size_t depth = p->blocks.depth;
    do {
        ew_pass_space(p);
        const size_t start = p->at;
        const ew_place member = p->nodes.len;
        if (parse_complex(p, kind, allowed))
            continue;
        if (kind != EW_LIST_FORGIVING || p->fault->status != EW_ERR_SYNTAX)
            return false;
        p->nodes.len = member;
        if (!ew_add_unparsed(p, EW_SELECTOR_FORGIVEN, start, depth))
            return false;
    } while (kind != EW_LIST_OF_ONE && ew_take(p, ','));
    return depth > 0 || p->at == p->text.len || ew_expected(p, &a_combinator);
}
