/* Each of libxml2's allocations fails in turn. It never gives a tree that lacks something. */
#include "support.h"

#include <libxml/parser.h>

static size_t count; /* of allocations */
static size_t first_failure = SIZE_MAX;
static size_t last_failure;
static size_t held;

static void *reallocate(void *block, size_t size)
{
    const size_t number = count++;
    if (number >= first_failure && number <= last_failure)
        return NULL;
    held += block ? 0 : 1;
    return realloc(block, size);
}

static void *allocate(size_t size)
{
    return reallocate(NULL, size);
}

static char *duplicate(const char *string)
{
    char *const copy = allocate(strlen(string) + 1);
    return copy ? memcpy(copy, string, strlen(string) + 1) : NULL;
}

static void release(void *block)
{
    held -= block ? 1 : 0;
    free(block);
}

BEFORE_TESTS()
{
    xmlMemSetup(release, allocate, reallocate, duplicate);
    xmlInitParser();
}

/* Returns how many allocations the parse asked for. libxml2 can do without some of them. */
static size_t parse_failing(const char *text, const char *markup, size_t first, size_t last)
{
    const size_t held_before = held;
    ew_page page = {0};
    count = 0;
    first_failure = first;
    last_failure = last;
    const ew_status status = ew_page_parse(text, strlen(text), &as_xml, &page, NULL);
    first_failure = SIZE_MAX;
    if (status == EW_OK || count <= first)
        assert_markup(&page, page.document, markup);
    else
        assert_int_equal(status, EW_ERR_NO_MEMORY);
    ew_page_free(&page);
    xmlResetLastError();
    assert_int_equal(held, held_before);
    return count;
}

static void fail_each(const char *text, const char *markup)
{
    size_t number = 0;
    for (; parse_failing(text, markup, number, number) > number; number++)
        parse_failing(text, markup, number, SIZE_MAX);
    assert_true(number > 20);
}

TEST(no_node_loses_its_text)
{
    const char *const text = "<a xmlns=\"u\" xmlns:p=\"v\" p:x=\"1&amp;\" xml:lang=\"e\">"
                             "t<!--c--><?p q?><![CDATA[x]]></a>";
    fail_each(text, text);
}

TEST(no_entity_is_lost)
{
    fail_each("<!DOCTYPE a PUBLIC '-//W3C//DTD XHTML 1.1//EN' '' [<!ENTITY e 'x<b/>'>"
              "<!ENTITY v 'w'><!ATTLIST a q CDATA 'd'><!ELEMENT a (b|c)*>"
              "<!ENTITY % p '<!ENTITY z \"1\">'>%p;]><a k='&v;'>&e;&z;&eacute;</a>",
              "<a k=\"w\" q=\"d\">x<b/>1é</a>");
}
