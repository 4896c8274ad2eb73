/* Reading and removing the elements of a page, whatever its syntax. */
#include "page/page.h"

#include "selector/match/text.h"

static bool is_parsed(const ew_page *page, const void *node)
{
    return page && page->document && node;
}

static const ew_page_format *format_of(const ew_page *page)
{
    return page->storage->format;
}

ew_qualified_name ew_page_name(const ew_page *page, void *element)
{
    if (!is_parsed(page, element))
        return (ew_qualified_name){EW_STR(""), EW_STR("")};
    ew_buf unused = {0}; /* both trees keep a name in one piece */
    return (ew_qualified_name){format_of(page)->element_prefix(element),
                               page->tree->name(element, &unused)};
}

bool ew_page_next_attribute(const ew_page *page, void *element, ew_attribute *attribute)
{
    if (!is_parsed(page, element) || !attribute)
        return false;
    ew_str uri = {0};
    void *const next =
        page->tree->attribute(element, attribute->handle, &attribute->name.local, &uri);
    if (!next)
        return false;
    ew_buf unused = {0}; /* and a value too */
    attribute->handle = next;
    attribute->name.prefix = format_of(page)->attribute_prefix(next);
    attribute->value = page->tree->value(next, &unused);
    return true;
}

static bool is_written_as(ew_qualified_name name, ew_str written, bool ignores_case)
{
    if (name.prefix.len == 0)
        return ew_str_alike(name.local, written, ignores_case);
    return ew_peek(written, name.prefix.len) == ':' &&
           ew_str_starts_with(written, name.prefix, ignores_case) &&
           ew_str_alike(ew_slice_from(written, name.prefix.len + 1), name.local, ignores_case);
}

ew_str ew_page_attribute(const ew_page *page, void *element, const char *name, size_t len)
{
    ew_attribute attribute = {0};
    while (name && ew_page_next_attribute(page, element, &attribute))
        if (is_written_as(attribute.name, (ew_str){name, len}, format_of(page) == &ew_page_html))
            return attribute.value;
    return (ew_str){NULL, 0};
}

ew_status ew_page_text(const ew_page *page, void *element, const ew_text_options *options,
                       ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(is_parsed(page, element), error))
        return EW_ERR_ARGUMENT;
    const bool is_raw = options && options->flags & EW_TEXT_RAW;
    void *const top = is_raw ? element : format_of(page)->contents(element);
    return ew_element_text(page->tree, top, options, out, error);
}

ew_status ew_page_markup(const ew_page *page, void *node, ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(is_parsed(page, node) && out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    format_of(page)->put_markup(out, node);
    return ew_end(out, mark, EW_OK, error);
}

/* Each element inside is marked now, so that no later question has to climb the tree. */
void ew_page_remove(ew_page *page, void *element)
{
    if (!is_parsed(page, element) || ew_page_is_removed(page, element))
        return;
    ew_text_walk walk = {page->tree, element, .node = element};
    do
        *format_of(page)->mark(walk.node) = element;
    while (ew_next_text(&walk, true));
    format_of(page)->detach(page, element);
}

bool ew_page_is_removed(const ew_page *page, void *element)
{
    return is_parsed(page, element) && *format_of(page)->mark(element) != NULL;
}
