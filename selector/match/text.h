/* Comparing and splitting the strings of a tree. */
#ifndef EW_MATCH_TEXT_H
#define EW_MATCH_TEXT_H

#include "core/ascii.h"
#include "core/buf.h"
#include "selector/scan.h"

#define EW_STR(literal) ((ew_str){(literal), sizeof(literal) - 1})
#define EW_HTML_URI EW_STR("http://www.w3.org/1999/xhtml")
#define EW_SVG_URI EW_STR("http://www.w3.org/2000/svg")
#define EW_XML_URI EW_STR("http://www.w3.org/XML/1998/namespace")
#define EW_XLINK_URI EW_STR("http://www.w3.org/1999/xlink")

static inline ew_str ew_str_of(const char *string)
{
    return (ew_str){string, strlen(string)};
}

/* Names are short and mostly differ at once, so a loop beats a call. */
static inline bool ew_same(ew_str a, ew_str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (a.data[i] != b.data[i])
            return false;
    return true;
}

/* With `folds`, ASCII letter case does not matter. */
static inline bool ew_alike(ew_str a, ew_str b, bool folds)
{
    return folds ? a.len == b.len && ew_equal_fold(a.data, b.data, a.len) : ew_same(a, b);
}

static inline bool ew_has_prefix(ew_str text, ew_str prefix, bool folds)
{
    return text.len >= prefix.len && ew_alike((ew_str){text.data, prefix.len}, prefix, folds);
}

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
            ew_alike(ew_slice(list, at, end), word, folds))
            return true;
    return false;
}

/* What a callback returns for the string that it has built. */
static inline ew_str ew_built(const ew_buf *scratch)
{
    return (ew_str){scratch->data, scratch->failed ? SIZE_MAX : scratch->len};
}

#endif
