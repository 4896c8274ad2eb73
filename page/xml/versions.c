/* What libxml2 needs help with before version 2.13, and does by itself from then on. */
#include "page/xml/xml.h"

#if LIBXML_VERSION >= 21300

void ew_xml_stop(xmlParserCtxt *parser)
{
    xmlStopParser(parser);
}

bool ew_xml_check_entity_depth(xmlParserCtxt *parser)
{
    (void)parser;
    return true;
}

ew_xml_error_handler ew_xml_catch_stray_errors(ew_page_reader *reader)
{
    (void)reader;
    return (ew_xml_error_handler){0};
}

void ew_xml_restore_error_handler(ew_xml_error_handler handler)
{
    (void)handler;
}

#else

static const ew_rule entities_too_deep =
    EW_RULE(EW_ERR_LIMIT, "xml-entity-limit",
            "the entities refer to themselves, or are over the limit of 20 deep");

/* Here xmlStopParser() frees the input, which the parser goes on to read after some errors. And
 * left alone after an error, it can be quadratic. But it takes NUL for the end of the text, so the
 * part of its own copy that it has not read is blanked. */
void ew_xml_stop(xmlParserCtxt *parser)
{
    const xmlParserInput *const input = parser->input;
    if (input && input->cur < input->end && *input->cur != '\0') {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the cast only takes the const away */
        memset((void *)(uintptr_t)input->cur, 0, (size_t)(input->end - input->cur));
    }
}

/* The parser recurses, and counts two for each entity in content. */
bool ew_xml_check_entity_depth(xmlParserCtxt *parser)
{
    enum { MAX_ENTITY_DEPTH = 20 };
    if (parser->depth >= 2 * MAX_ENTITY_DEPTH)
        return ew_page_refuse(ew_xml_run_of(parser)->reader, &entities_too_deep);
    return true;
}

static void on_stray_error(void *reader, ew_xml_error *error)
{
    if (error->code == XML_ERR_NO_MEMORY)
        ew_page_refuse(reader, &ew_rule_no_memory);
}

/* Most failed allocations are told only to the thread's handler, which by default prints them, and
 * the parse goes on without the text or the entity that they were for. */
ew_xml_error_handler ew_xml_catch_stray_errors(ew_page_reader *reader)
{
    const ew_xml_error_handler before = {xmlStructuredError, xmlStructuredErrorContext};
    xmlSetStructuredErrorFunc(reader, on_stray_error);
    return before;
}

void ew_xml_restore_error_handler(ew_xml_error_handler handler)
{
    xmlSetStructuredErrorFunc(handler.user, handler.call);
}

#endif
