/* Dates and message ids (RFC 5322 sections 3.3 and 3.6.4), which put mail in order and in threads.
 *
 * Neither the locale nor the time zone of the machine takes part. The calls take linear time. Text
 * over EW_MIME_MAX_BODY, or comments nested deeper than EW_MIME_MAX_DEPTH, are EW_ERR_LIMIT.
 */
#ifndef ENCWORD_MIME_DATE_H
#define ENCWORD_MIME_DATE_H

#include <encword/mime/words.h>

EW_BEGIN_C

/* A moment, and the offset of the clock that showed it. On that clock the year is from 1900 to
 * 9999. `(ew_date){.seconds = time(NULL)}` is the present in UTC. */
typedef struct ew_date {
    int64_t seconds;        /* since 1970, UTC. A leap second reads as the second before it. */
    int32_t offset_minutes; /* east of UTC, and less than a day either way */
    bool is_offset_unknown; /* "-0000": the offset is 0, and the time is taken as UTC */
    uintptr_t reserved[2];
} ew_date;

/* Reads the body of a Date field. A form that is not RFC 5322's but has only one reading, such as
 * asctime's, is EW_MIME_DEFECT_DATE. Text that needs a guess, or names a day or time that does not
 * exist, is EW_ERR_SYNTAX. A call that fails leaves `out` as it was. */
EW_API ew_status ew_date_parse(const char *body, size_t len, const ew_mime_decode_options *options,
                               ew_date *out, ew_error *error);

/* The same for RFC 3339's form alone, which must have an offset. A fraction of a second
 * is dropped. */
EW_API ew_status ew_date_parse_rfc3339(const char *text, size_t len, ew_date *out, ew_error *error);

/* Append "Fri, 15 Jan 2027 09:05:07 +0530" and "2027-01-15T09:05:07+05:30". A date outside the
 * ranges above is EW_ERR_ARGUMENT. */
EW_API ew_status ew_date_write(const ew_date *date, ew_buf *out, ew_error *error);
EW_API ew_status ew_date_write_rfc3339(const ew_date *date, ew_buf *out, ew_error *error);

/* Zeroed is valid. It owns its strings, and keeps its storage from one call to the next. */
typedef struct ew_ids {
    const ew_str *items; /* without brackets; UTF-8 with no control but TAB, and a NUL after each */
    size_t count;
    ew_buf storage[2]; /* private */
    uintptr_t reserved[4];
} ew_ids;

/* Replaces the contents of `ids` with those of a Message-ID, In-Reply-To, References or Content-ID
 * field, or with nothing on failure. It fails as ew_mime_decode() does.
 *
 * An id is what stands in angle brackets, less white space and comments. It is never decoded, put
 * in lower case or dropped as a repeat. Prose between ids is skipped. An id that lacks its "@" or a
 * bracket is given too, with EW_MIME_DEFECT_ID. */
EW_API ew_status ew_ids_parse(const char *body, size_t len, const ew_mime_decode_options *options,
                              ew_ids *ids, ew_error *error);

/* Releases the storage and leaves a zeroed struct. `ids` may be NULL. */
EW_API void ew_ids_free(ew_ids *ids);

/* Append the text of In-Reply-To and of References for a reply to `message`, of which only the
 * header is needed. It is ASCII on one line, such as "<a@example.org> <b@example.org>", ready for a
 * draft or for ew_field_encode(). If it is empty, leave the field out.
 *
 * An id that cannot be written in RFC 5322's form, or fits no line, is left out. The message's
 * defects are not reported. */
EW_API ew_status ew_reply_in_reply_to(const char *message, size_t len, ew_buf *out,
                                      ew_error *error);
EW_API ew_status ew_reply_references(const char *message, size_t len, ew_buf *out, ew_error *error);

EW_END_C

#endif
