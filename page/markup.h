/* The pieces of markup that HTML and XML write alike. */
#ifndef EW_PAGE_MARKUP_H
#define EW_PAGE_MARKUP_H

#include "page/page.h"

/* Where text is written, which decides the characters that need a reference. */
typedef enum ew_markup_place {
    EW_IN_HTML_TEXT = 1,
    EW_IN_HTML_VALUE = 2,
    EW_IN_XML_TEXT = 4,
    EW_IN_XML_VALUE = 8
} ew_markup_place;

void ew_markup_put_text(ew_buf *out, ew_str text, ew_markup_place place);

/* Writes a space, the name, "=" and the value in quotes. */
void ew_markup_put_attribute(ew_buf *out, ew_qualified_name name, ew_str value,
                             ew_markup_place place);

static inline void ew_markup_put_name(ew_buf *out, ew_qualified_name name)
{
    if (name.prefix.len > 0) {
        ew_put_str(out, name.prefix);
        ew_put_byte(out, ':');
    }
    ew_put_str(out, name.local);
}

static inline void ew_markup_put_between(ew_buf *out, const char *opening, ew_str text,
                                         const char *closing)
{
    ew_put_string(out, opening);
    ew_put_str(out, text);
    ew_put_string(out, closing);
}

static inline void ew_markup_put_end_tag(ew_buf *out, ew_qualified_name name)
{
    ew_put_string(out, "</");
    ew_markup_put_name(out, name);
    ew_put_byte(out, '>');
}

#endif
