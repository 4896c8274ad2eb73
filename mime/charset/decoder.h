/* Bytes in a charset to UTF-8, a piece at a time. */
#ifndef EW_MIME_CHARSET_DECODER_H
#define EW_MIME_CHARSET_DECODER_H

#include "mime/charset/charset.h"
#include "mime/charset/icu.h"

enum {
    EW_DECODER_GROWTH = 3, /* the most bytes that one becomes */
    EW_DECODER_SLACK = 32, /* and the room needed beyond that, for what was held back */
    EW_DECODER_MAX_LEFT = 3
};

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
 * it is empty. UTF-8 comes in one piece. */
size_t ew_decoder_run(ew_decoder *decoder, const char *bytes, size_t len, bool is_last, char **to);

/* True if the pieces so far end in a shift, or in a character that ICU is holding. */
bool ew_decoder_is_inside(const ew_decoder *decoder);

/* Appends the whole of `bytes`. Want of memory is left in `out`. */
void ew_decoder_put(ew_decoder *decoder, const char *bytes, size_t len, ew_buf *out);

/* Reports a decoder's or an encoder's status that is not EW_OK. */
ew_status ew_fail_conversion(ew_error *error, ew_status status);

#endif
