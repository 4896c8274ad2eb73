/* Tokens, the parser and the writers. The first byte chooses the options. */
#include "selector.h"

#include <float.h>

/* Checks that the tokens join to the input, and marks where each starts, and the end. */
static void check_tokens(ew_str text, bool *is_boundary)
{
    ew_css_tokenizer tokenizer;
    ew_css_token token;
    ew_error error;
    const ew_status status = ew_css_tokenize(text.data, text.len, &tokenizer, &error);
    require_sound_error(status, &error, text);
    REQUIRE((status == EW_OK) == is_utf8(text.data, text.len));
    ew_buf value = {0};
    size_t at = 0;
    for (; ew_css_next(&tokenizer, &token); at += token.span.length) {
        REQUIRE(token.span.offset == at && token.span.length > 0 && ew_css_type_name(token.type));
        is_boundary[at] = true;
        ew_buf_clear(&value);
        REQUIRE(ew_css_value(&token, &value) == EW_OK);
        REQUIRE(is_utf8(value.data, value.len) && strlen(value.data) == value.len);
        REQUIRE(ew_css_number(&token) >= -DBL_MAX && ew_css_number(&token) <= DBL_MAX);
    }
    REQUIRE(at == (status == EW_OK ? text.len : 0));
    is_boundary[at] = true;
    ew_buf_free(&value);
}

/* Nodes start and end where the tokenizer's tokens do, and lie in order in their parents. */
static void check_spans(const ew_selector *selector, const bool *is_boundary)
{
    for (size_t i = 0; i < ew_selector_node_at(selector, 0).end; i++) {
        const ew_selector_node node = ew_selector_node_at(selector, i);
        const size_t end = node.span.offset + node.span.length;
        const bool is_unparsed = node.kind == EW_SELECTOR_FORGIVEN || node.kind == EW_SELECTOR_RAW;
        REQUIRE(is_boundary[node.span.offset] && (is_boundary[end] || is_unparsed));
        size_t at = node.span.offset;
        FOR_CHILDREN (child, selector, i) {
            const ew_selector_node inner = ew_selector_node_at(selector, child);
            REQUIRE(inner.span.offset >= at && inner.end <= node.end);
            at = inner.span.offset + inner.span.length;
        }
        REQUIRE(at <= end);
    }
}

/* What a selector says, less what serializing may add or drop. */
static void put_meaning(const ew_selector *selector, ew_buf *out)
{
    for (size_t i = 0; i < ew_selector_node_at(selector, 0).end; i++) {
        const ew_selector_node node = ew_selector_node_at(selector, i);
        if (node.kind == EW_SELECTOR_UNIVERSAL || node.kind == EW_SELECTOR_NAMESPACE ||
            node.kind == EW_SELECTOR_NESTING || node.kind == EW_SELECTOR_COMPOUND ||
            node.op == ' ' || (node.kind == EW_SELECTOR_IDENT || node.kind == EW_SELECTOR_STRING)) {
            REQUIRE(node.kind == EW_SELECTOR_NAMESPACE ||
                    ew_selector_value(selector, i, out) == EW_OK);
            continue;
        }
        const int32_t facts[] = {(int32_t)node.kind, node.op, node.a, node.b,
                                 (int32_t)(node.flags & ~(uint32_t)EW_SELECTOR_IMPLIES_NESTING)};
        ew_buf_append(out, (const char *)facts, sizeof facts);
        REQUIRE(ew_selector_name(selector, i, out) == EW_OK);
    }
    const ew_specificity specificity = ew_selector_specificity(selector, 0);
    ew_buf_append(out, (const char *)&specificity, sizeof specificity);
}

static void check_serialization(const ew_selector *selector, const ew_selector_options *options)
{
    ew_buf first = {0};
    ew_buf second = {0};
    REQUIRE(ew_selector_serialize(selector, 0, &first) == EW_OK);
    require_no_markup(&first);
    ew_selector *const again = parse_output(&first, options);
    REQUIRE(ew_selector_serialize(again, 0, &second) == EW_OK);
    REQUIRE(same_text(text_of(&first), text_of(&second)));
    put_meaning(selector, &first);
    put_meaning(again, &second);
    REQUIRE(same_text(text_of(&first), text_of(&second)));
    ew_selector_free(again);
    ew_buf_free(&first);
    ew_buf_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str text = {(const char *)data, size};
    const ew_selector_options options = take_parse_options(&text);
    bool *const is_boundary = calloc(text.len + 1, sizeof *is_boundary);
    REQUIRE(is_boundary);
    check_tokens(text, is_boundary);
    ew_selector *selector;
    ew_error error;
    const ew_status status = ew_selector_parse(text.data, text.len, &options, &selector, &error);
    require_sound_error(status, &error, text);
    REQUIRE((status == EW_OK) == (selector != NULL));
    if (selector) {
        REQUIRE(same_text(ew_selector_source(selector, 0), text));
        REQUIRE(!(error.defects & EW_SELECTOR_DEFECT_FORGIVEN) ==
                !count_kind(selector, EW_SELECTOR_FORGIVEN));
        check_spans(selector, is_boundary);
        check_serialization(selector, &options);
    }
    ew_selector_free(selector);
    free(is_boundary);
    return 0;
}
