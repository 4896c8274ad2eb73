/* Matching selectors on gumbo's trees: encword::gumbo. */
#ifndef ENCWORD_GUMBO_H
#define ENCWORD_GUMBO_H

#include <encword/selector/match.h>

EW_BEGIN_C

/* The static table for a tree of GumboNode, such as GumboOutput.document.
 *
 * The text that was parsed must still be there, since gumbo leaves the names of unknown elements in
 * it. As in a browser, the contents of a <template> are not its children. An attribute
 * is its slot, a void **, in the element's vector. */
EW_API const ew_tree *ew_gumbo_tree(void);

EW_END_C

#endif
