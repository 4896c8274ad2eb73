/* Each rule is named, with its label, its character and its place in the caller's input. */
#include "names.h"

enum { NONE = 0 };

static const struct {
    ew_idna_profile profile;
    const char *name;
    const char *rule;
    uint32_t defect;
    uint32_t label;
    size_t offset;
    size_t length;
    uint32_t code_point;
} faults[] = {
#define ROW(profile, name, rule, defect, ...)                                                      \
    {                                                                                              \
        EW_IDNA_##profile, name, rule, EW_IDNA_DEFECT_##defect, __VA_ARGS__                        \
    }
    ROW(LOOKUP, "a.xn--0.b", "P4", PUNYCODE, 2, 2, 5, NONE),
    ROW(LOOKUP, "a。xn--möwe", "P4", PUNYCODE, 2, 4, 9, NONE),
    ROW(LOOKUP, "xn--shop-", "P4", PUNYCODE, 1, 0, 9, NONE),
    ROW(LOOKUP, "xn--a_b!", "P4", PUNYCODE, 1, 0, 8, NONE),
    ROW(LOOKUP, "xn--xn--mwe-e1a", "V4", PUNYCODE, 1, 0, 15, NONE),
    ROW(LOOKUP, "a.xn--mowe-wwc", "V1", NOT_NFC, 2, 2, 12, 'o'),
    ROW(REGISTER, "a.mo\u0308we", "V1", NOT_NFC, 2, 3, 1, 'o'),
    ROW(STRICT, "öö--k", "V2", HYPHEN, 1, 4, 1, '-'),
    ROW(STRICT, "a.－b", "V3", HYPHEN, 2, 2, 3, 0xFF0D),
    ROW(STRICT, "ab.cd-", "V3", HYPHEN, 2, 5, 1, '-'),
    ROW(LOOKUP, "a.\u00AD\u0301b", "V6", LEADING_MARK, 2, 4, 2, 0x301),
    ROW(LOOKUP, "ﬃe\u0302\u0323\u00AD⒈", "V7", DISALLOWED, 1, 10, 3, 0x2488),
    ROW(LOOKUP, "a.xn--mwe-4ja", "V7", DISALLOWED, 2, 2, 11, 0xD6),
    ROW(REGISTER, "shop.Example", "V7", DISALLOWED, 2, 5, 1, 'E'),
    ROW(REGISTER, "xn--mwe-snA", "V7", DISALLOWED, 1, 10, 1, 'A'),
    ROW(REGISTER, "a。b", "V7", DISALLOWED, 1, 1, 3, 0x3002),
    ROW(REGISTER, "a\u00ADb", "V7", DISALLOWED, 1, 1, 2, 0xAD),
    ROW(REGISTER, "a☂", "not-idna2008", DISALLOWED, 1, 1, 3, 0x2602),
    ROW(STRICT, "a.b_c", "U1", FORBIDDEN, 2, 3, 1, '_'),
    ROW(STRICT, "a b", "U1", FORBIDDEN, 1, 1, 1, ' '),
    ROW(LOOKUP, "Ｗ．shop℀", "forbidden-code-point", FORBIDDEN, 2, 10, 3, 0x2100),
    ROW(URL, "xn--a/b", "forbidden-code-point", FORBIDDEN, 1, 5, 1, '/'),
    ROW(LOOKUP, "a\u200Cb", "C1", CONTEXT, 1, 1, 3, 0x200C),
    ROW(LOOKUP, "ب\u064E\u200C\u064E1", "C1", CONTEXT, 1, 4, 3, 0x200C),
    ROW(LOOKUP, "\u200Da", "C2", CONTEXT, 1, 0, 3, 0x200D),
    ROW(REGISTER, "l·a", "context-o", CONTEXT, 1, 1, 2, 0xB7),
    ROW(REGISTER, "ب\u05F4", "context-o", CONTEXT, 1, 2, 2, 0x5F4),
    ROW(REGISTER, "ب\u0661\u06F1", "context-o", CONTEXT, 1, 4, 2, 0x6F1),
    ROW(LOOKUP, "www.24h.א", "B1", BIDI, 2, 4, 1, '2'),
    ROW(LOOKUP, "_ö.א", "B1", BIDI, 1, 0, 1, '_'),
    ROW(LOOKUP, "*a.א", "B1", BIDI, 1, 0, 1, '*'),
    ROW(URL, "_dmarc.א", "B1", BIDI, 1, 0, 1, '_'),
    ROW(LOOKUP, "אaב", "B2", BIDI, 1, 2, 1, 'a'),
    ROW(LOOKUP, "א-\u05B0", "B3", BIDI, 1, 2, 1, '-'),
    ROW(LOOKUP, "ب1\u0662", "B4", BIDI, 1, 3, 2, 0x662),
    ROW(LOOKUP, "aאb", "B5", BIDI, 1, 1, 2, 0x5D0),
    ROW(LOOKUP, "xn--4db.shop-", "B6", BIDI, 2, 12, 1, '-'),
    ROW(LOOKUP, "", "A4_1", EMPTY, NONE, 0, 0, NONE),
    ROW(URL, "\u00AD", "A4_1", EMPTY, NONE, 0, 2, NONE),
    ROW(LOOKUP, ".", "A4_2", EMPTY, 1, 0, 0, NONE),
    ROW(LOOKUP, "a。\u00AD.b", "A4_2", EMPTY, 2, 4, 2, NONE),
    ROW(STRICT, "shop｡", "A4_2", EMPTY, NONE, 4, 3, NONE),
    ROW(LOOKUP, "a.k" K63 ".b", "A4_2", TOO_LONG, 2, 2, 64, NONE),
    ROW(LOOKUP, "ö" K9 K9 K9 K9 K9 K9 "kk", "A4_2", TOO_LONG, 1, 0, 58, NONE),
    ROW(LOOKUP, K63 "." K63 "." K63 "." K63, "A4_1", TOO_LONG, NONE, 0, 255, NONE),
};

static void assert_describes(const ew_error *error, size_t i)
{
    if (strcmp(error->rule, faults[i].rule) != 0 || error->label != faults[i].label ||
        error->offset != faults[i].offset || error->length != faults[i].length ||
        error->code_point != faults[i].code_point ||
        error->has_code_point != (faults[i].code_point != NONE))
        fail_msg("\"%s\": %s in label %u at %zu+%zu, U+%04X", faults[i].name, error->rule,
                 error->label, error->offset, error->length, error->code_point);
}

TEST(a_failure_says_what_and_where)
{
    for (size_t i = 0; i < EW_COUNT(faults); i++) {
        const ew_idna_options options = {.profile = faults[i].profile};
        const ew_error error = expect(ew_idna_to_ascii, options, faults[i].name, NULL);
        assert_describes(&error, i);
        assert_int_equal(error.status, EW_ERR_DOMAIN);
        assert_true(error.defects & faults[i].defect);
    }
}

TEST(a_best_effort_says_the_same_as_a_defect)
{
    for (size_t i = 0; i < EW_COUNT(faults); i++) {
        const ew_idna_options options = {.profile = faults[i].profile,
                                         .flags = EW_IDNA_BEST_EFFORT};
        ew_buf out = {0};
        ew_error error;
        assert_int_equal(
            ew_idna_to_ascii(faults[i].name, strlen(faults[i].name), &options, &out, &error),
            EW_OK);
        assert_describes(&error, i);
        assert_true(error.defects & faults[i].defect);
        ew_buf_free(&out);
    }
}

TEST(to_unicode_has_its_own_code_for_empty_labels)
{
    assert_string_equal(expect(ew_idna_to_unicode, PROFILE(LOOKUP), "a..b", NULL).rule, "X4_2");
    assert_string_equal(expect(ew_idna_to_unicode, PROFILE(STRICT), "", NULL).rule, "X4_2");
}

TEST(invalid_utf8_and_overflow_have_their_own_status)
{
    ew_error error = expect(ew_idna_to_ascii, PROFILE(LOOKUP), "ö.\xED\xA0\x80", NULL);
    assert_int_equal(error.status, EW_ERR_UTF8);
    assert_int_equal(error.offset, 3);
    assert_int_equal(expect(ew_idna_to_unicode, PROFILE(URL), "ab\xC3", NULL).status, EW_ERR_UTF8);
    assert_int_equal(expect(ew_idna_to_unicode, PROFILE(LOOKUP), "xn--99999999999z", NULL).status,
                     EW_ERR_OVERFLOW);

    size_t len;
    char *const name = repeated("xn--0.", "a", 33000, "\U00020000.b", &len);
    error = expect(ew_idna_to_ascii, WITH(URL, EW_IDNA_BEST_EFFORT), name, NULL);
    assert_int_equal(error.status, EW_ERR_OVERFLOW);
    assert_string_equal(error.rule, "A3");
    assert_int_equal(error.label, 2);
    free(name);
}

TEST(an_error_reads_as_a_sentence)
{
    const ew_error error = expect(ew_idna_to_ascii, PROFILE(LOOKUP), "www.my shop", NULL);
    ew_buf out = {0};
    assert_int_equal(ew_error_format(&error, LITERAL("www.my shop"), &out), EW_OK);
    assert_string_equal(out.data, "forbidden character (U+0020) in label 2 at byte 6");
    ew_buf_free(&out);
}

TEST(defects_have_names)
{
    static const struct {
        uint32_t bit;
        const char *name;
    } rows[] = {
        {EW_IDNA_DEFECT_PUNYCODE, "punycode"},     {EW_IDNA_DEFECT_NOT_NFC, "not-nfc"},
        {EW_IDNA_DEFECT_HYPHEN, "hyphen"},         {EW_IDNA_DEFECT_LEADING_MARK, "leading-mark"},
        {EW_IDNA_DEFECT_DISALLOWED, "disallowed"}, {EW_IDNA_DEFECT_FORBIDDEN, "forbidden"},
        {EW_IDNA_DEFECT_CONTEXT, "context"},       {EW_IDNA_DEFECT_BIDI, "bidi"},
        {EW_IDNA_DEFECT_EMPTY, "empty"},           {EW_IDNA_DEFECT_TOO_LONG, "too-long"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        assert_string_equal(ew_idna_defect_name(rows[i].bit), rows[i].name);
    assert_null(ew_idna_defect_name(3));
}
