/* The grammars that stand between a pseudo's parentheses. */
#include "selector/parse/parser.h"

static const ew_expectation a_parenthesis = EW_EXPECTED("parenthesis", "\")\"");
static const ew_expectation an_nth = EW_EXPECTED("nth", "An+B, such as \"2n+1\"");
static const ew_expectation an_integer = EW_EXPECTED("integer", "an integer");
static const ew_expectation an_ident = EW_EXPECTED("identifier", "an identifier");
static const ew_expectation a_text = EW_EXPECTED("text", "an identifier or a quoted string");
static const ew_expectation a_picker = EW_EXPECTED("picker", "\"select\"");
static const ew_expectation a_direction =
    EW_EXPECTED("direction", "\"*\" or a direction such as \"up\"");
static const ew_expectation a_transition =
    EW_EXPECTED("transition-name", "a name, \"*\" or a class");

static bool is_at_close(const ew_parser *p)
{
    return ew_next_byte(p) == ')' || p->at == p->text.len;
}

/* The end of the identifier here if it is among `keywords`, each of which ends in NUL; or 0. */
static size_t find_keyword(const ew_parser *p, const char *keywords)
{
    const ew_css_token token = ew_token_at(p->text, p->at);
    for (; token.type == EW_CSS_IDENT && *keywords; keywords += strlen(keywords) + 1)
        if (ew_is_keyword(token.value, keywords))
            return ew_token_end(&token);
    return 0;
}

static bool parse_keyword(ew_parser *p, const char *keywords, const ew_expectation *expectation)
{
    return find_keyword(p, keywords) ? ew_parse_word(p, false, expectation)
                                     : ew_expected(p, expectation);
}

static bool parse_nth(ew_parser *p)
{
    const size_t start = p->at;
    ew_nth nth;
    if (!ew_read_nth(p->text, &p->at, &nth))
        return ew_expected(p, &an_nth);
    ew_add_node(p, EW_SELECTOR_NTH, 0, 0, start);
    return true;
}

static bool take_of(ew_parser *p)
{
    ew_pass_space(p);
    const size_t end = is_at_close(p) ? 0 : find_keyword(p, "of\0");
    if (end > 0)
        p->at = end;
    return end > 0;
}

static bool parse_integer(ew_parser *p)
{
    const ew_css_token token = ew_token_at(p->text, p->at);
    const bool is_integer = token.type == EW_CSS_NUMBER && token.flags & EW_CSS_IS_INTEGER;
    return is_integer ? parse_nth(p) : ew_expected(p, &an_integer);
}

static bool parse_ident(ew_parser *p)
{
    return ew_parse_word(p, false, &an_ident);
}

static bool parse_text(ew_parser *p)
{
    return ew_parse_word(p, true, &a_text);
}

static bool parse_with_commas(ew_parser *p, bool (*parse_item)(ew_parser *))
{
    do {
        ew_pass_space(p);
        if (!parse_item(p))
            return false;
        ew_pass_space(p);
    } while (ew_take(p, ','));
    return true;
}

static bool parse_idents(ew_parser *p)
{
    do {
        if (!parse_ident(p))
            return false;
        ew_pass_space(p);
    } while (!is_at_close(p));
    return true;
}

static bool take_star(ew_parser *p)
{
    const bool found = ew_take(p, '*');
    if (found)
        ew_add_node(p, EW_SELECTOR_UNIVERSAL, 0, 0, p->at - 1);
    return found;
}

/* CSS View Transitions 2: <pt-name-and-class-selector>, which has no white space inside. */
static bool parse_transition(ew_parser *p)
{
    bool is_valid =
        ew_next_byte(p) == '.' || take_star(p) || ew_parse_word(p, false, &a_transition);
    while (is_valid) {
        ew_pass_comments(p);
        if (ew_next_byte(p) != '.')
            return true;
        is_valid = ew_parse_class(p);
    }
    return false;
}

/* The grammars that hold no selectors. Kept apart, so that nesting takes little stack. */
EW_NOINLINE static bool parse_flat(ew_parser *p, ew_argument grammar)
{
    switch (grammar) {
    case EW_ARGUMENT_NTH:
    case EW_ARGUMENT_NTH_OF: return parse_nth(p);
    case EW_ARGUMENT_INTEGERS: return parse_with_commas(p, parse_integer);
    case EW_ARGUMENT_IDENT: return parse_ident(p);
    case EW_ARGUMENT_IDENTS: return parse_idents(p);
    case EW_ARGUMENT_IDENT_LIST: return parse_with_commas(p, parse_ident);
    case EW_ARGUMENT_TEXT: return parse_text(p);
    case EW_ARGUMENT_LANGUAGES: return parse_with_commas(p, parse_text);
    case EW_ARGUMENT_PICKER: return parse_keyword(p, "select\0", &a_picker);
    case EW_ARGUMENT_DIRECTION:
        return take_star(p) ||
               parse_keyword(p,
                             "up\0down\0left\0right\0prev\0next\0block-start\0block-end\0"
                             "inline-start\0inline-end\0",
                             &a_direction);
    case EW_ARGUMENT_TRANSITION: return parse_transition(p);
    default: return ew_add_unparsed(p, EW_SELECTOR_RAW, p->at, p->blocks.depth);
    }
}

/* A logical pseudo-class hands the restrictions on itself down to its arguments. Others start
 * afresh, except that nothing inside :has() may be :has(). No argument has a pseudo-element. */
static bool parse_inside(ew_parser *p, ew_pseudo_id id, ew_groups allowed)
{
    const ew_groups inherited = allowed & ~EW_GROUPS_ELEMENTS;
    const ew_groups without_has = EW_GROUPS_ALL & ~(EW_GROUPS_ELEMENTS | EW_GROUP_HAS);
    const ew_groups fresh = without_has | (allowed & EW_GROUP_HAS);
    const ew_argument grammar = ew_argument_of(id);
    switch (grammar) {
    case EW_ARGUMENT_FORGIVING_LIST:
        return is_at_close(p) || ew_parse_list(p, EW_LIST_FORGIVING, inherited);
    case EW_ARGUMENT_LIST: return ew_parse_list(p, EW_LIST_PLAIN, inherited);
    case EW_ARGUMENT_RELATIVE_LIST: return ew_parse_list(p, EW_LIST_RELATIVE, without_has);
    case EW_ARGUMENT_COMPOUND:
        return ew_parse_list(p, EW_LIST_OF_ONE, fresh & ~EW_GROUP_COMBINATOR);
    case EW_ARGUMENT_COMPOUNDS:
        return ew_parse_list(p, EW_LIST_PLAIN, fresh & ~EW_GROUP_COMBINATOR);
    default:
        return parse_flat(p, grammar) && (grammar != EW_ARGUMENT_NTH_OF || !take_of(p) ||
                                          ew_parse_list(p, EW_LIST_PLAIN, inherited));
    }
}

bool ew_parse_arguments(ew_parser *p, ew_pseudo_id id, ew_groups allowed)
{
    if (p->blocks.depth == EW_SELECTOR_MAX_DEPTH)
        return ew_parser_refuse(p, &ew_rule_selector_too_deep, p->at, p->at);
    p->blocks.closers[p->blocks.depth++] = ')';
    p->deepest = EW_MAX(p->deepest, p->blocks.depth);
    p->at++;
    ew_pass_space(p);
    if (!parse_inside(p, id, allowed))
        return false;
    ew_pass_space(p);
    if (!ew_take_closer(p, ')'))
        return ew_expected(p, &a_parenthesis);
    p->blocks.depth--;
    return true;
}
