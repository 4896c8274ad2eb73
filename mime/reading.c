#include "mime/reading.h"

#include "core/utf8.h"

const ew_rule ew_rule_body_too_long = {EW_ERR_LIMIT, "body-too-long",
                                       "the field body is over the limit of 16 MiB"};
const ew_rule ew_rule_unknown_charset = {EW_ERR_CHARSET, "unknown-charset", "unknown charset"};

/* In the order of their bits. */
static const ew_rule defect_rules[] = {
    {EW_ERR_DEFECT, "misplaced-word", "an encoded-word does not stand alone"},
    {EW_ERR_DEFECT, "long-word", "an encoded-word is over 75 characters"},
    {EW_ERR_DEFECT, "word-text",
     "an encoded-word is empty, or holds a raw space, \"?\" or 8-bit byte"},
    {EW_ERR_DEFECT, "base64", "malformed base64 in"},
    {EW_ERR_DEFECT, "escape", "an escape lacks its two hex digits in"},
    {EW_ERR_DEFECT, "split-character", "a character or a shift runs past the end of a word in"},
    {EW_ERR_DEFECT, "broken-word", "an encoded-word is unclosed, or neither B nor Q"},
    {EW_ERR_DEFECT, "unknown-charset", "unknown charset"},
    {EW_ERR_DEFECT, "raw-charset", "unencoded text is not UTF-8"},
    {EW_ERR_DEFECT, "malformed-bytes", "bytes are not valid in their charset"},
    {EW_ERR_DEFECT, "control", "a control or line break"},
    {EW_ERR_DEFECT, "bidi-override", "a bidi override"},
    {EW_ERR_DEFECT, "unclosed", "a quote, comment or \"<\" is not closed in"},
    {EW_ERR_DEFECT, "ambiguous-mailbox",
     "the address is in doubt, for want of a comma or quotes, in"},
    {EW_ERR_DEFECT, "no-domain", "no address with a domain in"},
    {EW_ERR_DEFECT, "bad-address", "malformed address"},
    {EW_ERR_DEFECT, "punctuation", "quotes or a separator are missing or wrong in"},
    {EW_ERR_DEFECT, "word-special", "an encoded-word has raw punctuation in the name of"},
    {EW_ERR_DEFECT, "bad-parameter", "expected a type, then \"; name=value\", but found"},
    {EW_ERR_DEFECT, "sections", "a section is misnumbered, or lacks its charset, in"},
    {EW_ERR_DEFECT, "duplicate-parameter", "a parameter has a second, different value"},
    {EW_ERR_DEFECT, "not-a-field", "expected \"Name: value\" or an empty line, but found"},
};

const char *ew_mime_defect_name(uint32_t bit)
{
    for (size_t i = 0; i < EW_COUNT(defect_rules); i++)
        if (bit == 1U << i)
            return defect_rules[i].name;
    return NULL;
}

static ew_status set_options(ew_reading *r, const ew_mime_decode_options *options)
{
    static const ew_rule not_ascii = {EW_ERR_CHARSET, "fallback-not-ascii",
                                      "the fallback charset does not extend ASCII"};
    if (!EW_OPTIONS_OK(options, EW_MIME_STRICT))
        return ew_fail(r->error, &ew_rule_bad_option, 0, 0);
    r->is_strict = options->flags & EW_MIME_STRICT;
    const char *const label = options->fallback_charset;
    if (!label)
        return EW_OK;
    const ew_charset *const charset = ew_charset_named(label, strlen(label), false);
    if (!charset || !ew_extends_ascii(charset))
        return ew_fail(r->error, charset ? &not_ascii : &ew_rule_unknown_charset, 0, 0);
    if (charset != EW_UTF8 && ew_utf8_valid_prefix(r->input.data, r->input.len) < r->input.len)
        r->fallback = charset;
    return EW_OK;
}

ew_status ew_reading_begin(ew_reading *r, const char *body, size_t len,
                           const ew_mime_decode_options *options, ew_error *error)
{
    *r = (ew_reading){.input = {body, len}, .error = error};
    if (len > EW_MIME_MAX_BODY)
        return ew_fail(error, &ew_rule_body_too_long, 0, 0);
    return options ? set_options(r, options) : EW_OK;
}

void ew_note(ew_reading *r, uint32_t defects, const char *place, size_t len)
{
    if (r->status != EW_OK)
        return;
    r->defects |= defects;
    r->status = r->is_strict ? EW_ERR_DEFECT : EW_OK;
    if (!r->error)
        return;
    if (!r->error->rule) {
        const size_t offset = (uintptr_t)place - (uintptr_t)r->input.data;
        const ew_span span = offset < r->input.len ? (ew_span){offset, len} : r->elsewhere;
        ew_fail(r->error, &defect_rules[ew_first_bit(defects)], span.offset, span.length);
        r->error->status = r->status;
    }
    r->error->defects |= defects;
}
