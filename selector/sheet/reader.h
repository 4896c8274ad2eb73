/* The reader of a sheet, from the inside. */
#ifndef EW_SELECTOR_SHEET_READER_H
#define EW_SELECTOR_SHEET_READER_H

#include "core/call.h"
#include "selector/tokenizer.h"

#include <encword/selector/sheet.h>

/* Starts to read a sheet or a style attribute, without looking ahead for what is too deep. The
 * items end early if there is such a thing, so the caller asks ew_reader_status() at the end. */
ew_status ew_reader_start(ew_css_reader *reader, ew_str css, bool is_attribute, ew_error *error);
ew_status ew_reader_status(const ew_css_reader *reader, ew_error *error);

/* Has the block that was just opened read as the top level is, if its parent was: it holds no
 * declarations, and a semicolon joins the next prelude. Browsers read a top-level @media so. */
static inline void ew_reader_expect_rules(ew_css_reader *reader)
{
    if (reader->rule_lists == reader->depth)
        reader->rule_lists++;
}

/* True for the name of a custom property, or any other that starts with two hyphens. */
static inline bool ew_is_dashed(ew_str name)
{
    const unsigned first = ew_peek(name, 0);
    if (first == '\\' || (first == '-' && ew_peek(name, 1) == '\\'))
        return strncmp(ew_keyword_of(name).text, "--", 2) == 0;
    return first == '-' && ew_peek(name, 1) == '-';
}

#endif
