/* Everything that mail needs from ICU. No converter outlives a call, so none is ever shared. */
#ifndef EW_MIME_CHARSET_ICU_H
#define EW_MIME_CHARSET_ICU_H

#include "mime/charset/charset.h"

/* Finds the one character that the `len` <= 4 bytes of the big-endian `code` stand for, or U+FFFD.
 * Like the others, it fails with EW_ERR_NO_MEMORY, or EW_ERR_CHARSET if ICU lacks the converter. */
ew_status ew_icu_decode_char(const char *converter, uint32_t code, uint32_t *code_point);

/* Finds the big-endian bytes for a character, or 0. ICU may drop or approximate one, so the caller
 * must check that they read back. */
ew_status ew_icu_encode_char(const char *converter, uint32_t code_point, uint32_t *code);

/* A conversion in progress, for the charsets that ICU reads alone. Zeroed is new. */
typedef struct ew_icu_stream {
    void *converter;
    uint32_t lead; /* a surrogate that waits for its pair */
    bool met_malformed;
} ew_icu_stream;

/* Converts more bytes, advancing `to`. The last call, or a failure, closes the converter. */
ew_status ew_icu_convert(ew_icu_stream *stream, const ew_charset *charset, ew_str bytes,
                         bool is_last, char **to);

/* True if the bytes so far end inside a character. */
bool ew_icu_is_inside(const ew_icu_stream *stream);

#endif
