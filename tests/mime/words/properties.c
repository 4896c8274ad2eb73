#include "reference.h"
#include "texts.h"

#include "core/kernel.h"
#include "mime/chars.h"

static ew_mime_encode_options random_options(uint64_t *seed)
{
    static const char *const charsets[] = {NULL,          NULL,         NULL,          NULL,
                                           "iso-2022-jp", "gb18030",    "iso-8859-15", "shift_jis",
                                           "iso-2022-kr", "hz-gb-2312", "cp850"};
    static const char *const fields[] = {
        NULL, NULL, "", "To",
        "X-A-Rather-Long-Name-For-A-Field-That-Leaves-Little-Room-On-Its-Line"};
    ew_mime_encode_options o = {.charset = PICK(seed, charsets)};
    o.field = PICK(seed, fields);
    o.flags = random_below(seed, 6) == 0 ? EW_MIME_KEEP_WORDS : 0;
    o.encoding = random_below(seed, 3);
    o.context = random_below(seed, 3);
    o.folding = random_below(seed, 3);
    o.column = random_below(seed, 8) == 0 ? random_below(seed, 998) : 0;
    o.room_after = random_below(seed, 4) == 0 ? random_below(seed, 76) : 0;
    return o;
}

TEST(what_is_encoded_keeps_every_rule_and_reads_back)
{
    uint64_t seed = 2047;
    ew_buf text = {0};
    ew_buf out = {0};
    size_t accepted = 0;
    for (int i = 0; i < 12000; i++) {
        random_text(&seed, &text);
        const ew_mime_encode_options options =
            i % 3 ? random_options(&seed) : (ew_mime_encode_options){0};
        ew_buf_clear(&out);
        const ew_status status =
            ew_mime_encode(text.data, text.len, i % 3 ? &options : NULL, &out, NULL);
        if (status == EW_ERR_UNMAPPABLE && options.charset)
            continue;
        assert_int_equal(status, EW_OK);
        const char *const fault =
            encoding_fault((ew_str){text.data, text.len}, &options, (ew_str){out.data, out.len});
        if (fault)
            fail_msg("round %d: %s\n[%s]\n[%s]", i, fault, text.data, out.data);
        accepted++;
    }
    assert_true(accepted > 8000);
    ew_buf_free(&text);
    ew_buf_free(&out);
}

TEST(other_scripts_are_written_alike_on_each_size_of_vector)
{
    static const char *const pieces[] = {"жук",  " жук", "予定", " 会議", "क्षि", " सदस्य",
                                         "한글", "ᄒ",   "😀",    "🇸🇪",    "ς",   ",",
                                         "ж1",   "=?",   " a",   "…",     " "};
    uint64_t seed = 9;
    ew_buf text = {0};
    ew_buf out = {0};
    for (int i = 0; i < 6000; i++) {
        const ew_mime_encode_options options = {
            .context = i % 3, .folding = i / 3 % 3, .column = random_below(&seed, 80)};
        ew_max_vector_size = i % 2 ? 16 : 32;
        random_mix(&seed, pieces, EW_COUNT(pieces), &text);
        ew_buf_clear(&out);
        assert_int_equal(
            ew_mime_encode(before_guard_page(text.data, text.len), text.len, &options, &out, NULL),
            EW_OK);
        const char *const fault = encoding_fault(ew_buf_text(&text), &options, ew_buf_text(&out));
        if (fault)
            fail_msg("round %d: %s\n[%s]\n[%s]", i, fault, text.data, out.data);
    }
    ew_max_vector_size = 32;
    ew_buf_free(&text);
    ew_buf_free(&out);
}

TEST(a_bad_byte_anywhere_in_a_single_run_is_refused)
{
    static const char bad[] = {'\n', 0x7F, (char)0xC3, (char)0xE4, (char)0xF0};
    char text[] = "жукжукжукжукжук жукжукжукжукжукжукжукжукжукжук";
    ew_buf out = {0};
    for (size_t at = 0; at + 1 < sizeof text; at++) {
        const char kept = text[at];
        for (size_t i = 0; i < sizeof bad; i++) {
            text[at] = bad[i];
            const bool is_valid = bad[i] == (char)0xC3 && kept == (char)(kept | 0xC0);
            assert_true(is_valid == (ew_mime_encode(LITERAL(text), NULL, &out, NULL) == EW_OK));
        }
        text[at] = kept;
    }
    ew_buf_free(&out);
}

TEST(a_tag_can_be_put_before_or_after_an_encoded_subject)
{
    static const char *const tags[] = {"[SPAM]", "[Grüße]", " x", "=?", "a  b", "é "};
    const ew_mime_encode_options flat = {.folding = EW_MIME_FOLD_NONE};
    const ew_mime_encode_options keep = {.flags = EW_MIME_KEEP_WORDS};
    uint64_t seed = 5;
    for (int i = 0; i < 3000; i++) {
        ew_buf text = {0}, tagged = {0}, wanted = {0}, out = {0}, back = {0};
        const char *const tag = PICK(&seed, tags);
        const char *const gap = i % 4 < 2 ? " " : "  ";
        random_text(&seed, &text);
        for (ew_buf *buf = &tagged; buf; buf = buf == &tagged ? &wanted : NULL) {
            ew_put_string(buf, i % 2 ? tag : "Re:");
            ew_put_string(buf, gap);
            if (buf == &tagged)
                assert_int_equal(ew_mime_encode(text.data, text.len, &flat, buf, NULL), EW_OK);
            else
                ew_put(buf, text.data, text.len);
            ew_put_string(buf, gap);
            ew_buf_append(buf, tag, strlen(tag));
        }
        assert_int_equal(ew_mime_encode(tagged.data, tagged.len, &keep, &out, NULL), EW_OK);
        assert_int_equal(ew_mime_decode(out.data, out.len, NULL, &back, NULL), EW_OK);
        assert_string_equal(back.data, wanted.data);
        ew_buf *const all[] = {&text, &tagged, &wanted, &out, &back};
        for (size_t k = 0; k < EW_COUNT(all); k++)
            ew_buf_free(all[k]);
    }
}

TEST(any_words_keep_their_meaning)
{
    static const char *const pieces[] = {" ",
                                         " ",
                                         "a",
                                         "é",
                                         "=?",
                                         "?=",
                                         "=?utf-8?Q?",
                                         "=?utf-8?B?",
                                         "=?gbk?B?",
                                         "=C3",
                                         "=A9",
                                         "=0",
                                         "w6k",
                                         "=?utf-8?Q?a?=",
                                         "=?utf-8?Q?a?= ",
                                         "=?utf-8?B?w6k=?= ",
                                         "=?utf-8?B?w6k?= ",
                                         "=?utf-8?B?gb2s=?= ",
                                         "=?utf-8?Q?=C3?= ",
                                         "=?utf-8?Q?=A9?= ",
                                         "=?utf-8?Q?=C?= ",
                                         "=?utf-8?Q?3?= ",
                                         "=?utf-8?Q?\?= ",
                                         "=?utf-8?Q?=00_?= ",
                                         "=?koi8-r?B?79Teo9Qg?= ",
                                         "=?utf-16?B?//5hAA==?= ",
                                         "=?utf-16?B?YQA=?= ",
                                         "=?iso-2022-jp?B?GyRCQkckQQ==?= ",
                                         "=?iso-2022-jp?Q?0F?= ",
                                         "=?iso-2022-jp?B?GyhC?= "};
    const ew_mime_encode_options keep = {.flags = EW_MIME_KEEP_WORDS};
    uint64_t seed = 7;
    ew_buf text = {0};
    ew_buf out = {0};
    for (int i = 0; i < 8000; i++) {
        random_mix(&seed, pieces, EW_COUNT(pieces), &text);
        text.len = ew_trim_end(text.data, 0, text.len);
        ew_buf_clear(&out);
        assert_int_equal(ew_mime_encode(text.data, text.len, &keep, &out, NULL), EW_OK);
        const char *const fault = encoding_fault(ew_buf_text(&text), &keep, ew_buf_text(&out));
        if (fault)
            fail_msg("round %d: %s\n[%s]\n[%s]", i, fault, text.data, out.data);
    }
    ew_buf_free(&text);
    ew_buf_free(&out);
}

TEST(any_body_decodes_alike_on_every_path)
{
    static const char *const pieces[] = {" ",
                                         " ",
                                         "\r\n ",
                                         "\n\t",
                                         "\r",
                                         "plain words ",
                                         "=",
                                         "?",
                                         "=?",
                                         "?=",
                                         "é",
                                         "\xE9",
                                         "\x01",
                                         "\033$B0F",
                                         "\033(B",
                                         "\u2028",
                                         "=?utf-8?Q?",
                                         "=?UTF-8?b?",
                                         "=?gbk?B?",
                                         "=?iso-2022-jp?Q?",
                                         "=?utf-16?B?",
                                         "=?utf-7?Q?",
                                         "=?x?Q?",
                                         "=C3",
                                         "=A9",
                                         "=1B$B",
                                         "w6k=",
                                         "//5I",
                                         "YWJj",
                                         "_",
                                         "=?utf-8?Q?caf=C3=A9_au_lait?= ",
                                         "=?utf-8?B?w5xiZXJzaWNodA==?= ",
                                         "=?utf-8?B?4oCmIQ==?= ",
                                         "=?koi8-r?B?79Teo9Qg?= ",
                                         "=?utf-8?Q?=E2?= ",
                                         "=?utf-8?Q?=80=AE?= ",
                                         "=?iso-2022-jp?B?GyRCMnE1RBsoQg==?= ",
                                         "=?iso-2022-jp?B?GyRCQkckQQ==?= ",
                                         "=?shift_jis?B?l1yS6JU=?= "};
    static const char *const fallbacks[] = {NULL, NULL, "latin1", "shift_jis", "iso-2022-kr"};
    uint64_t seed = 2231;
    ew_buf body = {0};
    for (int i = 0; i < 12000; i++) {
        random_mix(&seed, pieces, EW_COUNT(pieces), &body);
        const char *const fault =
            decoding_fault((ew_str){body.data, body.len}, PICK(&seed, fallbacks));
        if (fault)
            fail_msg("round %d: %s\n[%s]", i, fault, body.data);
    }
    ew_buf_free(&body);
}
