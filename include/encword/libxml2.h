/* Matching selectors on libxml2's trees: encword::libxml2. */
#ifndef ENCWORD_LIBXML2_H
#define ENCWORD_LIBXML2_H

#include <encword/selector/match.h>

EW_BEGIN_C

/* The static table for a tree whose nodes are an xmlDoc and its xmlNode elements.
 *
 * A document from the HTML parser follows HTML's rules, in the mode that its doctype gives, and all
 * its elements count as HTML's. An entity reference that was left in the tree is read as its text,
 * so elements inside one are not seen. More than 16 MiB of such text in one string is
 * EW_ERR_NO_MEMORY. An attribute is an xmlAttr, which a namespace declaration is not. */
EW_API const ew_tree *ew_libxml2_tree(void);

EW_END_C

#endif
