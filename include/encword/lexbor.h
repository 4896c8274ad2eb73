/* Matching selectors on lexbor's trees: encword::lexbor. */
#ifndef ENCWORD_LEXBOR_H
#define ENCWORD_LEXBOR_H

#include <encword/selector/match.h>

EW_BEGIN_C

/* The static table for a tree of lxb_dom_node_t, such as an lxb_html_document_t.
 *
 * As in a browser, the contents of a <template> are not its children. An attribute is an
 * lxb_dom_attr_t. */
EW_API const ew_tree *ew_lexbor_tree(void);

EW_END_C

#endif
