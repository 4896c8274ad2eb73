/* Labelled bytes to UTF-8.
 *
 * A label means what the WHATWG Encoding Standard says, so "iso-8859-1" reads as windows-1252.
 * Mail also has UTF-7, ISO-2022-KR, ISO-2022-CN, HZ, EUC-TW and the DOS code pages. Letter case and
 * white space round a label do not matter.
 */
#ifndef ENCWORD_MIME_CHARSET_H
#define ENCWORD_MIME_CHARSET_H

#include <encword/core.h>

EW_BEGIN_C

/* ew_charset_options.flags */
enum {
    /* Exactly as a browser: only the standard's labels, and a byte order mark overrules them. */
    EW_CHARSET_WEB = 1 << 15,
    /* Malformed bytes are EW_ERR_DEFECT, not U+FFFD. */
    EW_CHARSET_STRICT = 1 << 16
};

typedef struct ew_charset_options {
    uint32_t flags;
    uintptr_t reserved[4];
} ew_charset_options;

/* Appends `bytes` as UTF-8, controls included. Malformed bytes become U+FFFD and set
 * EW_MIME_DEFECT_MALFORMED. An unknown label is EW_ERR_CHARSET. There is no limit, and the time is
 * linear; `out` grows to three times `len`. */
EW_API ew_status ew_charset_decode(const char *label, size_t label_len, const char *bytes,
                                   size_t len, const ew_charset_options *options, ew_buf *out,
                                   ew_error *error);

/* The static, lower-case name of the charset that `label` means, or NULL. */
EW_API const char *ew_charset_name(const char *label, size_t label_len,
                                   const ew_charset_options *options);

/* Appends the version of the ICU that is in use, such as "72.1". */
EW_API ew_status ew_charset_icu_version(ew_buf *out);

EW_END_C

#endif
