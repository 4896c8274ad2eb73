/* Labelled bytes to UTF-8, and back.
 *
 * A label means what the WHATWG Encoding Standard says, so "iso-8859-1" reads as windows-1252.
 * Mail also has UTF-7, ISO-2022-KR, ISO-2022-CN, HZ, EUC-TW and the DOS code pages. Letter case and
 * white space round a label do not matter.
 *
 * The calls for chunks work as <encword/mime/transfer.h> describes, in constant memory. A charset
 * whose data the system's ICU lacks is EW_ERR_CHARSET, with the rule "no-converter".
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

typedef struct ew_charset_decoder {
    uint64_t reserved[32];
} ew_charset_decoder;

EW_API ew_status ew_charset_decoder_init(ew_charset_decoder *decoder, const char *label,
                                         size_t label_len, const ew_charset_options *options,
                                         ew_error *error);

/* Appends whole characters only, so the output of each chunk is valid UTF-8. */
EW_API ew_status ew_charset_decode_chunk(ew_charset_decoder *decoder, const char *bytes, size_t len,
                                         bool is_last, ew_buf *out, ew_error *error);

/* Ends a job early. It does nothing to a decoder that is NULL, zeroed or has ended. */
EW_API void ew_charset_decoder_free(ew_charset_decoder *decoder);

/* Appends UTF-8 `text` as bytes in the charset, which end in its initial state. Only what the label
 * itself names is written, so "iso-8859-1" has no euro sign. A character that the charset lacks is
 * EW_ERR_UNMAPPABLE, and a charset that is unknown or only read is EW_ERR_CHARSET. The options have
 * no flag for this call. There is no limit, and the time is linear. */
EW_API ew_status ew_charset_encode(const char *label, size_t label_len, const char *text,
                                   size_t len, const ew_charset_options *options, ew_buf *out,
                                   ew_error *error);

/* It owns no memory, so it needs no freeing. */
typedef struct ew_charset_encoder {
    uint64_t reserved[24];
} ew_charset_encoder;

EW_API ew_status ew_charset_encoder_init(ew_charset_encoder *encoder, const char *label,
                                         size_t label_len, const ew_charset_options *options,
                                         ew_error *error);

/* A chunk may end inside a character. */
EW_API ew_status ew_charset_encode_chunk(ew_charset_encoder *encoder, const char *text, size_t len,
                                         bool is_last, ew_buf *out, ew_error *error);

/* The static, lower-case name of the charset that `label` means, or NULL. */
EW_API const char *ew_charset_name(const char *label, size_t label_len,
                                   const ew_charset_options *options);

/* Appends the version of the ICU that is in use, such as "72.1". */
EW_API ew_status ew_charset_icu_version(ew_buf *out);

EW_END_C

#endif
