/* Every entry point that reads a selector, as a function from text to text. */
#ifndef TESTS_SELECTOR_CALLS_H
#define TESTS_SELECTOR_CALLS_H

#include <encword/selector.h>

typedef ew_status selector_call(const char *text, size_t len, ew_buf *out);

/* Each leaves `out` as it was if it fails. */
selector_call call_tokens; /* appends the last token's value */
selector_call call_escape;
selector_call call_parse; /* appends the last node's name */
selector_call call_value; /* appends the last node's value */
selector_call call_serialize;
selector_call call_specificity; /* appends the three numbers' bytes */
selector_call call_edit;        /* renames each class, and puts ":hover" after it */
selector_call call_resolve;     /* under "p" */
selector_call call_scope;       /* under "#m", with the name prefix "m-" */

#endif
