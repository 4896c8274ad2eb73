/* The strings of a tree: namespaces, lists of words, and the text of an element. */
#ifndef EW_SELECTOR_MATCH_TEXT_H
#define EW_SELECTOR_MATCH_TEXT_H

#include "core/buf.h"

#include <encword/selector/match.h>
#define EW_HTML_URI EW_STR("http://www.w3.org/1999/xhtml")
#define EW_SVG_URI EW_STR("http://www.w3.org/2000/svg")
#define EW_XML_URI EW_STR("http://www.w3.org/XML/1998/namespace")
#define EW_XLINK_URI EW_STR("http://www.w3.org/1999/xlink")

/* Takes the first word off a list with white space between. It is empty if none is left. */
static inline ew_str ew_take_word(ew_str *list)
{
    const size_t start = ew_skip_spaces(*list, 0);
    size_t end = start;
    while (end < list->len && !ew_is_space((unsigned char)list->data[end]))
        end++;
    const ew_str word = ew_slice(*list, start, end);
    *list = ew_slice(*list, end, list->len);
    return word;
}

/* True if `word`, which has no white space, is one of those in `list`. */
static inline bool ew_has_word(ew_str list, ew_str word, bool folds)
{
    if (word.len == 0)
        return false;
    const unsigned first = (unsigned char)word.data[0] | 0x20;
    for (size_t at = 0, end = word.len; end <= list.len; at++, end++)
        if (((unsigned char)list.data[at] | 0x20U) == first &&
            (at == 0 || ew_is_space((unsigned char)list.data[at - 1])) &&
            (end == list.len || ew_is_space((unsigned char)list.data[end])) &&
            ew_str_alike(ew_slice(list, at, end), word, folds))
            return true;
    return false;
}

/* What a callback returns for the string that it has built. */
static inline ew_str ew_built(const ew_buf *scratch)
{
    return (ew_str){scratch->data, scratch->failed ? SIZE_MAX : scratch->len};
}

/* A walk through the text of the element `top`, in order. Each stop is one piece, as ew_tree.text
 * gives it: the text at the start of `node`, or with `is_tail` the text after its end. */
typedef struct ew_text_walk {
    const ew_tree *tree;
    void *top;
    void *node; /* `top` at first */
    bool is_tail;
} ew_text_walk;

/* Moves to the next piece, and passes over the children of `node` unless it `enters` them. False at
 * the end of `top`. */
static inline bool ew_next_text(ew_text_walk *walk, bool enters)
{
    void *next = NULL;
    if (walk->is_tail)
        next = walk->tree->next_sibling(walk->node);
    else if (enters)
        next = walk->tree->first_child(walk->node);
    if (next || walk->is_tail)
        walk->node = next ? next : walk->tree->parent(walk->node);
    walk->is_tail = !next;
    return walk->node != walk->top;
}

#endif
