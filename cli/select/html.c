/* Loading an HTML page in the right encoding: HTML sections 13.2.3.2 and 13.2.3.4. */
#include "cli/select/html.h"

#include "cli/io/output.h"

#include <encword/gumbo.h>
#include <encword/mime.h>

#include <gumbo.h>
#include <string.h>
#include <strings.h>

enum { PRESCAN_BYTES = 1024 };

static const char spaces[] = " \t\n\f\r";

/* The charset that a <meta> means by a label; NULL if it is unknown. */
static const char *charset_named(const char *label, size_t len)
{
    const char *const name =
        ew_charset_name(label, len, &(ew_charset_options){.flags = EW_CHARSET_WEB});
    if (name && strncmp(name, "utf-16", strlen("utf-16")) == 0)
        return "utf-8"; /* or the <meta> could not have been read */
    return name && strcmp(name, "x-user-defined") == 0 ? "windows-1252" : name;
}

/* "Extracting a character encoding from a meta element". */
static const char *charset_in_content(const char *at)
{
    do {
        if (!(at = strcasestr(at, "charset")))
            return NULL;
        at += strlen("charset");
        at += strspn(at, spaces);
    } while (*at != '=');
    at += 1 + strspn(at + 1, spaces);
    if (*at != '"' && *at != '\'')
        return charset_named(at, strcspn(at, "; \t\n\f\r"));
    const char *const end = strchr(at + 1, *at);
    return end ? charset_named(at + 1, (size_t)(end - at - 1)) : NULL;
}

static const char *value_of(const GumboElement *element, const char *name)
{
    const GumboAttribute *const attribute = gumbo_get_attribute(&element->attributes, name);
    return attribute ? attribute->value : "";
}

static bool read_meta(void *node, void *charset)
{
    const GumboElement *const meta = &((GumboNode *)node)->v.element;
    const char *const label = value_of(meta, "charset");
    const char *name = charset_named(label, strlen(label));
    if (!name && strcasecmp(value_of(meta, "http-equiv"), "content-type") == 0)
        name = charset_in_content(value_of(meta, "content"));
    *(const char **)charset = name;
    return !name;
}

/* The charset of the first <meta> in the tree that has one, or NULL. */
static const char *declared_charset(const cli_page *page)
{
    const char *charset = NULL;
    ew_selector *meta;
    ew_matcher *matcher;
    cli_must(ew_selector_parse("meta", strlen("meta"), NULL, &meta, NULL));
    cli_must(ew_matcher_new(ew_gumbo_tree(), page->root, NULL, &matcher, NULL));
    cli_must(ew_matcher_find(matcher, meta, read_meta, &charset, NULL));
    ew_matcher_free(matcher);
    ew_selector_free(meta);
    return charset;
}

static bool starts_with(const cli_page *page, const char *mark, size_t len)
{
    return page->bytes.len >= len && memcmp(page->bytes.data, mark, len) == 0;
}

static const char *charset_of_bom(const cli_page *page)
{
    return starts_with(page, "\xEF\xBB\xBF", 3) ? "utf-8"
           : starts_with(page, "\xFF\xFE", 2)   ? "utf-16le"
           : starts_with(page, "\xFE\xFF", 2)   ? "utf-16be"
                                                : NULL;
}

static bool parse_as(cli_page *page, const char *charset, size_t len, double deadline)
{
    cli_decode_page(page, charset, len);
    return cli_parse_html(page, deadline);
}

static bool load(cli_page *page)
{
    const double deadline = cli_cpu_seconds() + cli_page_seconds(page);
    const size_t len = page->bytes.len;
    if (starts_with(page, "\xFF\xFE\0\0", 4) || starts_with(page, "\0\0\xFE\xFF", 4))
        return cli_refuse_page(page, "page-encoding", "the page is UTF-32; save it as UTF-8");
    const char *charset = charset_of_bom(page) ? charset_of_bom(page) : page->charset;
    if (!charset && (starts_with(page, "<\0", 2) || starts_with(page, "\0<", 2)))
        return cli_refuse_page(page, "page-encoding",
                               "the page is UTF-16 with no byte order mark; give --charset %s",
                               page->bytes.data[0] ? "utf-16le" : "utf-16be");
    /* A <meta> belongs near the start, and finding it there saves parsing the whole page twice. */
    if (!charset && len > PRESCAN_BYTES && parse_as(page, "utf-8", PRESCAN_BYTES, deadline))
        charset = declared_charset(page);
    if (charset)
        return parse_as(page, charset, len, deadline);
    if (!parse_as(page, "utf-8", len, deadline))
        return false;
    charset = declared_charset(page);
    return !charset || strcmp(charset, "utf-8") == 0 || parse_as(page, charset, len, deadline);
}

static void free_page(cli_page *page)
{
    cli_free_html_tree(page);
    ew_buf_free(&page->text);
}

/* HTML's parser takes a colon as part of an element's name. */
static const char *no_prefix(void *element)
{
    (void)element;
    return NULL;
}

const cli_format cli_html = {ew_gumbo_tree, load,      free_page,
                             cli_put_html,  no_prefix, cli_html_attribute_prefix};
