/* Header blocks: the fields tile the header, and encoding a draft twice changes nothing. */
#include "fields.h"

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
    /* Only the fields that label a body in UTF-8 may be added. */
    const ew_str text = ew_slice_from(draft, body);
    for (ew_field added; ew_header_next(once.data, once.len, &sent_body, &added);)
        REQUIRE(
            !ew_is_ascii(text) && is_utf8(text.data, text.len) &&
            (ew_str_is(added.name, "mime-version") || ew_str_has_at(added.name, 0, "Content-T")));
    REQUIRE(same_bytes(draft.data + body, draft.len - body, once.data + sent_body,
                       once.len - sent_body));
    REQUIRE(ew_header_encode(once.data, once.len, options, &twice, NULL) == EW_OK);
    REQUIRE(same_bytes(once.data, once.len, twice.data, twice.len));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const ew_mime_decode_options reading = take_reading_options(&input);
    const ew_mime_encode_options writing = take_writing_options(&input);
    check_fields(input, reading, &writing);
    check_draft(input, &writing);
    ew_buf_free(&once);
    ew_buf_free(&twice);
    return 0;
}
