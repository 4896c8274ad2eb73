/* Telling names from keywords. Names that the host could have too, such as those of keyframes and
 * counters, are all changed. Families and counter styles may be the browser's own, so only those
 * that the sheet defines are. */
#include "selector/sheet/confiner.h"

static ew_str text_of(const ew_value *value, const ew_css_token *token)
{
    return ew_slice(value->text, token->span.offset, ew_token_end(token));
}

/* The parts of the `animation` shorthand that have keywords. */
static const char *const animation_keywords[] = {
    "linear ease ease-in ease-out ease-in-out step-start step-end steps cubic-bezier ",
    "infinite ",
    "normal reverse alternate alternate-reverse ",
    "forwards backwards both ",
    "running paused ",
    "auto "};
enum { EASING = 1 << 0, ITERATIONS = 1 << 1 };

static unsigned animation_part_of(const ew_css_token *token)
{
    if (token->type == EW_CSS_NUMBER)
        return ITERATIONS;
    if (token->type == EW_CSS_FUNCTION)
        return ew_is_among(token->value, animation_keywords[0]) ? EASING : 0;
    if (token->type != EW_CSS_IDENT || ew_is_among(token->value, "steps cubic-bezier "))
        return 0;
    for (size_t i = 0; i < EW_COUNT(animation_keywords); i++)
        if (ew_is_among(token->value, animation_keywords[i]))
            return 1U << i;
    return 0;
}

static bool is_keyframes_name(const ew_css_token *token)
{
    return token->type == EW_CSS_STRING ||
           (token->type == EW_CSS_IDENT &&
            !ew_is_among(token->value, "none " EW_CSS_WIDE_KEYWORDS));
}

/* CSS Animations section 3.9: a keyword is a name once its own part has a value, as the second one
 * is in "ease 1s ease". */
static bool is_name_in_animation(ew_renaming *r, const ew_css_token *token)
{
    if (token->type == EW_CSS_COMMA)
        r->animation_parts = 0;
    const unsigned new_part = animation_part_of(token) & ~r->animation_parts;
    r->animation_parts |= new_part;
    return !new_part && is_keyframes_name(token);
}

static bool is_name_in_variable(ew_confiner *c, ew_str name, const ew_css_token *token)
{
    return (ew_sheet_defines(&c->names, EW_NAME_KEYFRAMES, name) && !animation_part_of(token) &&
            is_keyframes_name(token)) ||
           ew_sheet_defines(&c->names, EW_NAME_COUNTER_STYLE, name);
}

static bool is_name(ew_confiner *c, ew_renaming *r, ew_str text, ew_naming naming,
                    const ew_css_token *token)
{
    if (naming == EW_NAMING_ANIMATION)
        return is_name_in_animation(r, token);
    if (naming == EW_NAMING_KEYFRAMES)
        return is_keyframes_name(token);
    if (token->type != EW_CSS_IDENT)
        return false;
    switch (naming) {
    case EW_NAMING_VARIABLE: return is_name_in_variable(c, text, token);
    case EW_NAMING_COUNTERS:
    case EW_NAMING_COUNTER_READ: return !ew_is_among(text, "none list-item " EW_CSS_WIDE_KEYWORDS);
    case EW_NAMING_COUNTER_STYLES: return ew_sheet_defines(&c->names, EW_NAME_COUNTER_STYLE, text);
    case EW_NAMING_CONTAINERS:
        return !r->has_slash && !ew_is_among(text, "none not and or " EW_CSS_WIDE_KEYWORDS);
    case EW_NAMING_TRANSITIONS:
        return !ew_is_among(text,
                            "none auto match-element normal contain nearest " EW_CSS_WIDE_KEYWORDS);
    case EW_NAMING_LAYERS: return r->delim_before != '.';
    default: return false;
    }
}

/* In the `font` shorthand, the families follow the size and the line height. */
static bool may_start_family_in_font(ew_renaming *r, const ew_css_token *token)
{
    const bool had_size = r->has_font_size;
    if (token->type != EW_CSS_IDENT)
        r->has_font_size |= token->type != EW_CSS_NUMBER || token->span.length == 1; /* not 700 */
    else if (!had_size)
        r->has_font_size = ew_is_among(token->value, "xx-small x-small small medium large x-large "
                                                     "xx-large xxx-large smaller larger ");
    return token->type == EW_CSS_STRING || (had_size && r->delim_before != '/');
}

static bool is_generic_family(ew_str family)
{
    return ew_is_among(
        family, "serif sans-serif monospace cursive fantasy system-ui math emoji "
                "fangsong ui-serif ui-sans-serif ui-monospace ui-rounded " EW_CSS_WIDE_KEYWORDS);
}

/* A style attribute does not know the sheet's families, so it asks for both names. */
static size_t rename_family(ew_confiner *c, ew_renaming *r, const ew_value *value, ew_naming naming,
                            const ew_css_token *token)
{
    const size_t start = token->span.offset;
    const bool writes_both =
        c->options->flags & EW_CSS_DECLARATIONS && naming != EW_NAMING_VARIABLE;
    const bool may_be_new =
        writes_both || c->names.kinds & EW_NAME_FAMILY || naming == EW_NAMING_FONT_FACE;
    if (!may_be_new || start < r->tried_until ||
        (token->type != EW_CSS_IDENT && token->type != EW_CSS_STRING))
        return 0;
    const ew_str text = ew_slice(value->text, 0, value->end);
    r->tried_until = ew_skip_family(text, start);
    const ew_str family = ew_slice(text, start, r->tried_until);
    if (naming != EW_NAMING_FONT_FACE) {
        const unsigned next = ew_peek(text, ew_skip_trivia(text, r->tried_until));
        if ((next != ',' && next != ')' && next != EW_END_OF_TEXT) || is_generic_family(family) ||
            !(writes_both || ew_sheet_defines(&c->names, EW_NAME_FAMILY, family)))
            return 0;
    }
    ew_put_new_family(c->out, &c->names, family);
    if (!writes_both)
        return r->tried_until;
    ew_put_string(c->out, ", ");
    return 0;
}

static bool may_start_family(ew_renaming *r, ew_naming naming, const ew_css_token *token)
{
    if (naming == EW_NAMING_FONT)
        return may_start_family_in_font(r, token);
    return naming == EW_NAMING_FAMILIES || naming == EW_NAMING_FONT_FACE ||
           naming == EW_NAMING_VARIABLE;
}

bool ew_may_need_renaming(const ew_confiner *c, const ew_value *value)
{
    if (value->naming == EW_NAMING_ELEMENTS)
        return false;
    const bool has_families =
        value->naming == EW_NAMING_FONT || value->naming == EW_NAMING_FAMILIES;
    const bool needs_definition = value->naming == EW_NAMING_VARIABLE ||
                                  value->naming == EW_NAMING_COUNTER_STYLES ||
                                  (has_families && !(c->options->flags & EW_CSS_DECLARATIONS));
    return !needs_definition ||
           ew_may_mention_name(&c->names, value->text, value->start, value->end);
}

size_t ew_rename(ew_confiner *c, ew_renaming *r, const ew_value *value, ew_naming naming,
                 const ew_css_token *token)
{
    size_t end = may_start_family(r, naming, token) ? rename_family(c, r, value, naming, token) : 0;
    if (end == 0 && is_name(c, r, text_of(value, token), naming, token)) {
        ew_put_new_name(c->out, &c->names, token);
        end = ew_token_end(token);
    }
    r->delim_before = (char)(token->type == EW_CSS_DELIM ? token->value.data[0] : 0);
    r->has_slash |= r->delim_before == '/';
    return end;
}
