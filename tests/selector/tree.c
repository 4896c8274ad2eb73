/* Walking a parsed selector, and what a parse reports. */
#include "support.h"

#include "selector/tree.h"

#define COMPOUND "x|\\61./**/b[c$='d'I]:NTH-child(odd of #e):is(!)::-x-Y(f)"
#define NORMAL "x|a.b[c$=\"d\" i]:nth-child(2n+1 of #e):is(!)::-x-y(f)"

TEST(each_node_has_a_kind_a_span_a_name_and_a_value)
{
    static const struct {
        const char *kind;
        size_t end;
        const char *source, *name, *value, *serialized;
        uint32_t flags;
        char op;
    } nodes[] = {
        {"list", 18, " >" COMPOUND " ", "", "", "& > " NORMAL, 0, 0},
        {"complex", 18, ">" COMPOUND, "", "", "& > " NORMAL, EW_SELECTOR_IMPLIES_NESTING, 0},
        {"combinator", 3, ">", "", "", "> ", 0, '>'},
        {"compound", 18, COMPOUND, "", "", NORMAL, 0, 0},
        {"type", 6, "x|\\61", "a", "", "x|a", 0, 0},
        {"namespace", 6, "x|", "x", "urn:new", "x|", 0, 0},
        {"class", 7, "./**/b", "b", "", ".b", 0, 0},
        {"attribute", 9, "[c$='d'I]", "c", "d", "[c$=\"d\" i]", EW_SELECTOR_IGNORES_CASE, '$'},
        {"string", 9, "'d'", "", "d", "\"d\"", 0, 0},
        {"pseudo-class", 14, ":NTH-child(odd of #e)", "nth-child", "", ":nth-child(2n+1 of #e)",
         EW_SELECTOR_IS_FUNCTION, 0},
        {"nth", 11, "odd", "", "", "2n+1", 0, 0},
        {"complex", 14, "#e", "", "", "#e", 0, 0},
        {"compound", 14, "#e", "", "", "#e", 0, 0},
        {"id", 14, "#e", "e", "", "#e", 0, 0},
        {"pseudo-class", 16, ":is(!)", "is", "", ":is(!)", EW_SELECTOR_IS_FUNCTION, 0},
        {"forgiven", 16, "!", "", "", "!", 0, 0},
        {"pseudo-element", 18, "::-x-Y(f)", "-x-y", "", "::-x-y(f)",
         EW_SELECTOR_IS_VENDOR | EW_SELECTOR_IS_FUNCTION, 0},
        {"raw", 18, "f", "", "", "f", 0, 0},
    };
    char uri[] = "urn:new";
    const ew_selector_namespace declared[] = {{str("x"), str("urn:old")}, {str("x"), str(uri)}};
    ew_selector *const selector =
        parsed_with(nodes[0].source, &(ew_selector_options){.flags = EW_SELECTOR_NESTED,
                                                            .namespaces = declared,
                                                            .namespace_count = 2});
    uri[0] = '?'; /* the selector has its own copy */
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(nodes); i++) {
        const ew_selector_node node = ew_selector_node_at(selector, i);
        assert_string_equal(ew_selector_kind_name(node.kind), nodes[i].kind);
        assert_int_equal(node.end, nodes[i].end);
        assert_int_equal(node.flags, nodes[i].flags);
        assert_int_equal(node.op, nodes[i].op);
        assert_true(node.kind == EW_SELECTOR_NTH ? node.a == 2 && node.b == 1
                                                 : node.a == 0 && node.b == 0);
        ew_buf_append(&out, nodes[0].source + node.span.offset, node.span.length);
        assert_written(&out, nodes[i].source);
        assert_int_equal(ew_selector_name(selector, i, &out), EW_OK);
        assert_written(&out, nodes[i].name);
        assert_int_equal(ew_selector_value(selector, i, &out), EW_OK);
        assert_written(&out, nodes[i].value);
        assert_int_equal(ew_selector_serialize(selector, i, &out), EW_OK);
        assert_written(&out, nodes[i].serialized);
    }
    ew_buf_free(&out);
    ew_selector_free(selector);
}

TEST(namespaces_are_resolved)
{
    static const struct {
        const char *text;
        size_t node;
        ew_namespace_kind kind;
    } rows[] = {{"a", 3, EW_NAMESPACE_URI},          {"a", 2, EW_NAMESPACE_ANY},
                {".a", 2, EW_NAMESPACE_URI},         {"*|a", 3, EW_NAMESPACE_ANY},
                {"|a", 3, EW_NAMESPACE_NONE},        {"none|a", 3, EW_NAMESPACE_NONE},
                {"x|a", 3, EW_NAMESPACE_UNDECLARED}, {"[a]", 3, EW_NAMESPACE_NONE},
                {":is(.a .b)", 5, EW_NAMESPACE_URI}, {":is(.a .b)", 8, EW_NAMESPACE_ANY}};
    const ew_selector_namespace declared[] = {{{0}, str("urn:default")}, {str("none"), {0}}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_selector *const selector =
            parsed_with(rows[i].text, &(ew_selector_options){.flags = EW_SELECTOR_LENIENT,
                                                             .namespaces = declared,
                                                             .namespace_count = 2});
        assert_int_equal(ew_namespace_of(selector, &selector->nodes[rows[i].node]).kind,
                         rows[i].kind);
        ew_selector_free(selector);
    }
}

static ew_error report_of(const char *text)
{
    ew_selector *selector;
    ew_error error;
    assert_int_equal(ew_selector_parse(text, strlen(text), NULL, &selector, &error), EW_OK);
    ew_selector_free(selector);
    return error;
}

TEST(what_is_forgiven_or_unclosed_is_reported)
{
    const ew_error error = report_of(":is(a, :is(!) ? , 1)");
    assert_int_equal(error.status, EW_OK);
    assert_string_equal(ew_selector_defect_name(error.defects), "forgiven");
    assert_int_equal(error.offset, 7);
    assert_int_equal(error.length, strlen(":is(!) ?"));
    static const char *const unclosed[] = {"[a", "[a='b", ":not(a", "a /* b", "a\\"};
    for (size_t i = 0; i < EW_COUNT(unclosed); i++)
        assert_string_equal(ew_selector_defect_name(report_of(unclosed[i]).defects), "unclosed");
    assert_int_equal(report_of("a\\\\").defects, 0);
    assert_string_equal(ew_selector_defect_name(EW_SELECTOR_DEFECT_LEFT_OUT), "left-out");
    assert_null(ew_selector_defect_name(0));
}

static ew_status status_with(ew_selector_options options)
{
    ew_selector *selector;
    return ew_selector_parse(LITERAL("!"), &options, &selector, NULL);
}

TEST(bad_arguments_to_the_parser_are_refused)
{
    ew_selector *selector;
    assert_int_equal(ew_selector_parse(NULL, 1, NULL, &selector, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_parse(NULL, 0, NULL, &selector, NULL), EW_ERR_SYNTAX);
    assert_int_equal(ew_selector_parse(LITERAL("a"), NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(status_with((ew_selector_options){.flags = 8}), EW_ERR_ARGUMENT);
    assert_int_equal(status_with((ew_selector_options){.reserved[3] = 1}), EW_ERR_ARGUMENT);
    assert_int_equal(status_with((ew_selector_options){.namespace_count = 1}), EW_ERR_ARGUMENT);
    const ew_selector_namespace bad[] = {{{NULL, 1}, {0}}, {{0}, str("\xFF")}};
    for (size_t i = 0; i < EW_COUNT(bad); i++)
        assert_int_equal(
            status_with((ew_selector_options){.namespaces = &bad[i], .namespace_count = 1}),
            EW_ERR_ARGUMENT);
}

TEST(bad_arguments_to_the_writers_are_refused)
{
    ew_status (*const calls[])(const ew_selector *, size_t, ew_buf *) = {
        ew_selector_name, ew_selector_value, ew_selector_serialize};
    ew_selector *const selector = parsed("#a", 0);
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(calls); i++) {
        assert_int_equal(calls[i](selector, 4, &out), EW_ERR_ARGUMENT);
        assert_int_equal(calls[i](NULL, 0, &out), EW_ERR_ARGUMENT);
        assert_int_equal(calls[i](selector, 0, NULL), EW_ERR_ARGUMENT);
    }
    assert_int_equal(ew_selector_node_at(selector, 4).end, 0);
    assert_null(ew_selector_source(selector, 4).data);
    assert_int_equal(ew_selector_specificity(selector, 4).a, 0);
    assert_null(ew_selector_kind_name(EW_SELECTOR_RAW + 1));
    assert_int_equal(ew_css_escape(LITERAL("a"), NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_escape(LITERAL("a\xFF"), &out, NULL), EW_ERR_UTF8);
    assert_int_equal(out.len, 0);
    ew_selector_free(selector);
    ew_selector_free(NULL);
}
