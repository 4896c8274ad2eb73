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

#include "selector/sheet/styles.h"

enum {
    KNOWN_FLAGS = EW_SELECTOR_KEEP_STATES | EW_CSS_KEEP_URLS | EW_CSS_DECLARATIONS,
    MOST_GROWTH = 16,
    FREE_OUTPUT = 8 * 1024 * 1024
};

static const ew_rule invalid_text =
    EW_RULE(EW_ERR_UNSUPPORTED, "invalid-css", "leaving out what is not a rule or a declaration",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule invalid_selector =
    EW_RULE(EW_ERR_UNSUPPORTED, "invalid-selector", "leaving out the rule for the invalid selector",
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

typedef struct level {
    contents contents;
    ew_at_rule at_rule; /* EW_AT_OTHER for the top level, a style rule or a keyframe */
    bool has_brace;     /* its block is open in the output */
    bool is_in_layer;
    size_t texts_mark;
    ew_style style; /* the innermost style rule, if the contents are NESTED */
} level;

/* A declaration that has been written for the selector "body". */
typedef struct body_declaration {
    ew_str name;
    ew_span written; /* in the output */
} body_declaration;

enum { BODY_DECLARATIONS = 32 }; /* so many of the latest are remembered */

typedef struct job {
    ew_confiner c;
    ew_css_reader reader;
    ew_error *error;
    ew_styles styles;
    ew_buf levels;
    level *top;
    ew_span written; /* the selector whose block is open in the output; empty if none is */
    body_declaration for_body[BODY_DECLARATIONS];
    size_t body_count;
} job;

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
    inner->texts_mark = j->styles.texts.len;
    j->top = inner;
    return true;
}

static void pop_level(job *j)
{
    if (j->top->has_brace)
        ew_put_string(j->c.out, "}\n");
    j->styles.texts.len = j->top->texts_mark;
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

static ew_status open_style_rule(job *j, const ew_css_item *item)
{
    if (!push_level(j, NESTED, EW_AT_OTHER))
        return no_memory(j);
    /* A selector that the output has no room for is not made at all. */
    j->styles.budget = EW_MIN(j->styles.budget, j->c.limit - EW_MIN(j->c.limit, j->c.out->len));
    const ew_status status = ew_enter_style(&j->styles, item, &j->top->style);
    if (status != EW_ERR_SYNTAX)
        return status;
    pop_level(j);
    leave_out(j, item, &invalid_selector);
    return EW_OK;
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

/* No keyframe starts with a name and a colon, and a reader could take one that did for a
 * declaration. */
static ew_status open_keyframe(job *j, const ew_css_item *item)
{
    const ew_css_token first = ew_token_at(item->text, 0);
    if (ew_peek(item->text, ew_skip_trivia(item->text, ew_token_end(&first))) != ':')
        return open_other_rule(j, item, EW_AT_OTHER);
    leave_out(j, item, &invalid_selector);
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

/* Resets such as Tailwind's give body a value, and later take it back with "inherit". That is not
 * written, so the value itself is blanked. Only a rule at the top level is sure to win. */
static void take_back_from_body(job *j, const ew_css_item *item)
{
    if (item->depth > 1 || !ew_str_is(j->top->style.prelude, "body"))
        return;
    for (size_t i = 0; i < EW_MIN(j->body_count, BODY_DECLARATIONS); i++) {
        body_declaration *const old = &j->for_body[i];
        if (ew_str_alike(old->name, item->name, !ew_is_dashed(item->name))) {
            memset(j->c.out->data + old->written.offset, ' ', old->written.length);
            old->written.length = 0;
        }
    }
}

static void remember_for_body(job *j, const ew_css_item *item, size_t mark)
{
    const ew_style *const s = &j->top->style;
    if (!item->is_important && s->flattened.length == 0 && ew_str_is(s->prelude, "body"))
        j->for_body[j->body_count++ % BODY_DECLARATIONS] =
            (body_declaration){item->name, {mark, j->c.out->len - mark}};
}

/* Body inherited from html, whose own value the container has. So "inherit" is not given to body,
 * where it would reach the host instead. */
static void put_in_style_rule(job *j, const ew_css_item *item)
{
    const ew_style *const s = &j->top->style;
    const bool has_body = s->for_inherit.offset != s->confined.offset;
    const bool inherits = has_body && ew_is_keyword(item->text, "inherit");
    if (inherits)
        take_back_from_body(j, item);
    const ew_span selector = inherits ? s->for_inherit : s->confined;
    ew_buf *const out = j->c.out;
    if (selector.length == 0)
        return;
    if (j->written.length == 0 || j->written.offset != selector.offset) {
        close_style_block(j);
        ew_put_str(out, ew_styles_text(&j->styles, selector));
        ew_put_byte(out, '{');
        j->written = selector;
    }
    const size_t mark = out->len;
    ew_put_declaration(&j->c, item, EW_AT_OTHER);
    if (has_body)
        remember_for_body(j, item, mark);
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
        return here == KEYFRAMES ? open_keyframe(j, item) : open_style_rule(j, item);
    return EW_OK;
}

static ew_status confine_items(job *j)
{
    for (ew_css_item item; ew_css_next_item(&j->reader, &item);) {
        const ew_status status = confine_item(j, &item);
        if (status != EW_OK)
            return status;
        if (j->c.out->len > j->c.limit)
            return ew_fail(j->error, &ew_rule_confined_too_long, item.span.offset, 0);
        if (j->c.out->failed)
            return no_memory(j);
    }
    return ew_reader_status(&j->reader, j->error);
}

static ew_status confine(job *j)
{
    const bool is_attribute = j->c.options->flags & EW_CSS_DECLARATIONS;
    level levels[8] = {{.contents = is_attribute ? DECLARATIONS : RULES}};
    j->levels = (ew_buf)EW_BUF_ON_ITEMS(levels);
    j->levels.len = sizeof(level);
    j->top = levels;
    j->written = (ew_span){0};
    j->body_count = 0;
    const size_t budget = MOST_GROWTH * j->c.sheet.len + FREE_OUTPUT;
    j->c.limit = j->c.out->len + budget;
    ew_styles_open(&j->styles, &j->c.scope, budget);
    ew_sheet_names_open(&j->c.names, &j->c.scope);
    if (!is_attribute)
        ew_collect_sheet_names(&j->c.names, j->c.sheet);
    const ew_status status = confine_items(j);
    ew_sheet_names_close(&j->c.names, j->c.out);
    ew_scratch_release(&j->levels);
    ew_styles_close(&j->styles);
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
