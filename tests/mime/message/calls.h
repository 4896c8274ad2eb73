/* Jobs on a message that several tests run, and messages that they share. */
#ifndef TESTS_MIME_MESSAGE_CALLS_H
#define TESTS_MIME_MESSAGE_CALLS_H

#include "core/call.h"
#include "tests/support/test.h"

#include <encword/mime.h>

#define MULTIPART(subtype, boundary)                                                               \
    "Content-Type: multipart/" subtype "; boundary=" boundary "\n\n"
#define ATTACHED "Content-Type: message/rfc822\n"
#define IN_BASE64 "Content-Transfer-Encoding: base64\n"
#define IN_QP "Content-Transfer-Encoding: quoted-printable\n"

static const ew_mime_decode_options strictly = {.flags = EW_MIME_STRICT};

/* It has something for each step of the parser, and for each way of decoding. */
static const char varied_message[] =
    "Subject: \xC0\xC1\nDate: 1 Jan 2027 09:00 EST\nReferences: <a@b> <c . d@e>\n"
    "Message-ID: <f@g>\n" MULTIPART("mixed", "a") /**/
    "--a\nContent-Type: text/plain; charset=koi8-r; format=flowed\n" IN_QP "\n=C0=20\n=C1\n"
    "--a\nContent-Transfer-Encoding: 8bit (sic)\n\n\xE9\n"
    "--a\nContent-Type: text/html; charset=utf-7\n\n+AOk-\n"
    "--a\nContent-Disposition: attachment; filename=\"\xC0.pdf\"\nContent-ID: <h@i>\n" IN_BASE64
    "\nZGF0YQ==\n"
    "--a\n" ATTACHED IN_QP "\nContent-Type: image/png; name=3Da.png\n\nx\n--a--\n";

static inline bool append_chunk(const char *chunk, size_t len, void *out)
{
    ew_put(out, chunk, len);
    return true;
}

static inline ew_status only_parse(const char *input, size_t len, ew_buf *out)
{
    (void)out;
    ew_message message = {0};
    const ew_status status = ew_message_parse(input, len, NULL, &message, NULL);
    ew_message_free(&message);
    return status;
}

static inline ew_status read_part(const ew_part *part, ew_buf *out)
{
    ew_status status = ew_part_file_name(part, 2, out, NULL);
    if (status == EW_OK)
        status = ew_part_field(part, "Subject", NULL, out, NULL);
    if (status == EW_OK && !part->is_container)
        status = ew_part_bytes(part, out, NULL);
    if (status == EW_OK && !part->is_container)
        status = ew_part_bytes_chunked(part, append_chunk, out, NULL);
    if (status == EW_OK && !part->is_container)
        status = ew_part_size(part, NULL, &(size_t){0}, NULL);
    if (status == EW_OK && !part->is_container)
        status = ew_part_text_chunked(part, NULL, append_chunk, out, NULL);
    return ew_end(out, out->len, status, NULL);
}

/* Appends all that can be read from a message. */
static inline ew_status read_everything(const char *input, size_t len, ew_buf *out)
{
    const size_t mark = out->len;
    ew_message message = {0};
    ew_status status = ew_message_parse(input, len, NULL, &message, NULL);
    for (size_t i = 0; i < message.count && status == EW_OK; i++)
        status = read_part(&message.parts[i], out);
    if (status == EW_OK)
        status = ew_part_number(&message.parts[message.count - 1], out, NULL);
    if (status == EW_OK)
        status = ew_message_body(&message, EW_BODY_TEXT, NULL, out, NULL);
    if (status == EW_OK)
        status = ew_reply_references(input, len, out, NULL);
    if (status == EW_OK)
        status = ew_reply_in_reply_to(input, len, out, NULL);
    ew_message_free(&message);
    return ew_end(out, mark, status, NULL);
}

static inline ew_status rewrite_date(const char *input, size_t len, ew_buf *out)
{
    ew_date date;
    const ew_status status = ew_date_parse(input, len, NULL, &date, NULL);
    return status == EW_OK ? ew_date_write(&date, out, NULL) : status;
}

static inline ew_status rewrite_timestamp(const char *input, size_t len, ew_buf *out)
{
    ew_date date;
    const ew_status status = ew_date_parse_rfc3339(input, len, &date, NULL);
    return status == EW_OK ? ew_date_write_rfc3339(&date, out, NULL) : status;
}

static inline ew_status parse_ids(const char *input, size_t len, ew_buf *out)
{
    (void)out;
    ew_ids ids = {0};
    const ew_status status = ew_ids_parse(input, len, NULL, &ids, NULL);
    ew_ids_free(&ids);
    return status;
}

/* Appends a field of the last part, which it finds again by its number. */
static inline ew_status find_last_part(const char *input, size_t len, ew_buf *out)
{
    ew_message message = {0};
    ew_buf number = {0};
    ew_status status = ew_message_parse(input, len, NULL, &message, NULL);
    if (status == EW_OK)
        status = ew_part_number(&message.parts[message.count - 1], &number, NULL);
    if (status == EW_OK) {
        const ew_str type =
            ew_part_raw_field(ew_message_part(&message, number.data), "Content-Type");
        status = ew_buf_append(out, type.data, type.len);
    }
    ew_buf_free(&number);
    ew_message_free(&message);
    return status;
}

/* Opens `depth` multiparts inside each other. Their boundaries differ only after `shared` bytes. */
static inline void open_multiparts(ew_buf *input, size_t depth, size_t shared)
{
    for (size_t i = 0; i < 2 * depth; i++) {
        ew_put_string(input, i % 2 ? "\n--" : "Content-Type: multipart/mixed; boundary=");
        memset(ew_room(input, shared), 'b', shared);
        input->len += shared;
        ew_put_number(input, i / 2, 10, 3);
        ew_put_byte(input, '\n');
    }
}

#endif
