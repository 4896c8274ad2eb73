#include "cli/selector/show.h"

#include "cli/io/json.h"
#include "cli/io/output.h"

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
    const size_t padding = width < SPAN_COLUMNS ? SPAN_COLUMNS - width : 1;
    cli_put(out, start, (size_t)(end - start) + padding);
}

static bool is_printable_ascii(const char *text, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if ((unsigned char)text[i] < ' ' || (unsigned char)text[i] > '~')
            return false;
    return true;
}

static void put_quoted(ew_buf *out, const char *text, size_t len)
{
    cli_put(out, " \"", 2);
    if (is_printable_ascii(text, len))
        cli_put(out, text, len);
    else
        cli_must(ew_printable(text, len, out));
    cli_put(out, "\"", 1);
}

void cli_draw_tokens(ew_css_tokenizer *tokenizer, const char *text)
{
    ew_buf *const out = &cli_out;
    for (ew_css_token token; ew_css_next(tokenizer, &token);) {
        start_line(out, token.span, token.span.offset == 0);
        cli_put_string(out, ew_css_type_name(token.type));
        put_quoted(out, text + token.span.offset, token.span.length);
        cli_flush_if_full();
    }
}

/* Puts the text in `scratch`, and empties that. */
static void put_scratch(const char *key, ew_buf *scratch)
{
    cli_json_put_text(key, (ew_str){scratch->data, scratch->len});
    ew_buf_clear(scratch);
}

static void put_number(const ew_css_token *token)
{
    const double exact_up_to = 0x1p53;
    const double value = ew_css_number(token);
    const bool is_integer = token->flags & EW_CSS_IS_INTEGER;
    if (is_integer && value > -exact_up_to && value < exact_up_to)
        cli_json_put_integer("value", (int64_t)value);
    else
        cli_json_put("value", json_real(value));
    if (token->flags & EW_CSS_IS_SIGNED)
        cli_json_put_text("sign", (ew_str){token->number.data, 1});
    if (token->type != EW_CSS_PERCENTAGE)
        cli_json_put_string("flag", is_integer ? "integer" : "number");
}

void cli_json_put_tokens(const char *key, ew_css_tokenizer *tokenizer, const char *text)
{
    char stack[256];
    ew_buf scratch = EW_BUF_ON(stack);
    cli_json_open_array(key);
    for (ew_css_token token; ew_css_next(tokenizer, &token);) {
        cli_json_open_object(NULL);
        cli_json_put_string("type", ew_css_type_name(token.type));
        cli_json_put_text("raw", (ew_str){text + token.span.offset, token.span.length});
        if (token.number.len > 0)
            put_number(&token);
        if (token.value.data) {
            cli_must(ew_css_value(&token, &scratch));
            put_scratch(token.type == EW_CSS_DIMENSION ? "unit" : "value", &scratch);
        }
        if (token.type == EW_CSS_HASH)
            cli_json_put_string("flag", token.flags & EW_CSS_IS_ID ? "id" : "unrestricted");
        cli_json_close();
    }
    cli_json_close();
    ew_buf_free(&scratch);
}

/* The operator of a node that has one, as it is written. */
typedef struct operator_text {
    char text[sizeof "/deep/"];
} operator_text;

static operator_text operator_of(const ew_selector_node *node)
{
    if (node->kind == EW_SELECTOR_ATTRIBUTE)
        return (operator_text){{node->op, node->op != '=' ? '=' : '\0'}};
    switch (node->op) {
    case '|': return (operator_text){"||"};
    case 'D': return (operator_text){">>>"};
    case '/': return (operator_text){"/deep/"};
    default: return (operator_text){{node->op}};
    }
}

/* These have no name, value or operator, and are over half of all nodes. */
static bool is_grouping(const ew_selector_node *node)
{
    return node->kind == EW_SELECTOR_LIST || node->kind == EW_SELECTOR_COMPLEX ||
           node->kind == EW_SELECTOR_COMPOUND;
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
    cli_must(ew_selector_name(selector, index, &scratch));
    if (scratch.len > 0)
        put_quoted(out, scratch.data, scratch.len);
    scratch.len = 0;
    if (node->op) {
        const operator_text op = operator_of(node);
        put_quoted(out, op.text, strlen(op.text));
    }
    if (get_value(selector, index, node, &scratch))
        put_quoted(out, scratch.data, scratch.len);
    if (node->kind == EW_SELECTOR_NTH) {
        cli_put(out, " ", 1);
        cli_must(ew_selector_serialize(selector, index, out));
    }
    ew_buf_free(&scratch);
}

static void draw_flags(const ew_selector_node *node, ew_buf *out)
{
    for (size_t i = 0; node->flags && i < NODE_FLAG_COUNT; i++) {
        if (node->flags & node_flags[i].bit) {
            cli_put(out, " (", 2);
            cli_put_string(out, node_flags[i].name);
            cli_put(out, ")", 1);
        }
    }
}

enum { MAX_LEVELS = 3 * (EW_SELECTOR_MAX_DEPTH + 2) };

/* `ends` has the `end` of the node at `level`, and before it those of its ancestors. */
static void draw_branches(const size_t *ends, size_t level, ew_buf *out)
{
    for (size_t i = 1; i < level; i++) {
        if (ends[i] < ends[i - 1])
            cli_put(out, "│ ", strlen("│ "));
        else
            cli_put(out, "  ", strlen("  "));
    }
    if (level > 0)
        cli_put(out, ends[level] < ends[level - 1] ? "├ " : "└ ", strlen("└ "));
}

void cli_draw_tree(const ew_selector *selector)
{
    size_t ends[MAX_LEVELS];
    size_t level = 0;
    const size_t count = ew_selector_node_at(selector, 0).end;
    for (size_t index = 0; index < count; index++) {
        const ew_selector_node node = ew_selector_node_at(selector, index);
        while (level > 0 && ends[level - 1] == index)
            level--;
        ends[level] = node.end;
        start_line(&cli_out, node.span, index == 0);
        draw_branches(ends, level, &cli_out);
        cli_put_string(&cli_out, ew_selector_kind_name(node.kind));
        if (!is_grouping(&node))
            draw_details(selector, index, &node, &cli_out);
        draw_flags(&node, &cli_out);
        cli_flush_if_full();
        level++;
    }
}

static void put_details(const ew_selector *selector, size_t index, const ew_selector_node *node,
                        ew_buf *scratch)
{
    cli_must(ew_selector_name(selector, index, scratch));
    if (scratch->len > 0)
        put_scratch("name", scratch);
    if (node->op)
        cli_json_put_string("operator", operator_of(node).text);
    if (get_value(selector, index, node, scratch))
        put_scratch("value", scratch);
    if (node->kind == EW_SELECTOR_NTH) {
        cli_json_put_integer("a", node->a);
        cli_json_put_integer("b", node->b);
    }
}

static void put_flags(const ew_selector_node *node)
{
    cli_json_open_array("flags");
    for (size_t i = 0; i < NODE_FLAG_COUNT; i++)
        if (node->flags & node_flags[i].bit)
            cli_json_put_string(NULL, node_flags[i].name);
    cli_json_close();
}

/* Puts a node with its descendants, and gives the number of the node after them. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth of a selector is limited */
static size_t put_node(const char *key, const ew_selector *selector, size_t index, ew_buf *scratch)
{
    const ew_selector_node node = ew_selector_node_at(selector, index);
    cli_json_open_object(key);
    cli_json_put_string("kind", ew_selector_kind_name(node.kind));
    cli_json_open_array("span");
    cli_json_put_integer(NULL, (int64_t)node.span.offset);
    cli_json_put_integer(NULL, (int64_t)node.span.offset + (int64_t)node.span.length);
    cli_json_close();
    if (!is_grouping(&node))
        put_details(selector, index, &node, scratch);
    if (node.flags)
        put_flags(&node);
    if (index + 1 < node.end) {
        cli_json_open_array("children");
        for (size_t child = index + 1; child < node.end;)
            child = put_node(NULL, selector, child, scratch);
        cli_json_close();
    }
    cli_json_close();
    return node.end;
}

void cli_json_put_tree(const char *key, const ew_selector *selector)
{
    char stack[256];
    ew_buf scratch = EW_BUF_ON(stack);
    put_node(key, selector, 0, &scratch);
    ew_buf_free(&scratch);
}
