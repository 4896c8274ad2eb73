/* Confining a sheet's rules, in one pass over its items.
 *
 * The result has no nested style rules, since "&" is not safe in markup. Each block that is open
 * in the input has a level. A style rule's block is opened in the output only when a declaration
 * needs it, and closed again before any rule, so declarations keep their place:
 *
 *     p { a: b; @media print { c: d } e: f }
 *     #m p{a:b;} @media print{#m p{c:d;}} #m p{e:f;}
 */
#include "selector/sheet/confiner.h"

#include "selector/edit/edit.h"
#include "selector/write/write.h"

enum {
    KNOWN_FLAGS = EW_SELECTOR_KEEP_STATES | EW_CSS_KEEP_URLS | EW_CSS_DECLARATIONS,
    MOST_GROWTH = 16,
    FREE_OUTPUT = 8 * 1024 * 1024,
    MAX_FLATTENED = 256 * 1024 /* parsing it takes up to 50 times as much memory */
};

static const ew_rule output_too_long =
    EW_RULE(EW_ERR_LIMIT, "confined-too-long",
            "the confined sheet would be over the limit of 16 times its size plus 8 MiB");
static const ew_rule flattened_too_long =
    EW_RULE(EW_ERR_LIMIT, "flattened-too-long",
            "a nested rule's selector would be over the limit of 256 KiB", .joiner = ":");
static const ew_rule invalid_text =
    EW_RULE(EW_ERR_UNSUPPORTED, "invalid-css", "leaving out what is not a rule or a declaration",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule invalid_selector =
    EW_RULE(EW_ERR_UNSUPPORTED, "invalid-selector", "leaving out the rule for the invalid selector",
            .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule invalid_member =
    EW_RULE(EW_ERR_UNSUPPORTED, "invalid-member", "leaving out the invalid selector",
            .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule unconfinable =
    EW_RULE(EW_ERR_UNSUPPORTED, "at-rule", "leaving out an at-rule that cannot be confined",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule other_charset =
    EW_RULE(EW_ERR_UNSUPPORTED, "sheet-charset", "reading the sheet as UTF-8, and leaving out",
            .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule misplaced =
    EW_RULE(EW_ERR_UNSUPPORTED, "misplaced-rule", "leaving out a rule that cannot stand here",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);

/* What a block may hold. */
typedef enum contents { RULES, NESTED, KEYFRAMES, DECLARATIONS } contents;

/* A style rule's selectors. The spans lie in `texts`. */
typedef struct style {
    ew_str prelude;
    ew_span flattened; /* empty unless the rule is nested */
    size_t depth;      /* of the parentheses in that, or else in the prelude */
    ew_span confined;
    ew_span for_inherit; /* the same, but without the members that select body */
    ew_span guards;      /* as ew_put_vendor_guards() gives them, with those of outer rules */
} style;

typedef struct level {
    contents contents;
    ew_at_rule at_rule; /* EW_AT_OTHER for the top level, a style rule or a keyframe */
    bool has_brace;     /* its block is open in the output */
    bool is_in_layer;
    size_t texts_mark;
    style style; /* the innermost style rule, if the contents are NESTED */
} level;

typedef struct job {
    ew_confiner c;
    ew_css_reader reader;
    ew_error *error;
    ew_buf parsed;  /* the selector of the rule that is being opened */
    ew_error fault; /* what the parser said of a selector */
    ew_buf levels;
    level *top;
    ew_buf texts;    /* a stack, with the selectors of the open style rules */
    size_t budget;   /* the bytes that may still be put there */
    ew_span written; /* the selector whose block is open in the output; empty if none is */
} job;

static ew_str text_at(const job *j, ew_span span)
{
    return (ew_str){j->texts.data + span.offset, span.length};
}

static ew_span texts_since(const job *j, size_t mark)
{
    return (ew_span){mark, j->texts.len - mark};
}

static void close_style_block(job *j)
{
    if (j->written.length > 0)
        ew_put_string(j->c.out, "}\n");
    j->written.length = 0;
}

/* Adds a level that starts as a copy of its parent. False for want of memory. */
static bool push_level(job *j, contents held, ew_at_rule at_rule)
{
    level *const inner = (level *)(void *)ew_room(&j->levels, sizeof(level));
    if (!inner)
        return false;
    j->levels.len += sizeof(level);
    *inner = inner[-1];
    inner->contents = held;
    inner->at_rule = at_rule;
    inner->has_brace = false;
    inner->texts_mark = j->texts.len;
    j->top = inner;
    return true;
}

static void pop_level(job *j)
{
    if (j->top->has_brace)
        ew_put_string(j->c.out, "}\n");
    j->texts.len = j->top->texts_mark;
    j->levels.len -= sizeof(level);
    j->top--;
}

static void leave_out(job *j, const ew_css_item *item, const ew_rule *reason)
{
    ew_scope_report(&j->c.scope, reason, item->span);
    if (item->has_block)
        ew_css_skip_block(&j->reader);
}

static ew_status no_memory(const job *j)
{
    return ew_fail(j->error, &ew_rule_no_memory, 0, 0);
}

/* Appends a part of `texts` to `texts`. False if the budget does not allow it. */
static bool repeat_text(job *j, ew_span span, ew_confined *state)
{
    if (span.length > state->budget)
        return false;
    state->budget -= span.length;
    if (span.length > 0 && ew_room(&j->texts, span.length))
        ew_put_str(&j->texts, text_at(j, span));
    return true;
}

/* Writes one form of the rule's list, with the guards of the rules around it. */
static bool make_list(job *j, const ew_confinement *list, ew_confined *state, ew_span *made)
{
    const size_t mark = j->texts.len;
    const bool fits = ew_put_confined(&j->texts, list, state) &&
                      (j->texts.len == mark || repeat_text(j, j->top[-1].style.guards, state));
    *made = texts_since(j, mark);
    return fits;
}

static bool make_lists(job *j, const ew_confinement *list)
{
    style *const s = &j->top->style;
    ew_confined state = {.budget = j->budget};
    bool fits = make_list(j, list, &state, &s->confined);
    s->for_inherit = s->confined;
    state.omits_body = true;
    fits = fits && (!state.has_body || make_list(j, list, &state, &s->for_inherit));
    const size_t mark = j->texts.len;
    fits =
        fits && repeat_text(j, s->guards, &state) && ew_put_vendor_guards(&j->texts, list, &state);
    s->guards = texts_since(j, mark);
    j->budget = state.budget;
    return fits;
}

/* Confines `flat`, which is what the rule's own selector, `written`, comes to. */
static ew_status confine_selector(job *j, const ew_css_item *item, const ew_selector *written,
                                  const ew_selector *flat)
{
    const size_t offset = item->span.offset;
    ew_confinement list;
    const ew_status status = ew_confinement_open(&list, &j->c.scope, flat);
    if (status != EW_OK)
        return status;
    j->top->style.prelude = item->text;
    j->top->style.depth = flat->depth;
    const bool fits = make_lists(j, &list);
    if (written->defects & EW_SELECTOR_DEFECT_FORGIVEN) {
        for (const ew_node *node = written->nodes; node < ew_after(written->nodes); node++)
            if (node->kind == EW_SELECTOR_FORGIVEN)
                ew_scope_report(&j->c.scope, &invalid_member,
                                (ew_span){offset + node->start, node->end - node->start});
    }
    ew_report_left_out(&list, written, offset);
    ew_confinement_close(&list);
    if (j->texts.failed)
        return no_memory(j);
    return fits ? EW_OK : ew_fail(j->error, &output_too_long, offset, 0);
}

/* The parser gives a place in a selector, which may not be in the sheet, so the rule is blamed. */
static ew_status fail_at(const job *j, const ew_css_item *item)
{
    const ew_error *const fault = &j->fault;
    const ew_rule rule = {.status = fault->status, .name = fault->rule, .message = fault->message};
    return ew_fail(j->error, &rule, item->span.offset, 0);
}

/* Puts `written` on `texts` with the selector of the rule around it for each "&". */
static ew_status flatten(job *j, const ew_css_item *item, const ew_selector *written)
{
    style *const s = &j->top->style; /* it is still a copy of the outer rule's */
    EW_SCRATCH(parent, char, 256);
    ew_put_string(&parent, ":is(");
    ew_put_str(&parent, s->flattened.length > 0 ? text_at(j, s->flattened) : s->prelude);
    ew_put_byte(&parent, ')');
    const size_t mark = j->texts.len;
    const ew_status status =
        parent.failed ? EW_ERR_NO_MEMORY
                      : ew_put_resolved(&j->texts, written, ew_buf_text(&parent), 0, NULL);
    ew_scratch_release(&parent);
    s->flattened = texts_since(j, mark);
    if (status == EW_ERR_NO_MEMORY)
        return no_memory(j);
    if (status != EW_OK || s->flattened.length > MAX_FLATTENED)
        return ew_fail(j->error, &flattened_too_long, item->span.offset, item->span.length);
    if (s->flattened.length > j->budget)
        return ew_fail(j->error, &output_too_long, item->span.offset, 0);
    j->budget -= s->flattened.length;
    return EW_OK;
}

EW_NOINLINE static ew_status confine_nested(job *j, const ew_css_item *item,
                                            const ew_selector *written)
{
    ew_status status = flatten(j, item, written);
    if (status != EW_OK)
        return status;
    ew_selector *flat;
    if (ew_parse_piece(text_at(j, j->top->style.flattened), &(ew_selector_options){0}, &flat,
                       &j->fault) != EW_OK)
        return fail_at(j, item);
    status = confine_selector(j, item, written, flat);
    ew_selector_free(flat);
    return status;
}

static ew_status open_style_rule(job *j, const ew_css_item *item)
{
    static const ew_selector_options outermost = {0};
    static const ew_selector_options nested = {.flags = EW_SELECTOR_NESTED};
    const bool is_nested = j->top->contents == NESTED;
    const ew_status status =
        ew_parse_in_place(item->text, is_nested ? &nested : &outermost, &j->parsed, &j->fault);
    if (status != EW_OK && status != EW_ERR_SYNTAX)
        return fail_at(j, item);
    const ew_selector *const written = EW_ITEMS(&j->parsed, ew_selector);
    /* A prelude has its brackets closed, so it seems open only where a line end was trimmed. */
    if (status == EW_ERR_SYNTAX || written->defects & EW_SELECTOR_DEFECT_UNCLOSED) {
        leave_out(j, item, &invalid_selector);
        return EW_OK;
    }
    if (!push_level(j, NESTED, EW_AT_OTHER))
        return no_memory(j);
    return is_nested ? confine_nested(j, item, written)
                     : confine_selector(j, item, written, written);
}

static bool is_group(ew_at_rule rule)
{
    return rule == EW_AT_CONDITION || rule == EW_AT_CONTAINER || rule == EW_AT_LAYER;
}

/* A layer inside another has a name only there. */
static ew_naming naming_of_prelude(const job *j, ew_at_rule rule)
{
    switch (rule) {
    case EW_AT_CONTAINER: return EW_NAMING_CONTAINERS;
    case EW_AT_LAYER: return j->top->is_in_layer ? EW_NAMING_NONE : EW_NAMING_LAYERS;
    case EW_AT_KEYFRAMES:
    case EW_AT_COUNTER_STYLE: return EW_NAMING_KEYFRAMES; /* its one token is the name */
    default: return EW_NAMING_NONE;
    }
}

static contents contents_of(const job *j, ew_at_rule rule)
{
    if (is_group(rule))
        return j->top->contents;
    return rule == EW_AT_KEYFRAMES ? KEYFRAMES : DECLARATIONS;
}

/* Writes an at-rule, or with EW_AT_OTHER a keyframe, as far as the inside of its block. */
static ew_status open_other_rule(job *j, const ew_css_item *item, ew_at_rule rule)
{
    ew_buf *const out = j->c.out;
    const size_t mark = out->len;
    if (rule != EW_AT_OTHER) {
        ew_put_byte(out, '@');
        ew_put_string(out, ew_keyword_of(item->name).text);
        ew_put(out, " ", item->text.len > 0 ? 1 : 0);
    }
    ew_value prelude = ew_value_of(&j->c, item, naming_of_prelude(j, rule));
    prelude.is_condition = rule == EW_AT_CONDITION || rule == EW_AT_CONTAINER;
    const ew_rule *const broken = ew_put_value(&j->c, &prelude);
    if (broken) {
        out->len = mark;
        leave_out(j, item, broken);
        return EW_OK;
    }
    if (!item->has_block) {
        ew_put_string(out, ";\n");
        return EW_OK;
    }
    if (!push_level(j, contents_of(j, rule), rule))
        return no_memory(j);
    j->top->has_brace = true;
    j->top->is_in_layer |= rule == EW_AT_LAYER;
    ew_put_string(out, j->top->contents == DECLARATIONS ? "{" : "{\n");
    if (j->top->contents == RULES || j->top->contents == KEYFRAMES)
        ew_reader_expect_rules(&j->reader);
    return EW_OK;
}

static ew_status open_at_rule(job *j, const ew_css_item *item)
{
    const ew_at_rule rule = ew_at_rule_of(item);
    const contents here = j->top->contents;
    if (rule == EW_AT_CHARSET) {
        if (!ew_str_is(item->text, "\"utf-8\"") && !ew_str_is(item->text, "'utf-8'"))
            leave_out(j, item, &other_charset);
    } else if (rule == EW_AT_OTHER) {
        leave_out(j, item, &unconfinable);
    } else if (here == RULES || (here == NESTED && is_group(rule) && item->has_block)) {
        return open_other_rule(j, item, rule);
    } else {
        leave_out(j, item, &misplaced);
    }
    return EW_OK;
}

/* Body inherited from html, whose own value the container has. So "inherit" is not given to body,
 * where it would reach the host instead. */
static void put_in_style_rule(job *j, const ew_css_item *item)
{
    const style *const s = &j->top->style;
    const bool inherits =
        s->for_inherit.offset != s->confined.offset && ew_is_keyword(item->text, "inherit");
    const ew_span selector = inherits ? s->for_inherit : s->confined;
    ew_buf *const out = j->c.out;
    if (selector.length == 0)
        return;
    if (j->written.length == 0 || j->written.offset != selector.offset) {
        close_style_block(j);
        ew_put_str(out, text_at(j, selector));
        ew_put_byte(out, '{');
        j->written = selector;
    }
    ew_put_declaration(&j->c, item, EW_AT_OTHER);
}

static ew_status confine_item(job *j, const ew_css_item *item)
{
    const contents here = j->top->contents;
    if (item->kind == EW_CSS_DECLARATION) {
        if (here == NESTED)
            put_in_style_rule(j, item);
        else
            ew_put_declaration(&j->c, item, j->top->at_rule);
        return EW_OK;
    }
    if (item->kind == EW_CSS_INVALID) {
        leave_out(j, item, &invalid_text);
        return EW_OK;
    }
    close_style_block(j);
    if (item->kind == EW_CSS_AT_RULE)
        return open_at_rule(j, item);
    if (item->kind == EW_CSS_BLOCK_END)
        pop_level(j);
    else if (here == DECLARATIONS)
        leave_out(j, item, &misplaced);
    else
        return here == KEYFRAMES ? open_other_rule(j, item, EW_AT_OTHER) : open_style_rule(j, item);
    return EW_OK;
}

static ew_status confine_items(job *j)
{
    for (ew_css_item item; ew_css_next_item(&j->reader, &item);) {
        const ew_status status = confine_item(j, &item);
        if (status != EW_OK)
            return status;
        if (j->c.out->len > j->c.limit)
            return ew_fail(j->error, &output_too_long, item.span.offset, 0);
        if (j->c.out->failed)
            return no_memory(j);
    }
    return ew_reader_status(&j->reader, j->error);
}

static ew_status confine(job *j)
{
    const bool is_attribute = j->c.options->flags & EW_CSS_DECLARATIONS;
    level levels[8] = {{.contents = is_attribute ? DECLARATIONS : RULES}};
    char texts[1024];
    _Alignas(ew_selector) char parsed[2048];
    j->parsed = (ew_buf)EW_BUF_ON(parsed);
    j->fault = (ew_error){0};
    j->levels = (ew_buf)EW_BUF_ON_ITEMS(levels);
    j->levels.len = sizeof(level);
    j->top = levels;
    j->texts = (ew_buf)EW_BUF_ON(texts);
    j->written = (ew_span){0};
    j->budget = MOST_GROWTH * j->c.sheet.len + FREE_OUTPUT;
    j->c.limit = j->c.out->len + j->budget;
    ew_sheet_names_open(&j->c.names, &j->c.scope);
    if (!is_attribute)
        ew_collect_sheet_names(&j->c.names, j->c.sheet);
    const ew_status status = confine_items(j);
    ew_sheet_names_close(&j->c.names, j->c.out);
    ew_scratch_release(&j->parsed);
    ew_scratch_release(&j->levels);
    ew_scratch_release(&j->texts);
    return status;
}

ew_status ew_css_scope_sheet(const char *css, size_t len, const ew_selector *prefix,
                             const ew_css_scope_options *options, ew_buf *out, ew_error *error)
{
    static const ew_css_scope_options defaults = {0};
    options = options ? options : &defaults;
    const ew_selector_scope_options for_selectors = {.flags =
                                                         options->flags & EW_SELECTOR_KEEP_STATES,
                                                     .name_prefix = options->name_prefix,
                                                     .left_out = options->left_out,
                                                     .user = options->user};
    if (!ew_begin(css, len, out, error) ||
        !ew_begin(options->name_prefix.data, options->name_prefix.len, out, error) ||
        ew_selector_check_scope(prefix, &for_selectors, error) != EW_OK)
        return EW_ERR_ARGUMENT;
    if (!EW_OPTIONS_OK(options, KNOWN_FLAGS))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    job j; /* it has arrays that need no clearing */
    ew_status status =
        ew_reader_start(&j.reader, (ew_str){css, len}, options->flags & EW_CSS_DECLARATIONS, error);
    if (status != EW_OK)
        return status;
    const size_t mark = out->len;
    j.error = error;
    j.c.options = options;
    j.c.sheet = j.reader.text;
    j.c.out = out;
    status = ew_scope_open(&j.c.scope, prefix, &for_selectors, error);
    if (status == EW_OK)
        status = confine(&j);
    ew_scope_close(&j.c.scope);
    return ew_end(out, mark, status, error);
}
