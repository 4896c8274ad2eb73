/* Display and skeleton. */
#include "tests/idna/names.h"

#include <unicode/uspoof.h>

TEST(an_unsafe_or_invalid_label_keeps_its_a_label_and_says_why)
{
    static const struct {
        const char *name, *shown, *rule;
        uint32_t defects, label;
        size_t offset, length;
    } rows[] = {
        {"ö。g\u0430rden。com", "ö.xn--grden-4ve.com", "mixed-scripts",
         EW_DISPLAY_DEFECT_MIXED_SCRIPTS, 2, 5, 7},
        {"a．b｡☂", "a.b.xn--m3h", "restricted-character", EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER, 3,
         8, 3},
        {"xn--2-tud9b6a3fe7z.com", "xn--2-tud9b6a3fe7z.com", "mixed-digits",
         EW_DISPLAY_DEFECT_MIXED_DIGITS, 1, 0, 18},
        {"xn--quiz-vwca.com", "xn--quiz-vwca.com", "repeated-mark", EW_DISPLAY_DEFECT_REPEATED_MARK,
         1, 0, 13},
        {"сосоа.com", "xn--80a1aakb.com", "looks-latin", EW_DISPLAY_DEFECT_LOOKS_LATIN, 1, 0, 10},
        {"сосоа.gr", "xn--80a1aakb.gr", "looks-latin", EW_DISPLAY_DEFECT_LOOKS_LATIN, 1, 0, 10},
        {"сосоа.ελ", "xn--80a1aakb.ελ", "looks-latin", EW_DISPLAY_DEFECT_LOOKS_LATIN, 1, 0, 10},
        {"1\u20102.1", "xn--12-v1t.1", "looks-latin", EW_DISPLAY_DEFECT_LOOKS_LATIN, 1, 0, 5},
        {"xn--shop-.xn--nda", "xn--shop-.ö", "P4", EW_IDNA_DEFECT_PUNYCODE, 1, 0, 9},
        {"ö.a\u200Db", "ö.xn--ab-m1t", "C2", EW_IDNA_DEFECT_CONTEXT, 2, 4, 3},
        {"☂.xn--0", "xn--m3h.xn--0", "P4",
         EW_IDNA_DEFECT_PUNYCODE | EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER, 2, 4, 5},
        {"ö..com", "ö..com", "A4_2", EW_IDNA_DEFECT_EMPTY, 2, 3, 0},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_error error =
            expect(ew_idna_display, PROFILE(LOOKUP), rows[i].name, rows[i].shown);
        assert_string_equal(error.rule, rows[i].rule);
        assert_int_equal(error.defects, rows[i].defects);
        assert_int_equal(error.label, rows[i].label);
        assert_int_equal(error.offset, rows[i].offset);
        assert_int_equal(error.length, rows[i].length);
    }
}

TEST(a_safe_name_is_shown_without_defects)
{
    static const char *const names[] = {"_dmarc.shop.example.",
                                        "*.möwe.example",
                                        "сосоа.ru",
                                        "сосоа.uz.",
                                        "сосоа.рф.",
                                        "ο.cy",
                                        "1сосоа.ru",
                                        "библиотека.com"};
    for (size_t i = 0; i < EW_COUNT(names); i++)
        assert_int_equal(expect(ew_idna_display, PROFILE(LOOKUP), names[i], names[i]).defects, 0);
}

TEST(display_takes_the_options)
{
    expect(ew_idna_display, WITH(LOOKUP, EW_IDNA_ALLOW_LEADING_DOT | EW_IDNA_DROP_ROOT_DOT),
           ".xn--nda.", ".ö");
    expect(ew_idna_display, WITH(LOOKUP, EW_IDNA_IGNORE_INVALID_PUNYCODE), "xn--0", "xn--0");
    assert_int_equal(expect(ew_idna_display, PROFILE(URL), "a.xn--0", "a.xn--0").label, 2);
    assert_int_equal(
        expect(ew_idna_display, PROFILE(REGISTER), "a.сосоа.com", "a.xn--80a1aakb.com").offset, 2);
    assert_int_equal(
        expect(ew_idna_display, PROFILE(URL), "xn--" K63 "-0ca", "xn--" K63 "-0ca").defects,
        EW_IDNA_DEFECT_TOO_LONG);
}

TEST(a_name_with_no_safe_spelling_is_refused)
{
    assert_string_equal(expect(ew_idna_display, PROFILE(LOOKUP), "a\r\nb", NULL).rule,
                        "forbidden-code-point");
    expect(ew_idna_display, WITHOUT(URL, EW_IDNA_CHECK_FORBIDDEN), "bank.example@ö", NULL);
    assert_string_equal(expect(ew_idna_display, PROFILE(URL), "\u00AD", NULL).rule, "A4_1");
    assert_int_equal(expect(ew_idna_display, PROFILE(LOOKUP), "\xFF", NULL).status, EW_ERR_UTF8);
    assert_int_equal(ew_idna_display(LITERAL("a"), NULL, NULL, NULL), EW_ERR_ARGUMENT);
}

static bool look_alike(const char *a, const char *b)
{
    ew_buf first = {0};
    ew_buf second = {0};
    assert_int_equal(ew_idna_skeleton(a, strlen(a), NULL, &first, NULL), EW_OK);
    assert_int_equal(ew_idna_skeleton(b, strlen(b), NULL, &second, NULL), EW_OK);
    const bool equal = strcmp(first.data, second.data) == 0;
    ew_buf_free(&first);
    ew_buf_free(&second);
    return equal;
}

TEST(look_alikes_have_one_skeleton)
{
    assert_true(look_alike("paypa1.com", "PayPal.com"));
    assert_true(look_alike("g00gle.com", "google.com"));
    assert_true(look_alike("rnail.example", "mail.example"));
    assert_true(look_alike("\u13B7ail.example", "mail.example"));
    assert_true(look_alike("xn--80a1aakb.com", "cocoa.com"));
    assert_true(look_alike("xn--mwe-sna.com", "m\u04E7we.com"));
    assert_false(look_alike("möwe.com", "mowe.com"));
    assert_false(look_alike("paypal.com", "paypal.co"));
}

TEST(a_skeleton_is_icus_in_lower_case)
{
    static const char *const names[] = {"paypa1.com", "한국어의긴이름.kr", "a%b\"c`|~", "%%",
                                        "ᾂᾂᾂᾂᾂᾂ"};
    UErrorCode code = U_ZERO_ERROR;
    USpoofChecker *const checker = uspoof_open(&code);
    for (size_t i = 0; i < EW_COUNT(names); i++) {
        ew_buf unicode = {0};
        char wanted[256];
        assert_int_equal(
            ew_idna_to_unicode(names[i], strlen(names[i]), &PROFILE(URL), &unicode, NULL), EW_OK);
        uspoof_getSkeletonUTF8(checker, 0, unicode.data, -1, wanted, sizeof wanted, &code);
        assert_int_equal(code, U_ZERO_ERROR);
        expect(ew_idna_skeleton, PROFILE(URL), names[i], wanted);
        ew_buf_free(&unicode);
    }
    uspoof_close(checker);
}

TEST(a_long_name_has_a_whole_skeleton)
{
    size_t len;
    char *const name = repeated("a", "\u043E", 2000, "", &len);
    char *const wanted = repeated("a", "o", 2000, "", &len);
    expect(ew_idna_skeleton, PROFILE(LOOKUP), name, wanted);
    free(name);
    free(wanted);
}

TEST(an_invalid_name_has_no_skeleton)
{
    assert_string_equal(expect(ew_idna_skeleton, PROFILE(LOOKUP), "xn--0", NULL).rule, "P4");
    assert_int_equal(ew_idna_skeleton(LITERAL("a"), NULL, NULL, NULL), EW_ERR_ARGUMENT);
}

TEST(defects_have_names)
{
    assert_string_equal(ew_display_defect_name(EW_DISPLAY_DEFECT_LOOKS_LATIN), "looks-latin");
    assert_string_equal(ew_display_defect_name(EW_IDNA_DEFECT_BIDI), "bidi");
    assert_null(ew_display_defect_name(1U << 31));
}
