/* The transfer encodings of a body: base64 and quoted-printable (RFC 2045 section 6).
 *
 * What these calls decode and encode is bytes, which need not be UTF-8. There is no limit, and the
 * time is linear. Each job can be done in one call, or in chunks:
 * - An _init call starts it. The last chunk, which may be empty, is given with `is_last`.
 * - Chunks may be cut anywhere. The output, the defects and the error are those of the one call.
 * - `error` covers all chunks so far, and its offset counts from the start of the first.
 * - The last chunk or a failure ends the job. More chunks are then EW_ERR_ARGUMENT.
 */
#ifndef ENCWORD_MIME_TRANSFER_H
#define ENCWORD_MIME_TRANSFER_H

#include <encword/mime/words.h>

EW_BEGIN_C

typedef enum ew_transfer_encoding {
    EW_TRANSFER_IDENTITY, /* 7bit, 8bit or binary: the bytes are copied */
    EW_TRANSFER_BASE64,
    EW_TRANSFER_QUOTED_PRINTABLE
} ew_transfer_encoding;

/* Appends the bytes that `text` encodes. Of the options only EW_MIME_STRICT counts.
 *
 * Base64 may hold any white space. Stray characters are skipped, padding may be missing, and more
 * base64 may follow it. A mailing list's plain footer is left out: it starts at a line after the
 * padding that is not base64, at a divider such as "-- " or "____", or at prose after an empty
 * line. Each of those is EW_MIME_DEFECT_BASE64.
 *
 * Quoted-printable loses the blanks at the end of each line, and keeps its line ends as they are.
 * Lower-case hex is read and a stray "=" is kept. Each of those is EW_MIME_DEFECT_ESCAPE. */
EW_API ew_status ew_transfer_decode(ew_transfer_encoding encoding, const char *text, size_t len,
                                    const ew_mime_decode_options *options, ew_buf *out,
                                    ew_error *error);

/* As ew_transfer_decode(), but it only counts the bytes. `*size` is 0 after a failure. */
EW_API ew_status ew_transfer_decoded_size(ew_transfer_encoding encoding, const char *text,
                                          size_t len, const ew_mime_decode_options *options,
                                          size_t *size, ew_error *error);

/* Its memory is constant, with one exception. Blanks in quoted-printable wait until it is known
 * whether they end a line. They are only counted, unless they mix spaces and tabs. */
typedef struct ew_transfer_decoder {
    uint64_t reserved[32];
} ew_transfer_decoder;

EW_API ew_status ew_transfer_decoder_init(ew_transfer_decoder *decoder,
                                          ew_transfer_encoding encoding,
                                          const ew_mime_decode_options *options, ew_error *error);

EW_API ew_status ew_transfer_decode_chunk(ew_transfer_decoder *decoder, const char *text,
                                          size_t len, bool is_last, ew_buf *out, ew_error *error);

/* Ends a job early. It does nothing to a decoder that is NULL, zeroed or has ended. */
EW_API void ew_transfer_decoder_free(ew_transfer_decoder *decoder);

typedef struct ew_transfer_encode_options {
    bool uses_lf;   /* lines end in LF, not CRLF */
    bool is_binary; /* quoted-printable escapes CR and LF, so that they come back as they are */
    uintptr_t reserved[4];
} ew_transfer_encode_options;

/* Appends `bytes` as ASCII, in lines of at most 76 characters. Every line of base64 has a line end.
 *
 * Quoted-printable writes each LF or CRLF of the text as a line end, and adds none after the last
 * line, which has room for a "=". No line starts with "--", "." or "From ", or ends in a blank. */
EW_API ew_status ew_transfer_encode(ew_transfer_encoding encoding, const char *bytes, size_t len,
                                    const ew_transfer_encode_options *options, ew_buf *out,
                                    ew_error *error);

/* It owns no memory, so it needs no freeing. */
typedef struct ew_transfer_encoder {
    uint64_t reserved[24];
} ew_transfer_encoder;

EW_API ew_status ew_transfer_encoder_init(ew_transfer_encoder *encoder,
                                          ew_transfer_encoding encoding,
                                          const ew_transfer_encode_options *options,
                                          ew_error *error);

EW_API ew_status ew_transfer_encode_chunk(ew_transfer_encoder *encoder, const char *bytes,
                                          size_t len, bool is_last, ew_buf *out, ew_error *error);

EW_END_C

#endif
