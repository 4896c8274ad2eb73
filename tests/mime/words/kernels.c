/* Vector code against its plain versions, and against unreadable pages on both sides. */
#include "reference.h"
#include "texts.h"

#include "mime/clean.h"
#include "mime/words/base64.h"
#include "mime/words/fast/ascii.h"
#include "mime/words/grapheme.h"

#define ASSERT_SAME_MASK(classes)                                                                  \
    assert_int_equal(ew_class_mask(text, at, len, classes),                                        \
                     ew_class_mask_plain(text, at, len, classes))

TEST(classes_find_the_boundaries_that_utf8proc_does)
{
    static const char *const pieces[] = {"a",      "e\u0301",  "ж",       "会", "कि", "कु",
                                         "क्ष",     "क्\u200Dष", "한",      "ᄒ", "ᅡ", "ᆫ",
                                         "\u0600", "😀",        "👩\u200D", "🇸",  "©"};
    uint64_t seed = 29;
    ew_buf text = {0};
    for (int i = 0; i < 2000; i++) {
        random_mix(&seed, pieces, EW_COUNT(pieces), &text);
        for (size_t at = 1; at < EW_MIN(text.len, 100); at++)
            if (!ew_is_continuation((unsigned char)text.data[at]))
                assert_int_equal(ew_grapheme_start(ew_buf_text(&text), at),
                                 ew_grapheme_start_plain(ew_buf_text(&text), at));
    }
    ew_buf_free(&text);
}

TEST(classes_agree_on_every_byte)
{
    char all[256];
    for (size_t i = 0; i < sizeof all; i++)
        all[i] = (char)i;
    for (size_t len = 1; len <= sizeof all; len += len < 40 ? 1 : 27) {
        const char *const text = before_guard_page(all + sizeof all - len, len);
        for (size_t at = 0; at < len; at++) {
            ASSERT_SAME_MASK(EW_CHAR_BLANK);
            ASSERT_SAME_MASK(EW_CHAR_EQUALS | EW_CHAR_QUESTION | EW_CHAR_UNDERSCORE);
            ASSERT_SAME_MASK(EW_CHAR_NON_ASCII);
            ASSERT_SAME_MASK(EW_CHAR_UNPRINTABLE);
            ASSERT_SAME_MASK(EW_CHAR_VISIBLE);
            ASSERT_SAME_MASK(EW_CHAR_C0);
            ASSERT_SAME_MASK(EW_CHAR_UTF8_START);
        }
    }
}

TEST(one_odd_character_is_seen_at_every_place)
{
    static const char *const odd[] = {"=",      "\x7F",     "\t",           "\x1F",
                                      "\x80",   "\xC2\x9F", "\xC2\xA0",     "\xE2\x80",
                                      "\u2026", "\u2029",   "\xE2\x81\xA9", "😀"};
    char text[140];
    char copy[sizeof text];
    for (size_t len = 4; len <= sizeof text; len++)
        for (size_t at = 0; at < len; at++) {
            memset(text, 'a', len);
            assert_true(ew_is_plain_ascii(text, len, copy) && memcmp(text, copy, len) == 0);
            const char *const piece = odd[(at + len) % EW_COUNT(odd)];
            memcpy(text + at, piece, strnlen(piece, len - at));
            assert_false(ew_is_plain_ascii(text, len, NULL) ||
                         ew_is_plain_ascii_bytewise(text, len, NULL));
            assert_true(ew_is_clean(text, len) == (ew_clean_prefix(text, len) == len));
        }
}

TEST(base64_agrees_at_every_length)
{
    uint64_t seed = 64;
    char octets[100 + EW_BASE64_SLACK];
    for (size_t len = 1; len <= 100; len++) {
        char fast[200], plain[200], back[200];
        uint32_t defects = 0;
        for (size_t i = 0; i < sizeof octets; i++)
            octets[i] = (char)random_below(&seed, 256);
        const size_t width = (size_t)(ew_base64_encode(fast, octets, len) - fast);
        assert_ptr_equal(ew_base64_encode_plain(plain, octets, len), plain + width);
        assert_memory_equal(fast, plain, width);
        assert_ptr_equal(ew_base64_decode(back, before_guard_page(fast, width), width, &defects),
                         back + len);
        assert_memory_equal(back, octets, len);
        assert_int_equal(defects, 0);
    }
}

TEST(every_byte_in_a_word_is_read_alike)
{
    static const char *const words[] = {"=?latin1?B?QUJDREVGR0hJSktMTU5PUFFSU1Q=?=",
                                        "=?latin1?Q?abcdefghijklmn=E9=4a_xyz?="};
    for (size_t w = 0; w < EW_COUNT(words); w++)
        for (size_t at = 0, len = strlen(words[w]); at < len; at++)
            for (int byte = 0; byte < 256; byte++) {
                char body[64];
                memcpy(body, words[w], len + 1);
                body[at] = (char)byte;
                assert_null(decoding_fault((ew_str){body, len}, NULL));
            }
}

TEST(no_call_reads_outside_its_input)
{
    static const char *const units[] = {"plain words ",
                                        "Köln am Rhein ",
                                        "予定",
                                        "=?utf-8?B?w5xiZXJzaWNodA==?= ",
                                        "=?UTF-8?Q?caf=C3=A9?= x ",
                                        "=?koi8-r?Q?=EF?=\r\n ",
                                        "=?utf-8?B?"};
    const ew_mime_encode_options phrase = {.context = EW_MIME_CONTEXT_PHRASE};
    ew_buf out = {0};
    for (size_t u = 0; u < EW_COUNT(units); u++) {
        size_t most;
        char *const all = repeated("", units[u], 200 / strlen(units[u]), "", &most);
        for (size_t i = 0; i <= 2 * most; i++) {
            const size_t len = i / 2;
            const char *const text = (i % 2 ? before_guard_page : after_guard_page)(all, len);
            assert_null(decoding_fault((ew_str){text, len}, NULL));
            ew_buf_clear(&out);
            if (ew_mime_encode(text, len, NULL, &out, NULL) == EW_OK)
                assert_null(encoding_fault((ew_str){text, len}, &(ew_mime_encode_options){0},
                                           (ew_str){out.data, out.len}));
            ew_buf_clear(&out);
            if (ew_mime_encode(text, len, &phrase, &out, NULL) == EW_OK)
                assert_null(
                    encoding_fault((ew_str){text, len}, &phrase, (ew_str){out.data, out.len}));
        }
        free(all);
    }
    ew_buf_free(&out);
}
