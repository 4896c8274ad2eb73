/* RFC 2047 encoded-words: writing and reading the body of one header field.
 *
 * Both take linear time. With UTF-8 or ASCII, neither allocates once `out` is large enough, except
 * to rewrite over 1 KiB of text for quoting or EW_MIME_REPLACE_CONTROLS.
 */
#ifndef ENCWORD_MIME_WORDS_H
#define ENCWORD_MIME_WORDS_H

#include <encword/core.h>

EW_BEGIN_C

/* The longest input, in bytes. A longer one is EW_ERR_LIMIT. */
#define EW_MIME_MAX_BODY ((size_t)16 * 1024 * 1024)

/* The most mailboxes in a list, parameters or sections in a field, and fields in a header. */
#define EW_MIME_MAX_ITEMS 100000

/* The most comments that may lie inside each other in a structured field. */
#define EW_MIME_MAX_DEPTH 256

typedef enum ew_mime_encoding {
    EW_MIME_ENCODING_AUTO, /* the shorter of the two */
    EW_MIME_ENCODING_B,
    EW_MIME_ENCODING_Q
} ew_mime_encoding;

/* Where the result will stand (RFC 2047 section 5). */
typedef enum ew_mime_context {
    EW_MIME_CONTEXT_TEXT,   /* an unstructured field, such as Subject */
    EW_MIME_CONTEXT_PHRASE, /* a display name; a quoted string where that is enough */
    EW_MIME_CONTEXT_COMMENT /* the caller adds the parentheses; a column is left for each */
} ew_mime_context;

typedef enum ew_mime_folding {
    EW_MIME_FOLD_CRLF,
    EW_MIME_FOLD_LF,  /* as milters and files on disk have it */
    EW_MIME_FOLD_NONE /* the same text unfolded, so the limits on lines are the caller's task */
} ew_mime_folding;

/* ew_mime_encode_options.flags */
enum {
    /* Turn each control and line break into a space, where the default is to refuse it. */
    EW_MIME_REPLACE_CONTROLS = 1 << 11,
    /* Take encoded-words for what they encode, where the default is to encode them as text. A valid
     * word is passed on as it is. Any other that ew_mime_decode() reads is written again. */
    EW_MIME_KEEP_WORDS = 1 << 12,
    /* The message will be sent with SMTPUTF8, so what has no ASCII form, such as the local part of
     * an address, may stay UTF-8. Text that can be encoded still is. */
    EW_MIME_SMTPUTF8 = 1 << 13,
    /* A local mail system will send the message, so an address may be a user's name alone. */
    EW_MIME_LOCAL_USERS = 1 << 30
};

typedef struct ew_mime_encode_options {
    uint32_t flags;
    ew_mime_encoding encoding;
    ew_mime_context context;
    ew_mime_folding folding;
    const char *charset; /* a label; NULL is UTF-8. Only what it names is used, never a superset. */
    const char *field;   /* "FIELD: " is counted in the first line; NULL is "Subject", "" nothing */
    size_t column;       /* if not 0, the characters before the body instead; under 998 */
    size_t room_after;   /* columns to leave free on the last line; under 76 */
    uintptr_t reserved[4];
} ew_mime_encode_options;

/* Appends UTF-8 `text` as a field body in ASCII, without the field's name or a final line break.
 * It encodes only what needs it, and what it accepts decodes back exactly. Words are at most 75
 * characters and their lines 76; other lines fold at 78, and none passes 998. A word holds whole
 * characters, and whole graphemes where one fits. Unless that or the options leave no other way,
 * no B word follows a padded one, since some readers lose it.
 *
 * EW_ERR_UTF8, EW_ERR_CONTROL (any but TAB; U+2028 and U+2029 too) and EW_ERR_UNMAPPABLE give the
 * place. EW_ERR_CHARSET is a label that is unknown, or only for reading. */
EW_API ew_status ew_mime_encode(const char *text, size_t len, const ew_mime_encode_options *options,
                                ew_buf *out, ew_error *error);

/* Says whether the calls that write mail would take these options: EW_OK, EW_ERR_ARGUMENT or
 * EW_ERR_CHARSET. A program can check its settings once, before it has any text. */
EW_API ew_status ew_mime_check_encode_options(const ew_mime_encode_options *options,
                                              ew_error *error);

/* ew_mime_decode_options.flags */
enum {
    /* Fail with EW_ERR_DEFECT on any of EW_MIME_DEFECT_*. */
    EW_MIME_STRICT = 1 << 14
};

typedef struct ew_mime_decode_options {
    uint32_t flags;
    /* The label for unencoded text in a body that is not UTF-8. It must extend ASCII. */
    const char *fallback_charset;
    uintptr_t reserved[4];
} ew_mime_decode_options;

/* Appends an unstructured field body as one line of UTF-8: unfolded, trimmed and decoded, with no
 * control but TAB. By default it repairs what real mail gets wrong and reports that as defects, so
 * it fails only on its limit, its arguments or memory. */
EW_API ew_status ew_mime_decode(const char *body, size_t len, const ew_mime_decode_options *options,
                                ew_buf *out, ew_error *error);

/* As ew_mime_check_encode_options(), for the calls that read mail. */
EW_API ew_status ew_mime_check_decode_options(const ew_mime_decode_options *options,
                                              ew_error *error);

/* False if ew_mime_decode() would give `body` back as it is, with no defect. */
EW_API bool ew_mime_needs_decoding(const char *body, size_t len);

EW_END_C

#endif
