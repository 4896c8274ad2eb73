/* Converting between a charset and UTF-8: decoder.c, bulk.c and encoder.c, over icu.c. */
#ifndef EW_MIME_CHARSET_CONVERT_H
#define EW_MIME_CHARSET_CONVERT_H

#include "mime/charset/charset.h"

/* Everything that mail needs from ICU. No converter outlives a call, so none is ever shared. */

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

/* Closes the converter of a conversion that is given up, if it has one. */
void ew_icu_close(ew_icu_stream *stream);

/* True if the bytes so far end inside a character. */
bool ew_icu_is_inside(const ew_icu_stream *stream);

/* Bytes in a charset to UTF-8, a piece at a time. */

enum {
    EW_DECODER_GROWTH = 3, /* the most bytes that one becomes */
    EW_DECODER_SLACK = 32, /* and the room needed beyond that, for what was held back */
    EW_DECODER_MAX_LEFT = 3
};

/* The states of a decoder for UTF-16. */
enum { EW_UTF16_START, EW_UTF16_BIG, EW_UTF16_LITTLE };

/* Start with the charset, and `on_web` if it is wanted; the rest zeroed. */
typedef struct ew_decoder {
    const ew_charset *charset;
    bool on_web; /* without the extensions that mail needs */
    bool is_last;
    bool after_escape;
    uint8_t state;
    ew_status status;      /* set if ICU failed */
    const char *malformed; /* the first bytes that became U+FFFD, or at least their piece */
    ew_icu_stream icu;
} ew_decoder;

static inline bool ew_is_utf16_mark(const char bytes[2])
{
    const unsigned char *const p = (const unsigned char *)bytes;
    return (p[0] == 0xFE && p[1] == 0xFF) || (p[0] == 0xFF && p[1] == 0xFE);
}

/* Converts `len` bytes and advances `to`. Unless they are the last, it leaves up to three that
 * start a character, to be given again; it returns how many. The last piece must be given, even if
 * it is empty. */
size_t ew_decoder_run(ew_decoder *decoder, const char *bytes, size_t len, bool is_last, char **to);

/* The same, and faster on long text. */
size_t ew_decoder_run_bulk(ew_decoder *decoder, ew_str bytes, bool is_last, char **to);

/* True if the pieces so far end in a shift, or in a character that ICU is holding. */
bool ew_decoder_is_inside(const ew_decoder *decoder);

/* Appends the whole of `bytes`. Want of memory is left in `out`. */
void ew_decoder_put(ew_decoder *decoder, const char *bytes, size_t len, ew_buf *out);

/* Reports a decoder's or an encoder's status that is not EW_OK. */
ew_status ew_fail_conversion(ew_error *error, ew_status status);

/* Characters to the bytes of a charset other than UTF-8. */

/* The most that one character becomes, with the shifts round it; and so the room for one. */
enum { EW_ENCODER_MAX = 12 };

/* Start with the charset, and the rest zeroed. A copy goes on from the same state. */
typedef struct ew_encoder {
    const ew_charset *charset;
    uint8_t mode; /* the shift in force; 0 is ASCII */
    bool has_begun;
    ew_status status; /* set if ICU failed */
} ew_encoder;

extern const ew_rule ew_rule_unmappable;
extern const ew_rule ew_rule_read_only_charset;

/* True if the charset has shifts, so that even ASCII must go through the encoder. */
bool ew_encoder_shifts(const ew_charset *charset);

/* Writes a character and returns its end, or NULL if the charset lacks it. */
char *ew_encoder_write(ew_encoder *encoder, uint32_t code_point, char *to);

/* Writes what leads back to ASCII, with which each piece of text must end, and returns its end. */
char *ew_encoder_finish(const ew_encoder *encoder, char *to);

#endif
