/* Confining one declaration. */
#include "selector/sheet/confiner.h"

#include "selector/sheet/components.h"
#include "selector/write/write.h"

static const ew_rule loads_code =
    EW_RULE(EW_ERR_UNSUPPORTED, "unsafe-property", "leaving out what old browsers load code for",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule refused =
    EW_RULE(EW_ERR_UNSUPPORTED, "refused-declaration", "leaving out what the caller refused",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule bad_replacement = EW_RULE(
    EW_ERR_UNSUPPORTED, "bad-replacement", "leaving out what the caller gave no single value for",
    .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);

enum { LOADS_CODE = UINT8_MAX };

typedef struct property {
    ew_str name;
    unsigned need; /* an ew_naming, or LOADS_CODE */
} property;

/* clang-format off */
#define NAME(literal) {(literal), sizeof(literal) - 1}
/* clang-format on */

/* The properties that need care. */
static const property properties[] = {
    {NAME("animation"), EW_NAMING_ANIMATION},
    {NAME("animation-name"), EW_NAMING_KEYFRAMES},
    {NAME("backdrop-filter"), EW_NAMING_ELEMENTS},
    {NAME("behavior"), LOADS_CODE},
    {NAME("binding"), LOADS_CODE},
    {NAME("clip-path"), EW_NAMING_ELEMENTS},
    {NAME("container"), EW_NAMING_CONTAINERS},
    {NAME("container-name"), EW_NAMING_CONTAINERS},
    {NAME("counter-increment"), EW_NAMING_COUNTERS},
    {NAME("counter-reset"), EW_NAMING_COUNTERS},
    {NAME("counter-set"), EW_NAMING_COUNTERS},
    {NAME("fill"), EW_NAMING_ELEMENTS},
    {NAME("filter"), EW_NAMING_ELEMENTS},
    {NAME("font"), EW_NAMING_FONT},
    {NAME("font-family"), EW_NAMING_FAMILIES},
    {NAME("list-style"), EW_NAMING_COUNTER_STYLES},
    {NAME("list-style-type"), EW_NAMING_COUNTER_STYLES},
    {NAME("marker"), EW_NAMING_ELEMENTS},
    {NAME("marker-start"), EW_NAMING_ELEMENTS},
    {NAME("marker-mid"), EW_NAMING_ELEMENTS},
    {NAME("marker-end"), EW_NAMING_ELEMENTS},
    {NAME("mask"), EW_NAMING_ELEMENTS},
    {NAME("mask-image"), EW_NAMING_ELEMENTS},
    {NAME("offset"), EW_NAMING_ELEMENTS},
    {NAME("offset-path"), EW_NAMING_ELEMENTS},
    {NAME("stroke"), EW_NAMING_ELEMENTS},
    {NAME("view-transition-name"), EW_NAMING_TRANSITIONS},
    {NAME("view-transition-class"), EW_NAMING_TRANSITIONS},
    {NAME("view-transition-group"), EW_NAMING_TRANSITIONS},
};

/* `name` is decoded, and has no vendor. The compiler unrolls the loop into a search by length. */
EW_INLINE unsigned need_of_property(ew_str name)
{
#pragma GCC unroll 32
    for (size_t i = 0; i < EW_COUNT(properties); i++)
        if (name.len == properties[i].name.len &&
            (name.data[0] | 0x20) == properties[i].name.data[0] &&
            ew_str_alike(name, properties[i].name, true))
            return properties[i].need;
    return EW_NAMING_NONE;
}

EW_INLINE ew_str without_vendor(ew_str name)
{
    const char *const hyphen =
        ew_peek(name, 0) == '-' ? memchr(name.data + 1, '-', name.len - 1) : NULL;
    return hyphen ? ew_slice_from(name, (size_t)(hyphen + 1 - name.data)) : name;
}

EW_INLINE unsigned need_of(ew_str name, ew_at_rule parent)
{
    if (ew_str_has_at(name, 0, "--"))
        return EW_NAMING_VARIABLE;
    if (parent == EW_AT_FONT_FACE && ew_str_is(name, "font-family"))
        return EW_NAMING_FONT_FACE;
    if (parent == EW_AT_DASHED && ew_str_is(name, "initial-value"))
        return EW_NAMING_VARIABLE;
    if (parent == EW_AT_COUNTER_STYLE && ew_is_among(name, "system fallback speak-as "))
        return EW_NAMING_COUNTER_STYLES;
    return need_of_property(without_vendor(name));
}

/* Appends the declaration's name, and says what it needs. */
EW_INLINE unsigned put_name(ew_confiner *c, ew_str name, ew_at_rule parent)
{
    const size_t start = (size_t)(name.data - c->sheet.data);
    if (ew_skip_ascii_name(c->sheet, start) == start + name.len) {
        if (ew_str_has_at(name, 0, "--"))
            ew_put_new_plain_name(c->out, &c->names, name);
        else
            ew_put_str(c->out, name);
        return need_of(name, parent);
    }
    const ew_css_token token = ew_token_at(name, 0);
    if (ew_is_dashed(name))
        ew_put_new_name(c->out, &c->names, &token);
    else
        ew_put_css_token(c->out, name, &token);
    const ew_keyword keyword = ew_keyword_of(name);
    return need_of(ew_str_of(keyword.text), parent);
}

/* The caller's text must not be able to end the declaration, or turn it into a rule. */
static const ew_rule *put_replacement(ew_confiner *c, const ew_value *old, ew_str text)
{
    const unsigned block = ew_is_dashed(old->item->name) ? 0 : EW_STOP_AT_OPEN_CURLY;
    ew_components found;
    ew_pass_components(text, 0, EW_STOP_AT_SEMICOLON | block, &found);
    if (found.stop < text.len)
        return &bad_replacement;
    return ew_put_value(
        c, &(ew_value){.text = text, .end = text.len, .naming = old->naming, .item = old->item});
}

EW_NOINLINE static const ew_rule *put_judged_value(ew_confiner *c, const ew_value *value)
{
    EW_SCRATCH(name, char, 64);
    EW_SCRATCH(text, char, 256);
    EW_SCRATCH(replacement, char, 256);
    const ew_rule *broken = NULL;
    if (ew_css_item_name(value->item, &name) != EW_OK ||
        ew_css_item_text(value->item, &text) != EW_OK) {
        c->out->failed = true;
    } else {
        switch (c->options->judge_declaration(ew_buf_text(&name), ew_buf_text(&text), &replacement,
                                              c->options->user)) {
        case EW_CSS_AS_USUAL:
        case EW_CSS_KEEP: broken = ew_put_value(c, value); break;
        case EW_CSS_REWRITE: broken = put_replacement(c, value, ew_buf_text(&replacement)); break;
        default: broken = &refused;
        }
    }
    ew_scratch_release(&name);
    ew_scratch_release(&text);
    ew_scratch_release(&replacement);
    return broken;
}

void ew_put_declaration(ew_confiner *c, const ew_css_item *item, ew_at_rule parent)
{
    ew_buf *const out = c->out;
    const size_t mark = out->len;
    const unsigned need = put_name(c, item->name, parent);
    const ew_rule *broken = &loads_code;
    ew_put_byte(out, ':');
    if (need != LOADS_CODE) {
        const ew_value value = ew_value_of(c, item, (ew_naming)need);
        broken =
            c->options->judge_declaration ? put_judged_value(c, &value) : ew_put_value(c, &value);
    }
    if (broken) {
        out->len = mark;
        ew_scope_report(&c->scope, broken, item->span);
        return;
    }
    if (item->text.len == 0) /* older browsers refuse a variable without even a space */
        ew_put_byte(out, ' ');
    if (item->is_important)
        ew_put_string(out, "!important");
    ew_put_byte(out, ';');
}
