/* A charset gives one result, whatever the vectors and the chunks; text that it takes
 * comes back. */
#include "fuzz.h"

#include "mime/charset/charset.h"
#include "tests/mime/transfer/jobs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str bytes = {(const char *)data, size};
    const uint8_t style = take_byte(&bytes);
    const size_t chunk_size = take_byte(&bytes) + 1U;
    size_t slot = take_byte(&bytes) * 4U + style % 4;
    while (ew_labels[slot].len == 0)
        slot = (slot + 1) % EW_LABEL_SLOTS;
    const char *const label = ew_labels[slot].text;
    const job reader = {CHARSET_DECODE, .label = label,
                        .flags =
                            (style & 4 ? EW_CHARSET_WEB : 0) | (style & 8 ? EW_CHARSET_STRICT : 0)};
    const job writer = {CHARSET_ENCODE, .label = label};
    REQUIRE(!path_fault(&reader, bytes, chunk_size));
    REQUIRE(!path_fault(&writer, bytes, chunk_size));

    ew_buf text = {0};
    ew_error error;
    require_sound_result(run_whole(&reader, bytes, &text, &error), &error, bytes, &text);
    REQUIRE(!charset_round_trip_fault(label, ew_buf_text(&text)));
    ew_buf_free(&text);
    return 0;
}
