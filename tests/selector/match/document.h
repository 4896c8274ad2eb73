/* Parsed documents and selectors, for the matcher's tests. */
#ifndef TESTS_MATCH_DOCUMENT_H
#define TESTS_MATCH_DOCUMENT_H

#include "core/buf.h"
#include "tests/support/test.h"

#include <encword/gumbo.h>
#include <encword/libxml2.h>
#include <encword/selector/set.h>

#include <gumbo.h>
#include <libxml/tree.h>

#define XHTML " xmlns='http://www.w3.org/1999/xhtml'"

typedef enum parser { GUMBO, LIBXML2_HTML, LIBXML2_XML } parser;

typedef struct document {
    const ew_tree *tree;
    void *root;
    GumboOutput *gumbo;
} document;

/* `text` must last until the document is closed. */
document open_document(parser kind, const char *text);
void close_document(document *d);

/* `count` elements called "a" in an XML document, as a chain or as the children of one. */
document open_chain(size_t count);
document open_row(size_t count);

/* It may have :contains(), and the prefixes h, svg and xlink. */
ew_selector *parse(const char *text);

/* A set of the lists in `texts`, which have ";" between them. */
ew_selector_set *parse_set(const char *texts);

ew_matcher *new_matcher(const document *d, bool is_indexed);

/* Callbacks that add one to a size_t. */
bool count_one(void *element, void *count);
bool count_set_match(const ew_set_match *match, void *count);

/* Appends the ids of the matches, with a space between, and "?" for one that has none. */
ew_status put_ids(const document *d, ew_matcher *matcher, const ew_selector *selector,
                  const ew_find_options *options, ew_buf *out);

#endif
