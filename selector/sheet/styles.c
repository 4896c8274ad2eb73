/* A nested rule's selector is flattened first, with its parent as that was written, and then
 * confined like any other. */
#include "selector/sheet/styles.h"

#include "selector/edit/edit.h"

enum { MAX_FLATTENED = 256 * 1024 }; /* parsing it takes up to 50 times as much memory */

const ew_rule ew_rule_confined_too_long =
    EW_RULE(EW_ERR_LIMIT, "confined-too-long",
            "the confined sheet would be over the limit of 16 times its size plus 8 MiB");
static const ew_rule flattened_too_long =
    EW_RULE(EW_ERR_LIMIT, "flattened-too-long",
            "a nested rule's selector would be over the limit of 256 KiB", .joiner = ":");
static const ew_rule invalid_member =
    EW_RULE(EW_ERR_UNSUPPORTED, "invalid-member", "leaving out the invalid selector",
            .defect = EW_SELECTOR_DEFECT_LEFT_OUT);

static ew_span texts_since(const ew_styles *styles, size_t mark)
{
    return (ew_span){mark, styles->texts.len - mark};
}

/* Appends a part of `texts` to `texts`. False if the budget does not allow it. */
static bool repeat_text(ew_styles *styles, ew_span span, ew_confined *state)
{
    if (span.length > state->budget)
        return false;
    state->budget -= span.length;
    if (span.length > 0 && ew_room(&styles->texts, span.length))
        ew_put_str(&styles->texts, ew_styles_text(styles, span));
    return true;
}

/* Writes one form of the rule's list, with the guards of the rules around it. */
static bool make_list(ew_styles *styles, const ew_confinement *list, ew_span guards,
                      ew_confined *state, ew_span *made)
{
    const size_t mark = styles->texts.len;
    const bool fits = ew_put_confined(&styles->texts, list, state) &&
                      (styles->texts.len == mark || repeat_text(styles, guards, state));
    *made = texts_since(styles, mark);
    return fits;
}

static bool make_lists(ew_styles *styles, ew_style *style, const ew_confinement *list)
{
    ew_confined state = {.budget = styles->budget};
    bool fits = make_list(styles, list, style->guards, &state, &style->confined);
    style->for_inherit = style->confined;
    state.omits_body = true;
    fits = fits &&
           (!state.has_body || make_list(styles, list, style->guards, &state, &style->for_inherit));
    const size_t mark = styles->texts.len;
    fits = fits && repeat_text(styles, style->guards, &state) &&
           ew_put_vendor_guards(&styles->texts, list, &state);
    style->guards = texts_since(styles, mark);
    styles->budget = state.budget;
    return fits;
}

/* Confines `flat`, which is what the rule's own selector, `written`, comes to. */
static ew_status confine_selector(ew_styles *styles, ew_style *style, const ew_css_item *item,
                                  const ew_selector *written, const ew_selector *flat)
{
    const size_t offset = item->span.offset;
    ew_confinement list;
    const ew_rule *const broken = ew_confinement_open(&list, styles->scope, flat);
    if (broken)
        return ew_fail(styles->scope->error, broken, offset, 0);
    style->prelude = item->text;
    const bool fits = make_lists(styles, style, &list);
    if (written->defects & EW_SELECTOR_DEFECT_FORGIVEN) {
        for (const ew_node *node = written->nodes; node < ew_after(written->nodes); node++)
            if (node->kind == EW_SELECTOR_FORGIVEN)
                ew_scope_report(styles->scope, &invalid_member,
                                (ew_span){offset + node->start, node->end - node->start});
    }
    ew_report_left_out(&list, written, offset);
    ew_confinement_close(&list);
    if (styles->texts.failed)
        return ew_fail(styles->scope->error, &ew_rule_no_memory, 0, 0);
    return fits ? EW_OK : ew_fail(styles->scope->error, &ew_rule_confined_too_long, offset, 0);
}

/* The parser gives a place in a selector, which may not be in the sheet, so the rule is blamed. */
static ew_status fail_at(const ew_styles *styles, const ew_css_item *item)
{
    const ew_error *const fault = &styles->fault;
    if (fault->status == EW_ERR_SYNTAX)
        return EW_ERR_SYNTAX;
    const ew_rule rule = {.status = fault->status, .name = fault->rule, .message = fault->message};
    return ew_fail(styles->scope->error, &rule, item->span.offset, 0);
}

/* Puts `written` on `texts` with the selector of the rule around it for each "&". */
static ew_status flatten(ew_styles *styles, ew_style *style, const ew_css_item *item,
                         const ew_selector *written)
{
    EW_SCRATCH(parent, char, 256);
    ew_put_string(&parent, ":is(");
    ew_put_str(&parent, style->flattened.length > 0 ? ew_styles_text(styles, style->flattened)
                                                    : style->prelude);
    ew_put_byte(&parent, ')');
    const size_t mark = styles->texts.len;
    const ew_status status =
        parent.failed ? EW_ERR_NO_MEMORY
                      : ew_put_resolved(&styles->texts, written, ew_buf_text(&parent), 0, NULL);
    ew_scratch_release(&parent);
    style->flattened = texts_since(styles, mark);
    if (status == EW_ERR_NO_MEMORY)
        return ew_fail(styles->scope->error, &ew_rule_no_memory, 0, 0);
    if (status != EW_OK || style->flattened.length > MAX_FLATTENED)
        return ew_fail(styles->scope->error, &flattened_too_long, item->span.offset,
                       item->span.length);
    if (style->flattened.length > styles->budget)
        return ew_fail(styles->scope->error, &ew_rule_confined_too_long, item->span.offset, 0);
    styles->budget -= style->flattened.length;
    return EW_OK;
}

EW_NOINLINE static ew_status confine_nested(ew_styles *styles, ew_style *style,
                                            const ew_css_item *item, const ew_selector *written)
{
    ew_status status = flatten(styles, style, item, written);
    if (status != EW_OK)
        return status;
    ew_selector *flat;
    status = ew_parse_piece(ew_styles_text(styles, style->flattened), &(ew_selector_options){0},
                            &flat, &styles->fault);
    if (status != EW_OK)
        return fail_at(styles, item);
    status = confine_selector(styles, style, item, written, flat);
    ew_selector_free(flat);
    return status;
}

static ew_status enter_style(ew_styles *styles, const ew_css_item *item, ew_style *style)
{
    static const ew_selector_options outermost = {0};
    static const ew_selector_options nested = {.flags = EW_SELECTOR_NESTED};
    const bool is_nested = style->prelude.len > 0;
    const ew_status status = ew_parse_in_place(item->text, is_nested ? &nested : &outermost,
                                               &styles->parsed, &styles->fault);
    if (status != EW_OK)
        return fail_at(styles, item);
    const ew_selector *const written = EW_ITEMS(&styles->parsed, ew_selector);
    /* A prelude has its brackets closed, so it seems open only where a line end was trimmed. */
    if (written->defects & EW_SELECTOR_DEFECT_UNCLOSED)
        return EW_ERR_SYNTAX;
    return is_nested ? confine_nested(styles, style, item, written)
                     : confine_selector(styles, style, item, written, written);
}

/* The tree of a long list can be 24 times as large as the sheet. So it is never held beside the
 * room that earlier rules have left in `texts`, and is freed before the list is written. */
EW_COLD static ew_status enter_long_style(ew_styles *styles, const ew_css_item *item,
                                          ew_style *style)
{
    if (style->prelude.len > 0)
        return ew_fail(styles->scope->error, &flattened_too_long, item->span.offset,
                       item->span.length);
    ew_styles_close(styles);
    ew_styles_open(styles, styles->scope, styles->budget);
    const ew_status status = enter_style(styles, item, style);
    ew_buf_free(&styles->parsed);
    ew_buf_free(&styles->scope->facts);
    styles->parsed = (ew_buf)EW_BUF_ON(styles->parsed_stack);
    return status;
}

ew_status ew_enter_style(ew_styles *styles, const ew_css_item *item, ew_style *style)
{
    return item->text.len > MAX_FLATTENED ? enter_long_style(styles, item, style)
                                          : enter_style(styles, item, style);
}

void ew_styles_open(ew_styles *styles, ew_scope *scope, size_t budget)
{
    styles->scope = scope;
    styles->texts = (ew_buf)EW_BUF_ON(styles->texts_stack);
    styles->budget = budget;
    styles->parsed = (ew_buf)EW_BUF_ON(styles->parsed_stack);
    styles->fault = (ew_error){0};
}

void ew_styles_close(ew_styles *styles)
{
    ew_scratch_release(&styles->texts);
    ew_scratch_release(&styles->parsed);
}
