#include "core/call.h"

const ew_rule ew_rule_no_memory = EW_RULE(EW_ERR_NO_MEMORY, "no-memory", "out of memory");
const ew_rule ew_rule_null_argument =
    EW_RULE(EW_ERR_ARGUMENT, "null-argument", "a required argument is NULL");
const ew_rule ew_rule_bad_option =
    EW_RULE(EW_ERR_ARGUMENT, "bad-option", "an option is unknown or out of range");
const ew_rule ew_rule_overlap =
    EW_RULE(EW_ERR_ARGUMENT, "overlap", "the input lies inside the output buffer");
const ew_rule ew_rule_invalid_utf8 = EW_RULE(EW_ERR_UTF8, "invalid-utf8", "invalid UTF-8");

void ew_describe(ew_error *error, const ew_rule *rule, size_t offset, size_t length)
{
    if (error)
        *error = (ew_error){.status = rule->status,
                            .defects = error->defects | rule->defect,
                            .rule = rule->name,
                            .message = rule->message,
                            .offset = offset,
                            .length = length,
                            .joiner = rule->joiner};
}

bool ew_record_defect(ew_error *error, const ew_rule *rule, size_t offset, size_t length)
{
    if (!error)
        return false;
    error->defects |= rule->defect;
    if (error->rule)
        return false;
    ew_describe(error, rule, offset, length);
    error->status = EW_OK;
    return true;
}

const ew_rule *ew_find_defect(const ew_rule *rules, size_t count, uint32_t bit)
{
    for (size_t i = 0; i < count; i++)
        if (rules[i].defect == bit)
            return &rules[i];
    return NULL;
}

const char *ew_find_defect_name(const ew_rule *rules, size_t count, uint32_t bit)
{
    const ew_rule *const rule = ew_find_defect(rules, count, bit);
    return rule ? rule->name : NULL;
}

ew_status ew_roll_back(ew_buf *out, size_t mark, ew_status status, ew_error *error)
{
    /* Once a write has been lost, any other verdict may rest on the missing text. */
    if (out->failed)
        status = ew_fail(error, &ew_rule_no_memory, 0, 0);
    out->failed = false;
    out->len = mark;
    if (out->capacity > 0)
        out->data[mark] = '\0';
    if (out->array)
        ew_buf_settle(out);
    return status;
}

const char *ew_version(void)
{
    return EW_VERSION;
}
