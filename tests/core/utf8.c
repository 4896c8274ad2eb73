#include "tests/support/test.h"

#include "core/utf8.h"

#include <unicode/utf8.h>

/* The bytes on either side of every boundary in table 3-7. */
static const uint8_t edges[] = {0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF,
                                0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xEC, 0xED,
                                0xEE, 0xEF, 0xF0, 0xF1, 0xF3, 0xF4, 0xF5, 0xFF};

TEST(every_scalar_value_reads_back)
{
    for (uint32_t c = 0; c <= EW_MAX_CODE_POINT; c++) {
        char bytes[EW_UTF8_MAX];
        const size_t len = (size_t)(ew_utf8_write(bytes, c) - bytes);
        assert_true(ew_utf8_read(bytes, len).code_point == (ew_is_surrogate(c) ? EW_MALFORMED : c));
    }
}

TEST(reading_agrees_with_icu_and_the_kernel_with_reading)
{
    const size_t n = EW_COUNT(edges);
    for (size_t i = 0; i < n * n * n * n; i++) {
        const uint8_t bytes[] = {edges[i % n], edges[i / n % n], edges[i / n / n % n],
                                 edges[i / n / n / n]};
        int32_t len = 0;
        UChar32 expected;
        U8_NEXT(bytes, len, 4, expected);
        const ew_char c = ew_utf8_read((const char *)bytes, 4);
        assert_true(c.len == (uint32_t)len);
        assert_true(c.code_point == (expected < 0 ? EW_MALFORMED : (uint32_t)expected));

        char text[24] = {0};
        const size_t at = 11 + i % 7;
        memcpy(text + at, bytes, 4);
        assert_true(ew_utf8_valid_prefix(text, at + 4) == ew_utf8_valid_prefix_plain(text, at + 4));
    }
}

TEST(the_kernel_reads_only_its_input)
{
    size_t most;
    char *const text = repeated("", "aé€😀b", 9, "", &most);
    for (size_t len = 0; len <= most; len++) {
        const size_t expected = ew_utf8_valid_prefix_plain(text, len);
        assert_int_equal(ew_utf8_valid_prefix(before_guard_page(text, len), len), expected);
        assert_int_equal(ew_utf8_valid_prefix(after_guard_page(text, len), len), expected);
    }
    free(text);
}

TEST(a_check_gives_the_place)
{
    ew_error error = {0};
    assert_int_equal(ew_utf8_check(NULL, 0, &error), EW_OK);
    assert_int_equal(ew_utf8_check(LITERAL("ab\xE2\x82!"), &error), EW_ERR_UTF8);
    assert_int_equal(error.offset, 2);
    assert_int_equal(error.length, 2);
}
