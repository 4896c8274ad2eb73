/* What the selector tests share. */
#ifndef TESTS_SELECTOR_SUPPORT_H
#define TESTS_SELECTOR_SUPPORT_H

#include "tests/support/test.h"

#include "core/buf.h"

#include <encword/selector.h>

static inline ew_str str(const char *text)
{
    return (ew_str){text, text ? strlen(text) : 0};
}

static inline ew_selector *parsed_with(const char *text, const ew_selector_options *options)
{
    ew_selector *selector;
    ew_error error;
    if (ew_selector_parse(text, strlen(text), options, &selector, &error) != EW_OK)
        fail_msg("%s: %s at %zu", text, error.rule, error.offset);
    return selector;
}

static inline ew_selector *parsed(const char *text, uint32_t flags)
{
    return parsed_with(text, &(ew_selector_options){.flags = flags});
}

/* Checks the text in `out`, and empties it. */
static inline void assert_written(ew_buf *out, const char *wanted)
{
    assert_string_equal(out->data, wanted);
    ew_buf_clear(out);
}

/* Checks the serialization of `text`, or for a NULL `wanted` that it is invalid. */
void assert_normal_form(ew_str text, const ew_selector_options *options, const char *wanted);

/* Runs a row of a .jsonl file whose "op", or else `op`, is normalize, specificity or escape. */
void run_case(json_t *row, const char *op, uint32_t flags);

#endif
