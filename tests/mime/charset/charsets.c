#include "tests/support/test.h"

#include "core/utf8.h"
#include "mime/charset/convert.h"

#include <encword/mime.h>

static const ew_charset_options web = {.flags = EW_CHARSET_WEB};

#define BAD "\uFFFD"
#define ROW(label, bytes, text, on_web)                                                            \
    {                                                                                              \
        label, {LITERAL(bytes)}, text, on_web                                                      \
    }

TEST(every_label_of_the_standard_means_its_encoding)
{
    char *const table = read_file(TESTS_DIR "/../data/charsets/labels.tsv", NULL);
    const char *encoding = NULL;
    size_t count = 0;
    for (char *label = strchr(table, '\n') + 1, *next; *label; label = next + 1, count++) {
        next = label + strcspn(label, "\t\n");
        const bool is_last = *next == '\n';
        *next = '\0';
        encoding = encoding ? encoding : label;
        assert_string_equal(ew_charset_name(label, strlen(label), &web), encoding);
        assert_true(ew_charset_name(label, strlen(label), NULL) ||
                    strcmp(label, "replacement") == 0);
        encoding = is_last ? NULL : encoding;
    }
    assert_int_equal(count, 228);
    free(table);
}

TEST(labels_ignore_case_and_outer_space_and_nothing_else)
{
    assert_string_equal(ew_charset_name(LITERAL("\t\f Latin1\r\n"), NULL), "iso-8859-1");
    assert_null(ew_charset_name(LITERAL("utf\r8"), NULL));
    assert_null(ew_charset_name(LITERAL("u.t.f.8"), NULL));
    assert_null(ew_charset_name(LITERAL("utf-7"), &web));
    assert_null(ew_charset_name(LITERAL("  "), &web));
    assert_null(ew_charset_name(NULL, 5, NULL));
}

TEST(bytes_are_read_as_the_standard_says)
{
    static const struct {
        const char *label;
        ew_str bytes;
        const char *text;
        bool on_web;
    } rows[] = {
        ROW("latin1", "\x80\r\n\x1B", "€\r\n\x1B", false),
        ROW("utf-8",
            "\xEF\xBB\xBF"
            "a\xF0\x9F",
            "\uFEFFa" BAD, false),
        ROW("latin1", "\xEF\xBB\xBFé", "é", true),
        ROW("latin1", "\xFE\xFF\0a", "a", true),
        ROW("utf-16be",
            "\xFF\xFE"
            "a\0",
            "a", false),
        ROW("utf-16",
            "\0\xD8"
            "a\0\0\xDC\0\xD8"
            "b",
            BAD "a" BAD BAD, true),
        ROW("x-user-defined", "a\x80", "a\uF780", true),
        ROW("iso-2022-kr", "abc", BAD, true),
        ROW("cp437", "\x1A\xE1", "\x1Aß", false),
        ROW("cp857", "\xD5", BAD, false),
        ROW("shift_jis", "\x1A\x7F\x80\xA0\xB1\xFD\x81\"\x81\xFF\xF0\x40",
            "\x1A\x7F\xC2\x80" BAD "ｱ" BAD BAD "\"" BAD "\uE000", true),
        ROW("euc-jp", "a\x8E\xB1\x8F\xB0\xA1\x8F\xB0<\x80\x8F<\x8F\xB0",
            "aｱ丂" BAD "<" BAD BAD "<" BAD, true),
        ROW("gbk", "a\x80\xFF\x81\x30\x81\x30\x81\x30<\x81\x30\x81<",
            "a€" BAD "\xC2\x80" BAD "0<" BAD "0" BAD "<", true),
        ROW("gb18030", "\x84\x31\xA5\x30\xE3\x32\x9A\x35\xE3\x32\x9A\x36\x81\x30\x81",
            BAD "\U0010FFFF" BAD BAD, true),
        ROW("big5", "a\x88\x62\x88\xA5\x88\x64\x88\xA3\x88\x66\x80\x88",
            "aÊ\u0304ê\u030CÊ\u030Cê\u0304Ê" BAD BAD, true),
        ROW("big5", "\x87\xA4\xFD\xBB", "\u9F97港", true),
        ROW("gbk", "\xA3\xA0\xA6\xD9\x82\x35\x90\x37\x81\x35\xF4\x37\x84\x31\xA4\x36",
            "\u3000\uFE10\u9FB4\uE7C7\uFFFC", true),
        ROW("euc-jp", "\x8E\xE0\x8F\xF3\xA1", BAD BAD, true),
        ROW("euc-kr", "a\x80\xC9\xA1\xB0<", "a" BAD BAD BAD "<", true),
        ROW("iso-2022-jp", "\033(B\033$B0F\n0\n0\033(I1`\033(J~a\x0E\x80\033$(D",
            BAD "案" BAD BAD BAD "ｱ" BAD "‾a" BAD BAD BAD "$(D", true),
        ROW("iso-2022-jp", "\033$B0", BAD, true),
        ROW("iso-2022-jp", "a\xE0\033$", "a" BAD BAD "$", false),
        ROW("iso-2022-kr", "\033$)C\\\016H8 @G\017\xC8\xB8\033$", "\\회 의회" BAD, false),
        ROW("hz", "a~\n~~~{;a Ri~}~x~", "a~会 议" BAD "x" BAD, false),
        ROW("iso-2022-cn", "\033$)A\016;aRi\017", "会议", false),
    };
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_error error;
        ew_buf_clear(&out);
        assert_int_equal(ew_charset_decode(rows[i].label, strlen(rows[i].label), rows[i].bytes.data,
                                           rows[i].bytes.len, rows[i].on_web ? &web : NULL, &out,
                                           &error),
                         EW_OK);
        assert_string_equal(out.data, rows[i].text);
        assert_int_equal(error.defects, strstr(rows[i].text, BAD) ? EW_MIME_DEFECT_MALFORMED : 0);
    }
    ew_buf_free(&out);
}

TEST(long_text_goes_through_icu_whole)
{
    size_t len;
    char *const bytes = repeated("a", "+2D3eAA-", 1000, "", &len);
    ew_buf out = {0};
    assert_int_equal(ew_charset_decode(LITERAL("utf-7"), bytes, len, NULL, &out, NULL), EW_OK);
    char *const text = repeated("a", "😀", 1000, "", &len);
    assert_string_equal(out.data, text);
    ew_buf_free(&out);
    free(bytes);
    free(text);
}

TEST(failures_are_told_apart)
{
    const ew_charset_options strict = {.flags = EW_CHARSET_STRICT};
    const ew_charset_options unknown = {.flags = 4};
    ew_buf out = {0};
    ew_error error;
    assert_int_equal(ew_charset_decode(LITERAL("sjis"), LITERAL("ab\xFF"), &strict, &out, &error),
                     EW_ERR_DEFECT);
    assert_int_equal(error.offset, 2);
    assert_int_equal(ew_charset_decode(LITERAL("ebcdic"), LITERAL("a"), NULL, &out, NULL),
                     EW_ERR_CHARSET);
    assert_int_equal(ew_charset_decode(LITERAL("sjis"), LITERAL("a"), &unknown, &out, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_charset_decode(LITERAL("sjis"), LITERAL("a"), NULL, NULL, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_charset_decode(LITERAL("sjis"), NULL, 0, NULL, &out, NULL), EW_OK);
    assert_int_equal(out.len, 0);
    assert_int_equal(ew_charset_icu_version(&out), EW_OK);
    assert_true(out.data[0] >= '1' && out.data[0] <= '9');
    ew_buf_free(&out);
}

/* Writes each character of the BMP beyond the controls, reads it back, and counts them. */
static size_t count_written(const char *label)
{
    size_t count = 0;
    char stack[64];
    for (uint32_t c = 0xA0; c <= 0xFFFF; c++) {
        ew_encoder encoder = {.charset = ew_charset_find(label, strlen(label))};
        char bytes[EW_ENCODER_MAX];
        char *const end = ew_is_surrogate(c) ? NULL : ew_encoder_write(&encoder, c, bytes);
        if (!end)
            continue;
        ew_buf out = EW_BUF_ON(stack);
        ew_charset_decode(label, strlen(label), bytes,
                          (size_t)(ew_encoder_finish(&encoder, end) - bytes), NULL, &out, NULL);
        if (out.len == 0 || ew_utf8_read(out.data, out.len).code_point != c)
            fail_msg("%s: U+%04X does not read back", label, c);
        ew_buf_free(&out);
        count++;
    }
    return count;
}

TEST(only_the_set_that_a_label_names_is_written)
{
    static const struct {
        const char *label;
        size_t characters;
    } sets[] = {
        {"us-ascii", 0},  {"iso-8859-1", 96}, {"tis-620", 87},           {"windows-1255", 105},
        {"koi8-u", 126},  {"cp850", 128},     {"iso-2022-jp", 6879 + 2}, {"shift_jis", 6879 + 63},
        {"gb2312", 7445}, {"gbk", 21791},     {"euc-kr", 8226},          {"big5", 13455}};
    for (size_t i = 0; i < EW_COUNT(sets); i++) {
        const size_t count = count_written(sets[i].label);
        if (count != sets[i].characters)
            fail_msg("%s has %zu characters\n", sets[i].label, count);
    }
    assert_true(count_written("euc-jp") > 12000);
    assert_true(count_written("gb18030") > 63300);
}
