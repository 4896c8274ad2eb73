/* XML pages: entities, namespaces, encodings and faults. */
#include "support.h"

#define XHTML "<!DOCTYPE a PUBLIC '-//W3C//DTD XHTML 1.1//EN' 'none.dtd'>"

TEST(well_formed_pages_are_read_whole)
{
    static const char *const rows[][2] = {
        {"<!--c--><?p?><a b='&#9;&#10;&#13;&lt;\"&amp;'> "
         "&gt;\"&#13;\xC2\xA0<![CDATA[<]]><!--c--><?p?><?q r?></a>",
         "<a b=\"&#9;&#10;&#13;&lt;&quot;&amp;\"> &gt;\"&#13;\xC2\xA0<![CDATA[<]]><!--c--><?p?><?q "
         "r?></a>"},
        {"<!DOCTYPE a [<!ENTITY e 'x'><!ENTITY f '<b c=\"&e;\"/>&e;'>]><a>1&f;2&f;</a>",
         "<a>1<b c=\"x\"/>x2<b c=\"x\"/>x</a>"},
        {"<!DOCTYPE a [<!ENTITY % p '<!ATTLIST a b CDATA \"1\" xmlns CDATA \"u\">'>%p;]><a/>",
         "<a xmlns=\"u\" b=\"1\"/>"},
        {"<!DOCTYPE a [<!ELEMENT a (b|c)><!NOTATION n SYSTEM 'n'><!ENTITY lt '<'>]><a>&lt;</a>",
         "<a>&lt;</a>"},
        {"<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY e SYSTEM 'e f'><!ENTITY % p SYSTEM 'p'>%p;]><a/>",
         "<a/>"},
        {"<a xmlns='urn:ü' xml:id='1'><b xmlns='' xml:id='1'/><c xmlns='near'/></a>",
         "<a xmlns=\"urn:ü\" xml:id=\"1\"><b xmlns=\"\" xml:id=\"1\"/><c xmlns=\"near\"/></a>"},
        {"<a xmlns:xml='http://www.w3.org/XML/1998/namespace' b=''><xml:c/></a>",
         "<a b=\"\"><xml:c/></a>"},
        {"<!DOCTYPE a [<!ELEMENT a ANY><!ELEMENT a ANY><!ATTLIST a b ID '1' c (d|d) 'd'>]><a/>",
         "<a b=\"1\" c=\"d\"/>"},
        {XHTML "<a b='&eacute;'>&euro;&euro;</a>", "<a b=\"é\">€€</a>"},
        {"\xEF\xBB\xBF<?xml version='1.0' encoding='koi8-r'?><a>é</a>", "<a>é</a>"},
        {"<?xml version='1.0' encoding='UTF-16'?><a>é</a>", "<a>é</a>"},
        {"<?xml version='1.1' encoding='latin1'?><a>\xE9</a>", "<a>é</a>"},
        {"<?xml version='1.0' encoding='ibm850'?><a>\x82</a>", "<a>é</a>"},
        {"<?xml version='1.0' encoding='hz-gb-2312'?><a>~{2h~}</a>", "<a>茶</a>"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_page page = page_of(rows[i][0], &as_xml);
        assert_markup(&page, page.document, rows[i][1]);
        ew_page_free(&page);
    }
}

TEST(faults_are_refused_by_name)
{
    static const char *const rows[][2] = {
        {"", "xml-syntax"},
        {"<a><p:b/></a>", "xml-syntax"},
        {"<a b='1' b='2'/>", "xml-syntax"},
        {"<a>]]><!-- -- --></a>", "xml-syntax"},
        {"<!DOCTYPE a [<!ENTITY e '<b>'>]><a>&e;</b></a>", "xml-syntax"},
        {"<!DOCTYPE a [<!ENTITY e '<p:b/>'>]><a><c xmlns:p='u'>&e;</c>&e;</a>", "xml-syntax"},
        {"<!DOCTYPE a [%p;]><a/>", "xml-syntax"},
        {"<!DOCTYPE a [<!ATTLIST a : CDATA ''>]><a/>", "xml-syntax"},
        {"<!DOCTYPE a [<!ATTLIST a p:b:c CDATA ''>]><a xmlns:p='u'/>", "xml-syntax"},
        {"<!DOCTYPE a [<!ATTLIST a p:1 CDATA ''>]><a xmlns:p='u'/>", "xml-syntax"},
        {"<!DOCTYPE a [<!ATTLIST a xmlns:p CDATA ''>]><a/>", "xml-syntax"},
        {"<!DOCTYPE a [<!ATTLIST a xmlns:p:q CDATA 'u'>]><a/>", "xml-syntax"},
        {"<!DOCTYPE a [<!ATTLIST a xmlns:xmlns CDATA 'u'>]><a/>", "xml-syntax"},
        {"<!DOCTYPE a [<!ATTLIST a xmlns CDATA 'http://www.w3.org/2000/xmlns/'>]><a/>",
         "xml-syntax"},
        {"<!DOCTYPE a SYSTEM 'a.dtd'><a>&nbsp;</a>", "xml-syntax"},
        {XHTML "<a>&notit;</a>", "xml-syntax"},
        {"<!DOCTYPE a [<!ENTITY e SYSTEM 'e'>]><a>&e;</a>", "external-entity"},
        {"<a>\xE9</a>", "page-encoding"},
        {"<?xml version='1.0' encoding='none'?><a/>", "page-encoding"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        assert_string_equal(verdict_on(ew_str_of(rows[i][0]), &as_xml), rows[i][1]);
    assert_string_equal(verdict_on(EW_STR("<a/>\0<b>"), &as_xml), "xml-syntax");
    assert_string_not_equal(
        verdict_on(EW_STR("<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>"), &as_xml), "ok");
}

TEST(a_fault_has_its_line_and_its_cause)
{
    ew_page page = {0};
    assert_int_equal(ew_page_parse(LITERAL("<a>\n<b>\n</a>\n\n"), &as_xml, &page, NULL),
                     EW_ERR_SYNTAX);
    assert_int_equal(page.line, 3);
    assert_non_null(strstr(page.detail, "mismatch"));
    ew_page_free(&page);
}

TEST(a_given_charset_overrules_the_page_and_forgives_bad_bytes)
{
    const ew_page_options options = {.syntax = EW_PAGE_XML, .charset = EW_STR("utf-8")};
    ew_page page = page_of("<?xml version='1.0' encoding='none'?><a>é\xE9</a>", &options);
    assert_markup(&page, page.document, "<a>é\xEF\xBF\xBD</a>");
    ew_page_free(&page);
}

TEST(an_element_declares_the_namespaces_that_it_inherits)
{
    ew_page page = page_of("<a xmlns='d' xmlns:q='2' xmlns:p='1' xmlns:unused='3'>"
                           "<q:b q:x=''>t<c p:y=''/><q:e/><p:f xmlns:p='4'/></q:b></a>",
                           &as_xml);
    void *const b = first_match(&page, "b");
    assert_markup(&page, b,
                  "<q:b xmlns=\"d\" xmlns:p=\"1\" xmlns:q=\"2\" q:x=\"\">t<c p:y=\"\"/><q:e/>"
                  "<p:f xmlns:p=\"4\"/></q:b>");
    assert_str(ew_page_name(&page, b).prefix, "q");
    assert_str(ew_page_attribute(&page, b, LITERAL("q:x")), "");
    assert_null(ew_page_attribute(&page, b, LITERAL("q:X")).data);
    ew_page_free(&page);
}

TEST(removed_elements_are_freed_with_the_page)
{
    ew_page page = page_of("<a xmlns='u'>1<b><c/></b>2<d/></a>", &as_xml);
    void *const a = first_match(&page, "a");
    void *const c = first_match(&page, "c");
    ew_page_remove(&page, c);
    ew_page_remove(&page, first_match(&page, "b"));
    assert_markup(&page, a, "<a xmlns=\"u\">12<d/></a>");
    assert_text(&page, a, 0, "12");
    ew_page_remove(&page, a);
    assert_markup(&page, c, "<c xmlns=\"u\"/>");
    assert_markup(&page, page.document, "");
    ew_page_free(&page);
}
