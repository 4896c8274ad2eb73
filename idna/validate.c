#include "idna/validate.h"

#include "idna/context.h"

static const ew_name_rule inner_hyphens =
    EW_NAME_RULE(HYPHEN, "V2", "hyphens in third and fourth place");
static const ew_name_rule leading_hyphen = EW_NAME_RULE(HYPHEN, "V3", "leading hyphen");
static const ew_name_rule trailing_hyphen = EW_NAME_RULE(HYPHEN, "V3", "trailing hyphen");
static const ew_name_rule second_prefix =
    EW_NAME_RULE(PUNYCODE, "V4", "Punycode decodes to another xn-- label");
static const ew_name_rule leading_mark = EW_NAME_RULE(LEADING_MARK, "V6", "leading combining mark");
static const ew_name_rule disallowed = EW_NAME_RULE(DISALLOWED, "V7", "disallowed character");
static const ew_name_rule unmapped =
    EW_NAME_RULE(DISALLOWED, "V7", "a capital or other variant that is not mapped here");
static const ew_name_rule not_idna2008 =
    EW_NAME_RULE(DISALLOWED, "not-idna2008", "a character that IDNA2008 does not allow");
static const ew_name_rule not_std3 =
    EW_NAME_RULE(FORBIDDEN, "U1", "a character that STD 3 does not allow in a host name");
static const ew_name_rule forbidden =
    EW_NAME_RULE(FORBIDDEN, "forbidden-code-point", "forbidden character");

static const ew_name_rule *rule_against(uint32_t traits)
{
    if (traits & EW_NOT_VALID)
        return traits & EW_DISALLOWED ? &disallowed : &unmapped;
    if (traits & EW_FORBIDDEN)
        return &forbidden;
    return traits & EW_NOT_STD3 ? &not_std3 : &not_idna2008;
}

void ew_check_characters(ew_label label, uint32_t rules, ew_verdict *verdict)
{
    const uint32_t refused = ew_refused_traits(rules) & label.traits;
    for (size_t i = 0; refused && i < label.len; i++) {
        const uint32_t traits = ew_traits_of(label.chars[i]) & refused;
        if (traits)
            ew_breach(verdict, rule_against(traits), i);
    }
}

static void check_hyphens(ew_label label, ew_verdict *verdict)
{
    if (label.chars[0] == '-')
        ew_breach(verdict, &leading_hyphen, 0);
    if (label.len >= 4 && label.chars[2] == '-' && label.chars[3] == '-')
        ew_breach(verdict, &inner_hyphens, 2);
    if (label.chars[label.len - 1] == '-')
        ew_breach(verdict, &trailing_hyphen, label.len - 1);
}

void ew_validate(ew_label label, uint32_t rules, ew_verdict *verdict)
{
    ew_check_characters(label, rules, verdict);
    if (rules & EW_IDNA_CHECK_HYPHENS)
        check_hyphens(label, verdict);
    else if (ew_has_ace_prefix(label))
        ew_breach(verdict, &second_prefix, EW_WHOLE_LABEL);
    if (ew_traits_of(label.chars[0]) & EW_MARK)
        ew_breach(verdict, &leading_mark, 0);
    if (label.traits & EW_CONTEXT_J && rules & EW_IDNA_CHECK_JOINERS)
        ew_check_context_j(label, verdict);
    if (label.traits & EW_CONTEXT_O && rules & EW_IDNA_REGISTRATION)
        ew_check_context_o(label, verdict);
}
