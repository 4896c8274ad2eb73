/* Any body decodes to clean text, alike on every path; any bytes in any charset become UTF-8. */
#include "fuzz.h"

#include "mime/charset/charset.h"
#include "tests/mime/words/reference.h"

static void transcode(const char *label, uint32_t flags, ew_str bytes)
{
    const ew_charset_options options = {.flags = flags};
    ew_buf out = {0};
    ew_error error;
    const ew_status status =
        ew_charset_decode(label, strlen(label), bytes.data, bytes.len, &options, &out, &error);
    require_sound_result(status, &error, bytes, &out);
    REQUIRE((status == EW_ERR_CHARSET) == !ew_charset_name(label, strlen(label), &options));
    REQUIRE(out.len <= 3 * bytes.len);
    ew_buf_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str body = {(const char *)data, size};
    const uint8_t style = take_byte(&body);
    const ew_charset_label *const label = &ew_labels[take_byte(&body) * 4 + style % 4];
    const bool can_fall_back = label->len > 0 && ew_extends_ascii(&ew_charsets[label->mail]);

    const char *const fault = decoding_fault(body, can_fall_back ? label->text : NULL);
    if (fault)
        fprintf(stderr, "%s\n", fault);
    REQUIRE(!fault);
    transcode(label->text, (style & 4 ? EW_CHARSET_WEB : 0) | (style & 8 ? EW_CHARSET_STRICT : 0),
              body);
    REQUIRE(!ew_charset_name(body.data, body.len, NULL) || body.len >= EW_MIN_LABEL);

    ew_buf shown = {0};
    REQUIRE(ew_printable(body.data, body.len, &shown) == EW_OK);
    REQUIRE(is_utf8(shown.data, shown.len) && strcspn(shown.data, "\r\n\033\177") == shown.len);
    ew_buf_free(&shown);
    return 0;
}
