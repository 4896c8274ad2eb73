#include "reference.h"

#include "core/compiler.h"
#include "tests/support/test.h"

#define W10 "word word "
#define W60 W10 W10 W10 W10 W10 W10
#define S20 "                    "
#define FAMILY "👩\u200D👩\u200D👧\u200D👦"
#define PHRASE .context = EW_MIME_CONTEXT_PHRASE
#define KEEP .flags = EW_MIME_KEEP_WORDS

static const struct {
    const char *text;
    const char *body;
    ew_mime_encode_options options;
} rows[] = {
    {"Plain, 1+1=2", "Plain, 1+1=2"},
    {"Grüße aus Düsseldorf-Nord", "=?utf-8?B?R3LDvMOfZQ==?= aus =?utf-8?Q?D=C3=BCsseldorf-Nord?="},
    {"é", "=?utf-8?Q?=C3=A9?=", {.encoding = EW_MIME_ENCODING_Q}},
    {"Düsseldorf", "=?utf-8?B?RMO8c3NlbGRvcmY=?=", {.encoding = EW_MIME_ENCODING_B}},
    {" a b  c ", "=?utf-8?Q?_a?= b =?utf-8?Q?_c_?="},
    {W60 "123456789 end", W60 "123456789\r\n end"},
    {W60 "1234567890 end",
     W10 W10 W10 W10 W10 "word word\n 1234567890 end",
     {.folding = EW_MIME_FOLD_LF}},
    {W60 W60 "end", W60 W60 "end", {.folding = EW_MIME_FOLD_NONE}},
    {"one two", "one\r\n two", {.column = 72}},
    {"one two", "one\r\n two", {.room_after = 63}},
    {"é", "\r\n =?utf-8?B?w6k=?=", {.column = 70}},
    {"é", "=?utf-8?B?w6k=?=", {.column = 70, .folding = EW_MIME_FOLD_NONE}},
    {"a" S20 S20 S20 S20 "b", "a   \r\n" S20 S20 S20 "                 b"},
    {"жжжжжжжжжжжжжжжжжжжжжжжж", "=?utf-8?B?0LbQttC20LbQttC20LbQttC20LbQttC20LbQttC20LbQttC2?=\r\n "
                                 "=?utf-8?B?0LbQttC20LbQttC2?="},
    {"Front Desk", "Front Desk", {PHRASE}},
    {"Desk, \"East\"", "\"Desk, \\\"East\\\"\"", {PHRASE}},
    {"Büro Nord e.V.",
     "=?utf-8?Q?B=C3=BCro?= Nord =?utf-8?Q?e=2EV=2E?=",
     {PHRASE, .encoding = EW_MIME_ENCODING_Q}},
    {"a :-) é", "a :-\\) =?utf-8?B?w6k=?=", {.context = EW_MIME_CONTEXT_COMMENT}},
    {"café", "=?iso-8859-1?Q?caf=E9?=", {.charset = "Latin1"}},
    {"¥1 案", "=?iso-2022-jp?B?GyhKXBsoQjEgGyRCMEYbKEI=?=", {.charset = "iso-2022-jp"}},
    {"회의", "=?iso-2022-kr?Q?=1B$)C=0EH8@G=0F?=", {.charset = "iso-2022-kr"}},
    {"😀", "=?gb18030?B?lDn8Ng==?=", {.charset = "gb18030", .encoding = EW_MIME_ENCODING_B}},
    {"\U00020021",
     "=?big5-hkscs?Q?=9Cq?=",
     {.charset = "big5-hkscs", .encoding = EW_MIME_ENCODING_Q}},
    {"~会", "=?hz-gb-2312?Q?~~~{;a~}?=", {.charset = "hz-gb-2312"}},
    {"a\r\nb\u2029c", "a  b c", {.flags = EW_MIME_REPLACE_CONTROLS}},
    {"[SPAM] =?latin1?q?=e9?=  =?x?B?6Q==?= x", "[SPAM] =?latin1?q?=e9?= =?x?B?6Q==?= x", {KEEP}},
    {"é =?utf-8?Q?a?=", "=?utf-8?B?w6kg?= =?utf-8?Q?a?=", {KEEP}},
    {"=?utf-8?Q?=0A?=", "=?utf-8?Q?_?=", {KEEP}},
    {"=?utf-8?Q?a,b?=", "=?utf-8?B?YSxi?=", {KEEP, PHRASE}},
    {"a =?utf-8?Q?b?=! =?x?Q?c?=.", "a b! c.", {KEEP}},
    {"=?x?Q?=E9?=!", "=?utf-8?B?PT94P1E/PUU5Pz0h?=", {KEEP}},
    {"é =?x?Q?=E9?= é", "=?utf-8?B?w6k=?= =?x?Q?=E9?= =?utf-8?B?w6k=?=", {KEEP}},
    {"=?utf-8?B?YQ==?= =?utf-8?B?w6k?= =?UTF-8?b?Yg==?=",
     "=?utf-8?B?YQ==?= =?utf-8?Q?=C3=A9?= =?UTF-8?b?Yg==?=",
     {KEEP}},
    {"=?utf-8?Q?=C3?= =?utf-8?Q?=A9?=", "=?utf-8?Q?=C3?= =?utf-8?Q?=A9?=", {KEEP}},
    {"=?utf-8?Q?=4?= =?utf-8?Q?1b?=", "Ab", {KEEP}},
    {"a =?x?Q?=E9?= ", "a\r\n =?x?Q?=E9?=", {KEEP, .column = 49, .room_after = 49}},
    {"=?utf-8?B?w6k?=", "=?utf-8?B?w6k=?=", {KEEP, .charset = "koi8-r"}},
};

TEST(bodies_are_as_expected)
{
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_str text = {rows[i].text, strlen(rows[i].text)};
        ew_buf_clear(&out);
        assert_int_equal(ew_mime_encode(text.data, text.len, &rows[i].options, &out, NULL), EW_OK);
        assert_string_equal(out.data, rows[i].body);
        assert_null(encoding_fault(text, &rows[i].options, (ew_str){out.data, out.len}));
    }
    ew_buf_free(&out);
}

TEST(a_grapheme_too_long_for_q_goes_in_b)
{
    size_t len;
    char *const text = repeated(FAMILY, "a", 300, FAMILY, &len);
    ew_buf out = {0};
    assert_int_equal(ew_mime_encode(text, len, NULL, &out, NULL), EW_OK);
    assert_memory_equal(out.data, "=?utf-8?B?", 10);
    assert_non_null(strstr(out.data, "?Q?aaaa"));
    assert_null(encoding_fault((ew_str){text, len}, &(ew_mime_encode_options){0},
                               (ew_str){out.data, out.len}));
    ew_buf_free(&out);
    free(text);
}

TEST(a_token_is_encoded_only_once_its_line_would_pass_998)
{
    for (size_t extra = 0; extra < 2; extra++) {
        size_t len;
        char *const text = repeated("a ", "x", 997 + extra, "", &len);
        ew_buf out = {0};
        assert_int_equal(ew_mime_encode(text, len, NULL, &out, NULL), EW_OK);
        assert_int_equal(strstr(out.data, "=?") != NULL, extra);
        ew_buf_free(&out);
        free(text);
    }
}

TEST(refusals_give_the_rule_and_the_place)
{
    static const struct {
        const char *text;
        ew_mime_encode_options options;
        ew_status status;
        size_t offset;
        uint32_t code_point;
    } calls[] = {
        {"é\nBcc: x", {0}, EW_ERR_CONTROL, 2, '\n'},
        {"ab\xC2\x85", {0}, EW_ERR_CONTROL, 2, 0x85},
        {"ab\xED\xA0\x80", {.flags = EW_MIME_REPLACE_CONTROLS}, EW_ERR_UTF8, 2},
        {"\u2028é€",
         {EW_MIME_REPLACE_CONTROLS, .charset = "iso-8859-1"},
         EW_ERR_UNMAPPABLE,
         5,
         0x20AC},
        {"é", {.charset = "us-ascii"}, EW_ERR_UNMAPPABLE, 0, 0xE9},
        {"案①", {.charset = "iso-2022-jp"}, EW_ERR_UNMAPPABLE, 3, 0x2460},
        {"ｱ", {.charset = "iso-2022-jp"}, EW_ERR_UNMAPPABLE, 0, 0xFF71},
        {"a\u200D", {.charset = "shift_jis"}, EW_ERR_UNMAPPABLE, 1, 0x200D},
        {"會", {.charset = "gb2312"}, EW_ERR_UNMAPPABLE, 0, 0x6703},
        {"똠", {.charset = "euc-kr"}, EW_ERR_UNMAPPABLE, 0, 0xB620},
        {"\uFFFD", {.charset = "iso-8859-3"}, EW_ERR_UNMAPPABLE, 0, 0xFFFD},
        {"a", {.charset = "utf-7"}, EW_ERR_CHARSET},
        {"a", {.charset = "scsu"}, EW_ERR_CHARSET},
        {"a", {.field = "To: x"}, EW_ERR_ARGUMENT},
        {"a", {.field = "A\n"}, EW_ERR_ARGUMENT},
        {"a", {.flags = 4}, EW_ERR_ARGUMENT},
        {"a", {.encoding = 3}, EW_ERR_ARGUMENT},
        {"a", {.context = 3}, EW_ERR_ARGUMENT},
        {"a", {.folding = 3}, EW_ERR_ARGUMENT},
        {"a", {.column = 998}, EW_ERR_ARGUMENT},
        {"a", {.room_after = 76}, EW_ERR_ARGUMENT},
    };
    ew_buf out = {0};
    assert_int_equal(ew_mime_encode(LITERAL("kept"), NULL, &out, NULL), EW_OK);
    for (size_t i = 0; i < EW_COUNT(calls); i++) {
        ew_error error;
        assert_int_equal(
            ew_mime_encode(calls[i].text, strlen(calls[i].text), &calls[i].options, &out, &error),
            calls[i].status);
        assert_int_equal(error.offset, calls[i].offset);
        assert_int_equal(error.code_point, calls[i].code_point);
        assert_string_equal(out.data, "kept");
    }
    assert_int_equal(ew_mime_encode(out.data, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
    ew_buf_free(&out);
}

TEST(a_word_in_an_unknown_charset_is_kept_only_if_its_form_is_sound)
{
    static const struct {
        const char *word;
        bool is_kept;
    } rows[] = {
        {"=?x?Q?=E9_a?=", true},
        {"=?x?Q?=E9 a?=", false},
        {"=?x?Q?=E9?a?=", false},
        {"=?x?Q?=E9aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa?=", false}};
    const ew_mime_encode_options keeping = {.flags = EW_MIME_KEEP_WORDS};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const char *const word = rows[i].word;
        ew_buf body = {0};
        ew_buf shown = {0};
        assert_int_equal(ew_mime_encode(word, strlen(word), &keeping, &body, NULL), EW_OK);
        assert_int_equal(strcmp(body.data, word) == 0, rows[i].is_kept);
        assert_int_equal(ew_mime_decode(body.data, body.len, NULL, &shown, NULL), EW_OK);
        assert_string_equal(shown.data, word);
        ew_buf_free(&body);
        ew_buf_free(&shown);
    }
}

TEST(words_that_are_kept_or_mended_read_as_before)
{
    static const char *const rows[][2] = {
        {"=?x?Q?=E9?=  =?utf-8?Q?a?=", "=?x?Q?=E9?= =?utf-8?Q?a?="},
        {"=?utf-8?Q?a?=  =?x?Q?=E9?=", "=?utf-8?Q?a?= =?x?Q?=E9?="},
        {"=?x?Q?=E9?= a =?x?Q?=E9?=", "=?x?Q?=E9?= a =?x?Q?=E9?="},
        {"=?iso-2022-jp?Q?=1B(J?= =?iso-2022-jp?Q?=5C?=!",
         "=?iso-2022-jp?Q?=1B(J?= =?utf-8?B?wqUh?="},
        {"!=?iso-2022-jp?Q?=1B(J?= =?iso-2022-jp?Q?=5C?=", "=?utf-8?B?IcKl?="},
        {"!=?utf-16be?B?//4=?= =?utf-16be?B?YTA=?=", "=?utf-8?B?IeOBoQ==?="},
        {"!=?utf-16be?B?//4=?= =?utf-16be?B?AGE=?= =?utf-16be?B?YQA=?=", "=?utf-8?B?IeaEgGE=?="}};
    const ew_mime_encode_options keeping = {.flags = EW_MIME_KEEP_WORDS};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_str text = {rows[i][0], strlen(rows[i][0])};
        ew_buf body = {0};
        assert_int_equal(ew_mime_encode(text.data, text.len, &keeping, &body, NULL), EW_OK);
        assert_string_equal(body.data, rows[i][1]);
        assert_null(encoding_fault(text, &keeping, (ew_str){body.data, body.len}));
        ew_buf_free(&body);
    }
}
