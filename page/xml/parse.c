/* Running libxml2 on a page: its charset, its entities and its errors. All hooks are in the
 * parser's own table of callbacks, which has none that could open a file or a host. */
#include "page/xml/xml.h"

#include "core/utf8.h"
#include "page/encoding.h"

#include <encword/libxml2.h>
#include <encword/mime/charset.h>

#include <libxml/SAX2.h>
#include <libxml/entities.h>
#include <limits.h>

enum {
    MAX_DETAIL = 200,
    REFERENCE_SIZE = 256 /* what one use of an entity is charged in bytes, besides its text */
};

static const ew_rule not_well_formed =
    EW_RULE(EW_ERR_SYNTAX, "xml-syntax", "the page is not well-formed XML");
static const ew_rule holds_nul = EW_RULE(EW_ERR_SYNTAX, "xml-syntax", "XML cannot hold NUL");
static const ew_rule external_entity = EW_RULE(
    EW_ERR_SYNTAX, "external-entity", "the page needs an external entity, which is not read");
static const ew_rule unknown_encoding =
    EW_RULE(EW_ERR_CHARSET, "page-encoding", "the XML declaration names an unknown encoding");
static const ew_rule malformed_bytes = EW_RULE(
    EW_ERR_CHARSET, "page-encoding", "the page has bytes that are not valid in its encoding");

void ew_xml_end_callback(void *parser)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    if (run->text.failed || run->namespaces.failed)
        ew_page_refuse(run->reader, &ew_rule_no_memory);
    if (!run->reader->failure)
        return;
    if (run->reader->page->line == 0)
        run->reader->page->line = (size_t)xmlSAX2GetLineNumber(run->parser);
    ew_xml_stop(parser);
}

static void note_detail(ew_page *page, const char *message)
{
    ew_buf *const detail = &page->storage->detail;
    ew_buf_clear(detail);
    const size_t len = strcspn(message, "\n");
    if (ew_printable(message, EW_MIN(len, (size_t)MAX_DETAIL), detail) == EW_OK)
        page->detail = detail->data;
}

static bool is_reason_to_refuse(ew_xml_error *error)
{
    switch (error->code) {
    case XML_WAR_UNDECLARED_ENTITY: return true; /* its text would be lost */
    case XML_WAR_NS_URI:                         /* Namespaces in XML, section 8 */
    case XML_ERR_INVALID_URI: return false;      /* of an entity, which is never opened */
    default:
        return error->level >= XML_ERR_ERROR && error->domain != XML_FROM_VALID &&
               error->domain != XML_FROM_DTD;
    }
}

static void on_error(void *parser, ew_xml_error *error)
{
    ew_page_reader *const reader = ew_xml_run_of(parser)->reader;
    if (error->code == XML_ERR_NO_MEMORY) {
        ew_page_refuse(reader, &ew_rule_no_memory);
    } else if (!reader->failure && is_reason_to_refuse(error)) {
        ew_page_refuse(reader, &not_well_formed);
        note_detail(reader->page, error->message ? error->message : not_well_formed.message);
    }
    ew_xml_end_callback(parser);
}

/* HTML section 14.2, "Parsing XML documents": these bring HTML's named references. */
static bool is_xhtml_identifier(const xmlChar *public_id)
{
    static const char *const identifiers[] = {
        "-//W3C//DTD XHTML 1.0 Transitional//EN",
        "-//W3C//DTD XHTML 1.1//EN",
        "-//W3C//DTD XHTML 1.0 Strict//EN",
        "-//W3C//DTD XHTML 1.0 Frameset//EN",
        "-//W3C//DTD XHTML Basic 1.0//EN",
        "-//W3C//DTD XHTML 1.1 plus MathML 2.0//EN",
        "-//W3C//DTD XHTML 1.1 plus MathML 2.0 plus SVG 1.1//EN",
        "-//W3C//DTD MathML 2.0//EN",
        "-//WAPFORUM//DTD XHTML Mobile 1.0//EN",
        "-//WAPFORUM//DTD XHTML Mobile 1.1//EN",
        "-//WAPFORUM//DTD XHTML Mobile 1.2//EN"};
    for (size_t i = 0; i < EW_COUNT(identifiers); i++)
        if (xmlStrEqual(public_id, (const xmlChar *)identifiers[i]))
            return true;
    return false;
}

static void on_doctype(void *parser, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id)
{
    ew_xml_run_of(parser)->is_xhtml = is_xhtml_identifier(public_id);
    xmlSAX2InternalSubset(parser, name, public_id, system_id);
}

/* An external parameter entity is passed over, as the external DTD is. */
static void on_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *text)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    const bool is_parameter =
        type == XML_INTERNAL_PARAMETER_ENTITY || type == XML_EXTERNAL_PARAMETER_ENTITY;
    xmlChar nothing[] = "";
    if (type == XML_EXTERNAL_PARAMETER_ENTITY)
        xmlSAX2EntityDecl(parser, name, XML_INTERNAL_PARAMETER_ENTITY, NULL, NULL, nothing);
    else if (is_parameter || !xmlGetPredefinedEntity(name))
        xmlSAX2EntityDecl(parser, name, type, public_id, system_id, text);
    xmlDoc *const entities = run->parser->myDoc;
    /* Nothing is said if there is no memory for the table of entities. */
    if (!(is_parameter ? xmlGetParameterEntity(entities, name) : xmlGetDocEntity(entities, name)))
        ew_page_refuse(run->reader, &ew_rule_no_memory);
    ew_xml_charge_names(run, 1);
    ew_xml_end_callback(parser);
}

/* The entity's text is parsed again, so each character is written as a numeric reference. */
static xmlEntity *declare_named_reference(ew_xml_run *run, const xmlChar *name)
{
    EW_SCRATCH(characters, char, 16);
    EW_SCRATCH(text, char, 32);
    ew_put_named_reference(&characters, (const char *)name);
    for (size_t at = 0; at < characters.len;) {
        const ew_char c = ew_utf8_read(characters.data + at, characters.len - at);
        ew_put_string(&text, "&#");
        ew_put_number(&text, c.code_point, 10, 1);
        ew_put_byte(&text, ';');
        at += c.len;
    }
    ew_put_byte(&text, '\0');
    xmlEntity *entity = NULL;
    if (characters.len > 0)
        entity = xmlAddDocEntity(run->parser->myDoc, name, XML_INTERNAL_GENERAL_ENTITY, NULL, NULL,
                                 (const xmlChar *)text.data);
    if (characters.failed || (characters.len > 0 && !entity))
        ew_page_refuse(run->reader, &ew_rule_no_memory);
    ew_scratch_release(&characters);
    ew_scratch_release(&text);
    return entity;
}

/* The parser asks for an entity at each use, also inside another one. So to charge each use its own
 * text counts the whole expansion, however it multiplies. */
static bool charge_use(xmlParserCtxt *parser, const xmlEntity *entity)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    const ew_str text = ew_xml_string(entity->content);
    const uint64_t namespaces_passed_on = EW_ITEM_COUNT(&run->namespaces, ew_xml_binding);
    return ew_xml_check_entity_depth(parser) && ew_xml_charge_names(run, 1) &&
           ew_page_spend_memory(run->reader, REFERENCE_SIZE + text.len) &&
           ew_page_spend_steps(run->reader, text.len + namespaces_passed_on) &&
           ew_xml_charge_markup(run, text);
}

static xmlEntity *find_entity(void *parser, const xmlChar *name)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    xmlEntity *entity = xmlGetDocEntity(run->parser->myDoc, name);
    if (!entity && run->is_xhtml && !run->reader->failure)
        entity = declare_named_reference(run, name);
    if (entity && entity->etype == XML_EXTERNAL_GENERAL_PARSED_ENTITY)
        ew_page_refuse(run->reader, &external_entity);
    else if (entity && !run->reader->failure)
        charge_use(parser, entity);
    ew_xml_end_callback(parser);
    /* Given NULL, the parser would look for the entity itself, so it gets a harmless one. */
    return run->reader->failure ? xmlGetPredefinedEntity((const xmlChar *)"quot") : entity;
}

static xmlEntity *find_parameter_entity(void *parser, const xmlChar *name)
{
    ew_xml_run *const run = ew_xml_run_of(parser);
    xmlEntity *const entity = xmlGetParameterEntity(run->parser->myDoc, name);
    if (entity && !run->reader->failure && charge_use(parser, entity))
        ew_xml_charge_parameter_entity(run, ew_xml_string(entity->content));
    ew_xml_end_callback(parser);
    return run->reader->failure ? NULL : entity;
}

/* The parser's own document holds only the entities. Both share its dictionary of names. */
static void run_libxml2(ew_xml_run *run, ew_str text)
{
    xmlParserCtxt *const parser = run->parser;
    parser->_private = run;
    *parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                   .startDocument = xmlSAX2StartDocument,
                                   .internalSubset = on_doctype,
                                   .entityDecl = on_entity,
                                   .getEntity = find_entity,
                                   .getParameterEntity = find_parameter_entity,
                                   .serror = on_error};
    ew_xml_set_builders(parser->sax);
    run->current = (xmlNode *)run->document;
    run->document->dict = parser->dict;
    xmlDictReference(parser->dict);

    /* The limits here take the place of libxml2's, which refuse well-formed pages. */
#if LIBXML_VERSION >= 21200
    xmlCtxtSetMaxAmplification(parser, UINT_MAX);
#endif
    const int options = XML_PARSE_HUGE | XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_IGNORE_ENC;
    xmlDoc *const entities =
        xmlCtxtReadMemory(parser, text.data, (int)text.len, NULL, NULL, options);
    if (!entities)
        ew_page_refuse(run->reader, &not_well_formed);
    xmlFreeDoc(entities);
}

/* Beside the web's labels, XML may use those that only mail still has. */
static const char *declared_charset(ew_page_reader *reader)
{
    const ew_str label = ew_page_declaration_label(reader->bytes);
    if (label.len == 0)
        return "utf-8";
    const char *charset = ew_page_declared_charset(label);
    if (!charset || strcmp(charset, "replacement") == 0)
        charset = ew_charset_name(label.data, label.len, NULL);
    if (!charset)
        ew_page_refuse(reader, &unknown_encoding);
    return charset;
}

/* XML makes bad bytes a fatal error. A caller who names the charset gets U+FFFD for them. */
static ew_str decode(ew_page_reader *reader)
{
    const char *charset = ew_page_certain_charset(reader);
    if (!charset)
        charset = declared_charset(reader);
    if (reader->failure)
        return EW_STR("");
    const ew_str text = ew_page_decode(reader, charset);
    if (reader->defects != 0 && !reader->given_charset)
        ew_page_refuse(reader, &malformed_bytes);
    if (memchr(text.data, '\0', text.len)) /* libxml2 would take it for the end */
        ew_page_refuse(reader, &holds_nul);
    return text;
}

void ew_xml_page_parse(ew_page_reader *reader)
{
    struct ew_page_storage *const storage = reader->page->storage;
    ew_xml_page_free(storage);
    ew_xml_run run = {.reader = reader};
    const ew_str text = decode(reader);
    if (reader->failure || !ew_xml_charge_markup(&run, text))
        return;

    xmlInitParser();
    const ew_xml_error_handler programs_own = ew_xml_catch_stray_errors(reader);
    run.parser = xmlNewParserCtxt();
    storage->document = run.document = xmlNewDoc(NULL);
    if (run.parser && run.document)
        run_libxml2(&run, text);
    else
        ew_page_refuse(reader, &ew_rule_no_memory);
    xmlFreeParserCtxt(run.parser);
    ew_xml_restore_error_handler(programs_own);
    ew_buf_free(&run.text);
    ew_buf_free(&run.namespaces);

    if (reader->failure) {
        ew_xml_page_free(storage);
        return;
    }
    reader->page->tree = ew_libxml2_tree();
    reader->page->document = run.document;
}
