/* What the two selector harnesses share. */
#ifndef FUZZ_SELECTOR_H
#define FUZZ_SELECTOR_H

#include "fuzz.h"

#include <encword/selector.h>

#define FOR_CHILDREN(child, selector, parent)                                                      \
    for (size_t(child) = (parent) + 1; (child) < ew_selector_node_at(selector, parent).end;        \
         (child) = ew_selector_node_at(selector, child).end)

static inline ew_selector_options take_parse_options(ew_str *input)
{
    static const ew_selector_namespace declared[] = {{{"a", 1}, {"urn:a", 5}},
                                                     {{"b", 1}, {"urn:b", 5}},
                                                     {{"c", 1}, {"", 0}},
                                                     {{"", 0}, {"urn:b", 5}}};
    const uint8_t byte = take_byte(input);
    return (ew_selector_options){.flags = (byte & 1 ? EW_SELECTOR_NESTED : 0) |
                                          (byte & 2 ? EW_SELECTOR_LENIENT : 0) |
                                          (byte & 4 ? EW_SELECTOR_ALLOW_CONTAINS : 0),
                                 .namespaces = declared,
                                 .namespace_count = byte & 8 ? 3U + (byte >> 4 & 1) : 0};
}

static inline ew_str text_of(const ew_buf *buf)
{
    return (ew_str){buf->data, buf->len};
}

static inline bool same_text(ew_str a, ew_str b)
{
    return same_bytes(a.data, a.len, b.data, b.len);
}

static inline size_t count_kind(const ew_selector *selector, ew_selector_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < ew_selector_node_at(selector, 0).end; i++)
        count += ew_selector_node_at(selector, i).kind == kind;
    return count;
}

/* What text must be like to stand in a style element of HTML, SVG or XHTML, "&" apart. */
static inline void require_no_markup(const ew_buf *out)
{
    REQUIRE(is_utf8(out->data, out->len) && !strchr(out->data, '<') && !strstr(out->data, "]]>"));
    REQUIRE(!strstr(out->data, "\xEF\xBF\xBE") && !strstr(out->data, "\xEF\xBF\xBF"));
    for (size_t i = 0; i < out->len; i++)
        REQUIRE((unsigned char)out->data[i] >= ' ' || out->data[i] == '\t' ||
                out->data[i] == '\n' || out->data[i] == '\r');
}

/* Parses what a writer gave, which must leave nothing open. */
static inline ew_selector *parse_output(const ew_buf *out, const ew_selector_options *options)
{
    REQUIRE(is_utf8(out->data, out->len) && strlen(out->data) == out->len);
    REQUIRE(!strstr(out->data, "</") && !strstr(out->data, "<!"));
    ew_selector *parsed;
    ew_error error;
    REQUIRE(ew_selector_parse(out->data, out->len, options, &parsed, &error) == EW_OK);
    REQUIRE(!(error.defects & EW_SELECTOR_DEFECT_UNCLOSED));
    return parsed;
}

#endif
