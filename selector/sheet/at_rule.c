/* Sorting at-rules by what the confiner does with them. */
#include "selector/sheet/names.h"

static ew_at_rule at_rule_named(ew_str name)
{
    static const struct {
        char name[sizeof "-webkit-keyframes"];
        uint8_t rule;
    } rows[] = {{"media", EW_AT_CONDITION},
                {"supports", EW_AT_CONDITION},
                {"starting-style", EW_AT_CONDITION},
                {"container", EW_AT_CONTAINER},
                {"layer", EW_AT_LAYER},
                {"keyframes", EW_AT_KEYFRAMES},
                {"-webkit-keyframes", EW_AT_KEYFRAMES},
                {"-moz-keyframes", EW_AT_KEYFRAMES},
                {"-o-keyframes", EW_AT_KEYFRAMES},
                {"font-face", EW_AT_FONT_FACE},
                {"counter-style", EW_AT_COUNTER_STYLE},
                {"property", EW_AT_DASHED},
                {"position-try", EW_AT_DASHED},
                {"charset", EW_AT_CHARSET}};
    const ew_keyword keyword = ew_keyword_of(name);
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        if (keyword.text[0] == rows[i].name[0] && strcmp(keyword.text, rows[i].name) == 0)
            return (ew_at_rule)rows[i].rule;
    return EW_AT_OTHER;
}

/* A name that browsers refuse must not become valid by being changed. */
static bool has_fitting_prelude(ew_at_rule rule, ew_str prelude)
{
    const ew_css_token name = ew_token_at(prelude, 0);
    const bool is_alone = name.span.length == prelude.len;
    const bool is_ident = is_alone && name.type == EW_CSS_IDENT;
    switch (rule) {
    case EW_AT_KEYFRAMES:
        return (is_alone && name.type == EW_CSS_STRING) ||
               (is_ident && !ew_is_among(name.value, "none " EW_CSS_WIDE_KEYWORDS));
    case EW_AT_COUNTER_STYLE:
        return is_ident &&
               !ew_is_among(name.value, "none decimal disc square circle disclosure-open "
                                        "disclosure-closed " EW_CSS_WIDE_KEYWORDS);
    case EW_AT_DASHED: return is_ident && ew_is_dashed(name.value);
    case EW_AT_FONT_FACE: return prelude.len == 0;
    default: return true;
    }
}

ew_at_rule ew_at_rule_of(const ew_css_item *item)
{
    const ew_at_rule rule = at_rule_named(item->name);
    if (!item->has_block)
        return rule == EW_AT_LAYER || rule == EW_AT_CHARSET ? rule : EW_AT_OTHER;
    if (rule == EW_AT_CONDITION)
        return rule;
    return rule != EW_AT_CHARSET && has_fitting_prelude(rule, item->text) ? rule : EW_AT_OTHER;
}
