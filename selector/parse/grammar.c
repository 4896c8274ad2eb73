/* Selectors section 18, from words and compounds up to the list. */
#include "selector/parse/parser.h"

static const ew_expectation a_combinator =
    EW_EXPECTED("combinator", "a combinator, a comma or the end of the selector");
static const ew_expectation an_id = EW_EXPECTED("id", "\"#\" and an identifier");

static const ew_rule misplaced_type = EW_RULE(
    EW_ERR_SYNTAX, "misplaced-type", "only the start of a compound can be the type selector");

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
    } else if (!ew_take_ident(p, &flags)) {
        return ew_expected(p, expectation);
    }
    ew_add_node(p, is_string ? EW_SELECTOR_STRING : EW_SELECTOR_IDENT, 0, flags, start);
    return true;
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

/* A pseudo-element changes what is `*allowed` from there on. */
static bool parse_pseudo(ew_parser *p, ew_groups *allowed)
{
    const ew_place place = p->nodes.len;
    const ew_node *const node = ew_parse_pseudo_name(p, *allowed);
    if (!node)
        return false;
    const ew_pseudo_id id = (ew_pseudo_id)node->op;
    if (node->flags & EW_SELECTOR_IS_FUNCTION) {
        if (!ew_parse_arguments(p, id, *allowed))
            return false;
        if (!p->nodes.failed) /* or `place` may be past their end */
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
static inline unsigned next_in_compound(ew_parser *p)
{
    if (EW_UNLIKELY(ew_next_byte(p) == '/') &&
        starts_subclass(ew_peek(p->text, ew_skip_comments(p->text, p->at))))
        ew_pass_comments(p);
    return ew_next_byte(p);
}

/* Reads the simple selector that starts with `c`. */
EW_INLINE bool parse_simple(ew_parser *p, unsigned c, ew_groups *allowed)
{
    if (c == '.')
        return ew_parse_class(p);
    if (c == ':')
        return parse_pseudo(p, allowed);
    if (c == '[')
        return ew_parse_attribute(p);
    if (c == '#')
        return parse_id(p);
    return c == '&' ? parse_nesting(p) : ew_parse_type(p);
}

static bool parse_compound(ew_parser *p, ew_groups *allowed)
{
    const ew_place node = ew_open_node(p, EW_SELECTOR_COMPOUND);
    unsigned c = ew_next_byte(p);
    do {
        const size_t start = p->at;
        if (!parse_simple(p, c, allowed))
            return false;
        if (!(*allowed & EW_GROUP_PLAIN) && c != ':')
            return ew_refuse_group(p, EW_GROUP_PLAIN, *allowed, start, p->at);
        c = next_in_compound(p);
    } while (starts_subclass(c));
    ew_close_node(p, node, p->at);
    return true;
}

/* Vue and Angular still read these two, which browsers have given up. */
EW_COLD static bool take_deep_combinator(ew_parser *p)
{
    const size_t start = p->at;
    const ew_str rest = ew_slice_from(p->text, start);
    const bool is_word = ew_str_starts_with(rest, EW_STR("/deep/"), true) &&
                         !ew_str_starts_with(rest, EW_STR("/deep/*"), true);
    if (!is_word && !ew_str_has_at(rest, 0, ">>>"))
        return false;
    p->at += strlen(is_word ? "/deep/" : ">>>");
    ew_add_node(p, EW_SELECTOR_COMBINATOR, is_word ? '/' : 'D', EW_SELECTOR_IS_UNKNOWN, start);
    ew_pass_space(p);
    return true;
}

/* Adds a combinator that is written out, and passes the space after it. */
static inline bool take_combinator(ew_parser *p)
{
    const size_t start = p->at;
    const unsigned c = ew_next_byte(p);
    if (EW_UNLIKELY(p->options->flags & EW_SELECTOR_LENIENT) && take_deep_combinator(p))
        return true;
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
        return ew_parser_refuse(p, &misplaced_type, p->at, ew_token_end(&token));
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
            return ew_refuse_group(p, EW_GROUP_COMBINATOR, allowed, end, p->at);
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
    if (depth == 0 && p->at < p->text.len)
        return ew_expected(p, &a_combinator);
    return true;
}
