/* The colons and the name of a pseudo, and whether it may stand where it does. */
#include "selector/parse/parser.h"

static const ew_expectation a_pseudo_name = EW_EXPECTED("pseudo-name", "a name after the colon");
static const ew_rule unknown_class =
    EW_RULE(EW_ERR_SYNTAX, "unknown-pseudo-class", "unknown pseudo-class");
static const ew_rule unknown_element =
    EW_RULE(EW_ERR_SYNTAX, "unknown-pseudo-element", "unknown pseudo-element");
static const ew_rule missing_argument = EW_RULE(
    EW_ERR_SYNTAX, "missing-argument", "expected an argument in parentheses", .joiner = " after");
static const ew_rule needless_argument =
    EW_RULE(EW_ERR_SYNTAX, "needless-argument", "expected no parentheses", .joiner = " after");

/* Says why the pseudo `id`, whose name ends at `end`, cannot be taken; or passes it after all. */
EW_COLD static bool vet_pseudo(ew_parser *p, ew_pseudo_id id, ew_groups allowed, size_t start,
                               size_t end)
{
    const ew_pseudo *const row = &ew_pseudos[id];
    const bool is_function = ew_peek(p->text, end) == '(';
    if (ew_pseudo_is_unknown(id) && !(p->options->flags & EW_SELECTOR_LENIENT))
        return ew_parser_refuse(
            p, id == EW_PSEUDO_UNKNOWN_CLASS ? &unknown_class : &unknown_element, start, end);
    if (!(row->group & allowed))
        return ew_refuse_group(p, row->group, allowed, start, end);
    if (!(row->argument & EW_ARGUMENT_MAYBE))
        return ew_parser_refuse(p, is_function ? &needless_argument : &missing_argument, start,
                                end);
    /* "url(" starts a token of another kind. */
    if (is_function && ew_token_at(p->text, p->at).type != EW_CSS_FUNCTION)
        return ew_expected(p, &a_pseudo_name);
    return true;
}

static unsigned marks_of(ew_pseudo_id id)
{
    const ew_pseudo *const row = &ew_pseudos[id];
    if (row->len == 0)
        return ew_pseudo_is_unknown(id) ? EW_SELECTOR_IS_UNKNOWN : EW_SELECTOR_IS_VENDOR;
    return row->group & (EW_GROUP_INACTIVE | EW_GROUP_SCROLLBAR) ? EW_SELECTOR_IS_VENDOR : 0;
}

const ew_node *ew_parse_pseudo_name(ew_parser *p, ew_groups allowed)
{
    const size_t start = p->at++;
    ew_pass_comments(p);
    const unsigned colons = ew_take(p, ':') ? 2 : 1;
    ew_pass_comments(p);
    bool escaped;
    const size_t end = ew_find_name(p, &escaped);
    if (end == 0) {
        ew_expected(p, &a_pseudo_name);
        return NULL;
    }
    ew_pseudo_id id = ew_find_pseudo(ew_slice(p->text, p->at, end), colons);
    if (id == EW_PSEUDO_CONTAINS && !(p->options->flags & EW_SELECTOR_ALLOW_CONTAINS))
        id = EW_PSEUDO_UNKNOWN_CLASS;
    const ew_pseudo *const row = &ew_pseudos[id];
    const bool is_function = ew_peek(p->text, end) == '(';
    const bool is_ordinary =
        row->len > 0 && row->group & allowed && is_function == (row->argument != EW_ARGUMENT_NONE);
    if (!is_ordinary && !vet_pseudo(p, id, allowed, start, end))
        return NULL;
    p->at = end;
    const ew_selector_kind kind =
        row->colons == EW_ONE_COLON ? EW_SELECTOR_PSEUDO_CLASS : EW_SELECTOR_PSEUDO_ELEMENT;
    const unsigned flags = marks_of(id) | (is_function ? EW_SELECTOR_IS_FUNCTION : 0);
    return ew_node_in(p, ew_add_node(p, kind, id, flags, start));
}
