/* Content-Type and Content-Disposition: a type and its parameters (RFC 2045, 2183 and 2231).
 *
 * The calls take n log n time in the number of parameters and sections. Text over
 * EW_MIME_MAX_BODY, more of those than EW_MIME_MAX_ITEMS, or comments nested deeper than
 * EW_MIME_MAX_DEPTH, are EW_ERR_LIMIT.
 */
#ifndef ENCWORD_MIME_PARAMS_H
#define ENCWORD_MIME_PARAMS_H

#include <encword/mime/words.h>

EW_BEGIN_C

/* The most bytes that are written as a type, name, language, boundary or charset. */
#define EW_MIME_MAX_TOKEN 255

/* Writing looks only at `name`, `value`, `language` and `is_overridden`. Reading gives UTF-8 with
 * no control but TAB, and a NUL after each string. */
typedef struct ew_param {
    ew_str name;    /* in lower case, without stars or a section number */
    ew_str value;   /* joined and decoded. A file name may still hold "/" or "..". */
    ew_str charset; /* the two labels of an RFC 2231 value, as written; or empty */
    ew_str language;
    ew_span span;       /* in the input: the value with its quotes, or its first to last section */
    uint32_t defects;   /* its own EW_MIME_DEFECT_* */
    bool is_overridden; /* an earlier item of this name counts instead, so this is not written */
    uintptr_t reserved[2];
} ew_param;

/* Zeroed is valid. It owns its strings, and keeps its storage from one call to the next. */
typedef struct ew_params {
    ew_str value; /* "text/plain" or "attachment", in lower case */
    /* The names are in the order written, and under each comes every value that it was given. */
    const ew_param *items;
    size_t count;
    ew_buf storage[2]; /* private */
    uintptr_t reserved[4];
} ew_params;

/* Replaces the contents of `params` with those of a field body, or with nothing on failure. It
 * fails as ew_mime_decode() does.
 *
 * Of one name's values, `name*` counts before sections, those before a plain one, and the first
 * before a later one; but an RFC 2231 value that is empty or cannot be read gives way to the next
 * form. Encoded-words are decoded, except in a value that has a starred section, and in `boundary`
 * and `charset`. */
EW_API ew_status ew_params_parse(const char *body, size_t len,
                                 const ew_mime_decode_options *options, ew_params *params,
                                 ew_error *error);

/* The parameter that counts for `name`, in any letter case, or NULL. It takes linear time. */
EW_API const ew_param *ew_params_find(const ew_params *params, const char *name);

/* Releases the storage and leaves a zeroed struct. `params` may be NULL. */
EW_API void ew_params_free(ew_params *params);

/* Appends a field body: the type `value`, and each parameter as a token, a quoted string or an
 * RFC 2231 value, in sections of whole characters if it does not fit a line. `boundary` and
 * `charset` are never encoded or split. In the options, `context` and `room_after` must be 0, and a
 * NULL `field` is "Content-Disposition".
 *
 * Fails as ew_mime_encode() does for a value; with EW_ERR_SYNTAX for a bad type, name, language or
 * boundary, or a name given twice; and with EW_ERR_LIMIT. The error's `item` is the index of the
 * parameter at fault; a fault in the type has none. */
EW_API ew_status ew_params_write(const char *value, size_t len, const ew_param *params,
                                 size_t count, const ew_mime_encode_options *options, ew_buf *out,
                                 ew_error *error);

/* The same for what a person types, in UTF-8 on one line: `attachment; filename="Résumé.pdf"`.
 * A value needs quotes only for a ";" or outer spaces. Encoded-words are text, unless
 * EW_MIME_KEEP_WORDS is set. The error's `offset` is in `text`. */
EW_API ew_status ew_params_encode(const char *text, size_t len,
                                  const ew_mime_encode_options *options, ew_buf *out,
                                  ew_error *error);

EW_END_C

#endif
