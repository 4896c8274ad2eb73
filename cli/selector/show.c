#include "cli/selector/show.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

#include <string.h>

static const struct {
    uint32_t bit;
    const char *name;
} node_flags[] = {
    {EW_SELECTOR_IS_VENDOR, "vendor"},          {EW_SELECTOR_IS_UNKNOWN, "unknown"},
    {EW_SELECTOR_IS_FUNCTION, "function"},      {EW_SELECTOR_IGNORES_CASE, "ignores-case"},
    {EW_SELECTOR_MATCHES_CASE, "matches-case"}, {EW_SELECTOR_IMPLIES_NESTING, "implies-nesting"}};

enum { NODE_FLAG_COUNT = sizeof node_flags / sizeof node_flags[0], SPAN_COLUMNS = 10 };

/* Starts a line with a range of bytes, in a column of its own. */
static void start_line(ew_buf *out, ew_span span, bool is_first)
{
    char text[sizeof "\n18446744073709551615-18446744073709551615" + SPAN_COLUMNS];
    char *const end = memset(text + sizeof text - SPAN_COLUMNS, ' ', SPAN_COLUMNS);
    char *start = cli_digits_before(end, span.offset + span.length);
    *--start = '-';
    start = cli_digits_before(start, span.offset);
    const size_t width = (size_t)(end - start);
    if (!is_first)
        *--start = '\n';
    cli_put(out, start, !is_first + (width < SPAN_COLUMNS ? SPAN_COLUMNS : width + 1));
}

static void put_quoted(ew_buf *out, const char *text, size_t len)
{
    cli_put(out, " \"", 2);
    cli_must(ew_printable(text, len, out));
    cli_put(out, "\"", 1);
}

void cli_draw_tokens(ew_css_tokenizer *tokenizer, const char *text, ew_buf *out)
{
    for (ew_css_token token; ew_css_next(tokenizer, &token);) {
        start_line(out, token.span, token.span.offset == 0);
        cli_put_string(out, ew_css_type_name(token.type));
        put_quoted(out, text + token.span.offset, token.span.length);
    }
}

/* Takes the text out of `scratch`. */
static json_t *take_text(ew_buf *scratch)
{
    json_t *const text = cli_json_text(scratch->data, scratch->len);
    ew_buf_clear(scratch);
    return text;
}

static void add_number(json_t *object, const ew_css_token *token)
{
    const double exact_up_to = 0x1p53;
    const double value = ew_css_number(token);
    const bool is_integer = token->flags & EW_CSS_IS_INTEGER;
    cli_json_set(object, "value",
                 is_integer && value > -exact_up_to && value < exact_up_to
                     ? json_integer((json_int_t)value)
                     : json_real(value));
    if (token->flags & EW_CSS_IS_SIGNED)
        cli_json_set(object, "sign", cli_json_text(token->number.data, 1));
    if (token->type != EW_CSS_PERCENTAGE)
        cli_json_set(object, "flag", json_string_nocheck(is_integer ? "integer" : "number"));
}

json_t *cli_tokens_json(ew_css_tokenizer *tokenizer, const char *text)
{
    json_t *const tokens = cli_must_json(json_array());
    char stack[256];
    ew_buf scratch = EW_BUF_ON(stack);
    for (ew_css_token token; ew_css_next(tokenizer, &token);) {
        json_t *const object = cli_must_json(json_object());
        cli_json_set(object, "type", json_string_nocheck(ew_css_type_name(token.type)));
        cli_json_set(object, "raw", cli_json_text(text + token.span.offset, token.span.length));
        if (token.number.len > 0)
            add_number(object, &token);
        if (token.value.data) {
            cli_must(ew_css_value(&token, &scratch));
            cli_json_set(object, token.type == EW_CSS_DIMENSION ? "unit" : "value",
                         take_text(&scratch));
        }
        if (token.type == EW_CSS_HASH)
            cli_json_set(object, "flag",
                         json_string_nocheck(token.flags & EW_CSS_IS_ID ? "id" : "unrestricted"));
        cli_json_append(tokens, object);
    }
    ew_buf_free(&scratch);
    return tokens;
}

/* A node's operator as it is written; empty if it has none. */
typedef struct operator_text {
    char text[3];
} operator_text;

static operator_text operator_of(const ew_selector_node *node)
{
    if (node->kind == EW_SELECTOR_ATTRIBUTE)
        return (operator_text){{node->op, node->op && node->op != '=' ? '=' : '\0'}};
    return (operator_text){{node->op, node->op == '|' ? '|' : '\0'}};
}

static bool is_unparsed(const ew_selector_node *node)
{
    return node->kind == EW_SELECTOR_FORGIVEN || node->kind == EW_SELECTOR_RAW;
}

/* An attribute selector's value is shown once, in its child. */
static bool get_value(const ew_selector *selector, size_t index, const ew_selector_node *node,
                      ew_buf *scratch)
{
    const ew_str source = ew_selector_source(selector, index);
    if (is_unparsed(node))
        cli_put(scratch, source.data, source.len);
    else if (node->kind != EW_SELECTOR_ATTRIBUTE)
        cli_must(ew_selector_value(selector, index, scratch));
    return scratch->len > 0 || is_unparsed(node) || node->kind == EW_SELECTOR_STRING;
}

static void draw_details(const ew_selector *selector, size_t index, const ew_selector_node *node,
                         ew_buf *out)
{
    char stack[256];
    ew_buf scratch = EW_BUF_ON(stack);
    cli_put_string(out, ew_selector_kind_name(node->kind));
    cli_must(ew_selector_name(selector, index, &scratch));
    if (scratch.len > 0)
        put_quoted(out, scratch.data, scratch.len);
    ew_buf_clear(&scratch);
    const operator_text op = operator_of(node);
    if (node->op)
        put_quoted(out, op.text, strlen(op.text));
    if (get_value(selector, index, node, &scratch))
        put_quoted(out, scratch.data, scratch.len);
    if (node->kind == EW_SELECTOR_NTH) {
        cli_put(out, " ", 1);
        cli_must(ew_selector_serialize(selector, index, out));
    }
    for (size_t i = 0; node->flags && i < NODE_FLAG_COUNT; i++)
        if (node->flags & node_flags[i].bit)
            cli_printf(out, " (%s)", node_flags[i].name);
    ew_buf_free(&scratch);
}

void cli_draw_tree(const ew_selector *selector, ew_buf *out)
{
    enum { MAX_LEVELS = 3 * (EW_SELECTOR_MAX_DEPTH + 2) };
    size_t ends[MAX_LEVELS] = {ew_selector_node_at(selector, 0).end}; /* those of the ancestors */
    size_t level = 0;
    for (size_t index = 0; index < ends[0]; index++) {
        const ew_selector_node node = ew_selector_node_at(selector, index);
        while (level > 0 && ends[level - 1] == index)
            level--;
        ends[level] = node.end;
        start_line(out, node.span, index == 0);
        for (size_t i = 1; i < level; i++)
            cli_put_string(out, ends[i] < ends[i - 1] ? "│ " : "  ");
        if (level > 0)
            cli_put_string(out, node.end < ends[level - 1] ? "├ " : "└ ");
        draw_details(selector, index, &node, out);
        level++;
    }
}

static void add_details(json_t *object, const ew_selector *selector, size_t index,
                        const ew_selector_node *node, ew_buf *scratch)
{
    cli_must(ew_selector_name(selector, index, scratch));
    if (scratch->len > 0)
        cli_json_set(object, "name", take_text(scratch));
    if (node->op)
        cli_json_set(object, "operator", json_string_nocheck(operator_of(node).text));
    if (get_value(selector, index, node, scratch))
        cli_json_set(object, "value", take_text(scratch));
    if (node->kind == EW_SELECTOR_NTH) {
        cli_json_set(object, "a", json_integer(node->a));
        cli_json_set(object, "b", json_integer(node->b));
    }
    if (node->flags) {
        json_t *const names = cli_must_json(json_array());
        for (size_t i = 0; i < NODE_FLAG_COUNT; i++)
            if (node->flags & node_flags[i].bit)
                cli_json_append(names, json_string_nocheck(node_flags[i].name));
        cli_json_set(object, "flags", names);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth of a selector is limited */
static json_t *node_json(const ew_selector *selector, size_t index, ew_buf *scratch)
{
    const ew_selector_node node = ew_selector_node_at(selector, index);
    json_t *const object = cli_must_json(json_object());
    cli_json_set(object, "kind", json_string_nocheck(ew_selector_kind_name(node.kind)));
    cli_json_set(object, "span",
                 json_pack("[II]", (json_int_t)node.span.offset,
                           (json_int_t)node.span.offset + (json_int_t)node.span.length));
    add_details(object, selector, index, &node, scratch);
    if (index + 1 < node.end) {
        json_t *const children = cli_must_json(json_array());
        for (size_t child = index + 1; child < node.end;
             child = ew_selector_node_at(selector, child).end)
            cli_json_append(children, node_json(selector, child, scratch));
        cli_json_set(object, "children", children);
    }
    return object;
}

json_t *cli_tree_json(const ew_selector *selector)
{
    char stack[256];
    ew_buf scratch = EW_BUF_ON(stack);
    json_t *const tree = node_json(selector, 0, &scratch);
    ew_buf_free(&scratch);
    return tree;
}
