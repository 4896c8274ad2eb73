/* Finding a charset by its label. A stranger's label is never handed to ICU, which would take
 * EBCDIC, SCSU and converter options. */
#include "mime/charset/charset.h"

#include "core/ascii.h"

static bool is_same(const ew_charset_label *known, const char *label, size_t len)
{
    if (known->len != len)
        return false;
    for (size_t i = 0; i < len; i++)
        if (ew_lower((unsigned char)label[i]) != (unsigned char)known->text[i])
            return false;
    return true;
}

static const ew_charset_label *find_label(const char *label, size_t len)
{
    if (len < EW_MIN_LABEL)
        return NULL;
    size_t slot = ew_label_hash(label, len);
    for (; ew_labels[slot].len > 0; slot = (slot + 1) % EW_LABEL_SLOTS)
        if (is_same(&ew_labels[slot], label, len))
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
