/* Reading an HTML or XML page as a browser does, and the elements in it: encword::page.
 *
 * lexbor parses HTML and libxml2 parses XML. Both run under limits that count steps and bytes, so
 * one page has one result on every machine. Neither opens a file or a host. Threads can share a
 * page for as long as none removes an element from it.
 *
 * One global setting is made, when this library is loaded: lexbor gets an allocator that is built
 * on malloc(), and that ends a parse cleanly if memory runs out. A program that has one of its own
 * calls lexbor_memory_setup() after that, and its allocator must then never fail.
 */
#ifndef ENCWORD_PAGE_H
#define ENCWORD_PAGE_H

#include <encword/selector/element.h>

EW_BEGIN_C

enum { EW_PAGE_MAX_BYTES = 32 * 1024 * 1024 };

/* ew_error.defects */
enum {
    EW_PAGE_DEFECT_MALFORMED = 1 << 0, /* bytes that are not valid in the charset became U+FFFD */
    EW_PAGE_DEFECT_XML = 1 << 1        /* the page was read as HTML, and looks like XML */
};

typedef enum ew_page_syntax { EW_PAGE_HTML, EW_PAGE_XML } ew_page_syntax;

typedef struct ew_page_options {
    uint32_t flags; /* none yet */
    ew_page_syntax syntax;
    /* The label that came with the page, as in a Content-Type field, or empty. It overrules what
     * the page declares, but not its byte order mark. */
    ew_str charset;
    uintptr_t reserved[4];
} ew_page_options;

/* Zeroed is valid. One that is used for many pages in turn keeps its parser. */
typedef struct ew_page {
    /* The two arguments of ew_matcher_new(), or NULL after a failure. The document is an
     * lxb_html_document_t or an xmlDoc. The `user` and `_private` members of its nodes
     * are taken. */
    const ew_tree *tree;
    void *document;

    const char *charset; /* the static name of the one that the page was read in */

    /* After a fault in XML: the line, counted from 1, and the parser's own words, which are safe to
     * print. Otherwise 0 and NULL. */
    size_t line;
    const char *detail;

    struct ew_page_storage *storage; /* private */
    uintptr_t reserved[4];
} ew_page;

/* Parses `bytes` into `out`, in place of the page that it held. The bytes are not needed
 * afterwards.
 *
 * Any bytes are HTML, but XML must be well-formed, or it is EW_ERR_SYNTAX. A page past a limit of
 * docs/select.md is EW_ERR_LIMIT, and one in a charset that cannot be read is EW_ERR_CHARSET. In a
 * build without lexbor, HTML is EW_ERR_UNSUPPORTED. */
EW_API ew_status ew_page_parse(const char *bytes, size_t len, const ew_page_options *options,
                               ew_page *out, ew_error *error);

/* Frees the page with all its elements, and leaves it zeroed. `page` may be NULL. */
EW_API void ew_page_free(ew_page *page);

/* In the calls below, `element` is one of the page's. Strings that they return are the page's own,
 * and last as long as it does. */

/* A name as it is written: `prefix`, a colon and `local`, or `local` alone if `prefix` is empty. */
typedef struct ew_qualified_name {
    ew_str prefix;
    ew_str local;
} ew_qualified_name;

EW_API ew_qualified_name ew_page_name(const ew_page *page, void *element);

/* As getAttribute(): the value of the attribute with this name, such as "xlink:href". In HTML the
 * letter case of the name does not matter. If there is no such attribute, `data` is NULL. */
EW_API ew_str ew_page_attribute(const ew_page *page, void *element, const char *name, size_t len);

typedef struct ew_attribute {
    ew_qualified_name name;
    ew_str value;
    void *handle; /* private */
    uintptr_t reserved[2];
} ew_attribute;

/* Moves `attribute`, which is zeroed at first, to the element's next one. False after the last. */
EW_API bool ew_page_next_attribute(const ew_page *page, void *element, ew_attribute *attribute);

/* As ew_element_text(), except that the readable text of a <template> is that of its contents. */
EW_API ew_status ew_page_text(const ew_page *page, void *element, const ew_text_options *options,
                              ew_buf *out, ew_error *error);

/* Appends the markup of an element, as outerHTML has it, or that of the whole document. An XML
 * element also declares the namespaces that it uses and inherits. The time is linear. */
EW_API ew_status ew_page_markup(const ew_page *page, void *node, ew_buf *out, ew_error *error);

/* Takes an element out of the document, with all that it holds. They can still be read, and be
 * removed again, so this is safe in any callback of a matcher that has no index. */
EW_API void ew_page_remove(ew_page *page, void *element);

/* True if the element has been removed, or lies in one that has. */
EW_API bool ew_page_is_removed(const ew_page *page, void *element);

EW_END_C

#endif
