#include "reference.h"

#include "core/compiler.h"
#include "tests/support/test.h"

#define A20 "aaaaaaaaaaaaaaaaaaaa"

static const struct {
    const char *body;
    const char *text;
    const char *defect; /* the only one, or NULL */
    size_t offset;
    const char *fallback;
} rows[] = {
    {" \r\n plain\r\n", "plain"},
    {"=?utf-8?Q?=C3=A9?=\r\n\t=?latin1?B?6Q==?= x\n y é", "éé x y é"},
    {"a long enough\tline\r\n =?utf-8?q?b?=  ", "a long enough\tline b"},
    {"=?utf-16?B?//5hAA==?= =?utf-16?B?/v8AYg==?=", "ab"},
    {"=?hz-gb-2312?Q?~{;a~}?= =?hz-gb-2312?Q?~{Ri~}?=", "会议"},
    {"=?iso-2022-jp-2?Q?=1B$B0F=1B(B?= =?iso-2022-jp-2?Q?=1B$BFb=1B(B?=", "案内"},
    {"=?utf-7?Q?~a\\b+2D3eAA-?=", "~a\\b😀"},
    {"=?iso-2022-jp?Q?=1B$B0F_Fb=1B(J\\=1B(B=B1=0E2=0F?=", "案 内¥ｱｲ"},
    {"=?iso-2022-jp?Q?=1B$(D0!=1B(B?=", "丂"},
    {"x=?utf-8?Q?a?=", "xa", "misplaced-word", 1},
    {"=?utf-8?Q?aaaaaaaa?=.", "aaaaaaaa.", "misplaced-word", 0},
    {"x =?utf-8?Q?" A20 A20 A20 "aaaa?=", "x " A20 A20 A20 "aaaa", "long-word", 2},
    {"=?latin1?Q?" A20 A20 A20 A20 A20 "?=", A20 A20 A20 A20 A20, "long-word", 0},
    {"=?utf-8?Q?a b?=", "a b", "word-text", 0},
    {"x =?utf-8?B?\?= and more", "x  and more", "word-text", 2},
    {"=?utf-8?B?YQ==YQ==?=", "aa", "base64", 0},
    {"=?utf-8?B?Y!Q==?=", "a", "base64", 0},
    {"=?utf-8?B?YWJjY?=", "abc", "base64", 0},
    {"=?utf-8?B?Y?= =?UTF-8?b?WJj?=\r\n =?utf-8?B?ZA=?= =?utf-8?B?=?= =?utf-8?B?ZQ==?=", "abcde",
     "base64", 0},
    {"=?utf-8?B?w6k?= =?utf-8?B?gb2s=?=", "é ok", "base64", 0},
    {"=?utf-8?B?YW?= =?utf-8?B?Jj?=", "abc", "base64", 0},
    {"=?utf-8?B?YQ?= =?utf-8?B?Yg?= =?utf-8?B?YWI?=", "abab", "base64", 0},
    {"=?utf-8?B?YR?= =?latin1?B?Yg?= =?latin1?Q?c?=", "abc", "base64", 0},
    {"=?utf-8?B?YR?= =?utf-8?B?YWJ?=", "aab", "base64", 0},
    {"=?utf-8?Q?=?= =?utf-8?Q?C?= =?utf-8?Q?3=A?= =?utf-8?Q?9?=", "é", "escape", 0},
    {"=?utf-8?Q?a=?= =?utf-8?Q?4?= =?utf-8?Q?x?=", "a=4x", "escape", 0},
    {"=?Unknown-8bit*de?Q?=C3=A9?=", "é", NULL, 0, "latin1"},
    {"=?x-unknown?Q?=E9?= =?utf-8?Q?=C3=A9?=", "éé", "raw-charset", 0, "latin1"},
    {"=?unknown-8bit?Q?=E9?=", "\uFFFD", "malformed-bytes", 0},
    {"=?utf-8?Q?abcdef=4?=", "abcdef=4", "escape", 0},
    {"=?utf-8?Q?=C3?= =?utf-8?Q?=A9?=", "é", "split-character", 0},
    {"=?big5?Q?=A5?= =?big5?Q?\\?=", "功", "split-character", 0},
    {"=?hz?Q?~{;a?= =?hz?Q?Ri~}?=", "会议", "split-character", 0},
    {"=?euc-tw?Q?=C4?= =?euc-tw?Q?=A1?=", "一", "split-character", 0},
    {"a =?iso-2022-jp?Q?=1B$B0F?=", "a 案", "split-character", 2},
    {"=?utf-8?Q?open =?utf-8?Q?=C3=A9?=", "=?utf-8?Q?open é", "broken-word", 0},
    {"some text =?latin1?Q?", "some text =?latin1?Q?", "broken-word", 10},
    {"=?utf-8?Z?abcdefgh?=", "=?utf-8?Z?abcdefgh?=", "broken-word", 0},
    {"=?ibm037?B?gQ==?=", "=?ibm037?B?gQ==?=", "unknown-charset", 2},
    {"=?utf-8,swaplfnl?Q?a?=", "a", "unknown-charset", 2},
    {"=?replacement*en?Q?a?=", "a", "unknown-charset", 2},
    {"caf\xE9\r\n =?utf-8?Q?=C3=A9?=", "café é", "raw-charset", 0, "latin1"},
    {"café", "café", NULL, 0, "latin1"},
    {"a \033$B0F\r\n Fb\033(J é", "a 案 内 é", "raw-charset", 2},
    {"\033(I1", "ｱ", "raw-charset", 0},
    {"ab\xFF", "ab\uFFFD", "malformed-bytes", 2, "utf-8"},
    {"=?iso-8859-3?Q?=A5?=", "\uFFFD", "malformed-bytes", 0},
    {"=?utf-7?Q?+2D0-a+2D0-?=", "\uFFFDa\uFFFD", "malformed-bytes", 0},
    {"=?utf-7?Q?=E9?=", "\uFFFD", "malformed-bytes", 0},
    {"a line that is long\nBcc: x", "a line that is long Bcc: x", "control", 19},
    {"a\033[1m", "a [1m", "control", 1},
    {"=?latin1?Q?a=81?=", "a ", "control", 0},
    {"=?utf-8?Q?=E2=80=AEtxt=E2=80=AC?=", "\u202Etxt\u202C", "bidi-override", 0},
    {"ab\u2066\u2069", "ab\u2066\u2069", "bidi-override", 2},
};

TEST(each_repair_is_made_and_reported)
{
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_str body = {rows[i].body, strlen(rows[i].body)};
        const ew_mime_decode_options options = {.fallback_charset = rows[i].fallback};
        ew_error error;
        ew_buf_clear(&out);
        assert_int_equal(ew_mime_decode(body.data, body.len, &options, &out, &error), EW_OK);
        assert_string_equal(out.data, rows[i].text);
        const char *const name = error.defects ? ew_mime_defect_name(error.defects) : "none";
        if (!name || strcmp(name, rows[i].defect ? rows[i].defect : "none") != 0 ||
            error.offset != rows[i].offset)
            fail_msg("%s: defects %#x at %zu", body.data, error.defects, error.offset);
        assert_null(decoding_fault(body, rows[i].fallback));
    }
    ew_buf_free(&out);
}

TEST(only_what_would_change_needs_decoding)
{
    static const char *const same[] = {"a", "plain text of some length", "1+1=2, is it=?",
                                       "tab\tinside", "Grüße… aus Köln"};
    static const char *const changed[] = {" a",      "a\t",         "a\r\n b",
                                          "caf\xE9", "a =?x?q?b?=", "a\x7F"};
    for (size_t i = 0; i < EW_COUNT(same); i++)
        assert_false(ew_mime_needs_decoding(same[i], strlen(same[i])));
    for (size_t i = 0; i < EW_COUNT(changed); i++)
        assert_true(ew_mime_needs_decoding(changed[i], strlen(changed[i])));
    assert_false(ew_mime_needs_decoding(NULL, 0));
    assert_true(ew_mime_needs_decoding(NULL, 1));
}

TEST(bad_calls_leave_the_buffer_as_it_was)
{
    static const struct {
        ew_mime_decode_options options;
        const char *rule;
    } calls[] = {{{.flags = 1U << 31}, "bad-option"},
                 {{.reserved[3] = 1}, "bad-option"},
                 {{.fallback_charset = "klingon"}, "unknown-charset"},
                 {{.fallback_charset = "utf-16"}, "fallback-not-ascii"},
                 {{.flags = EW_MIME_STRICT}, "control"}};
    char stack[64];
    ew_buf out = EW_BUF_ON(stack);
    ew_error error;
    assert_int_equal(ew_mime_decode(LITERAL("kept"), NULL, &out, &error), EW_OK);
    for (size_t i = 0; i < EW_COUNT(calls); i++) {
        assert_int_not_equal(
            ew_mime_decode(LITERAL("some text, then\001"), &calls[i].options, &out, &error), EW_OK);
        assert_string_equal(error.rule, calls[i].rule);
        assert_string_equal(out.data, "kept");
    }
    assert_int_equal(ew_mime_decode(out.data, out.len, NULL, &out, &error), EW_ERR_ARGUMENT);
    assert_int_equal(ew_mime_decode(NULL, 1, NULL, &out, &error), EW_ERR_ARGUMENT);
    assert_int_equal(ew_mime_decode(LITERAL("a"), NULL, NULL, &error), EW_ERR_ARGUMENT);
    assert_int_equal(ew_mime_decode(NULL, 0, NULL, &out, &error), EW_OK);
    assert_string_equal(out.data, "kept");
    assert_null(ew_mime_defect_name(0));
    ew_buf_free(&out);
}
