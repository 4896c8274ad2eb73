#include "selector/edit/edit.h"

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

static void put_prefixed_value(ew_splicer *s, ew_str name_prefix, const value_test *test)
{
    uint64_t added = 0;
    for (size_t at = 0; at < test->value.len; at++)
        added += starts_name(test, at) ? name_prefix.len : 0;
    if (added > EW_SELECTOR_MAX_LEN) {
        s->len = EW_SELECTOR_MAX_LEN + 1;
        return;
    }
    EW_SCRATCH(value, char, 128);
    for (size_t at = 0; at < test->value.len; at++) {
        if (starts_name(test, at))
            ew_put_str(&value, name_prefix);
        ew_put_byte(&value, test->value.data[at]);
    }
    if (!value.failed)
        ew_put_quoted(&s->scratch, ew_buf_text(&value), EW_PLAIN);
    ew_scratch_free(&value, &s->scratch);
}

EW_NOINLINE static void rename_in_value(ew_splicer *s, ew_str name_prefix, const ew_node *attribute)
{
    const ew_str name = ew_raw_name(s->source, attribute);
    const bool is_class = ew_is_keyword(name, "class");
    const ew_namespace_kind space = ew_namespace_of(s->source, attribute).kind;
    if ((!is_class && !ew_is_keyword(name, "id")) ||
        (space != EW_NAMESPACE_NONE && space != EW_NAMESPACE_ANY))
        return;
    const ew_node *const value = ew_after(attribute) - 1;
    EW_SCRATCH(decoded, char, 128);
    ew_put_decoded(&decoded, ew_raw_value(s->source, value));
    ew_splice_cut(s, value->start, value->end);
    if (!decoded.failed)
        put_prefixed_value(s, name_prefix,
                           &(value_test){ew_buf_text(&decoded), is_class,
                                         attribute->op != '$' && attribute->op != '*'});
    ew_splice_put_scratch(s);
    ew_scratch_free(&decoded, &s->scratch);
}

void ew_splice_name_prefix(ew_splicer *s, ew_str name_prefix, const ew_node *node)
{
    if (node->kind == EW_SELECTOR_ID || node->kind == EW_SELECTOR_CLASS) {
        ew_splice_cut(s, node->start, node->end);
        ew_put_byte(&s->scratch, node->kind == EW_SELECTOR_ID ? '#' : '.');
        ew_put_prefixed_ident(&s->scratch, name_prefix, ew_raw_name(s->source, node),
                              EW_WITH_ESCAPES);
        ew_splice_put_scratch(s);
    } else if (node->kind == EW_SELECTOR_ATTRIBUTE && node->op) {
        rename_in_value(s, name_prefix, node);
    }
}
