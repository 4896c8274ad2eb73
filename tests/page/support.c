#include "support.h"

const ew_page_options as_xml = {.syntax = EW_PAGE_XML};

ew_page page_of(const char *text, const ew_page_options *options)
{
    ew_page page = {0};
    ew_error error;
    if (ew_page_parse(text, strlen(text), options, &page, &error) != EW_OK)
        fail_msg("%s: %s: %s", text, error.message, page.detail ? page.detail : "");
    return page;
}

void *first_match(const ew_page *page, const char *selector)
{
    ew_selector *parsed = NULL;
    ew_matcher *matcher = NULL;
    void *element = NULL;
    if (ew_selector_parse(selector, strlen(selector), NULL, &parsed, NULL) == EW_OK &&
        ew_matcher_new(page->tree, page->document, NULL, &matcher, NULL) == EW_OK)
        ew_matcher_first(matcher, parsed, NULL, &element, NULL);
    ew_matcher_free(matcher);
    ew_selector_free(parsed);
    return element;
}

void assert_markup(const ew_page *page, void *node, const char *expected)
{
    ew_buf out = {0};
    assert_int_equal(ew_page_markup(page, node, &out, NULL), EW_OK);
    assert_string_equal(out.data, expected);
    ew_buf_free(&out);
}

void assert_text(const ew_page *page, void *element, uint32_t flags, const char *expected)
{
    ew_buf out = {0};
    assert_int_equal(ew_page_text(page, element, &(ew_text_options){flags}, &out, NULL), EW_OK);
    assert_string_equal(out.data, expected);
    ew_buf_free(&out);
}

void assert_str(ew_str actual, const char *expected)
{
    assert_non_null(actual.data);
    if (!ew_str_equal(actual, ew_str_of(expected)))
        fail_msg("\"%.*s\" is not \"%s\"", (int)actual.len, actual.data, expected);
}

const char *verdict_on(ew_str bytes, const ew_page_options *options)
{
    ew_page page = {0};
    ew_error error;
    const ew_status status = ew_page_parse(bytes.data, bytes.len, options, &page, &error);
    const bool is_consistent = (status == EW_OK) == (page.document != NULL);
    ew_page_free(&page);
    if (!is_consistent)
        return "inconsistent";
    return status == EW_OK ? "ok" : error.rule;
}
