/* lexbor's adapter charges for the comments that it passes over, as limits.c shows of
 * the others. */
#include "document.h"

#include <encword/lexbor.h>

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
