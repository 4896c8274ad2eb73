/* Raw Punycode. */
#include "names.h"

#include "core/utf8.h"

static const ew_idna_options none;

/* The encodings are those of Python's punycode codec. */
TEST(known_pairs_convert_both_ways)
{
    static const char *const pairs[][2] = {
        {"", ""},
        {"a", "a-"},
        {"-", "--"},
        {"a-b c", "a-b c-"},
        {"Möwe", "Mwe-sna"},
        {"ööö", "ndaaa"},
        {"図書館", "lcss68aj21b"},
        {"𠮷野家", "fctt27jo60v"},
        {"Библиотека-№1", "-1-jic8jeytbth8a0c4569d"},
        {"ωψχφυτσρ-zyx-πονμλκ", "-zyx--0beghitkgznopqrs"},
    };
    for (size_t i = 0; i < EW_COUNT(pairs); i++) {
        expect(encode, none, pairs[i][0], pairs[i][1]);
        expect(decode, none, pairs[i][1], pairs[i][0]);
    }
    expect(decode, none, "Mwe-SNA", "Möwe");
    expect_text(encode, none, (ew_str){0}, text_of(""));
    expect_text(decode, none, (ew_str){0}, text_of(""));
    expect_text(decode, none, (ew_str){LITERAL("\0-")}, (ew_str){LITERAL("\0")});
}

TEST(bad_punycode_is_located)
{
    static const struct {
        const char *text, *rule;
        ew_status status;
        size_t offset, length;
    } rows[] = {
        {"aö-sna", "punycode-character", EW_ERR_SYNTAX, 1, 2},
        {"mwe-s!a", "punycode-character", EW_ERR_SYNTAX, 5, 1},
        {"-9ca", "punycode-character", EW_ERR_SYNTAX, 0, 1},
        {"mwe-sna9", "punycode-unfinished", EW_ERR_SYNTAX, 7, 1},
        {"ab-xz9k", "punycode-code-point", EW_ERR_SYNTAX, 3, 4},
        {"en32g", "punycode-code-point", EW_ERR_SYNTAX, 0, 5},
        {"a-99999999999z", "punycode-overflow", EW_ERR_OVERFLOW, 2, 12},
        {"a099999999z", "punycode-overflow", EW_ERR_OVERFLOW, 1, 10},
        {"a999999999d", "punycode-overflow", EW_ERR_OVERFLOW, 1, 10},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_error error = expect(decode, none, rows[i].text, NULL);
        assert_string_equal(error.rule, rows[i].rule);
        assert_int_equal(error.status, rows[i].status);
        assert_int_equal(error.offset, rows[i].offset);
        assert_int_equal(error.length, rows[i].length);
    }
    assert_int_equal(expect(encode, none, "a\xFF", NULL).status, EW_ERR_UTF8);
    assert_int_equal(ew_punycode_encode(LITERAL("a"), NULL, NULL), EW_ERR_ARGUMENT);
}

static void assert_round_trip(ew_str text)
{
    ew_buf encoded = {0};
    assert_int_equal(ew_punycode_encode(text.data, text.len, &encoded, NULL), EW_OK);
    expect_text(decode, none, (ew_str){encoded.data, encoded.len}, text);
    ew_buf_free(&encoded);
}

/* After n letters, U+10FFFF takes the number (0x10FFFF - 0x80) * (n + 1) + n. */
TEST(the_encoder_overflows_exactly_past_32_bits)
{
    const size_t most = ((uint64_t)UINT32_MAX + 1) / (0x10FFFF - 0x80 + 1) - 1;
    size_t len;
    char *const text = repeated("", "a", most + 1, "\U0010FFFF", &len);
    assert_round_trip((ew_str){text + 1, len - 1});
    assert_int_equal(expect(encode, none, text, NULL).status, EW_ERR_OVERFLOW);
    free(text);
}

TEST(random_texts_round_trip)
{
    static const uint32_t ranges[] = {0x90, 0x500, 0xD800};
    uint64_t seed = 1;
    ew_buf text = {0};
    for (size_t round = 0; round < 900; round++) {
        ew_buf_append(&text, "", 0);
        ew_buf_clear(&text);
        for (size_t i = random_below(&seed, round % 10 ? 70 : 700); i > 0; i--)
            ew_put_code_point(&text,
                              random_below(&seed, ranges[round % 3]) + (i % 50 ? 0 : 0x100000));
        assert_round_trip((ew_str){text.data, text.len});
    }
    ew_buf_free(&text);
}
