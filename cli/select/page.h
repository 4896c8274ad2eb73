/* A document that `select` has parsed, and the two formats that it can be in. */
#ifndef CLI_SELECT_PAGE_H
#define CLI_SELECT_PAGE_H

#include <encword/selector.h>

enum { CLI_MAX_PAGE = 32 * 1024 * 1024 };

/* Zero it but for the first three members, load it, and free it whether or not that worked. */
typedef struct cli_page {
    const char *name;
    ew_str bytes;
    const char *charset; /* from --charset, or NULL */

    void *root;
    const char *misread_as; /* the charset, if the bytes are not all valid in it */
    const char *rule;       /* why the page is refused, and the same for a reader */
    char message[256];
    size_t line; /* of the fault, or 0 */

    ew_buf text; /* the bytes as UTF-8 */
    union cli_block *blocks;
} cli_page;

typedef struct cli_format {
    const ew_tree *(*tree)(void);
    bool (*load)(cli_page *page); /* false if it is refused */
    void (*free)(cli_page *page);
    void (*put_markup)(ew_buf *out, void *element);
    const char *(*element_prefix)(void *element); /* NULL if there is none */
    const char *(*attribute_prefix)(void *attribute);
} cli_format;

extern const cli_format cli_html;
extern const cli_format cli_xml;

/* Records why the page is refused, and returns false. */
__attribute__((format(printf, 3, 4))) bool cli_refuse_page(cli_page *page, const char *rule,
                                                           const char *format, ...);

/* Fills `text` from the first `len` bytes, as a browser would. */
void cli_decode_page(cli_page *page, const char *label, size_t len);

/* The CPU time that a parser may take over the page. Real pages need about a tenth of it. */
double cli_page_seconds(const cli_page *page);

/* A string from one of the tree's callbacks, which fail only for want of memory. */
ew_str cli_tree_string(ew_str string);

#endif
