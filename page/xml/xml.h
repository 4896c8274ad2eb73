/* The parts of ew_page_xml. */
#ifndef EW_PAGE_XML_XML_H
#define EW_PAGE_XML_XML_H

#include "page/page.h"

#include <libxml/parser.h>

/* A namespace declaration that is in scope. */
typedef struct ew_xml_binding {
    const xmlChar *prefix; /* from the parser's dictionary, so that its address identifies it */
    xmlNs *namespace;
} ew_xml_binding;

/* One run of the parser. */
typedef struct ew_xml_run {
    ew_page_reader *reader;
    xmlParserCtxt *parser; /* the outermost one; libxml2 2.9 makes another for each entity */
    size_t dtd_items;
    size_t entity_group_depth; /* summed over all uses of parameter entities */
    bool is_xhtml;             /* by its public identifier */

    xmlDoc *document;
    xmlNode *current;  /* the innermost open element, or the document */
    ew_buf text;       /* what has come since the last node */
    ew_buf namespaces; /* of ew_xml_binding, the innermost last */
} ew_xml_run;

/* parse.c */
void ew_xml_page_parse(ew_page_reader *reader);
void ew_xml_page_free(struct ew_page_storage *storage);

/* Ends each of the parser's callbacks, which get it as `parser`: stops it if the page
 * is refused. */
void ew_xml_end_callback(void *parser);

/* versions.c */
#if LIBXML_VERSION >= 21200
typedef const xmlError ew_xml_error;
#else
typedef xmlError ew_xml_error;
#endif

typedef struct ew_xml_error_handler {
    xmlStructuredErrorFunc call;
    void *user;
} ew_xml_error_handler;

void ew_xml_stop(xmlParserCtxt *parser);
bool ew_xml_check_entity_depth(xmlParserCtxt *parser); /* false if the page is refused */

/* Between these two, an error that is told to no parser comes to the reader. The first returns the
 * handler that this thread had. */
ew_xml_error_handler ew_xml_catch_stray_errors(ew_page_reader *reader);
void ew_xml_restore_error_handler(ew_xml_error_handler handler);

/* build.c: sets the callbacks that build `document`. */
void ew_xml_set_builders(xmlSAXHandler *handler);

/* cost.c: each returns false if the page is refused. */
bool ew_xml_charge_markup(ew_xml_run *run, ew_str text);
bool ew_xml_charge_parameter_entity(ew_xml_run *run, ew_str text);
bool ew_xml_charge_names(ew_xml_run *run, uint64_t count);

/* write.c */
void ew_xml_put_markup(ew_buf *out, void *node);

static inline ew_xml_run *ew_xml_run_of(void *parser)
{
    return ((xmlParserCtxt *)parser)->_private;
}

static inline ew_str ew_xml_string(const xmlChar *string)
{
    return string ? ew_str_of((const char *)string) : EW_STR("");
}

static inline ew_str ew_xml_prefix(const xmlNs *namespace)
{
    return ew_xml_string(namespace ? namespace->prefix : NULL);
}

/* The builder notes in spare members how deep each element lies, with 1 for the root, and which
 * element declares each namespace. The prefix "xml" has none. */
static inline unsigned ew_xml_depth(const xmlNode *element)
{
    return element->extra;
}

static inline const xmlNode *ew_xml_declarer(const xmlNs *namespace)
{
    return namespace->_private;
}

#endif
