#include "growth.h"

#include "core/buf.h"

#include <encword/selector.h>

static ew_status confine(const char *css, size_t len, ew_buf *out)
{
    ew_selector *prefix;
    ew_status status = ew_selector_parse(LITERAL("#m"), NULL, &prefix, NULL);
    if (status == EW_OK)
        status = ew_css_scope_sheet(css, len, prefix, NULL, out, NULL);
    ew_selector_free(prefix);
    return status;
}

static ew_status read_items(const char *css, size_t len, ew_buf *out)
{
    ew_css_reader reader;
    ew_status status = ew_css_read_sheet(css, len, &reader, NULL);
    for (ew_css_item item; status == EW_OK && ew_css_next_item(&reader, &item);)
        status = ew_css_item_text(&item, out);
    return status;
}

/* `n` values that are each a block with the next inside, and turn out not to be whole. */
static void false_block_values(size_t n, ew_buf *input)
{
    ew_put_string(input, "p{");
    for (size_t i = 0; i < n; i++)
        ew_put_string(input, "a:{b:c;d:e;");
    for (size_t i = 0; i < n; i++)
        ew_put_string(input, "}f");
}

static void many_names(size_t n, ew_buf *input)
{
    for (size_t i = 0; i < n; i++) {
        ew_put_string(input, "@keyframes a");
        ew_put_number(input, i, 10, 4);
        ew_put_string(input, "{}p{--b:a0001}");
    }
}

#define CASE(name, call, n, prefix, unit, suffix)                                                  \
    {                                                                                              \
        name, call, n, prefix, unit, suffix, EW_OK, NULL                                           \
    }

const growth_case growth_cases[] = {
    CASE("nested rules like declarations", read_items, 25, "p{", "a:hover b c d e f{", ""),
    CASE("rules like declarations in a row", confine, 100, "p{", "a:hover{}", ""),
    {.name = "false block values", .call = read_items, .n = 25, .make = false_block_values},
    CASE("escapes and slashes", read_items, 300, "", "\\61/!", "{}"),
    CASE("functions like url()", confine, 300, "a{b:", "curl()", ""),
    CASE("comments in a value", confine, 300, "a{b:", "c /**/ ", "!"),
    CASE("nested conditions", confine, 25, "a{", "@media a{b:c;", ""),
    CASE("at-keywords in a prelude", confine, 300, "", "@keyframes ", ""),
    CASE("words of a family", confine, 300, "@font-face{font-family:a}b{--c:", "a ", "1"),
    CASE("ranges", confine, 100, "@media ", "(a<b) ", "{}"),
    {.name = "defined names", .call = confine, .n = 100, .make = many_names},
    {"ampersands that double", confine, 25, "a{", "& &{b:c;", "", EW_ERR_LIMIT, NULL},
    {0}};
