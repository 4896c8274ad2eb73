#include "core/call.h"

const ew_rule ew_rule_no_memory = {EW_ERR_NO_MEMORY, "no-memory", "out of memory"};
const ew_rule ew_rule_null_argument = {EW_ERR_ARGUMENT, "null-argument",
                                       "a required argument is NULL"};
const ew_rule ew_rule_bad_option = {EW_ERR_ARGUMENT, "bad-option",
                                    "an option is unknown or out of range"};
const ew_rule ew_rule_overlap = {EW_ERR_ARGUMENT, "overlap",
                                 "the input lies inside the output buffer"};
const ew_rule ew_rule_invalid_utf8 = {EW_ERR_UTF8, "invalid-utf8", "invalid UTF-8"};

ew_status ew_roll_back(ew_buf *out, size_t mark, ew_status status, ew_error *error)
{
    /* Once a write has been lost, any other verdict may rest on the missing text. */
    if (out->failed)
        status = ew_fail(error, &ew_rule_no_memory, 0, 0);
    out->failed = false;
    out->len = mark;
    if (out->capacity > 0)
        out->data[mark] = '\0';
    return status;
}

const char *ew_version(void)
{
    return EW_VERSION;
}
