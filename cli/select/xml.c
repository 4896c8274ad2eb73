/* Loading and writing XML through libxml2, which is kept from every file and host. */
#include "cli/select/page.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

#include <encword/libxml2.h>

#include <libxml/parser.h>
#include <libxml/xmlsave.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError reported_error;
#else
typedef xmlError reported_error;
#endif

/* libxml2's hooks are global, so what they need is too. */
static cli_page *loading;
static ew_buf last_words;

static void note_error(void *user, reported_error *error)
{
    (void)user;
    const bool is_validity = error->domain == XML_FROM_VALID || error->domain == XML_FROM_DTD;
    const bool loses_text = error->code == XML_WAR_UNDECLARED_ENTITY;
    if (loading->rule || is_validity || (error->level < XML_ERR_ERROR && !loses_text))
        return;
    const char *const message = error->message ? error->message : "bad XML";
    loading->line = error->line > 0 ? (size_t)error->line : 0;
    cli_refuse_page(loading, "xml-syntax", "%.*s", (int)strcspn(message, "\n"), message);
}

/* An external DTD is never asked for. An entity is, and leaving it out would lose its text. */
static xmlParserInputPtr refuse_entity(const char *url, const char *id, xmlParserCtxtPtr parser)
{
    (void)id;
    (void)parser;
    if (!loading->rule)
        cli_refuse_page(loading, "external-entity", "the external entity \"%s\" is not read",
                        url ? url : "");
    return NULL;
}

/* libxml2 2.9 is quadratic in a tag's attributes, and has no safe way out of a running parse. */
static void on_timeout(int number)
{
    (void)number;
    const ssize_t written = write(STDERR_FILENO, last_words.data, last_words.len);
    (void)written;
    _exit(CLI_TROUBLE);
}

static void set_timer(double seconds)
{
    const struct timeval limit = {(time_t)seconds,
                                  (suseconds_t)((seconds - (double)(time_t)seconds) * 1e6)};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = limit}, NULL);
}

static void start_timer(const cli_page *page)
{
    cli_flush();
    cli_put_string(&last_words, "enc-word: ");
    cli_must(ew_printable(page->name, strlen(page->name), &last_words));
    cli_put_string(&last_words, ": the page is over the limit on the XML parser's time; "
                                "no later page is read\n");
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_timeout}, NULL);
    set_timer(cli_page_seconds(page));
}

static bool load(cli_page *page)
{
    int options = XML_PARSE_NONET | XML_PARSE_NOENT;
    ew_str text = page->bytes;
    if (page->charset) {
        cli_decode_page(page, page->charset, text.len);
        text = (ew_str){page->text.data, page->text.len};
        options |= XML_PARSE_IGNORE_ENC;
    }
    loading = page;
    xmlInitParser();
    xmlSetStructuredErrorFunc(NULL, note_error);
    xmlSetExternalEntityLoader(refuse_entity);
    start_timer(page);
    xmlDoc *const document =
        xmlReadMemory(text.data, (int)text.len, NULL, page->charset ? "UTF-8" : NULL, options);
    set_timer(0);
    ew_buf_free(&last_words);
    page->root = document;
    if (!document && !page->rule)
        return cli_refuse_page(page, "xml-syntax", "Document is empty");
    /* Without an encoding, libxml2 2.9 writes attributes in ASCII. */
    if (document && !document->encoding)
        document->encoding = xmlCharStrdup("UTF-8");
    return !page->rule;
}

static void free_page(cli_page *page)
{
    xmlFreeDoc(page->root);
    ew_buf_free(&page->text);
}

static int put_piece(void *out, const char *piece, int len)
{
    cli_put(out, piece, (size_t)len);
    return len;
}

/* A copy declares the namespaces that the original inherits. */
static void put_markup(ew_buf *out, void *element)
{
    xmlNode *const copy = xmlDocCopyNode(element, ((xmlNode *)element)->doc, 1);
    xmlSaveCtxt *const writer = xmlSaveToIO(put_piece, NULL, out, "UTF-8", XML_SAVE_NO_XHTML);
    if (!copy || !writer || xmlSaveTree(writer, copy) < 0 || xmlSaveClose(writer) < 0)
        cli_out_of_memory();
    xmlFreeNode(copy);
}

static const char *prefix_of(const xmlNs *namespace)
{
    return namespace ? (const char *)namespace->prefix : NULL;
}

static const char *element_prefix(void *element)
{
    return prefix_of(((xmlNode *)element)->ns);
}

static const char *attribute_prefix(void *attribute)
{
    return prefix_of(((xmlAttr *)attribute)->ns);
}

const cli_format cli_xml = {ew_libxml2_tree, load,           free_page,
                            put_markup,      element_prefix, attribute_prefix};
