/* HTML pages: their charset, their markup, their attributes, and the calls' conventions. */
#include "support.h"

TEST(the_charset_is_found_as_a_browser_finds_it)
{
    static const struct {
        ew_str page;
        const char *given;
        const char *charset;
    } rows[] = {
        {{LITERAL("")}, "", "utf-8"},
        {{LITERAL("\xEF\xBB\xBF<meta charset=koi8-r>")}, "big5", "utf-8"},
        {{LITERAL("\xFF\xFE<\0")}, "", "utf-16le"},
        {{LITERAL("\xFE\xFF\0<")}, "", "utf-16be"},
        {{LITERAL("<\0?\0x\0")}, "", "utf-16le"},
        {{LITERAL("\0<\0?\0x")}, "", "utf-16be"},
        {{LITERAL("<meta charset=koi8-r>")}, " Latin1", "windows-1252"},
        {{LITERAL("<meta charset=utf-8><meta charset=koi8-r>")}, "", "utf-8"},
        {{LITERAL("<meta charset=none><META CHARSET=' KOI8-R'>")}, "", "koi8-r"},
        {{LITERAL("<meta charset=utf-16>")}, "", "utf-8"},
        {{LITERAL("<meta charset=utf-16be>")}, "", "utf-8"},
        {{LITERAL("<meta charset=x-user-defined>")}, "", "windows-1252"},
        {{LITERAL("</meta charset=koi8-r><meta charset><meta content='charset=gbk'>")},
         "",
         "utf-8"},
        {{LITERAL("<meta http-equiv=Content-Type content='a;charset=sjis;'>")}, "", "shift_jis"},
        {{LITERAL("<meta http-equiv=content-type content='charset=gbk a'>")}, "", "gbk"},
        {{LITERAL("<meta http-equiv=content-type content='charset; charset = \"gbk\"'>")},
         "",
         "gbk"},
        {{LITERAL("<meta http-equiv=content-type content='charset=\"gbk'>")}, "", "utf-8"},
        {{LITERAL("<meta http-equiv=content-type content=text/html>")}, "", "utf-8"},
        {{LITERAL("<?xml version='1.0' encoding='big5'?><html>")}, "", "big5"},
        {{LITERAL("<?xml encoding='big5'?><html><meta charset=gbk>")}, "", "gbk"},
        {{LITERAL("<\0p>")}, "", "utf-8"},
        {{LITERAL("<?xml encoding=big5 ?><html>")}, "", "utf-8"},
        {{LITERAL("<?xml encoding='big5'")}, "", "utf-8"}};
    ew_page page = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_page_options options = {.charset = ew_str_of(rows[i].given)};
        assert_int_equal(ew_page_parse(rows[i].page.data, rows[i].page.len, &options, &page, NULL),
                         EW_OK);
        assert_string_equal(page.charset, rows[i].charset);
    }
    ew_page_free(&page);
}

TEST(a_long_page_may_name_its_charset_early_or_late)
{
    const char *const meta = "<meta charset=koi8-r><p>\xDE\xC1\xCA</p>";
    char *const texts[] = {repeated(meta, "<br>", 20000, "", &(size_t){0}),
                           repeated("", "<br>", 20000, meta, &(size_t){0})};
    for (size_t i = 0; i < EW_COUNT(texts); i++) {
        ew_page page = page_of(texts[i], NULL);
        assert_text(&page, first_match(&page, "p"), 0, "чай");
        ew_page_free(&page);
        free(texts[i]);
    }
}

TEST(charsets_that_cannot_be_read_are_refused)
{
    assert_string_equal(verdict_on(EW_STR("\xFF\xFE\0\0"), NULL), "page-encoding");
    assert_string_equal(verdict_on(EW_STR("\0\0\xFE\xFF"), NULL), "page-encoding");
    assert_string_equal(verdict_on(EW_STR("<\0p\0"), NULL), "page-encoding");
    assert_string_equal(verdict_on(EW_STR("\0<\0p"), NULL), "page-encoding");
    assert_string_equal(verdict_on(EW_STR("<p>"), &(ew_page_options){.charset = EW_STR("utf-7")}),
                        "unknown-page-charset");
}

static uint32_t defects_of(const char *text)
{
    ew_page page = {0};
    ew_error error;
    assert_int_equal(ew_page_parse(text, strlen(text), NULL, &page, &error), EW_OK);
    ew_page_free(&page);
    return error.defects;
}

TEST(defects_are_those_of_the_charset_that_was_used)
{
    assert_int_equal(defects_of("<p>\xE9"), EW_PAGE_DEFECT_MALFORMED);
    assert_int_equal(defects_of("\xE9<meta charset=latin1>"), 0);
    assert_int_equal(defects_of("\n<?xml version='1.0'?><!--c--></p><rss><html>"),
                     EW_PAGE_DEFECT_XML);
    assert_int_equal(defects_of("<?xml version='1.0'?>\n<!DOCTYPE html><html><rss>"), 0);
}

TEST(markup_reads_back_the_same)
{
    const char *const markup =
        "<div title=\"&lt;&quot;&amp;&nbsp;\t\" hidden=\"\"><!--c--><br><script>a<b&amp;</script>"
        "&lt;&gt;\"©&nbsp;&#13;\n<template><p>t</p><template></template></template><my:tag></"
        "my:tag>"
        "<svg xmlns=\"u\" xmlns:xlink=\"v\" xml:lang=\"en\" viewBox=\"0\"><clipPath "
        "xlink:href=\"#\">"
        "</clipPath><style>&lt;</style><template>x</template><link></link></svg></div>";
    ew_page page = page_of(markup, NULL);
    assert_markup(&page, first_match(&page, "div"), markup);
    ew_page_free(&page);
}

TEST(a_document_keeps_its_doctype)
{
#define EMPTY "<html><head></head><body></body></html>"
    static const char *const rows[] = {"<!DOCTYPE html><!--c-->" EMPTY,
                                       "<!DOCTYPE html PUBLIC \"p\">" EMPTY,
                                       "<!DOCTYPE html PUBLIC \"p\" 's\"'>" EMPTY,
                                       "<!DOCTYPE html SYSTEM \"s\">" EMPTY, "<!DOCTYPE >" EMPTY};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_page page = page_of(rows[i], NULL);
        assert_markup(&page, page.document, rows[i]);
        ew_page_free(&page);
    }
}

/* The parser gets the page in pieces of about 64 KiB. */
TEST(the_tree_does_not_depend_on_where_the_page_is_cut)
{
    const char *const tail = "<svg a='b' c=\"d\"/><svg><![CDATA[a]]>\r\n\r\n&notin;é</svg>";
    for (size_t len = 65536 - strlen(tail); len <= 65536; len++) {
        char *const text = repeated("", "x", len, tail, &(size_t){0});
        ew_page page = page_of(text, NULL);
        assert_markup(&page, first_match(&page, "svg + svg"), "<svg>a\n\n∉é</svg>");
        ew_page_free(&page);
        free(text);
    }
}

TEST(a_page_that_is_cut_off_in_a_comment_gains_no_text)
{
    static const char *const rows[][2] = {{"<p>a<!", "<p>a<!----></p>"},
                                          {"<p>a<!--b<!", "<p>a<!--b<!--></p>"},
                                          {"<p>a<!b", "<p>a<!--b--></p>"},
                                          {"<p>a<?", "<p>a<!--?--></p>"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_page page = page_of(rows[i][0], NULL);
        assert_markup(&page, first_match(&page, "p"), rows[i][1]);
        ew_page_free(&page);
    }
}

TEST(an_image_in_a_table_is_kept)
{
    ew_page page = page_of(
        "<image><table><image></image><svg><image/><desc><image></desc></svg><math><mi><image>",
        NULL);
    assert_markup(&page, first_match(&page, "body"),
                  "<body><img><img><svg><image></image><desc><img></desc></svg><math><mi><img></"
                  "mi></math><table></table></body>");
    ew_page_free(&page);
}

TEST(xhtml_has_all_of_htmls_references)
{
    ew_page page = page_of(
        "<!DOCTYPE a PUBLIC '-//W3C//DTD XHTML 1.1//EN' ''><a>&AMP;&num;&nvlt;</a>", &as_xml);
    assert_text(&page, first_match(&page, "a"), 0, "&#<\u20D2");
    ew_page_free(&page);
}

TEST(nothing_is_read_outside_a_page)
{
    static const char *const starts[] = {"<?xml version='1.0' encoding='latin1'?><a>\xE9",
                                         "\uFEFF<a>é", "<a>é"};
    const char *(*const places[])(const void *, size_t) = {before_guard_page, after_guard_page};
    for (size_t i = 0; i < EW_COUNT(starts) * EW_COUNT(places); i++) {
        size_t whole;
        char *const text = repeated(starts[i / 2], "x", 70, "</a>", &whole);
        for (size_t len = 0; len <= whole; len++) {
            const ew_str guarded = {places[i % 2](text, len), len};
            assert_string_equal(verdict_on(guarded, NULL), "ok");
            assert_int_equal(strcmp(verdict_on(guarded, &as_xml), "ok") == 0, len == whole);
        }
        free(text);
    }
}

TEST(names_and_attributes)
{
    ew_page page = page_of("<svg viewbox=1 xlink:href=2 hidden><foreignobject>", NULL);
    void *const svg = first_match(&page, "svg");
    assert_str(ew_page_name(&page, first_match(&page, "svg > *")).local, "foreignObject");
    assert_str(ew_page_attribute(&page, svg, LITERAL("VIEWBOX")), "1");
    assert_str(ew_page_attribute(&page, svg, LITERAL("XLink:href")), "2");
    assert_str(ew_page_attribute(&page, svg, LITERAL("hidden")), "");
    static const char *const missing[] = {"href", "xlink", "xlink:", "xlinq:href", ""};
    for (size_t i = 0; i < EW_COUNT(missing); i++)
        assert_null(ew_page_attribute(&page, svg, missing[i], strlen(missing[i])).data);
    ew_page_free(&page);
}

TEST(removed_elements_can_still_be_read)
{
    ew_page page = page_of("<p>a<b>b<i>c</i></b>d", NULL);
    void *const b = first_match(&page, "b");
    void *const i = first_match(&page, "i");
    ew_page_remove(&page, b);
    ew_page_remove(&page, i);
    assert_true(ew_page_is_removed(&page, b) && ew_page_is_removed(&page, i));
    assert_false(ew_page_is_removed(&page, first_match(&page, "p")));
    assert_markup(&page, first_match(&page, "p"), "<p>ad</p>");
    assert_markup(&page, b, "<b>b<i>c</i></b>");
    ew_page_free(&page);
}

TEST(one_page_serves_for_many)
{
    ew_page page = page_of("<p class=A>", NULL);
    assert_non_null(first_match(&page, ".a"));
    assert_int_equal(ew_page_parse(LITERAL("<!doctype html><p class=A>"), NULL, &page, NULL),
                     EW_OK);
    assert_null(first_match(&page, ".a"));
    assert_int_equal(ew_page_parse(LITERAL("<a>"), &as_xml, &page, NULL), EW_ERR_SYNTAX);
    assert_int_equal(ew_page_parse(NULL, 0, NULL, &page, NULL), EW_OK);
    assert_true(page.line == 0 && !page.detail && first_match(&page, "body"));
    ew_page_free(&page);
    ew_page_free(&page);
    ew_page_free(NULL);
}

TEST(wrong_calls_are_refused)
{
    const ew_page_options bad[] = {
        {.flags = 1}, {.syntax = EW_PAGE_XML + 1}, {.charset = {NULL, 1}}, {.reserved = {1}}};
    ew_page page = {0};
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(bad); i++)
        assert_int_equal(ew_page_parse("", 0, &bad[i], &page, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_page_parse(NULL, 1, NULL, &page, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_page_parse("", 0, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_page_markup(&page, &page, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_page_text(NULL, &page, NULL, &out, NULL), EW_ERR_ARGUMENT);

    page = page_of("<p id=a>", NULL);
    void *const p = first_match(&page, "p");
    assert_int_equal(ew_page_markup(&page, p, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_page_text(&page, p, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_page_text(&page, p, &(ew_text_options){1}, &out, NULL), EW_ERR_ARGUMENT);
    assert_false(ew_page_next_attribute(&page, p, NULL));
    assert_null(ew_page_attribute(&page, p, NULL, 0).data);
    assert_null(ew_page_attribute(&page, NULL, LITERAL("id")).data);
    assert_str(ew_page_name(&page, NULL).local, "");
    ew_page_remove(&page, NULL);
    assert_false(ew_page_is_removed(&page, NULL));
    ew_page_free(&page);
}
