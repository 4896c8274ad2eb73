/* Whatever the encoder accepts keeps every rule and reads back. */
#include "fuzz.h"

#include "tests/mime/words/reference.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const charsets[] = {
        NULL,     "iso-2022-jp", "gb18030",    "iso-8859-1", "shift_jis", "euc-jp",  "big5",
        "euc-kr", "iso-2022-kr", "hz-gb-2312", "cp850",      "koi8-u",    "us-ascii"};
    ew_str text = {(const char *)data, size};
    const uint8_t style = take_byte(&text);
    const uint8_t charset = take_byte(&text);
    const uint8_t column = take_byte(&text);
    const uint8_t room = take_byte(&text);
    const ew_mime_encode_options options = {
        .encoding = style % 3,
        .context = style / 3 % 3,
        .folding = style / 9 % 3,
        .flags = (style / 27 & 1 ? EW_MIME_REPLACE_CONTROLS : 0) |
                 (style / 54 & 1 ? EW_MIME_KEEP_WORDS : 0),
        .charset = charset < EW_COUNT(charsets) ? charsets[charset] : NULL,
        .column = column < 128 ? column : 742U + column,
        .room_after = room < 76 ? room : 0};

    ew_buf body = {0};
    ew_error error;
    const ew_status status = ew_mime_encode(text.data, text.len, &options, &body, &error);
    require_sound_result(status, &error, text, &body);
    REQUIRE(status == EW_OK || error.length > 0);
    const char *const fault =
        status == EW_OK ? encoding_fault(text, &options, (ew_str){body.data, body.len}) : NULL;
    if (fault)
        fprintf(stderr, "%s:\n%s\n", fault, body.data);
    REQUIRE(!fault);
    ew_buf_free(&body);
    return 0;
}
