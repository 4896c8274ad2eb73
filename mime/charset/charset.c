/* Finding a charset by its label. A stranger's label is never handed to ICU, which would take
 * EBCDIC, SCSU and converter options. */
#include "mime/charset/charset.h"
#include "core/utf8.h"
#include "mime/charset/convert.h"

#include <encword/mime/charset.h>
#include <encword/mime/defects.h>

const ew_rule ew_rule_unknown_charset =
    EW_RULE(EW_ERR_CHARSET, "unknown-charset", "unknown charset");

static const ew_charset_label *find_label(const char *label, size_t len)
{
    if (len < EW_MIN_LABEL)
        return NULL;
    size_t slot = ew_label_hash(label, len);
    for (; ew_labels[slot].len > 0; slot = (slot + 1) % EW_LABEL_SLOTS)
        if (ew_labels[slot].len == len && ew_equal_fold(ew_labels[slot].text, label, len))
            return &ew_labels[slot];
    return NULL;
}

const ew_charset *ew_charset_find(const char *label, size_t len)
{
    const ew_charset_label *const found = find_label(label, len);
    return found && ew_charsets[found->mail].scheme != EW_SCHEME_REPLACEMENT
               ? &ew_charsets[found->mail]
               : NULL;
}

const ew_charset *ew_charset_named(const char *label, size_t len, bool on_web)
{
    while (len > 0 && ew_is_space((unsigned char)label[len - 1]))
        len--;
    for (; len > 0 && ew_is_space((unsigned char)*label); len--)
        label++;
    if (!on_web)
        return ew_charset_find(label, len);
    const ew_charset_label *const found = find_label(label, len);
    return found && found->web != EW_NO_CHARSET ? &ew_charsets[found->web] : NULL;
}

/* The public call that turns labelled bytes into UTF-8. */

const ew_rule ew_rule_malformed_bytes =
    EW_RULE(EW_ERR_DEFECT, "malformed-bytes", "bytes are not valid in their charset",
            .defect = EW_MIME_DEFECT_MALFORMED);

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
    const size_t mark = ew_bom_len(*bytes);
    if (mark > 0) {
        decoder->charset = EW_UTF8;
        *bytes = ew_slice_from(*bytes, mark);
    } else if (bytes->len >= 2 && ew_is_utf16_mark(bytes->data)) {
        decoder->charset = ew_charset_find("utf-16", 6);
    }
}

ew_status ew_charset_decode(const char *label, size_t label_len, const char *bytes, size_t len,
                            const ew_charset_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin(bytes, len, out, error))
        return EW_ERR_ARGUMENT;
    options = options ? options : &defaults;
    if (!are_valid(label, label_len, options))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    ew_decoder decoder = {.on_web = options->flags & EW_CHARSET_WEB};
    decoder.charset = ew_charset_named(label, label_len, decoder.on_web);
    if (!decoder.charset)
        return ew_fail(error, &ew_rule_unknown_charset, 0, 0);

    ew_str rest = {bytes, len};
    const size_t mark = out->len;
    if (decoder.on_web && bytes)
        sniff(&decoder, &rest);
    ew_decoder_put(&decoder, rest.data, rest.len, out);
    ew_status status = EW_OK;
    if (decoder.status != EW_OK)
        status = ew_fail_conversion(error, decoder.status);
    else if (decoder.malformed && options->flags & EW_CHARSET_STRICT)
        status = ew_fail(error, &ew_rule_malformed_bytes, (size_t)(decoder.malformed - bytes), 1);
    else if (decoder.malformed)
        ew_record_defect(error, &ew_rule_malformed_bytes, (size_t)(decoder.malformed - bytes), 1);
    return ew_end(out, mark, status, error);
}
