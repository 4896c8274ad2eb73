/* Reading an element of the caller's tree. */
#ifndef ENCWORD_SELECTOR_ELEMENT_H
#define ENCWORD_SELECTOR_ELEMENT_H

#include <encword/selector/match.h>

EW_BEGIN_C

/* ew_text_options.flags */
enum { EW_TEXT_RAW = 1 << 29 /* exactly the DOM's textContent */ };

typedef struct ew_text_options {
    uint32_t flags;
    /* If not NULL, the call adds its work here, counted as bytes. Elements inside each other repeat
     * their text, so a caller that reads many can bound the total. */
    uint64_t *work;
    uintptr_t reserved[4];
} ew_text_options;

/* Appends the text of `element` as one line that can be read. Each run of white space is one space,
 * and there is none at the ends. <br> and the edges of HTML's blocks, such as <p>, <li> and <td>,
 * separate words. What a <script>, <style> or <template> inside the element holds is left out.
 * It takes time linear in the element's size. */
EW_API ew_status ew_element_text(const ew_tree *tree, void *element, const ew_text_options *options,
                                 ew_buf *out, ew_error *error);

EW_END_C

#endif
