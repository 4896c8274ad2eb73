/* Raw Punycode: text survives the round trip, and has only one encoding. */
#include "fuzz.h"

#include "core/ascii.h"

#include <encword/idna.h>

typedef ew_status coder(const char *text, size_t len, ew_buf *out, ew_error *error);

static bool convert(coder *call, ew_str text, ew_buf *out)
{
    ew_error error;
    const ew_status status = call(text.data, text.len, out, &error);
    require_sound_result(status, &error, text, out);
    return status == EW_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str text = {(const char *)data, size};
    const bool decodes = take_byte(&text) & 1;
    ew_buf there = {0};
    ew_buf back = {0};
    if (convert(decodes ? ew_punycode_decode : ew_punycode_encode, text, &there) &&
        there.len <= EW_IDNA_MAX_INPUT) {
        REQUIRE(convert(decodes ? ew_punycode_encode : ew_punycode_decode,
                        (ew_str){there.data, there.len}, &back));
        REQUIRE(decodes ? back.len == text.len && ew_equal_fold(back.data, text.data, text.len)
                        : same_bytes(back.data, back.len, text.data, text.len));
    }
    ew_buf_free(&there);
    ew_buf_free(&back);
    return 0;
}
