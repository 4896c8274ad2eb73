/* Each input is a selector, a line break, and a page as a string of marks: "(" opens an element
 * and ")" closes it; "!" is a comment. A letter before "(" picks its name, and "#" gives it one of
 * its own. */
#include "growth.h"

#include "core/buf.h"

#include <encword/libxml2.h>
#include <encword/selector/set.h>

#include <libxml/tree.h>
#include <stdio.h>

static xmlNode *add_element(xmlNode *parent, char mark, size_t number)
{
    char own[32];
    snprintf(own, sizeof own, "e%zu", number);
    static const char *const names[128] = {
        ['i'] = "input", ['f'] = "fieldset", ['l'] = "legend", ['s'] = "select", ['o'] = "option",
        ['T'] = "table", ['r'] = "tr",       ['d'] = "td",     ['h'] = "h1"};
    const char *const name = mark == '#' ? own : names[(int)mark] ? names[(int)mark] : "a";
    xmlNode *const node = xmlNewChild(parent, NULL, BAD_CAST name, BAD_CAST "1");
    xmlNewProp(node, BAD_CAST "class", BAD_CAST own);
    if (mark == 'i' || mark == 'f') {
        xmlNewProp(node, BAD_CAST "type", BAD_CAST "radio");
        xmlNewProp(node, BAD_CAST "name", BAD_CAST "r");
        xmlNewProp(node, BAD_CAST(mark == 'i' ? "checked" : "disabled"), BAD_CAST "");
    }
    return node;
}

static bool go_on(void *element, void *user)
{
    (void)element;
    (void)user;
    return true;
}

static bool go_on_in_set(const ew_set_match *match, void *user)
{
    return go_on(match->element, user);
}

/* Runs the selector without an index, then with one, and then as a set. */
static ew_status find(const char *input, size_t len, ew_buf *out)
{
    (void)out;
    const size_t end = strcspn(input, "\n");
    xmlDoc *const document = xmlNewDoc(NULL);
    xmlNode *node = xmlNewDocNode(document, NULL, BAD_CAST "top", NULL);
    xmlDocSetRootElement(document, node);
    xmlSetNs(node, xmlNewNs(node, BAD_CAST "http://www.w3.org/1999/xhtml", NULL));
    for (size_t at = end + 1; at < len; at++)
        node = input[at] == '('   ? add_element(node, input[at - 1], at - end - 1)
               : input[at] == '!' ? xmlAddChild(node, xmlNewComment(BAD_CAST ""))->parent
               : input[at] == ')' ? node->parent
                                  : node;
    const ew_selector_options options = {.flags = EW_SELECTOR_ALLOW_CONTAINS};
    ew_selector *selector;
    ew_matcher *matcher = NULL;
    ew_status status = ew_selector_parse(input, end, &options, &selector, NULL);
    status = status ? status : ew_matcher_new(ew_libxml2_tree(), document, NULL, &matcher, NULL);
    status = status ? status : ew_matcher_find(matcher, selector, go_on, NULL, NULL);
    status = status ? status : ew_matcher_index(matcher, NULL);
    status = status ? status : ew_matcher_find(matcher, selector, go_on, NULL, NULL);
    ew_selector_set *set = NULL;
    status = status ? status : ew_selector_set_new(&(const ew_selector *){selector}, 1, &set, NULL);
    status = status ? status : ew_matcher_find_set(matcher, set, go_on_in_set, NULL, NULL);
    ew_selector_set_free(set);
    ew_matcher_free(matcher);
    ew_selector_free(selector);
    xmlFreeDoc(document);
    return status;
}

static void put_times(ew_buf *input, const char *text, size_t n)
{
    while (n-- > 0)
        ew_put_string(input, text);
}

/* Each level's leaf comes after the levels below it, so the candidates work outwards. */
static void make_leaves_last(size_t n, ew_buf *input)
{
    ew_put_string(input, "b a a, :has(b) > input, :contains(b) > input, :lang(b) > input\n");
    put_times(input, "(", n);
    put_times(input, "i())", n);
    ew_buf_append(input, "", 0);
}

static void make_late_legend(size_t n, ew_buf *input)
{
    ew_put_string(input, ":disabled\nf(");
    put_times(input, "()", n);
    ew_put_string(input, "l(");
    put_times(input, "i()", n);
    ew_buf_append(input, "", 0);
}

static void make_costly_ancestor(size_t n, ew_buf *input)
{
    ew_put_string(input, ":first-child input, :first-child > * > input, :first-child > input\n");
    put_times(input, "!", n);
    ew_put_string(input, "(");
    put_times(input, "i(i())", n);
    ew_buf_append(input, "", 0);
}

static void make_nested_arguments(size_t n, ew_buf *input)
{
    put_times(input, ":is(", n);
    ew_put_string(input, "b");
    put_times(input, " a, b ~ a)", n);
    ew_put_string(input, "\n");
    put_times(input, "()(", 20);
    ew_buf_append(input, "", 0);
}

/* Both the list and the page grow, and each member names one element's class. */
static void make_class_for_each(size_t n, ew_buf *input)
{
    for (size_t i = 0; i < n; i++) {
        ew_put_string(input, ".e");
        ew_put_number(input, 4 * i, 10, 1);
        ew_put_string(input, " > *,");
    }
    ew_put_string(input, "b\n");
    put_times(input, "(())", n);
    ew_buf_append(input, "", 0);
}

#define CASE(name, selector, start, unit)                                                          \
    {                                                                                              \
        name, find, 150, selector "\n" start, unit, "", EW_OK, NULL                                \
    }

const growth_case growth_cases[] = {
    CASE("places in a row", ":nth-child(2n), :nth-last-child(2n)", "", "(()())"),
    CASE("places among many types", ":nth-of-type(2n), :last-of-type", "", "#()"),
    CASE("places of S", ":nth-last-child(2n of :nth-child(2n of a))", "", "()"),
    CASE("earlier siblings", "b ~ a ~ a, b + a ~ a", "", "(()())"),
    CASE("later siblings", ":has(~ b), :has(~ a ~ a + b)", "", "(()())"),
    CASE("a wide parent", ":has(> b) > a, :has(b) > * > a", "", "(())"),
    CASE("ancestors", "b a a a a, b > a a, b ~ a a", "", "(()"),
    CASE("descendants", ":has(b), :has(a a > b), :has(input)", "", "("),
    CASE("descendants that match", ":has(:not(:first-child))", "", "(()"),
    CASE("anchors inside each other", "h1 a, h1 ~ a, h1 > *", "", "h(()()()"),
    CASE("text", ":contains(b), :contains('11')", "", "("),
    CASE("inherited states", ":lang(b), :dir(rtl), :read-write, :disabled, :heading(2)", "",
         "(i()h()"),
    CASE("a radio group", ":checked, :indeterminate, :default", "", "i()"),
    CASE("options", ":checked, :disabled", "s(", "o()"),
    CASE("columns", ":nth-last-col(2), col || td", "T(", "r(d()d())"),
    {"a long selector", find, 150, "b", " a, a[class*=x]", "\n(((", EW_OK, NULL},
    {"candidates that work outwards", find, 150, .make = make_leaves_last},
    {"a class for each element", find, 150, .make = make_class_for_each},
    {"a late legend", find, 150, .make = make_late_legend},
    {"a costly ancestor", find, 300, .make = make_costly_ancestor},
    {"nested arguments", find, 20, .make = make_nested_arguments},
    {0}};
