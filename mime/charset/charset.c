/* Finding a charset by its label. A stranger's label is never handed to ICU, which would take
 * EBCDIC, SCSU and converter options. */
#include "mime/charset/charset.h"

#include <encword/mime/defects.h>

const ew_rule ew_rule_unknown_charset =
    EW_RULE(EW_ERR_CHARSET, "unknown-charset", "unknown charset");
const ew_rule ew_rule_malformed_bytes =
    EW_RULE(EW_ERR_DEFECT, "malformed-bytes", "bytes are not valid in their charset",
            .defect = EW_MIME_DEFECT_MALFORMED);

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
