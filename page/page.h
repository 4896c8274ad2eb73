/* What the two syntaxes share. Each is a table of functions, which the public calls go through. */
#ifndef EW_PAGE_PAGE_H
#define EW_PAGE_PAGE_H

#include "core/call.h"

#include <encword/page.h>

/* One call of ew_page_parse(). */
typedef struct ew_page_reader {
    ew_page *page;
    ew_str bytes;
    const char *given_charset; /* from the options, or NULL */
    ew_buf decoded;            /* the bytes as UTF-8, unless they are that already */
    uint32_t defects;

    /* What the parser may still spend. A step is about one look at one node or name. */
    uint64_t steps_left;
    uint64_t memory_left;
    const ew_rule *failure; /* the first, or NULL */
} ew_page_reader;

typedef struct ew_page_format {
    /* Sets the page's `tree`, `document` and `charset`, or the reader's `failure`. */
    void (*parse)(ew_page_reader *reader);
    void (*free)(struct ew_page_storage *storage);
    ew_str (*element_prefix)(void *element);
    ew_str (*attribute_prefix)(void *attribute);
    void *(*contents)(void *element); /* the node whose children a reader sees as the element's */
    void (*put_markup)(ew_buf *out, void *node);
    void (*detach)(ew_page *page, void *element);
    void **(*mark)(void *element); /* a spare member, which is set once the element is removed */
} ew_page_format;

extern const ew_page_format ew_page_html;
extern const ew_page_format ew_page_xml;

struct ew_page_storage {
    const ew_page_format *format;
    void *document; /* the format's own, which may outlast a page */
    ew_buf detail;
};

extern const ew_rule ew_rule_page_work;
extern const ew_rule ew_rule_page_memory;

/* Records why the page is refused, unless it has been already. Returns false. */
static inline bool ew_page_refuse(ew_page_reader *reader, const ew_rule *rule)
{
    if (!reader->failure)
        reader->failure = rule;
    return false;
}

/* Each takes from what is left, or refuses the page and returns false. */
static inline bool ew_page_spend_steps(ew_page_reader *reader, uint64_t steps)
{
    if (EW_UNLIKELY(steps > reader->steps_left))
        return ew_page_refuse(reader, &ew_rule_page_work);
    reader->steps_left -= steps;
    return true;
}

static inline bool ew_page_spend_memory(ew_page_reader *reader, uint64_t bytes)
{
    if (EW_UNLIKELY(bytes > reader->memory_left))
        return ew_page_refuse(reader, &ew_rule_page_memory);
    reader->memory_left -= bytes;
    return true;
}

/* Both parsers keep text as unsigned char, and may have NULL for an empty one. */
static inline ew_str ew_page_string(const unsigned char *data, size_t len)
{
    return data ? (ew_str){(const char *)data, len} : EW_STR("");
}

/* Appends the characters of the HTML named reference "&name;", or nothing if there is none. */
void ew_put_named_reference(ew_buf *out, const char *name);

#endif
