/* Selectors as text and as numbers. Each call takes time linear in the node that it is given.
 * `index` is a node's number, and 0 is the whole list.
 *
 * Text that is safe in markup can be pasted into a <style> element of HTML, SVG or XHTML. It leaves
 * nothing open, and has hex escapes for "<", "&", the ">" of "]]>", and what XML forbids. */
#ifndef ENCWORD_SELECTOR_WRITE_H
#define ENCWORD_SELECTOR_WRITE_H

#include <encword/selector/tree.h>

EW_BEGIN_C

/* The lossless writer: a node's bytes as they were parsed, which the selector owns. Those of node 0
 * are the whole input, and are followed by a NUL. A bad index gives (NULL, 0). They are not safe
 * in markup. */
EW_API ew_str ew_selector_source(const ew_selector *selector, size_t index);

/* Appends a node as CSSOM serializes it. Parsing that and serializing again gives the same text.
 * Forgiven members and unknown arguments stay as they were written. The text is safe in markup,
 * except that "&" and "\&" stay outside strings, which only HTML's own <style> allows. A bad index
 * is EW_ERR_ARGUMENT. */
EW_API ew_status ew_selector_serialize(const ew_selector *selector, size_t index, ew_buf *out);

/* Compare these in order. They never carry into each other, and cannot overflow. */
typedef struct ew_specificity {
    uint32_t a; /* ids */
    uint32_t b; /* classes, attributes and pseudo-classes */
    uint32_t c; /* types and pseudo-elements */
} ew_specificity;

/* The specificity of a node, usually a member of the list. That of the list is the greatest of its
 * members'. "&" counts for nothing until it is resolved, and a bad index gives zeros. */
EW_API ew_specificity ew_selector_specificity(const ew_selector *selector, size_t index);

/* CSS.escape(): appends any text as an identifier. That is safe in HTML's own <style>, but not in
 * SVG or XHTML, since "<" and "&" get only a backslash. Fails with EW_ERR_UTF8. */
EW_API ew_status ew_css_escape(const char *text, size_t len, ew_buf *out, ew_error *error);

EW_END_C

#endif
