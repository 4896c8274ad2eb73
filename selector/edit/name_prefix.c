/* Giving a message's ids and classes a prefix, so that they cannot clash with the page's own. */
#include "selector/edit/scope.h"

#include "selector/write/write.h"

typedef struct value_test {
    ew_str value;     /* decoded */
    bool is_list;     /* white space parts the names, as in a class attribute */
    bool is_anchored; /* a name starts where the value does. "$=" and "*=" match with or without a
                         prefix. */
} value_test;

static bool starts_name(const value_test *test, size_t at)
{
    if (test->is_list && ew_is_space(ew_peek(test->value, at)))
        return false;
    return at == 0 ? test->is_anchored : test->is_list && ew_is_space(ew_peek(test->value, at - 1));
}

static void put_prefixed_value(ew_buf *out, ew_str name_prefix, const value_test *test,
                               size_t limit)
{
    EW_SCRATCH(value, char, 128);
    for (size_t at = 0; at < test->value.len && out->len + value.len <= limit; at++) {
        if (starts_name(test, at))
            ew_put_str(&value, name_prefix);
        ew_put_byte(&value, test->value.data[at]);
    }
    ew_put_quoted(out, ew_buf_text(&value), EW_PLAIN);
    ew_scratch_free(&value, out);
}

EW_NOINLINE static void put_attribute(ew_buf *out, const ew_confinement *list,
                                      const ew_node *attribute, size_t limit)
{
    const ew_selector *const selector = list->survey.selector;
    const ew_node *const value = ew_after(attribute) - 1;
    EW_SCRATCH(decoded, char, 128);
    ew_put_decoded(&decoded, ew_raw_value(selector, value));
    const value_test test = {.value = ew_buf_text(&decoded),
                             .is_list = ew_is_keyword(ew_raw_name(selector, attribute), "class"),
                             .is_anchored = attribute->op != '$' && attribute->op != '*'};
    ew_put_str(out, ew_slice(selector->text, attribute->start, value->start));
    put_prefixed_value(out, list->scope->options->name_prefix, &test, limit);
    ew_put_str(out, ew_slice(selector->text, value->end, attribute->end));
    ew_scratch_free(&decoded, out);
}

void ew_put_name_prefixed(ew_buf *out, const ew_confinement *list, const ew_node *node,
                          size_t limit)
{
    const ew_str text = ew_node_text(list->survey.selector, node);
    if (node->kind == EW_SELECTOR_ATTRIBUTE) {
        put_attribute(out, list, node, limit);
    } else {
        ew_put_byte(out, text.data[0]);
        ew_put_str(out, list->scope->name_prefix);
        ew_put_str(out, ew_slice_from(text, 1));
    }
}
