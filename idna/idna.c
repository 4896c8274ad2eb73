/* The public calls, which try each path from the quickest down to the plain one. */
#include "idna/fast/window.h"
#include "idna/process.h"
#include "idna/tables.h"

/* The result's length if lower-casing has made it, or 0. */
EW_INLINE size_t length_if_done(ew_masks masks, size_t len, uint32_t rules)
{
    const bool is_lax = rules & EW_IDNA_TRUST_ASCII &&
                        !(rules & (EW_IDNA_CHECK_HYPHENS | EW_IDNA_VERIFY_DNS_LENGTH));
    if (is_lax ? masks.others : ew_special_bytes(masks, len))
        return 0;
    const bool has_root = masks.dots >> (len - 1);
    if (ew_refuses_root(rules) && has_root)
        return 0;
    return has_root && rules & EW_IDNA_DROP_ROOT_DOT ? len - 1 : len;
}

EW_INLINE ew_status convert_by(ew_str name, uint32_t rules, ew_buf *out, ew_error *error)
{
    const size_t mark = out->len;
    ew_window window;
    const bool fits = name.len > 0 && name.len <= EW_WINDOW && ew_fits(out, name.len);
    if (EW_LIKELY(fits)) {
        char *const room = out->data + mark;
        const ew_masks masks = ew_scan_window(name, rules, window.text, room);
        const size_t len = length_if_done(masks, name.len, rules);
        if (len > 0) {
            room[len] = '\0';
            out->len = mark + len;
            return EW_OK;
        }
        window.masks = masks;
    }
    if (EW_LIKELY(ew_convert_fast(name, rules, &window, fits, out)))
        return ew_end(out, mark, EW_OK, error);
    const bool is_refused = ew_refuse_fast(name, rules, error);
    return ew_end(out, mark, is_refused ? EW_ERR_DOMAIN : ew_idna_process(name, rules, out, error),
                  error);
}

/* The default rules are constants in a copy of their own. */
EW_INLINE ew_status convert(ew_str name, const ew_idna_options *options, uint32_t direction,
                            ew_buf *out, ew_error *error)
{
    if (!ew_begin(name.data, name.len, out, error))
        return EW_ERR_ARGUMENT;
    if (!options)
        return convert_by(name, ew_default_rules(direction), out, error);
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
    switch (bit) {
    case EW_IDNA_DEFECT_PUNYCODE: return "punycode";
    case EW_IDNA_DEFECT_NOT_NFC: return "not-nfc";
    case EW_IDNA_DEFECT_HYPHEN: return "hyphen";
    case EW_IDNA_DEFECT_LEADING_MARK: return "leading-mark";
    case EW_IDNA_DEFECT_DISALLOWED: return "disallowed";
    case EW_IDNA_DEFECT_FORBIDDEN: return "forbidden";
    case EW_IDNA_DEFECT_CONTEXT: return "context";
    case EW_IDNA_DEFECT_BIDI: return "bidi";
    case EW_IDNA_DEFECT_EMPTY: return "empty";
    case EW_IDNA_DEFECT_TOO_LONG: return "too-long";
    default: return NULL;
    }
}

const char *ew_idna_unicode_version(void)
{
    return ew_idna_version;
}
