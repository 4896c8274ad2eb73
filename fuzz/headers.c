/* Header blocks: the fields tile the header, encoding a draft twice changes nothing, and the
 * command finds the same messages in an mbox however its reads are cut. */
#include "fields.h"

#include "cli/mail/mailfile.h"

#include <sys/socket.h>
#include <unistd.h>

static ew_buf once;
static ew_buf twice;

static void check_field(const ew_field *f, const ew_mime_decode_options *reading,
                        const ew_mime_encode_options *writing)
{
    ew_error error;
    ew_buf_clear(&once);
    ew_status status = ew_field_decode(f->name.data, f->name.len, f->body.data, f->body.len,
                                       reading, &once, &error);
    require_sound_result(status, &error, f->body, &once);
    REQUIRE(status == EW_OK || status == EW_ERR_LIMIT);
    if (status == EW_OK)
        require_clean((ew_str){once.data, once.len});
    ew_buf_clear(&once);
    status = ew_field_encode(f->name.data, f->name.len, f->body.data, f->body.len, writing, &once,
                             &error);
    require_sound_result(status, &error, f->body, &once);
    if (status == EW_OK && f->name.len >= 2)
        require_one_field(&once, writing);
}

static void check_fields(ew_str message, ew_mime_decode_options reading,
                         const ew_mime_encode_options *writing)
{
    REQUIRE(ew_header_charset(message.data, message.len, &reading, NULL) == EW_OK);
    ew_field field;
    size_t at = 0;
    for (size_t last = 0; ew_header_next(message.data, message.len, &at, &field); last = at) {
        REQUIRE(at > last && field.raw.data + field.raw.len == message.data + at);
        REQUIRE(last == 0 || field.raw.data == message.data + last);
        check_field(&field, &reading, writing);
    }
    REQUIRE(at <= message.len);
}

static void check_draft(ew_str draft, const ew_mime_encode_options *options)
{
    ew_error error;
    ew_buf_clear(&once);
    const ew_status status = ew_header_encode(draft.data, draft.len, options, &once, &error);
    require_sound_error(status, &error, draft);
    if (status != EW_OK) {
        REQUIRE(once.len == 0);
        return;
    }
    size_t body = 0;
    size_t sent_body = 0;
    for (ew_field typed, sent; ew_header_next(draft.data, draft.len, &body, &typed);) {
        REQUIRE(ew_header_next(once.data, once.len, &sent_body, &sent) &&
                same_text(typed.name, sent.name));
        for (size_t i = 0; i < sent.raw.len; i++)
            REQUIRE((unsigned char)sent.raw.data[i] < 0x80 || options->flags & EW_MIME_SMTPUTF8);
    }
    ew_field extra;
    REQUIRE(!ew_header_next(once.data, once.len, &sent_body, &extra));
    REQUIRE(same_bytes(draft.data + body, draft.len - body, once.data + sent_body,
                       once.len - sent_body));
    REQUIRE(ew_header_encode(once.data, once.len, options, &twice, NULL) == EW_OK);
    REQUIRE(same_bytes(once.data, once.len, twice.data, twice.len));
}

static void list_headers(cli_input *input, ew_buf *list)
{
    cli_mailfile file = {.input = input, .may_be_mbox = true};
    ew_buf_clear(list);
    for (ew_str header; cli_next_header(&file, &header);) {
        REQUIRE(header.len > 0);
        ew_buf_append(list, (const char *)&header.len, sizeof header.len);
        ew_buf_append(list, header.data, header.len);
    }
}

/* Each read of a packet socket gives one packet. */
static void check_mbox(ew_str mbox, size_t step)
{
    enum { MOST_PACKETS = 8, MOST_BYTES = 8192 };
    if (mbox.len < 2 || mbox.len > MOST_BYTES || (unsigned char)mbox.data[0] >= 0xFE ||
        !mbox.data[0])
        return; /* UTF-16 and UTF-32 are refused with a message */
    cli_input whole = {mbox.data, mbox.data + mbox.len, "mbox", .at_end = true};
    list_headers(&whole, &once);

    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    for (size_t at = 0, packets = 1, len; at < mbox.len; at += len, packets++) {
        len = packets < MOST_PACKETS && step < mbox.len - at ? step : mbox.len - at;
        REQUIRE(write(ends[1], mbox.data + at, len) == (ssize_t)len);
    }
    close(ends[1]);
    static cli_input pieces; /* its storage is large, so it is kept */
    pieces.next = pieces.end = "";
    pieces.at_end = false;
    pieces.fd = ends[0];
    list_headers(&pieces, &twice);
    cli_input_close(&pieces);
    REQUIRE(same_bytes(once.data, once.len, twice.data, twice.len));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const ew_mime_decode_options reading = take_reading_options(&input);
    const ew_mime_encode_options writing = take_writing_options(&input);
    const size_t step = 1 + (size_t)take_byte(&input);
    check_fields(input, reading, &writing);
    check_draft(input, &writing);
    check_mbox(input, step);
    ew_buf_free(&once);
    ew_buf_free(&twice);
    return 0;
}
