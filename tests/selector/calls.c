#include "calls.h"

#include <stdlib.h>

ew_status call_tokens(const char *text, size_t len, ew_buf *out)
{
    ew_css_tokenizer tokenizer;
    ew_css_token last = {0};
    const ew_status status = ew_css_tokenize(text, len, &tokenizer, NULL);
    for (ew_css_token token; ew_css_next(&tokenizer, &token); last = token)
        ew_css_number(&token);
    return status == EW_OK ? ew_css_value(&last, out) : status;
}

ew_status call_escape(const char *text, size_t len, ew_buf *out)
{
    return ew_css_escape(text, len, out, NULL);
}

static ew_status with_parsed(const char *text, size_t len, uint32_t flags,
                             ew_status (*use)(const ew_selector *, ew_buf *), ew_buf *out)
{
    ew_selector *selector;
    ew_status status =
        ew_selector_parse(text, len, &(ew_selector_options){.flags = flags}, &selector, NULL);
    if (status == EW_OK)
        status = use(selector, out);
    ew_selector_free(selector);
    return status;
}

static ew_status last_name(const ew_selector *selector, ew_buf *out)
{
    return ew_selector_name(selector, ew_selector_node_at(selector, 0).end - 1, out);
}

static ew_status last_value(const ew_selector *selector, ew_buf *out)
{
    return ew_selector_value(selector, ew_selector_node_at(selector, 0).end - 1, out);
}

static ew_status serialize(const ew_selector *selector, ew_buf *out)
{
    return ew_selector_serialize(selector, 0, out);
}

static ew_status specificity(const ew_selector *selector, ew_buf *out)
{
    const ew_specificity found = ew_selector_specificity(selector, 0);
    return ew_buf_append(out, (const char *)&found, sizeof found);
}

static ew_status edit(const ew_selector *selector, ew_buf *out)
{
    const size_t nodes = ew_selector_node_at(selector, 0).end;
    ew_selector_change *const changes = calloc(2 * nodes, sizeof *changes);
    size_t count = 0;
    for (size_t i = 0; changes && i < nodes; i++) {
        if (ew_selector_node_at(selector, i).kind != EW_SELECTOR_CLASS)
            continue;
        changes[count++] =
            (ew_selector_change){.action = EW_SELECTOR_RENAME, .node = i, .text = {"1", 1}};
        changes[count++] = (ew_selector_change){
            .action = EW_SELECTOR_INSERT_AFTER, .node = i, .text = {":hover", 6}};
    }
    ew_selector *edited;
    ew_status status = ew_selector_edit(selector, changes, count, &edited, NULL);
    if (status == EW_OK)
        status = ew_buf_append(out, ew_selector_source(edited, 0).data,
                               ew_selector_source(edited, 0).len);
    ew_selector_free(edited);
    free(changes);
    return status;
}

static ew_status resolve(const ew_selector *selector, ew_buf *out)
{
    ew_selector *parent;
    ew_status status = ew_selector_parse("p", 1, NULL, &parent, NULL);
    if (status == EW_OK)
        status = ew_selector_resolve(selector, parent, out, NULL);
    ew_selector_free(parent);
    return status;
}

static ew_status scope(const ew_selector *selector, ew_buf *out)
{
    ew_selector *prefix;
    ew_status status = ew_selector_parse("#m", 2, NULL, &prefix, NULL);
    if (status == EW_OK)
        status = ew_selector_scope(
            selector, prefix, &(ew_selector_scope_options){.name_prefix = {"m-", 2}}, out, NULL);
    ew_selector_free(prefix);
    return status;
}

#define ON_PARSED(name, flags, use)                                                                \
    ew_status name(const char *text, size_t len, ew_buf *out)                                      \
    {                                                                                              \
        return with_parsed(text, len, flags, use, out);                                            \
    }

ON_PARSED(call_parse, 0, last_name)
ON_PARSED(call_value, 0, last_value)
ON_PARSED(call_serialize, 0, serialize)
ON_PARSED(call_specificity, 0, specificity)
ON_PARSED(call_edit, 0, edit)
ON_PARSED(call_resolve, EW_SELECTOR_NESTED, resolve)
ON_PARSED(call_scope, 0, scope)
