/* A message's header: its fields, and each of them read or written as its name requires. */
#ifndef ENCWORD_MIME_HEADER_H
#define ENCWORD_MIME_HEADER_H

#include <encword/mime/addresses.h>

EW_BEGIN_C

/* Pieces of the caller's message. */
typedef struct ew_field {
    ew_str name; /* empty if the line is not a field; `body` is then all of it */
    ew_str body; /* still folded and encoded, without white space at its ends */
    ew_str raw;  /* from the name to the last line end, inclusive */
    uintptr_t reserved[2];
} ew_field;

/* Finds the field at `*offset`, which starts as 0, and moves past it. At the end of the header it
 * returns false, with `*offset` where the message's body starts. Lines end in LF or CRLF. A byte
 * order mark and an mbox "From " line at the start are skipped. It copies nothing and
 * cannot fail. */
EW_API bool ew_header_next(const char *message, size_t len, size_t *offset, ew_field *field);

/* Sets `options->fallback_charset` to the charset of the message's own Content-Type, or for a
 * multipart that of its first text part, as a static string, if that can explain raw 8-bit text.
 * UTF-8 cannot, and US-ASCII stands for windows-1252 only if no fallback is set. Fails with
 * EW_ERR_ARGUMENT or EW_ERR_NO_MEMORY. */
EW_API ew_status ew_header_charset(const char *message, size_t len, ew_mime_decode_options *options,
                                   ew_error *error);

/* A message whose fields are being decoded. Set `message`, and zero the rest. */
typedef struct ew_header {
    ew_str message;
    const char *charset; /* private from here on */
    bool knows_charset;
    uintptr_t reserved[4];
} ew_header;

/* Appends the decoded body of a field that ew_header_next() found in the message. It is
 * ew_field_decode(), except that raw 8-bit text is read in the charset that ew_header_charset()
 * finds, and that the error's `offset` is in the message. Use the same options for every field. */
EW_API ew_status ew_header_decode(ew_header *header, const ew_field *field,
                                  const ew_mime_decode_options *options, ew_buf *out,
                                  ew_error *error);

/* Appends a draft whose fields are typed in UTF-8, with its header in ASCII and in its own line
 * ends. Fields that are fine already, and the body, are copied, so a second call changes nothing.
 * The body may be in any charset, or left out. If it is UTF-8 and not ASCII, and there is no
 * Content-Type, the MIME fields that say so are added. A byte order mark is dropped.
 *
 * EW_MIME_KEEP_WORDS and EW_MIME_LOCAL_USERS are implied, and the options' `folding`, `field` and
 * `column` are not used. Fails as ew_field_encode() does, with EW_ERR_SYNTAX if a line of the
 * header is not a field or there is no field, and with EW_ERR_LIMIT past EW_MIME_MAX_ITEMS fields.
 * The error's `offset` is in `draft`. */
EW_API ew_status ew_header_encode(const char *draft, size_t len,
                                  const ew_mime_encode_options *options, ew_buf *out,
                                  ew_error *error);

typedef enum ew_field_kind {
    EW_FIELD_UNSTRUCTURED, /* Subject, and any name that is not known */
    EW_FIELD_ADDRESSES,
    EW_FIELD_PARAMETERS,
    EW_FIELD_VERBATIM, /* Received, DKIM-Signature and others that hold no encoded-word at all */
    EW_FIELD_KEYWORDS, /* phrases with commas between them */
    EW_FIELD_LIST_ID,  /* a phrase, and an id in angle brackets */
    EW_FIELD_URI,      /* Content-Location */

    /* The rest hold encoded-words only in their comments. */
    EW_FIELD_STRUCTURED, /* MIME-Version, List-Unsubscribe and many others */
    EW_FIELD_DATE,       /* one date and time: Date, Expires and the like */
    EW_FIELD_IDS,        /* message ids: Message-ID, References, Content-ID and the like */
    EW_FIELD_PATH        /* Return-Path: an address without a name, or "<>" */
} ew_field_kind;

/* True for a name that can be written: visible ASCII without a colon, that fits a line. */
EW_API bool ew_field_name_is_valid(const char *name, size_t len);

/* How a field of this name, in any letter case, is treated. */
EW_API ew_field_kind ew_field_kind_of(const char *name, size_t len);

/* Appends a field's body as one line of UTF-8, decoded as its kind requires. Names and values are
 * quoted again where needed, so that the result parses to the same mailboxes or parameters; what
 * is too broken for that is only unfolded. Fails as the kind's own call does. An empty name is
 * EW_MIME_DEFECT_NOT_A_FIELD. */
EW_API ew_status ew_field_decode(const char *name, size_t name_len, const char *body, size_t len,
                                 const ew_mime_decode_options *options, ew_buf *out,
                                 ew_error *error);

/* Appends typed `text` as the body of the field `name`, which stands for the options' `field`. It
 * fails as ew_mime_encode(), ew_address_encode() or ew_params_encode() does. Text that stands where
 * the field's kind allows no word is only folded: it fails with EW_ERR_SMTPUTF8 unless it is ASCII,
 * and with EW_ERR_LIMIT if it fits no line. */
EW_API ew_status ew_field_encode(const char *name, size_t name_len, const char *text, size_t len,
                                 const ew_mime_encode_options *options, ew_buf *out,
                                 ew_error *error);

EW_END_C

#endif
