/* The public calls: from options to rules, and from the quickest path down to the plain one. */
#include "idna/process.h"
#include "idna/rules.h"
#include "idna/tables.h"

enum {
    ALWAYS = EW_IDNA_CHECK_BIDI | EW_IDNA_CHECK_JOINERS,
    LOOKUP = ALWAYS | EW_IDNA_VERIFY_DNS_LENGTH | EW_IDNA_CHECK_FORBIDDEN | EW_IDNA_EXEMPT_SERVICES,
    STRICT = ALWAYS | EW_IDNA_VERIFY_DNS_LENGTH | EW_IDNA_CHECK_HYPHENS | EW_IDNA_USE_STD3_RULES
};

static const uint32_t to_ascii_rules[] = {
    [EW_IDNA_LOOKUP] = EW_IDNA_TO_ASCII | LOOKUP,
    [EW_IDNA_URL] = EW_IDNA_TO_ASCII | ALWAYS | EW_IDNA_CHECK_FORBIDDEN | EW_IDNA_TRUST_ASCII |
                    EW_IDNA_REFUSE_EMPTY,
    [EW_IDNA_STRICT] = EW_IDNA_TO_ASCII | STRICT | EW_IDNA_REFUSE_ROOT_DOT,
    [EW_IDNA_REGISTER] = EW_IDNA_TO_ASCII | STRICT | EW_IDNA_REFUSE_ROOT_DOT | EW_IDNA_REGISTRATION,
};

static const uint32_t to_unicode_rules[] = {
    [EW_IDNA_LOOKUP] = LOOKUP,
    [EW_IDNA_URL] = ALWAYS | EW_IDNA_ECHO_INVALID,
    [EW_IDNA_STRICT] = STRICT,
    [EW_IDNA_REGISTER] = STRICT | EW_IDNA_REGISTRATION,
};

static bool ew_idna_rules(const ew_idna_options *options, bool to_ascii, uint32_t *rules)
{
    if (!EW_OPTIONS_OK(options, EW_IDNA_PUBLIC_FLAGS) ||
        (unsigned)options->profile > EW_IDNA_REGISTER ||
        options->without & (options->flags | ~(uint32_t)EW_IDNA_PUBLIC_FLAGS))
        return false;
    *rules = ((to_ascii ? to_ascii_rules : to_unicode_rules)[options->profile] | options->flags) &
             ~options->without;
    return true;
}

static ew_status convert(ew_str name, const ew_idna_options *options, bool to_ascii, ew_buf *out,
                         ew_error *error)
{
    const ew_status status = ew_begin(name.data, name.len, out, error);
    if (status != EW_OK)
        return status;
    uint32_t rules;
    if (!ew_idna_rules(options ? options : &(ew_idna_options){0}, to_ascii, &rules))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    const size_t mark = out->len;
    return ew_end(out, mark, ew_idna_process(name, rules, out, error), error);
}

ew_status ew_idna_to_ascii(const char *name, size_t len, const ew_idna_options *options,
                           ew_buf *out, ew_error *error)
{
    return convert((ew_str){name, len}, options, true, out, error);
}

ew_status ew_idna_to_unicode(const char *name, size_t len, const ew_idna_options *options,
                             ew_buf *out, ew_error *error)
{
    return convert((ew_str){name, len}, options, false, out, error);
}

const char *ew_idna_defect_name(uint32_t bit)
{
    static const char *const names[] = {"punycode",   "not-nfc",   "hyphen",  "leading-mark",
                                        "disallowed", "forbidden", "context", "bidi",
                                        "empty",      "too-long"};
    for (size_t i = 0; i < EW_COUNT(names); i++)
        if (bit == 1U << i)
            return names[i];
    return NULL;
}

const char *ew_idna_unicode_version(void)
{
    return ew_idna_version;
}
