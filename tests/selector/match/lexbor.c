/* What the tests of pages cannot show of lexbor's adapter. */
#include "document.h"

#include <encword/lexbor.h>

#include <lexbor/dom/dom.h>
#include <lexbor/html/html.h>

enum { COMMENTS = 1000 };

static uint64_t work_of(const document *d, const char *text)
{
    uint64_t work = 0;
    void *first;
    ew_selector *const selector = parse(text);
    ew_matcher *const matcher = new_matcher(d, false);
    assert_int_equal(
        ew_matcher_first(matcher, selector, &(ew_find_options){.work = &work}, &first, NULL),
        EW_OK);
    ew_matcher_free(matcher);
    ew_selector_free(selector);
    return work;
}

TEST(skipped_comments_are_charged)
{
    size_t len;
    char *const inner = repeated("<b></b><c>", "<!---->", COMMENTS, "", &len);
    char *const html = repeated("<a></a>", "<!---->", COMMENTS, inner, &len);
    lxb_html_document_t *const page = lxb_html_document_create();
    assert_int_equal(lxb_html_document_parse(page, (const lxb_char_t *)html, len), LXB_STATUS_OK);
    const document d = {ew_lexbor_tree(), page, NULL};
    const uint64_t walk = work_of(&d, "x");
    assert_int_equal(walk / COMMENTS, 2);
    assert_int_equal((work_of(&d, "x + b") - walk) / COMMENTS, 1);
    assert_int_equal((work_of(&d, "c:empty:root") - walk) / COMMENTS, 2);
    lxb_html_document_destroy(page);
    free(html);
    free(inner);
}

#define BYTES(text) (const lxb_char_t *)(text), strlen(text)

/* No HTML parser makes these nodes, but a program can. */
TEST(a_tree_that_was_built_node_by_node)
{
    lxb_html_document_t *const page = lxb_html_document_create();
    lxb_dom_document_t *const owner = &page->dom_document;
    lxb_dom_node_t *const top = &lxb_dom_document_create_element(owner, BYTES("p"), NULL)->node;
    lxb_dom_element_t *const child = lxb_dom_element_create(
        owner, BYTES("g"), BYTES("http://www.w3.org/2000/svg"), BYTES("s"), NULL, 0, false);
    lxb_dom_node_insert_child(top, &child->node);
    lxb_dom_text_t *const text = lxb_dom_document_create_text_node(owner, BYTES("tea"));
    text->char_data.node.type = LXB_DOM_NODE_TYPE_CDATA_SECTION;
    lxb_dom_node_insert_child(&child->node, &text->char_data.node);

    ew_selector *const selector = parse("p > svg|g:contains(tea):not(* * *)");
    ew_matcher *const matcher = new_matcher(&(document){ew_lexbor_tree(), top, NULL}, false);
    void *found;
    assert_int_equal(ew_matcher_first(matcher, selector, NULL, &found, NULL), EW_OK);
    assert_ptr_equal(found, child);
    ew_matcher_free(matcher);
    ew_selector_free(selector);
    lxb_html_document_destroy(page);
}
