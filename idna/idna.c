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

/* True if a name's first special byte is ASCII that a valid name seldom has there. */
EW_INLINE bool is_likely_refused(ew_str name, ew_masks masks)
{
    const uint64_t special = ew_special_bytes(masks, name.len);
    if (!special)
        return false;
    const unsigned char first = (unsigned char)name.data[ew_first_bit(special)];
    return EW_UNLIKELY(first < 0x80) && first != '-' && first != '*';
}

EW_NOINLINE static void scan_without_output(ew_str name, uint32_t rules, ew_window *window)
{
    window->masks = ew_scan_window(name, rules, window->text, window->text);
}

/* For a name that the fast conversion has handed over. */
EW_NOINLINE static ew_status convert_rest(ew_str name, uint32_t rules, ew_buf *out, ew_error *error)
{
    if (ew_refuse_fast(name, rules, NULL, error))
        return EW_ERR_DOMAIN;
    return ew_idna_process(name, rules, out, error);
}

EW_INLINE ew_status convert_by(ew_str name, uint32_t rules, ew_buf *out, ew_error *error)
{
    const size_t mark = out->len;
    ew_window window;
    const bool is_short = name.len > 0 && name.len <= EW_WINDOW;
    if (EW_LIKELY(is_short && ew_fits(out, name.len))) {
        char *const room = out->data + mark;
        const ew_masks masks = ew_scan_window(name, rules, window.text, room);
        const size_t len = length_if_done(masks, name.len, rules);
        if (len > 0) {
            room[len] = '\0';
            out->len = mark + len;
            return EW_OK;
        }
        window.masks = masks;
    } else if (is_short) {
        scan_without_output(name, rules, &window);
    }
    if (is_short && EW_UNLIKELY(is_likely_refused(name, window.masks)) &&
        ew_refuse_fast(name, rules, &window.masks, error))
        return ew_end(out, mark, EW_ERR_DOMAIN, error);
    if (EW_LIKELY(ew_convert_fast(name, rules, &window, is_short, out)))
        return ew_end(out, mark, EW_OK, error);
    return ew_end(out, mark, convert_rest(name, rules, out, error), error);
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
