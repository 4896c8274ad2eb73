/* Whole messages (RFC 2045 and 2046): their parts, bodies and attachments.
 *
 * ew_message_parse() finds the parts, and decodes no body until it is asked for. Every call takes
 * linear time. An error's `offset` is in the bytes that were parsed.
 */
#ifndef ENCWORD_MIME_MESSAGE_H
#define ENCWORD_MIME_MESSAGE_H

#include <encword/mime/transfer.h>

EW_BEGIN_C

/* Past any of these, parsing fails with EW_ERR_LIMIT. The message itself is not counted as a part
 * or a level. Attached messages that must be decoded may together hold 8 times the bytes of the
 * message, and 4 MiB more. */
#define EW_MESSAGE_MAX_LEN ((size_t)2 * 1024 * 1024 * 1024)
#define EW_MESSAGE_MAX_PARTS 100000
#define EW_MESSAGE_MAX_DEPTH 256

/* The longest name of a file, in bytes. */
#define EW_MAX_FILE_NAME 255

/* A message, or a part of one. An attached message is two parts: the message/rfc822 that holds it,
 * and in that the message itself. A part lasts until its ew_message is used again or freed. */
typedef struct ew_part {
    /* These are UTF-8 with a NUL after them. All but the type may be empty. */
    ew_str type;        /* "text/plain", in lower case; the default if none is given or valid */
    ew_str charset;     /* the sender's label, in lower case */
    ew_str disposition; /* "inline" or "attachment", in lower case */
    ew_str content_id;  /* without brackets, as a "cid:" link has it once it is unescaped */
    ew_str filename;    /* safe to create in a folder: see ew_part_file_name() */

    /* The sender's exact bytes. The header includes its empty line, and the body follows it at
     * once. The line break before a delimiter is in neither, just as a signature needs. */
    ew_str header;
    ew_str body;
    ew_span span; /* of both, in the input; if `is_copy`, of the encoded text that they came from */

    const struct ew_part *parent; /* NULL for the message itself */
    uint32_t depth;               /* 0 for the message itself */
    uint32_t defects;             /* EW_MIME_DEFECT_* of its own structure and parameters */
    ew_transfer_encoding encoding;

    bool is_container;  /* a multipart or an attached message. Its parts come next in the array. */
    bool is_copy;       /* it lies in an attached message that had to be decoded */
    bool is_text_body;  /* it is text in RFC 8621's textBody, of the outermost message */
    bool is_html_body;  /* the same for htmlBody */
    bool is_attachment; /* it is neither a multipart, nor in a body of its own message */

    bool is_flowed; /* private from here on */
    bool deletes_space;
    uint32_t index;
    const struct ew_part *first_text;
    uintptr_t reserved[2];
} ew_part;

/* Zeroed is valid. It keeps its storage from one call to the next, so it soon stops allocating. */
typedef struct ew_message {
    const ew_part *parts; /* in the order of the text, the message itself first */
    size_t count;
    ew_buf storage[12]; /* private */
    uintptr_t reserved[4];
} ew_message;

/* Replaces the contents of `out` with the parts of a message, or with nothing on failure. It
 * borrows `bytes`, and copies only an attached message that is encoded. Lines end in LF or CRLF. A
 * byte order mark and an mbox "From " line at the start are in the header, and are skipped.
 *
 * Any bytes are a message. What is broken is repaired so that no text is lost, and is reported as
 * a defect, which EW_MIME_STRICT refuses. Defects inside a body come to light when it is decoded.
 */
EW_API ew_status ew_message_parse(const char *bytes, size_t len,
                                  const ew_mime_decode_options *options, ew_message *out,
                                  ew_error *error);

/* Releases the storage and leaves a zeroed struct. `message` may be NULL. */
EW_API void ew_message_free(ew_message *message);

/* Appends the part's section number in IMAP, such as "2.1". A multipart that is the whole of a
 * message has none, and nothing is appended. */
EW_API ew_status ew_part_number(const ew_part *part, ew_buf *out, ew_error *error);

/* The part with this number, or NULL. */
EW_API const ew_part *ew_message_part(const ew_message *message, const char *number);

/* Appends the decoded body of the part's first field of this name, in any letter case; nothing if
 * there is none. It is ew_field_decode(), except that raw 8-bit text is read in the part's own
 * charset, or else in that of its message's first text part. */
EW_API ew_status ew_part_field(const ew_part *part, const char *name,
                               const ew_mime_decode_options *options, ew_buf *out, ew_error *error);

/* The same field's body as it was sent, for ew_date_parse(), ew_ids_parse() and the like. Its
 * `data` is NULL if there is no such field. */
EW_API ew_str ew_part_raw_field(const ew_part *part, const char *name);

/* Appends a name to save the part under: its `filename`, or one that is made up from its type. A
 * `copy` above 1 is put before the extension, as in "plan-2.pdf", for when the name is taken.
 *
 * Such a name has no "/", "\", ":", control or bidi control, starts with no dot or space, and has
 * at most EW_MAX_FILE_NAME bytes. A name that was safe as it was sent is not changed. */
EW_API ew_status ew_part_file_name(const ew_part *part, uint32_t copy, ew_buf *out,
                                   ew_error *error);

/* Appends the bytes of the body with its transfer encoding undone, as ew_transfer_decode() does. */
EW_API ew_status ew_part_bytes(const ew_part *part, ew_buf *out, ew_error *error);

/* Counts those bytes, and finds their defects, without keeping them. */
EW_API ew_status ew_part_size(const ew_part *part, const ew_mime_decode_options *options,
                              size_t *size, ew_error *error);

/* Appends those bytes as UTF-8, less a byte order mark. Line ends, NULs and controls stay.
 *
 * A known label counts. With none, "us-ascii" or an unknown one, text that is not ASCII is a
 * defect. It reads as UTF-8 if it is valid, else in the fallback charset, else as windows-1252. */
EW_API ew_status ew_part_text(const ew_part *part, const ew_mime_decode_options *options,
                              ew_buf *out, ew_error *error);

/* Takes a chunk, which is not empty and lasts only for the call. False stops the decoding, which
 * then returns EW_OK. */
typedef bool ew_chunk_handler(const char *chunk, size_t len, void *user);

/* ew_part_bytes() and ew_part_text() in constant memory, however large the part. A chunk of text
 * holds whole characters. A call that fails may have handed over some chunks already. */
EW_API ew_status ew_part_bytes_chunked(const ew_part *part, ew_chunk_handler *take, void *user,
                                       ew_error *error);
EW_API ew_status ew_part_text_chunked(const ew_part *part, const ew_mime_decode_options *options,
                                      ew_chunk_handler *take, void *user, ew_error *error);

/* As ew_part_text(), but as a reader would show it: line ends are LF, and the lines of
 * format=flowed text (RFC 3676) are joined. */
EW_API ew_status ew_part_display_text(const ew_part *part, const ew_mime_decode_options *options,
                                      ew_buf *out, ew_error *error);

/* Which of RFC 8621's two bodies is wanted. Each falls back on the other kind of text, so look at
 * the parts' types before showing a stranger's text as HTML. */
typedef enum ew_body_kind { EW_BODY_TEXT, EW_BODY_HTML } ew_body_kind;

/* Appends the display text of each part of that body. Each that is not empty ends in LF. */
EW_API ew_status ew_message_body(const ew_message *message, ew_body_kind kind,
                                 const ew_mime_decode_options *options, ew_buf *out,
                                 ew_error *error);

EW_END_C

#endif
