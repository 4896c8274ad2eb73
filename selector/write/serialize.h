/* CSSOM section 5.2, "Serializing Selectors". */
#ifndef EW_SELECTOR_WRITE_SERIALIZE_H
#define EW_SELECTOR_WRITE_SERIALIZE_H

#include "selector/tree.h"

void ew_put_serialized(ew_buf *out, const ew_selector *selector, const ew_node *node);

/* A combinator as it stands between two compounds, such as " > "; NULL if `op` is not one. */
const char *ew_combinator_text(char op);

#endif
