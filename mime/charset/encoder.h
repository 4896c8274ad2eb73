/* Characters to the bytes of a charset other than UTF-8. */
#ifndef EW_MIME_CHARSET_ENCODER_H
#define EW_MIME_CHARSET_ENCODER_H

#include "mime/charset/charset.h"

/* The most that one character becomes, with the shifts round it; and so the room for one. */
enum { EW_ENCODER_MAX = 12 };

/* Start with the charset, and the rest zeroed. A copy goes on from the same state. */
typedef struct ew_encoder {
    const ew_charset *charset;
    uint8_t mode; /* the shift in force; 0 is ASCII */
    bool has_begun;
    ew_status status; /* set if ICU failed */
} ew_encoder;

/* Writes a character and returns its end, or NULL if the charset lacks it. */
char *ew_encoder_write(ew_encoder *encoder, uint32_t code_point, char *to);

/* Writes what leads back to ASCII, with which each piece of text must end, and returns its end. */
char *ew_encoder_finish(const ew_encoder *encoder, char *to);

#endif
