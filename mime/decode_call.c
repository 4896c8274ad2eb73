#include "mime/decode_call.h"

#include "core/utf8.h"

const ew_rule ew_rule_body_too_long =
    EW_RULE(EW_ERR_LIMIT, "body-too-long", "the field body is over the limit of 16 MiB");
/* clang-format off */
#define DEFECT(bit, name, ...) EW_RULE(EW_ERR_DEFECT, name, __VA_ARGS__, .defect = (bit))
static const ew_rule defect_rules[] = {
    DEFECT(EW_MIME_DEFECT_MISPLACED_WORD, "misplaced-word", "an encoded-word does not stand alone"),
    DEFECT(EW_MIME_DEFECT_LONG_WORD, "long-word", "an encoded-word is over 75 characters"),
    DEFECT(EW_MIME_DEFECT_WORD_TEXT, "word-text",
           "an encoded-word is empty, or holds a raw space, \"?\" or 8-bit byte"),
    DEFECT(EW_MIME_DEFECT_BASE64, "base64", "malformed base64", .joiner = " in"),
    DEFECT(EW_MIME_DEFECT_ESCAPE, "escape", "an escape lacks its two hex digits", .joiner = " in"),
    DEFECT(EW_MIME_DEFECT_SPLIT_CHARACTER, "split-character",
           "a character or a shift runs past the end of a word", .joiner = " in"),
    DEFECT(EW_MIME_DEFECT_BROKEN_WORD, "broken-word",
           "an encoded-word is unclosed, or neither B nor Q"),
    DEFECT(EW_MIME_DEFECT_UNKNOWN_CHARSET, "unknown-charset", "unknown charset"),
    DEFECT(EW_MIME_DEFECT_RAW_CHARSET, "raw-charset", "unencoded text is not UTF-8"),
    DEFECT(EW_MIME_DEFECT_CONTROL, "control", "a control or line break"),
    DEFECT(EW_MIME_DEFECT_BIDI_OVERRIDE, "bidi-override",
           "a bidi override changes the order in which text is shown", .joiner = ", in"),
    DEFECT(EW_MIME_DEFECT_UNCLOSED, "unclosed",
           "a quote, comment or \"<\" is not closed", .joiner = " in"),
    DEFECT(EW_MIME_DEFECT_AMBIGUOUS, "ambiguous-mailbox",
           "the address is in doubt, for a missing or stray comma, quote or bracket", .joiner = ", in"),
    DEFECT(EW_MIME_DEFECT_NO_DOMAIN, "no-domain", "no address with a domain", .joiner = " in"),
    DEFECT(EW_MIME_DEFECT_BAD_ADDRESS, "bad-address", "malformed address"),
    DEFECT(EW_MIME_DEFECT_PUNCTUATION, "punctuation",
           "quotes or a separator are missing or wrong", .joiner = " in"),
    DEFECT(EW_MIME_DEFECT_WORD_SPECIAL, "word-special",
           "an encoded-word has raw punctuation in the name", .joiner = " of"),
    DEFECT(EW_MIME_DEFECT_BAD_PARAMETER, "bad-parameter",
           "expected a type, then \"; name=value\"", .joiner = ", but found"),
    DEFECT(EW_MIME_DEFECT_SECTIONS, "sections",
           "a section is misnumbered, or lacks its charset", .joiner = ", in"),
    DEFECT(EW_MIME_DEFECT_DUPLICATE, "duplicate-parameter",
           "a parameter has a second, different value"),
    DEFECT(EW_MIME_DEFECT_NOT_A_FIELD, "not-a-field",
           "expected \"Name: value\" or an empty line", .joiner = ", but found"),
    DEFECT(EW_MIME_DEFECT_ADDRESS_IN_NAME, "address-in-name",
           "the name holds an address that is not the mailbox's own", .joiner = ", in"),
    DEFECT(EW_MIME_DEFECT_WORD_IN_ADDRESS, "word-in-address",
           "other programs decode the encoded-word in the address"),
    DEFECT(EW_MIME_DEFECT_AMBIGUOUS_PARAMETER, "ambiguous-parameter",
           "other programs find a different parameter or file name", .joiner = " in"),
    DEFECT(EW_MIME_DEFECT_BOUNDARY, "boundary", "a boundary is missing, unused, unclosed or reused"),
    DEFECT(EW_MIME_DEFECT_BAD_TYPE, "bad-media-type", "expected a type and a subtype", .joiner = ", not"),
    DEFECT(EW_MIME_DEFECT_TRANSFER_ENCODING, "transfer-encoding",
           "the transfer encoding is unknown, or is not allowed for the type", .joiner = ":"),
    DEFECT(EW_MIME_DEFECT_REPEATED_FIELD, "repeated-field",
           "a field that says how to read the part is given twice", .joiner = ":"),
    DEFECT(EW_MIME_DEFECT_DATE, "date-form", "the date is not in RFC 5322's form", .joiner = ":"),
    DEFECT(EW_MIME_DEFECT_ID, "bad-id", "malformed message id"),
};
/* clang-format on */

/* Malformed bytes have their rule in charset/, which lies below this file. */
static const ew_rule *rule_for(uint32_t bit)
{
    if (bit == EW_MIME_DEFECT_MALFORMED)
        return &ew_rule_malformed_bytes;
    return ew_find_defect(defect_rules, EW_COUNT(defect_rules), bit);
}

const char *ew_mime_defect_name(uint32_t bit)
{
    return ew_mime_describe_defect(bit, (ew_span){0}).rule;
}

ew_error ew_mime_describe_defect(uint32_t bit, ew_span span)
{
    ew_error error = {0};
    const ew_rule *const rule = rule_for(bit);
    if (rule)
        ew_record_defect(&error, rule, span.offset, span.length);
    return error;
}

static ew_status set_options(ew_decode_call *call, const ew_mime_decode_options *options)
{
    static const ew_rule not_ascii =
        EW_RULE(EW_ERR_CHARSET, "fallback-not-ascii", "the fallback charset does not extend ASCII");
    if (!EW_OPTIONS_OK(options, EW_MIME_STRICT))
        return ew_fail(call->error, &ew_rule_bad_option, 0, 0);
    call->is_strict = options->flags & EW_MIME_STRICT;
    const char *const label = options->fallback_charset;
    if (!label)
        return EW_OK;
    const ew_charset *const charset = ew_charset_named(label, strlen(label), false);
    if (!charset || !ew_extends_ascii(charset))
        return ew_fail(call->error, charset ? &not_ascii : &ew_rule_unknown_charset, 0, 0);
    call->given_fallback = charset != EW_UTF8 ? charset : NULL;
    if (call->given_fallback && !ew_is_utf8(call->input))
        call->fallback = charset;
    return EW_OK;
}

ew_status ew_decode_call_begin(ew_decode_call *call, const char *body, size_t len,
                               const ew_mime_decode_options *options, ew_error *error)
{
    *call = (ew_decode_call){.input = {body, len}, .error = error};
    if (len > EW_MIME_MAX_BODY)
        return ew_fail(error, &ew_rule_body_too_long, 0, 0);
    return options ? set_options(call, options) : EW_OK;
}

ew_status ew_mime_check_decode_options(const ew_mime_decode_options *options, ew_error *error)
{
    ew_decode_call call;
    ew_begin_call(true, error);
    return ew_decode_call_begin(&call, NULL, 0, options, error);
}

void ew_note_defects(ew_decode_call *call, uint32_t defects, const char *place, size_t len)
{
    if (call->status != EW_OK)
        return;
    call->defects |= defects;
    call->status = call->is_strict ? EW_ERR_DEFECT : EW_OK;
    if (!call->error)
        return;
    const size_t offset = (uintptr_t)place - (uintptr_t)call->input.data;
    const ew_span span = offset < call->input.len ? (ew_span){offset, len} : call->blamed_for_copy;
    for (uint32_t fresh = defects & ~call->error->defects; fresh; fresh &= fresh - 1)
        ew_record_defect(call->error, rule_for(1U << ew_first_bit(fresh)), span.offset,
                         span.length);
    call->error->status = call->status;
}
