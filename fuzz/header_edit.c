/* An edit of any message changes only its own fields. The first line is the text of the change. */
#include "fuzz.h"
#include "tests/mime/write/promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"Subject", "To", "From", "Content-Type"};
    ew_str input = {(const char *)data, size};
    const uint8_t choice = take_byte(&input);
    const char *const feed = input.len > 0 ? memchr(input.data, '\n', input.len) : NULL;
    if (!feed)
        return 0;
    const ew_header_change change = {.action = (ew_header_action)(choice % 4),
                                     .name = ew_str_of(names[choice / 4 % EW_COUNT(names)]),
                                     .text = {input.data, (size_t)(feed - input.data)}};
    const ew_str message = ew_slice_from(input, change.text.len + 1);
    ew_buf out = {0};
    ew_error error;
    if (ew_header_edit(message.data, message.len, &change, 1, NULL, &out, &error) == EW_OK) {
        const char *const broken = broken_by_edit(message, &change, ew_buf_text(&out));
        if (broken)
            fprintf(stderr, "%s:\n%s", broken, out.data);
        REQUIRE(!broken);
    } else {
        REQUIRE(out.len == 0 && error.rule && error.message);
    }
    ew_buf_free(&out);
    return 0;
}
