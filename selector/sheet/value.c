/* Writing a value or an at-rule's prelude, token by token. Its meaning is not known, so whatever
 * could fetch or read something is found by its tokens alone, in any property. */
#include "selector/sheet/confiner.h"

#include "selector/write/write.h"

static const ew_rule invalid_value = EW_RULE(EW_ERR_UNSUPPORTED, "invalid-value",
                                             "leaving out what has a broken string, URL or bracket",
                                             .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule markup_in_value =
    EW_RULE(EW_ERR_UNSUPPORTED, "markup-in-value",
            "leaving out what has \"<\", \"&\" or a control where no escape is allowed",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule unsafe_function =
    EW_RULE(EW_ERR_UNSUPPORTED, "unsafe-function",
            "leaving out a function that could fetch something or read the page", .joiner = " in",
            .defect = EW_SELECTOR_DEFECT_LEFT_OUT);

/* The top level of the value, or a bracket that is open. */
typedef struct block {
    char closer;
    uint8_t function;
    uint8_t naming;       /* an ew_naming, for the tokens here */
    uint8_t later_naming; /* the same, for those after the function's comma or colon */
    bool takes_urls;      /* a string here is one */
    size_t start;         /* where its inside begins in the output */
} block;

/* A range such as (a < b <= c), which is written as (a > b >= c) and then turned round. */
typedef struct range {
    size_t depth;
    size_t count;
    ew_span signs[2];  /* in the output */
    size_t turned_end; /* the end of the last one that was turned */
} range;

typedef struct writer {
    ew_confiner *c;
    const ew_value *value;
    ew_buf *out;
    size_t at;
    block *top;
    ew_renaming renaming;
    range range;
    block blocks[EW_CSS_MAX_DEPTH + 1];
} writer;

/* A substitution can bring in what has not been looked at: a string that becomes a URL, or a name
 * that has not been changed. attr() with type() can even bring in var(). */
static bool is_unsafe_here(const writer *w, ew_function f)
{
    const ew_css_scope_options *const options = w->c->options;
    if (f != EW_FUNCTION_WITH_FALLBACK && f != EW_FUNCTION_ATTR && f != EW_FUNCTION_IF &&
        f != EW_FUNCTION_CUSTOM)
        return f == EW_FUNCTION_UNSAFE ||
               (f == EW_FUNCTION_TYPE && w->top->function == EW_FUNCTION_ATTR);
    const bool allows_any_url = options->flags & EW_CSS_KEEP_URLS && !options->judge_url;
    return (w->top->takes_urls && !allows_any_url) || w->top->naming == EW_NAMING_COUNTER_READ ||
           w->top->naming == EW_NAMING_TRANSITIONS;
}

/* Opens a block whose bracket has just been written. */
static const ew_rule *open_block(writer *w, char closer, ew_function f)
{
    if (w->top == &w->blocks[EW_CSS_MAX_DEPTH])
        return &invalid_value;
    if (is_unsafe_here(w, f))
        return &unsafe_function;
    const block *const outer = w->top;
    block *const inner = ++w->top;
    *inner = (block){.closer = closer,
                     .function = (uint8_t)f,
                     .takes_urls = f == EW_FUNCTION_URL || f == EW_FUNCTION_IMAGES ||
                                   (outer->takes_urls && f != EW_FUNCTION_TYPE),
                     .start = w->out->len};
    if (f == EW_FUNCTION_WITH_FALLBACK || f == EW_FUNCTION_ATTR || f == EW_FUNCTION_IF) {
        inner->later_naming = outer->naming;
    } else if (f == EW_FUNCTION_REVERSED) {
        inner->naming = outer->naming;
    } else if (f == EW_FUNCTION_COUNTER) {
        inner->naming = EW_NAMING_COUNTER_READ;
        inner->later_naming = EW_NAMING_COUNTER_STYLES;
    }
    return NULL;
}

/* No range is turned inside url(), whose string must stay first or it would be read another way. */
static const ew_rule *put_less_than(writer *w)
{
    range *const r = &w->range;
    const size_t depth = (size_t)(w->top - w->blocks);
    const bool is_in_other_range = r->count > 0 && r->depth != depth;
    if (!w->value->is_condition || depth == 0 || w->top->takes_urls || is_in_other_range ||
        r->count == EW_COUNT(r->signs) || w->top->start < r->turned_end)
        return &markup_in_value;
    const size_t len = ew_peek(w->value->text, w->at) == '=' ? 2 : 1;
    r->depth = depth;
    r->signs[r->count++] = (ew_span){w->out->len, len};
    ew_put(w->out, ">=", len);
    w->at += len - 1;
    return NULL;
}

/* Writes the sides and signs of the range that ends here from last to first. */
EW_COLD static void turn_range(writer *w)
{
    range *const r = &w->range;
    const size_t start = w->top->start;
    EW_SCRATCH(old, char, 128);
    if (w->out->data && !w->out->failed)
        ew_put_str(&old, ew_slice_from(ew_buf_text(w->out), start));
    if (!w->out->failed && !old.failed) {
        size_t end = old.len;
        w->out->len = start;
        for (size_t i = r->count; i-- > 0;) {
            const size_t sign = r->signs[i].offset - start;
            ew_put_str(w->out, ew_slice(ew_buf_text(&old), sign + r->signs[i].length, end));
            ew_put_byte(w->out, ' ');
            ew_put(w->out, old.data + sign, r->signs[i].length);
            ew_put_byte(w->out, ' ');
            end = sign;
        }
        ew_put(w->out, old.data, end);
    }
    ew_scratch_free(&old, w->out);
    r->count = 0;
    r->turned_end = w->out->len;
}

static void close_block(writer *w)
{
    if (w->range.count > 0 && w->range.depth == (size_t)(w->top - w->blocks))
        turn_range(w);
    ew_put_byte(w->out, w->top->closer);
    w->top--;
}

static void put_as_written(writer *w, const ew_css_token *token)
{
    const ew_str text = w->value->text;
    ew_put_css_token(w->out, text, token);
    if (w->at == text.len)
        ew_close_token(w->out, text, token);
}

static void put_name(writer *w, const ew_css_token *token)
{
    if (ew_is_dashed(token->value))
        ew_put_new_name(w->out, &w->c->names, token);
    else
        put_as_written(w, token);
}

static void put_url(writer *w, const ew_css_token *token)
{
    const block *const around = w->top->function == EW_FUNCTION_URL ? w->top - 1 : w->top;
    if (!ew_replace_url(w->c, w->value, token, around->naming == EW_NAMING_ELEMENTS))
        put_as_written(w, token);
}

static const ew_rule *put_delim(writer *w, const ew_css_token *token)
{
    const unsigned c = ew_peek(token->value, 0);
    if (c == '<')
        return put_less_than(w);
    if (c == '\\') /* only the line end after it keeps it from being an escape */
        return &invalid_value;
    if (ew_upsets_markup(c))
        return &markup_in_value;
    put_as_written(w, token);
    return NULL;
}

/* A comma, colon or semicolon can start or end the part of a function that becomes its value. */
static const ew_rule *put_separator(writer *w, char separator)
{
    block *const b = w->top;
    if (separator == ';' && b == w->blocks)
        return &invalid_value;
    if (b->function == EW_FUNCTION_IF && separator != ',')
        b->naming = separator == ':' ? b->later_naming : EW_NAMING_NONE;
    else if (b->function != EW_FUNCTION_IF && separator == ',' && b->later_naming != EW_NAMING_NONE)
        b->naming = b->later_naming;
    ew_put_byte(w->out, separator);
    return NULL;
}

static const ew_rule *put_bracket(writer *w, char bracket, char closer)
{
    ew_put_byte(w->out, bracket);
    return open_block(w, closer, EW_FUNCTION_PLAIN);
}

static const ew_rule *put_token(writer *w, const ew_css_token *token)
{
    const char first = w->value->text.data[token->span.offset];
    switch (token->type) {
    case EW_CSS_WHITESPACE: ew_put_byte(w->out, ' '); return NULL;
    /* A comment can name a source map. An empty one still keeps the tokens apart. */
    case EW_CSS_COMMENT: ew_put_string(w->out, "/**/"); return NULL;
    case EW_CSS_IDENT: put_name(w, token); return NULL;
    case EW_CSS_FUNCTION:
        put_name(w, token);
        return open_block(w, ')', ew_function_named(token->value));
    case EW_CSS_URL: put_url(w, token); return NULL;
    case EW_CSS_STRING:
        if (w->top->takes_urls)
            put_url(w, token);
        else
            put_as_written(w, token);
        return NULL;
    case EW_CSS_DELIM: return put_delim(w, token);
    case EW_CSS_COMMA:
    case EW_CSS_COLON:
    case EW_CSS_SEMICOLON: return put_separator(w, first);
    case EW_CSS_OPEN_PAREN: return put_bracket(w, first, ')');
    case EW_CSS_OPEN_SQUARE: return put_bracket(w, first, ']');
    case EW_CSS_OPEN_CURLY: return put_bracket(w, first, '}');
    case EW_CSS_CLOSE_PAREN:
    case EW_CSS_CLOSE_SQUARE:
    case EW_CSS_CLOSE_CURLY:
        if (first != w->top->closer)
            return &invalid_value;
        close_block(w);
        return NULL;
    case EW_CSS_BAD_STRING:
    case EW_CSS_BAD_URL: return &invalid_value;
    case EW_CSS_CDO: return &markup_in_value;
    default: put_as_written(w, token); return NULL;
    }
}

static const ew_rule *put_next_token(writer *w)
{
    const ew_css_token token = ew_token_at(w->value->text, w->at);
    w->at = ew_token_end(&token);
    if (w->top->naming != EW_NAMING_NONE && !ew_is_trivia(&token)) {
        const size_t end =
            ew_rename(w->c, &w->renaming, w->value, (ew_naming)w->top->naming, &token);
        if (end > 0) {
            w->at = end;
            return NULL;
        }
    }
    return put_token(w, &token);
}

EW_NOINLINE static const ew_rule *put_tokens(ew_confiner *c, const ew_value *value)
{
    writer w; /* its stack of blocks is too large to clear for each call */
    w.c = c;
    w.value = value;
    w.out = c->out;
    w.at = value->start;
    w.top = w.blocks;
    w.renaming = (ew_renaming){0};
    w.range = (range){0};
    w.blocks[0] = (block){.naming = (uint8_t)value->naming};
    while (w.at < value->end && w.out->len <= c->limit) {
        const ew_rule *const broken = put_next_token(&w);
        if (broken)
            return broken;
    }
    while (w.top > w.blocks)
        close_block(&w);
    return NULL;
}

const ew_rule *ew_put_value(ew_confiner *c, const ew_value *value)
{
    const bool is_simple = (value->naming == EW_NAMING_NONE || !ew_may_need_renaming(c, value)) &&
                           ew_put_simple_value(c, value);
    return is_simple ? NULL : put_tokens(c, value);
}
