/* The public calls, which try each path from the quickest down to the plain one. */
#include "idna/process.h"
#include "idna/profiles.h"
#include "idna/quick.h"
#include "idna/simple.h"
#include "idna/tables.h"

EW_NOINLINE static ew_status convert_any(ew_str name, uint32_t rules, ew_buf *out, ew_error *error)
{
    const size_t mark = out->len;
    const ew_status status =
        ew_convert_quickly(name, rules, out) ? EW_OK : ew_idna_process(name, rules, out, error);
    return ew_end(out, mark, status, error);
}

EW_INLINE ew_status convert_by(ew_str name, uint32_t rules, ew_buf *out, ew_error *error)
{
#if EW_VECTOR
    const size_t len =
        ew_fits(out, name.len) ? ew_convert_simple(name, rules, out->data + out->len) : 0;
    if (len > 0) {
        out->len += len;
        out->data[out->len] = '\0';
        return EW_OK;
    }
#endif
    return convert_any(name, rules, out, error);
}

/* The default rules are constants in a copy of their own. */
EW_INLINE ew_status convert(ew_str name, const ew_idna_options *options, uint32_t direction,
                            ew_buf *out, ew_error *error)
{
    const ew_status status = ew_begin(name.data, name.len, out, error);
    if (status != EW_OK)
        return status;
    if (!options)
        return convert_by(name, ew_idna_rules(&(ew_idna_options){0}, direction), out, error);
    if (!ew_idna_options_ok(options))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    return convert_by(name, ew_idna_rules(options, direction), out, error);
}

ew_status ew_idna_to_ascii(const char *name, size_t len, const ew_idna_options *options,
                           ew_buf *out, ew_error *error)
{
    return convert((ew_str){name, len}, options, EW_IDNA_TO_ASCII, out, error);
}

ew_status ew_idna_to_unicode(const char *name, size_t len, const ew_idna_options *options,
                             ew_buf *out, ew_error *error)
{
    return convert((ew_str){name, len}, options, 0, out, error);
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
