#include "tests/support/test.h"

#include "core/utf8.h"

#include <encword/mime.h>

#include <pthread.h>

/* All the threads meet the same characters for the first time at once. */
static void *round_trip(void *failures)
{
    static const char *const charsets[] = {"utf-8", "gb18030",     "euc-jp",    "iso-2022-jp",
                                           "big5",  "iso-2022-kr", "hz-gb-2312"};
    ew_buf body = {0};
    ew_buf back = {0};
    for (uint32_t c = 0x4E00; c < 0x5200; c++)
        for (size_t i = 0; i < EW_COUNT(charsets); i++) {
            char text[EW_UTF8_MAX + 1] = {0};
            const ew_mime_encode_options options = {.charset = charsets[i]};
            ew_buf_clear(&body);
            ew_buf_clear(&back);
            if (ew_mime_encode(text, (size_t)(ew_utf8_write(text, c) - text), &options, &body,
                               NULL) == EW_ERR_UNMAPPABLE)
                continue;
            *(size_t *)failures +=
                !ew_mime_needs_decoding(body.data, body.len) ||
                ew_mime_decode(body.data, body.len, NULL, &back, NULL) != EW_OK ||
                strcmp(back.data, text) != 0 ||
                ew_charset_decode(LITERAL("cp850"), LITERAL("\x94"), NULL, &back, NULL) != EW_OK;
        }
    ew_buf_free(&body);
    ew_buf_free(&back);
    return NULL;
}

TEST(threads_share_the_charset_tables)
{
    pthread_t threads[8];
    size_t failures[EW_COUNT(threads)] = {0};
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, round_trip, &failures[i]), 0);
    for (size_t i = 0; i < EW_COUNT(threads); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(failures[i], 0);
    }
}
