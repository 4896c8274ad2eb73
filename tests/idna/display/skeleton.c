/* The keys of names and of text. */
#include "tests/idna/names.h"

#define KEEPING_MARKS WITH(LOOKUP, EW_SKELETON_KEEP_MARKS)

TEST(names_have_a_key_and_a_skeleton)
{
    static const struct {
        const char *name, *key, *skeleton;
    } rows[] = {
        {"g00g1e.com", "google.corn", "google.corn"},
        {"gøögłe.", "google", "go\u0338o\u0308gl\u0338e."},
        {"xn--80a1aakb", "cocoa", "cocoa"},
        {"\u13B7ail", "rnail", "rnail"},
        {"вк", "bk", "ʙĸ"},
        {"ґ", "r", "r'"},
        {"q\u0301\u0316", "q", "q\u0316\u0301"},
        {"กิน", "nิน", "กิน"},
        {"ガ", "力\uFF9E", "力\uFF9E"},
        {"क\u094D\u200Dष", "क\u094Dष", "क\u094Dष"},
        {"가각", "\u1100\u1161\u1100\u1161\u1100", "\u1100\u1161\u1100\u1161\u1100"},
        {"וס", "ol", "ol"},
        {"www.אב23.גד.test", "www.דג.23בא.test", "www.דג.23בא.test"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        expect(ew_idna_skeleton, PROFILE(LOOKUP), rows[i].name, rows[i].key);
        expect(ew_idna_skeleton, KEEPING_MARKS, rows[i].name, rows[i].skeleton);
    }
}

TEST(a_long_name_has_a_whole_key)
{
    size_t len;
    char *const name = repeated("a", "\u043Em", 2000, "", &len);
    char *const wanted = repeated("a", "orn", 2000, "", &len);
    expect(ew_idna_skeleton, PROFILE(LOOKUP), name, wanted);
    free(name);
    free(wanted);
}

TEST(an_invalid_name_has_no_key)
{
    assert_string_equal(expect(ew_idna_skeleton, PROFILE(LOOKUP), "xn--0", NULL).rule, "P4");
    assert_int_equal(ew_idna_skeleton(LITERAL("a"), NULL, NULL, NULL), EW_ERR_ARGUMENT);
}

TEST(only_skeletons_know_the_flag)
{
    assert_int_equal(expect(ew_idna_to_ascii, KEEPING_MARKS, "a", NULL).status, EW_ERR_ARGUMENT);
    assert_int_equal(expect(ew_idna_display, KEEPING_MARKS, "a", NULL).status, EW_ERR_ARGUMENT);
}

static ew_status text_skeleton(const char *text, size_t len, const ew_idna_options *options,
                               ew_buf *out, ew_error *error)
{
    const ew_skeleton_options own = {.flags = options ? options->flags : 0};
    return ew_text_skeleton(text, len, options ? &own : NULL, out, error);
}

TEST(any_text_has_a_key)
{
    static const char *const rows[][2] = {
        {"PayPaI Support", "paypal support"},
        {"PAYPAL", "paypal"},
        {"РауРаl Suppört.", "paypal support."},
        {"Ｐａｙ\u200Bⓟ𝐚l", "paypal"},
        {"a\u034F\u0301b", "ab"},
        {"\u202ElaPyaP\u202C Inc", "paypal lnc"},
        {"\u202Dאב\u202Cאב", "באאב"},
        {"\u2067\u2066Pal\u2069\u2066Pay\u2069\u2069", "paypal"},
        {"\u202B\u202APal\u202C\u200F\u202APay\u202C\u202C", "paypal"},
        {"a אב 2-3 גד, b", "a דג 2-3 בא, b"},
        {"ب2-3", "3-2ب"},
        {"ب2.3-", "2.3ب-"},
        {"a2 א", "a2 א"},
        {"5%", "5°/₀"},
        {"", ""},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect(text_skeleton, PROFILE(LOOKUP), rows[i][0], rows[i][1]);
    expect(text_skeleton, KEEPING_MARKS, "Möwe", "rno\u0308we");
    ew_buf out = {0};
    assert_int_equal(ew_text_skeleton(NULL, 0, NULL, &out, NULL), EW_OK);
    ew_buf_free(&out);
}

TEST(bad_text_and_options_are_refused)
{
    assert_int_equal(expect(text_skeleton, PROFILE(LOOKUP), "a\xFF", NULL).offset, 1);
    assert_int_equal(expect(text_skeleton, WITH(LOOKUP, 1), "a", NULL).status, EW_ERR_ARGUMENT);
    assert_int_equal(ew_text_skeleton(LITERAL("a"), NULL, NULL, NULL), EW_ERR_ARGUMENT);
}
