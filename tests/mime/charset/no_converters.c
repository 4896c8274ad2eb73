/* A system whose ICU has no converter data, as Alpine's by default. */
#include "tests/support/test.h"

#include <encword/mime.h>

#include <unicode/ucnv.h>

/* Stands in for ICU's function, and fails as that does without its data. */
__attribute__((visibility("default"))) UConverter *ucnv_open(const char *converterName,
                                                             UErrorCode *err)
{
    (void)converterName;
    *err = U_FILE_ACCESS_ERROR;
    return NULL;
}

static void assert_data_is_named(ew_status status, const ew_error *error)
{
    assert_int_equal(status, EW_ERR_CHARSET);
    assert_string_equal(error->rule, "no-converter");
    assert_non_null(strstr(error->message, "converter data"));
}

TEST(reading_names_the_missing_data)
{
    static const char *const labels[] = {"shift_jis", "euc-jp", "gbk",    "big5",
                                         "euc-kr",    "cp437",  "euc-tw", "iso-2022-cn"};
    size_t len;
    char *const bytes = repeated("", "\xE0\xA1", 200, "", &len);
    ew_buf out = {0};
    ew_error error;
    for (size_t i = 0; i < sizeof labels / sizeof labels[0]; i++) {
        const char *const label = labels[i];
        assert_data_is_named(ew_charset_decode(label, strlen(label), bytes, 2, NULL, &out, &error),
                             &error);
        ew_charset_decoder decoder;
        assert_int_equal(ew_charset_decoder_init(&decoder, label, strlen(label), NULL, NULL),
                         EW_OK);
        assert_data_is_named(ew_charset_decode_chunk(&decoder, bytes, len, false, &out, &error),
                             &error);
    }
    assert_data_is_named(ew_mime_decode(LITERAL("=?gbk?B?1tA=?="), NULL, &out, &error), &error);
    ew_buf_free(&out);
    free(bytes);
}

TEST(writing_names_the_missing_data)
{
    static const char *const labels[] = {"shift_jis", "iso-2022-jp", "gb18030",
                                         "big5",      "euc-kr",      "cp437"};
    ew_buf out = {0};
    ew_error error;
    for (size_t i = 0; i < sizeof labels / sizeof labels[0]; i++) {
        const ew_mime_encode_options options = {.charset = labels[i]};
        assert_data_is_named(
            ew_charset_encode(labels[i], strlen(labels[i]), LITERAL("中"), NULL, &out, &error),
            &error);
        assert_data_is_named(ew_mime_encode(LITERAL("中"), &options, &out, &error), &error);
    }
    ew_buf_free(&out);
}

TEST(a_word_in_typed_text_names_the_missing_data)
{
    const ew_mime_encode_options keeping = {.flags = EW_MIME_KEEP_WORDS};
    ew_buf out = {0};
    ew_error error;
    assert_data_is_named(ew_mime_encode(LITERAL("=?gbk?B?1tA=?=!"), &keeping, &out, &error),
                         &error);
    assert_data_is_named(ew_address_encode(LITERAL("=?gbk?B?1tA=?= <a@b>"), &keeping, &out, &error),
                         &error);
    assert_data_is_named(
        ew_params_encode(LITERAL("a; b=\"=?gbk?B?1tA=?=\""), &keeping, &out, &error), &error);
    const ew_header_change prefix = {
        EW_HEADER_PREFIX, {LITERAL("Subject")}, {LITERAL("=?gbk?B?1tA=?= ")}};
    assert_data_is_named(ew_header_edit(LITERAL("Subject: a\n"), &prefix, 1, NULL, &out, &error),
                         &error);
    ew_buf_free(&out);
}

TEST(the_built_in_charsets_need_no_data)
{
    ew_buf out = {0};
    assert_int_equal(ew_charset_decode(LITERAL("koi8-r"), LITERAL("\xD1"), NULL, &out, NULL),
                     EW_OK);
    assert_int_equal(ew_charset_encode(LITERAL("latin1"), LITERAL("é"), NULL, &out, NULL), EW_OK);
    assert_string_equal(out.data, "я\xE9");
    ew_buf_free(&out);
}
