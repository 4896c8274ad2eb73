/* Pages that are deep, wide or sloppy, and within the limits: parsed, and then written out. */
#include "growth.h"

#include "core/buf.h"

#include <encword/page.h>

static ew_status read_as(ew_page_syntax syntax, const char *input, size_t len, ew_buf *out)
{
    ew_page page = {0};
    ew_status status = ew_page_parse(input, len, &(ew_page_options){.syntax = syntax}, &page, NULL);
    if (status == EW_OK)
        status = ew_page_markup(&page, page.document, out, NULL);
    if (status == EW_OK)
        status = ew_page_text(&page, page.tree->first_child(page.document), NULL, out, NULL);
    ew_page_free(&page);
    return status;
}

static ew_status xml(const char *input, size_t len, ew_buf *out)
{
    return read_as(EW_PAGE_XML, input, len, out);
}

/* Removes each element of a chain, from the innermost outwards. */
static ew_status remove_outwards(const char *input, size_t len, ew_buf *out)
{
    (void)out;
    ew_page page = {0};
    const ew_status status =
        ew_page_parse(input, len, &(ew_page_options){.syntax = EW_PAGE_XML}, &page, NULL);
    void *element = page.document;
    while (element && page.tree->first_child(element))
        element = page.tree->first_child(element);
    while (element && !ew_page_is_removed(&page, element)) {
        void *const parent = page.tree->parent(element);
        ew_page_remove(&page, element);
        element = parent;
    }
    ew_page_free(&page);
    return status;
}

static void chain(size_t n, ew_buf *input)
{
    for (size_t i = 0; i < 2 * n; i++)
        ew_put_string(input, i < n ? "<a>" : "</a>");
}

#ifdef HAVE_LEXBOR
static ew_status html(const char *input, size_t len, ew_buf *out)
{
    return read_as(EW_PAGE_HTML, input, len, out);
}
#endif

const growth_case growth_cases[] = {
#ifdef HAVE_LEXBOR
    {"a log of unclosed fonts", html, 500, "", "<font><b>x</b><a href=y>z</a><br>", ""},
    {"nested spans", html, 2000, "", "<span>x", ""},
    {"a long select", html, 1000, "<select>", "<option>x", ""},
    {"text between comments", html, 2000, "<p>", "x<!>", ""},
    {"a meta that never names a charset", html, 2000, "<meta http-equiv=content-type content='",
     "charset ", "'>"},
#endif
    {"text in many pieces", xml, 2000, "<a>", "x&amp;", "</a>"},
    {"many uses of an entity", xml, 300, "<!DOCTYPE a [<!ENTITY e 'x<b/>'>]><a>", "&e;", "</a>"},
    {"two prefixes in turn", xml, 500, "<a xmlns:p='1' xmlns:q='2'>", "<p:b q:c=''/>", "</a>"},
    {"removals in a chain", remove_outwards, 200, .make = chain},
    {"a broken comment", xml, 5000, "<a><!--", "-- ", "", EW_ERR_SYNTAX},
    {0}};
