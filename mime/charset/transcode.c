/* The public call that turns labelled bytes into UTF-8. */
#include "mime/charset/decoder.h"
#include "mime/reading.h"
#include "mime/scan.h"

#include <encword/mime/charset.h>

static const ew_charset_options defaults;

static bool are_valid(const char *label, size_t label_len, const ew_charset_options *options)
{
    return (label || label_len == 0) && EW_OPTIONS_OK(options, EW_CHARSET_WEB | EW_CHARSET_STRICT);
}

const char *ew_charset_name(const char *label, size_t label_len, const ew_charset_options *options)
{
    options = options ? options : &defaults;
    if (!are_valid(label, label_len, options))
        return NULL;
    const ew_charset *const charset =
        ew_charset_named(label, label_len, options->flags & EW_CHARSET_WEB);
    return charset ? charset->name : NULL;
}

/* The standard's "BOM sniff". The UTF-16 decoder reads its own mark. */
static void sniff(ew_decoder *decoder, ew_str *bytes)
{
    const size_t mark = ew_bom_len(bytes->data, bytes->len);
    if (mark > 0) {
        decoder->charset = EW_UTF8;
        *bytes = (ew_str){bytes->data + mark, bytes->len - mark};
    } else if (bytes->len >= 2 && ew_is_utf16_mark(bytes->data)) {
        decoder->charset = ew_charset_find("utf-16", 6);
    }
}

ew_status ew_charset_decode(const char *label, size_t label_len, const char *bytes, size_t len,
                            const ew_charset_options *options, ew_buf *out, ew_error *error)
{
    const ew_status status = ew_begin(bytes, len, out, error);
    if (status != EW_OK)
        return status;
    options = options ? options : &defaults;
    if (!are_valid(label, label_len, options))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    ew_decoder decoder = {.on_web = options->flags & EW_CHARSET_WEB};
    decoder.charset = ew_charset_named(label, label_len, decoder.on_web);
    if (!decoder.charset)
        return ew_fail(error, &ew_rule_unknown_charset, 0, 0);

    ew_str rest = {bytes, len};
    ew_reading reading = {
        .input = rest, .is_strict = options->flags & EW_CHARSET_STRICT, .error = error};
    const size_t mark = out->len;
    if (decoder.on_web && bytes)
        sniff(&decoder, &rest);
    ew_decoder_put(&decoder, rest.data, rest.len, out);
    if (decoder.status != EW_OK)
        reading.status = ew_fail_conversion(error, decoder.status);
    else if (decoder.malformed)
        ew_note(&reading, EW_MIME_DEFECT_MALFORMED, decoder.malformed, 1);
    return ew_end(out, mark, reading.status, error);
}
