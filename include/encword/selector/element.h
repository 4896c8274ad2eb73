/* Reading an element of the caller's tree. */
#ifndef ENCWORD_SELECTOR_ELEMENT_H
#define ENCWORD_SELECTOR_ELEMENT_H

#include <encword/selector/match.h>

EW_BEGIN_C

typedef struct ew_text_options {
    uint32_t flags; /* none yet */
    /* If not NULL, the call adds its work here, counted as bytes. Elements inside each other repeat
     * their text, so a caller that reads many can bound the total. */
    uint64_t *work;
    uintptr_t reserved[4];
} ew_text_options;

/* Appends the text of `element` and its descendants, with each run of white space as one space and
 * none at the ends. It takes time linear in the element's size. */
EW_API ew_status ew_element_text(const ew_tree *tree, void *element, const ew_text_options *options,
                                 ew_buf *out, ew_error *error);

EW_END_C

#endif
