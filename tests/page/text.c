/* An element's text, readable and raw. */
#include "support.h"

#include <stdio.h>

TEST(readable_and_raw_text)
{
    static const char *const rows[][3] = {
        {"<div id=t> a \t\n\f b </div>", "a b", " a \t\n\f b "},
        {"<div id=t>St<br>Springfield<br></div>", "St Springfield", "StSpringfield"},
        {"<table id=t><td>1<td>23</table>", "1 23", "123"},
        {"<p id=t>un<b>even</b><!--c-->ly<a-very-long-name>!", "unevenly!", "unevenly!"},
        {"<p id=t>a<script>b</script><style>c</style><template>d</template>e", "ae", "abce"},
        {"<p id=t>a<svg><style>b<g>c</g></style><template>d</template><section>e", "ade", "abcde"},
        {"<p id=t>a<math><style>b</style></math>", "ab", "ab"},
        {"<script id=t>a  b</script>", "a b", "a  b"},
        {"<template id=t>a<li>b<li>c</li>d</template>", "a b c d", ""},
        {"<template id=t></template>x", "", ""}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_page page = page_of(rows[i][0], NULL);
        assert_text(&page, first_match(&page, "#t"), 0, rows[i][1]);
        assert_text(&page, first_match(&page, "#t"), EW_TEXT_RAW, rows[i][2]);
        ew_page_free(&page);
    }
}

static void assert_text_round(const char *name, const char *uri, const char *expected)
{
    char text[200];
    snprintf(text, sizeof text, "<r xmlns='%s'>a<%s>b</%s>c</r>", uri, name, name);
    ew_page page = page_of(text, &as_xml);
    assert_text(&page, first_match(&page, "r"), 0, expected);
    ew_page_free(&page);
}

TEST(only_html_has_blocks)
{
    char blocks[] = "html body address blockquote center dialog div figure figcaption footer form "
                    "header hr legend listing main p plaintext pre search xmp article aside h1 h2 "
                    "h3 h4 h5 h6 hgroup nav section dir dd dl dt menu ol ul li table caption "
                    "colgroup col thead tbody tfoot tr td th fieldset details summary option "
                    "optgroup frameset frame br";
    for (const char *name = strtok(blocks, " "); name; name = strtok(NULL, " ")) {
        assert_text_round(name, "http://www.w3.org/1999/xhtml", "a b c");
        assert_text_round(name, "", "abc");
    }
    assert_text_round("DIV", "http://www.w3.org/1999/xhtml", "abc");
}

static ew_tree_mode xml_mode(void *node)
{
    (void)node;
    return EW_TREE_XML;
}

static ew_str failing_name(void *node, ew_buf *scratch)
{
    (void)node;
    (void)scratch;
    return (ew_str){NULL, EW_TREE_FAILED};
}

TEST(a_tree_of_the_callers_own)
{
    ew_page page = page_of("<div>a<p>b", NULL);
    void *const div = first_match(&page, "div");
    ew_tree tree = *page.tree;
    ew_buf out = {0};
    tree.namespace_uri = NULL;
    assert_int_equal(ew_element_text(&tree, div, NULL, &out, NULL), EW_OK);
    tree.mode = NULL;
    assert_int_equal(ew_element_text(&tree, div, NULL, &out, NULL), EW_OK);
    tree.mode = xml_mode;
    assert_int_equal(ew_element_text(&tree, div, NULL, &out, NULL), EW_OK);
    tree.name = failing_name;
    assert_int_equal(ew_element_text(&tree, div, NULL, &out, NULL), EW_ERR_NO_MEMORY);
    assert_int_equal(ew_element_text(NULL, div, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_element_text(&tree, NULL, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_string_equal(out.data, "a ba bab");
    ew_buf_free(&out);
    ew_page_free(&page);
}

TEST(comments_count_as_work)
{
    char *const text = repeated("<p>", "<!>", 1000, "", &(size_t){0});
    ew_page page = page_of(text, NULL);
    uint64_t work = 0;
    ew_buf out = {0};
    const ew_text_options options = {.work = &work};
    assert_int_equal(ew_page_text(&page, first_match(&page, "p"), &options, &out, NULL), EW_OK);
    assert_true(out.len == 0 && work >= 1000);
    ew_buf_free(&out);
    ew_page_free(&page);
    free(text);
}
