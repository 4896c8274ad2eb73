/* A transfer encoding gives one result, whatever the vectors and the chunks; any bytes
 * come back. */
#include "fuzz.h"

#include "tests/mime/transfer/jobs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str text = {(const char *)data, size};
    const uint8_t style = take_byte(&text);
    const size_t chunk_size = take_byte(&text) + 1U;
    const ew_transfer_encoding encoding =
        style & 1 ? EW_TRANSFER_BASE64 : EW_TRANSFER_QUOTED_PRINTABLE;
    const job reader = {TRANSFER_DECODE, encoding, .flags = style & 2 ? EW_MIME_STRICT : 0};
    const job writer = {TRANSFER_ENCODE, encoding,
                        .style = {.uses_lf = style & 4, .is_binary = style & 8}};
    REQUIRE(!path_fault(&reader, text, chunk_size));
    REQUIRE(!path_fault(&writer, text, chunk_size));
    REQUIRE(!transfer_round_trip_fault(&writer, text));

    ew_buf bytes = {0};
    ew_error error;
    require_sound_error(run_whole(&reader, text, &bytes, &error), &error, text);
    REQUIRE(bytes.len <= text.len);
    ew_buf_free(&bytes);
    return 0;
}
