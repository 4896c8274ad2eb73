#include "tests/support/test.h"

#include "core/compiler.h"

TEST(errors_read_as_sentences)
{
    static const struct {
        ew_error error;
        const char *input;
        const char *sentence;
    } rows[] = {
        {{.status = EW_OK}, "", "no error"},
        {{EW_ERR_LIMIT, .message = "too long"}, "abc", "too long"},
        {{EW_ERR_LIMIT, .message = "too deep", .offset = 2}, "abc", "too deep at byte 2"},
        {{EW_ERR_LIMIT, .message = "too wide", .length = 1}, "abc", "too wide \"a\" at byte 0"},
        {{EW_ERR_CHARSET, .message = "unknown"}, "abc", "unknown"},
        {{EW_ERR_BUDGET, .message = "too dear"}, "abc", "too dear"},
        {{EW_ERR_SYSTEM, .message = "no clock"}, "abc", "no clock"},
        {{EW_ERR_SYNTAX, .message = "expected more"}, "", "expected more at byte 0"},
        {{EW_ERR_SYNTAX, .message = "unknown", .offset = 1, .length = 3},
         "a:\033\xFF!",
         "unknown \":\\u001B\\xFF\" at byte 1"},
        {{EW_ERR_SYNTAX, .message = "stale", .offset = 1, .length = 9}, "abc", "stale at byte 1"},
        {{EW_ERR_SYNTAX, .message = "long", .length = 42},
         "012345678901234567890123456789012345678é!",
         "long \"012345678901234567890123456789012345678é...\" at byte 0"},
        {{EW_ERR_DOMAIN, .message = "bad", .offset = 2, .length = 1, .label = 2,
          .has_code_point = true},
         "a.",
         "bad (U+0000) in label 2 at byte 2"},
    };
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_buf_clear(&out);
        assert_int_equal(
            ew_error_format(&rows[i].error, rows[i].input, strlen(rows[i].input), &out), EW_OK);
        assert_string_equal(out.data, rows[i].sentence);
    }
    assert_int_equal(ew_error_format(NULL, NULL, 0, &out), EW_ERR_ARGUMENT);
    assert_int_equal(ew_error_format(&rows[0].error, NULL, 0, NULL), EW_ERR_ARGUMENT);
    ew_buf_free(&out);
}

TEST(printable_text_holds_no_control)
{
    ew_buf out = {0};
    assert_int_equal(ew_printable(LITERAL("é\0\t\x7F\xC2\x9B\u2028\u2066\u2069\xE2\x82😀"), &out),
                     EW_OK);
    assert_string_equal(out.data, "é\\u0000\\u0009\\u007F\\u009B\\u2028\\u2066\\u2069\\xE2\\x82😀");
    assert_int_equal(ew_printable(NULL, 1, &out), EW_ERR_ARGUMENT);
    ew_buf_free(&out);
}

TEST(the_library_has_the_version_of_its_header)
{
    assert_string_equal(ew_version(), EW_VERSION);
}
