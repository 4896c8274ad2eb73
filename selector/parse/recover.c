/* What the parser does off the beaten path: faults, comments, and text that it passes unparsed. */
#include "selector/parse/parser.h"

const ew_rule ew_rule_selector_too_deep = EW_RULE(
    EW_ERR_LIMIT, "selector-too-deep", "the selector is nested past the limit of 256 levels");

static const ew_rule misplaced_element = EW_RULE(EW_ERR_SYNTAX, "misplaced-pseudo-element",
                                                 "an argument cannot hold the pseudo-element");
static const ew_rule misplaced_combinator = EW_RULE(
    EW_ERR_SYNTAX, "misplaced-combinator", "expected a single compound, without the combinator");
static const ew_rule nested_has =
    EW_RULE(EW_ERR_SYNTAX, "nested-has", ":has() cannot hold another");
static const ew_rule after_element = EW_RULE(
    EW_ERR_SYNTAX, "after-pseudo-element", "this cannot follow the pseudo-element", .joiner = ":");

bool ew_parser_refuse(ew_parser *p, const ew_rule *rule, size_t start, size_t end)
{
    p->fault = rule;
    p->fault_span = (ew_span){start, end - start};
    return false;
}

bool ew_expected(ew_parser *p, const ew_expectation *expectation)
{
    const ew_css_token token = ew_token_at(p->text, p->at);
    return ew_parser_refuse(
        p, token.type == EW_CSS_END ? &expectation->end_of_text : &expectation->other_token, p->at,
        ew_token_end(&token));
}

bool ew_refuse_group(ew_parser *p, ew_groups group, ew_groups allowed, size_t start, size_t end)
{
    if (!(allowed & EW_GROUP_PLAIN))
        return ew_parser_refuse(p, &after_element, start, end);
    if (group == EW_GROUP_COMBINATOR)
        return ew_parser_refuse(p, &misplaced_combinator, start, end);
    return ew_parser_refuse(p, group == EW_GROUP_HAS ? &nested_has : &misplaced_element, start,
                            end);
}

bool ew_pass_commented_space(ew_parser *p)
{
    bool found = false;
    for (bool closed; ew_str_has_at(p->text, p->at, "/*");) {
        const size_t end = ew_skip_comment(p->text, p->at, &closed);
        if (!closed)
            p->defects |= EW_SELECTOR_DEFECT_UNCLOSED;
        p->at = ew_skip_spaces(p->text, end);
        found |= p->at > end;
    }
    return found;
}

bool ew_add_unparsed(ew_parser *p, ew_selector_kind kind, size_t start, size_t depth)
{
    for (;;) {
        const ew_css_token token = ew_token_at(p->text, p->at);
        const bool is_end = token.type == EW_CSS_CLOSE_PAREN ||
                            (token.type == EW_CSS_COMMA && kind == EW_SELECTOR_FORGIVEN);
        if (token.type == EW_CSS_END || (is_end && p->blocks.depth == depth))
            break;
        if (!ew_track_blocks(&p->blocks, p->text, &token))
            return ew_parser_refuse(p, &ew_rule_selector_too_deep, p->at, p->at);
        p->deepest = EW_MAX(p->deepest, p->blocks.depth);
        p->has_nesting |= ew_is_delim(&token, '&'); /* CSS Nesting counts even these */
        p->at = ew_token_end(&token);
    }
    p->blocks.depth = depth;
    p->has_unparsed = true;
    ew_add_node(p, kind, 0, 0, start);
    return true;
}

void ew_trim_unparsed(ew_str text, ew_node *node)
{
    size_t end = node->start;
    for (size_t at = node->start; at < node->end;) {
        const ew_css_token token = ew_token_at(text, at);
        at = ew_token_end(&token);
        /* These two are what they are only because of the newline after them. */
        if (!ew_is_trivia(&token))
            end = token.type == EW_CSS_BAD_STRING || ew_is_delim(&token, '\\') ? at + 1 : at;
    }
    node->end = (uint32_t)end;
}
