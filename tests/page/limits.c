/* Sloppy pages pass, hostile ones are refused, and a failed allocation leaks nothing. */
#include "support.h"

#include "tests/support/alloc.h"

/* A page is a few runs. In each, `unit` comes `count` times, and a "@" in it is that number. */
typedef struct shape {
    const char *verdict;
    struct {
        const char *unit;
        size_t count;
    } runs[6];
} shape;

static ew_buf text_of(const shape *s)
{
    ew_buf text = {0};
    for (size_t run = 0; run < EW_COUNT(s->runs); run++) {
        const char *const unit = s->runs[run].unit;
        for (size_t i = 0; i < s->runs[run].count; i++) {
            const size_t before = strcspn(unit, "@");
            ew_put(&text, unit, before);
            if (unit[before] == '@') {
                ew_put_number(&text, i, 10, 1);
                ew_put_string(&text, unit + before + 1);
            }
        }
    }
    return text;
}

typedef struct trial {
    ew_str text;
    const ew_page_options *options;
    const char *verdict;
} trial;

static void parse_and_print(void *argument)
{
    trial *const t = argument;
    ew_page page = {0};
    ew_buf out = {0};
    ew_error error;
    const bool is_done =
        ew_page_parse(t->text.data, t->text.len, t->options, &page, &error) == EW_OK &&
        ew_page_markup(&page, page.document, &out, &error) == EW_OK &&
        ew_page_text(&page, page.tree->first_child(page.document), NULL, &out, &error) == EW_OK;
    t->verdict = is_done ? "ok" : error.rule;
    if (is_done)
        ew_page_remove(&page, page.tree->first_child(page.document));
    ew_buf_free(&out);
    ew_page_free(&page);
}

static void check_shapes(const shape *shapes, size_t count, const ew_page_options *options)
{
    for (size_t i = 0; i < count; i++) {
        ew_buf text = text_of(&shapes[i]);
        trial t = {ew_buf_text(&text), options, NULL};
        on_small_stack(parse_and_print, &t);
        if (strcmp(t.verdict, shapes[i].verdict) != 0)
            fail_msg("shape %zu, %.60s: %s", i, text.data, t.verdict);
        ew_buf_free(&text);
    }
}

#define WORK "page-work-limit"
#define MEMORY "page-memory-limit"

TEST(sloppy_html_passes)
{
    static const shape shapes[] = {
        {"ok", {{"<font color=red>line @<br>\n", 30000}}},
        {"ok",
         {{"<tt>", 1},
          {"<font><b>@</b><!----><span><img></span><a href=x>y</a>", 20000},
          {"</tt>", 1}}},
        {"ok", {{"<table>", 1}, {"<tr><td>12<td>12", 20000}}},
        {"ok", {{"<p><font color=@>", 300}}},
        {"ok",
         {{"<div>", 2000},
          {"<b><div>x</b><nobr><nobr><a><a></a></a></i></span><table><a>x</table>", 20}}},
        {"ok", {{"<div>", 100}, {"<p><b>x</p></b>", 20}}},
        {"ok", {{"<template>", 2000}}},
        {"ok", {{"<p data-v-@=''>Some text</p>", 5000}}}};
    check_shapes(shapes, EW_COUNT(shapes), NULL);
}

TEST(hostile_html_is_refused)
{
    static const shape shapes[] = {
        {WORK, {{"<div>", 20000}}},
        {WORK, {{"<span>", 20000}, {"</x>", 20000}}},
        {WORK, {{"<b>", 1}, {"<span>", 20000}}},
        {WORK, {{"<span>", 20000}, {"<table>", 1}, {"<br>", 20000}}},
        {WORK, {{"<b>", 1}, {"<font>", 20000}, {"<div></b>", 1}}},
        {WORK, {{"<b id=@>", 12000}}},
        {WORK, {{"<p", 1}, {" a@", 12000}, {">", 1}}},
        {WORK, {{"<b", 1}, {" a@", 70000}, {">", 1}}},
        {WORK, {{"<body a@>", 20000}}},
        {WORK, {{"<html a@>", 20000}}},
        {WORK, {{"</a@>", 200000}}},
        {MEMORY, {{"<p><font color=@>", 700}}},
        {MEMORY, {{"<p><b title='", 1}, {"x", 20000}, {"'>", 1}, {"<p>x", 3000}}}};
    check_shapes(shapes, EW_COUNT(shapes), NULL);
}

#define LAUGHS                                                                                     \
    "<!DOCTYPE r [<!ENTITY a '0123456789'><!ENTITY b '&a;&a;&a;&a;&a;&a;&a;&a;'>"                  \
    "<!ENTITY c '&b;&b;&b;&b;&b;&b;&b;&b;'><!ENTITY d '&c;&c;&c;&c;&c;&c;&c;&c;'>"                 \
    "<!ENTITY e '&d;&d;&d;&d;&d;&d;&d;&d;'>]>"

TEST(xml_has_limits_of_its_own)
{
    static const shape shapes[] = {
        {"ok", {{"<a>", 2000}, {"</a>", 2000}}},
        {"xml-depth-limit", {{"<a>", 2001}, {"</a>", 2001}}},
        {"ok", {{"<?p ", 1}, {"x", 300}, {"?><a", 1}, {" a@=\"'>\"", 1000}, {"/>", 1}}},
        {WORK, {{"<a", 1}, {" a@=''", 12000}, {"/>", 1}}},
        {WORK,
         {{"<!DOCTYPE a [<!ENTITY e '&#60;a", 1}, {" a@=\"\"", 12000}, {"/>'>]><a>&e;</a>", 1}}},
        {WORK, {{"<a xmlns='", 1}, {"u", 200000}, {"'>", 1}, {"<b/>", 20000}, {"</a>", 1}}},
        {"ok", {{"<!DOCTYPE a [<!ELEMENT a (a", 1}, {"|a", 19998}, {")>]><a/>", 1}}},
        {"xml-dtd-limit", {{"<!DOCTYPE a [<!ELEMENT a (a", 1}, {"|a", 19999}, {")>]><a/>", 1}}},
        {"xml-dtd-limit",
         {{"<!DOCTYPE a [<!ENTITY % p '<!--||||||||-->'>", 1},
          {"%p;<!---->", 3000},
          {"]><a/>", 1}}},
        {"ok",
         {{"<!DOCTYPE a [<!ELEMENT a ", 1}, {"(a,", 256}, {"a", 1}, {")", 256}, {">]><a/>", 1}}},
        {"xml-group-limit",
         {{"<!DOCTYPE a [<!ELEMENT a ", 1}, {"(", 257}, {"a", 1}, {")", 257}, {">]><a/>", 1}}},
        {"ok",
         {{"<!DOCTYPE a [<!ENTITY % p '<!--:-)--><!ELEMENT a (a)>'>", 1},
          {"%p;<!---->", 200},
          {"]><a/>", 1}}},
        {"xml-group-limit",
         {{"<!DOCTYPE a [<!ENTITY % open '", 1},
          {"(", 200},
          {"'><!ENTITY % p '<!ELEMENT a ", 1},
          {"&#37;open;", 10},
          {"'>%p;]><a/>", 1}}},
        {"ok", {{LAUGHS "<r>&e;</r>", 1}}},
        {MEMORY, {{LAUGHS "<r a='", 1}, {"&e;", 100}, {"'/>", 1}}},
        {MEMORY,
         {{"<!DOCTYPE r [<!ENTITY e '", 1},
          {"x", 100000},
          {"'>]><r>", 1},
          {"&e;", 1000},
          {"</r>", 1}}},
        {MEMORY,
         {{"<!DOCTYPE r [<!ENTITY e '", 1},
          {"<a/>", 1000},
          {"'>]><r>", 1},
          {"&e;", 1000},
          {"</r>", 1}}},
        {MEMORY,
         {{"<!DOCTYPE r [<!ATTLIST a b CDATA '", 1},
          {"x", 50000},
          {"'>]><r>", 1},
          {"<a/>", 12000},
          {"</r>", 1}}},
        {MEMORY,
         {{"<!DOCTYPE r [<!ATTLIST a xmlns:p CDATA '", 1},
          {"x", 50000},
          {"'>]><r>", 1},
          {"<a/>", 12000},
          {"</r>", 1}}},
        {MEMORY,
         {{"<!DOCTYPE r [<!ENTITY e '", 1},
          {"<![CDATA[x]]>", 1000},
          {"'>]><r>", 1},
          {"&e;", 1000},
          {"</r>", 1}}},
        {MEMORY,
         {{"<!DOCTYPE r [<!ENTITY % p '<?p ", 1},
          {"x", 100000},
          {"?>'>", 1},
          {"%p;<?q?>", 1000},
          {"]><r/>", 1}}},
        {"xml-syntax", {{"<a", 1}, {" a@=''", 100}}},
        {"xml-syntax", {{"<a><!--", 1}, {"-- ", 1000000}}}};
    check_shapes(shapes, EW_COUNT(shapes), &as_xml);
}

TEST(a_page_may_have_32_mib)
{
    char *const text =
        repeated("<a>", "x", EW_PAGE_MAX_BYTES - strlen("<a></a>"), "</a> ", &(size_t){0});
    assert_string_equal(verdict_on((ew_str){text, EW_PAGE_MAX_BYTES}, NULL), "ok");
    assert_string_equal(verdict_on((ew_str){text, EW_PAGE_MAX_BYTES}, &as_xml), "ok");
    assert_string_equal(verdict_on((ew_str){text, EW_PAGE_MAX_BYTES + 1}, NULL), "page-too-long");
    free(text);
}

static ew_status read_whole(const void *argument, ew_buf *out)
{
    const trial *const t = argument;
    ew_page page = {0};
    ew_buf text = {0};
    ew_status status = ew_page_parse(t->text.data, t->text.len, t->options, &page, NULL);
    if (status == EW_OK)
        status = ew_page_text(&page, page.tree->first_child(page.document), NULL, &text, NULL);
    if (status == EW_OK)
        status = ew_page_markup(&page, page.document, out, NULL);
    ew_buf_free(&text);
    ew_page_free(&page);
    return status;
}

TEST(each_allocation_may_fail)
{
    const trial html = {EW_STR("<meta charset=latin1><p>\xE9<!---->more")};
    const trial xml = {EW_STR("<?xml version='1.0' encoding='latin1'?><!DOCTYPE a PUBLIC "
                              "'-//W3C//DTD XHTML 1.1//EN' ''><a xmlns='u'>\xE9&nvlt;<b/></a>"),
                       &as_xml};
    assert_true(fail_each_allocation(read_whole, &html) > 2);
    assert_true(fail_each_allocation(read_whole, &xml) > 2);
}

/* Parses the page twice, the second time with the parser that the first has left. */
static ew_status read_twice(const void *argument, ew_buf *out)
{
    const ew_str *const text_and_markup = argument;
    const ew_str text = text_and_markup[0];
    ew_page page = {0};
    ew_status status = ew_page_parse(text.data, text.len, NULL, &page, NULL);
    if (status == EW_OK)
        status = ew_page_parse(text.data, text.len, NULL, &page, NULL);
    const size_t mark = out->len;
    if (status == EW_OK)
        status = ew_page_markup(&page, page.document, out, NULL);
    if (status == EW_OK)
        assert_true(ew_str_equal(ew_slice_from(ew_buf_text(out), mark), text_and_markup[1]));
    ew_page_free(&page);
    return status;
}

/* Each page makes some of lexbor's lists, tables or pools grow. */
TEST(each_of_lexbors_allocations_may_fail)
{
    static const shape shapes[] = {
        {.runs = {{"<template>", 1100}}},
        {.runs = {{"<p><b id=@>", 10}, {"<i>", 150}}},
        {.runs = {{"<svg>", 1}, {"<a-long-name-@ another-long-name-@></x>", 300}}},
        {.runs = {{"<table>", 1}, {"x", 5000}}}};
    for (size_t i = 0; i < EW_COUNT(shapes); i++) {
        ew_buf text = text_of(&shapes[i]);
        ew_page page = {0};
        ew_buf markup = {0};
        assert_int_equal(ew_page_parse(text.data, text.len, NULL, &page, NULL), EW_OK);
        assert_int_equal(ew_page_markup(&page, page.document, &markup, NULL), EW_OK);
        ew_page_free(&page);
        const ew_str text_and_markup[] = {ew_buf_text(&text), ew_buf_text(&markup)};
        assert_true(fail_each_allocation(read_twice, text_and_markup) > 100);
        ew_buf_free(&markup);
        ew_buf_free(&text);
    }
}
