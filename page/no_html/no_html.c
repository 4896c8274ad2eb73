/* What stands in for html/ in a build without lexbor. */
#include "page/page.h"

#include "core/utf8.h"

#include <libxml/HTMLparser.h>

static const ew_rule no_parser =
    EW_RULE(EW_ERR_UNSUPPORTED, "no-html-parser",
            "this build reads no HTML; install lexbor 3 (liblexbor-dev), and build encword again");

static void parse(ew_page_reader *reader)
{
    ew_page_refuse(reader, &no_parser);
}

static void free_nothing(struct ew_page_storage *storage)
{
    (void)storage;
}

const ew_page_format ew_page_html = {.parse = parse, .free = free_nothing};

/* libxml2 knows the references of HTML 4, which are all that XHTML 1 declares. Newer versions
 * deprecate the call, and have no other. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
void ew_put_named_reference(ew_buf *out, const char *name)
{
    const htmlEntityDesc *const entity = htmlEntityLookup((const xmlChar *)name);
    if (entity)
        ew_put_code_point(out, entity->value);
}
