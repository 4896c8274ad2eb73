/* Display: each kind of unsafe label with its place, and names that must stay readable. */
#include "tests/idna/names.h"

/* The label at fault is hidden, whether the name is written in Unicode or as A-labels. */
TEST(each_kind_has_its_defect_and_place)
{
    static const struct {
        const char *name, *rule;
        const char *before, *culprit; /* the name's text before the fault, and at it */
    } rows[] = {
        {"my\u2010bank.test", "restricted-character", "my", "\u2010"},
        {"a．b｡☂", "restricted-character", "a．b｡", "☂"},
        {"gar\u1E0Den.test", "restricted-character", "gar", "\u1E0D"},
        {"𐐨.test", "restricted-character", "", "𐐨"},
        {"-öl.test", "misplaced-hyphen", "", "-"},
        {"öl--markt.test", "misplaced-hyphen", "öl", "-"},
        {"öl-.test", "misplaced-hyphen", "öl", "-"},
        {"ö。g\u0430rden。com", "mixed-scripts", "ö。g", "\u0430"},
        {"\u0430pple.test", "mixed-scripts", "", "\u0430"},
        {"café東京.test", "mixed-scripts", "café", "東"},
        {"한글かな.test", "mixed-scripts", "한글", "か"},
        {"कमरा1२.test", "mixed-digits", "कमरा1", "२"},
        {"q\u0301\u0301uiz.test", "repeated-mark", "q\u0301", "\u0301"},
        {"café\u0301.test", "repeated-mark", "café", "\u0301"},
        {"\u1EC7\u0323.test", "repeated-mark", "\u1EC7", "\u0323"},
        {"ก\u0E34\u0E48\u0E34.test", "repeated-mark", "ก\u0E34\u0E48", "\u0E34"},
        {"7\u0301.test", "stray-mark", "7", "\u0301"},
        {"pı\u0307ng.test", "stray-mark", "pı", "\u0307"},
        {"li\u0307nk.test", "hidden-dot", "li", "\u0307"},
        {"aj\u0323\u0307.test", "hidden-dot", "aj\u0323", "\u0307"},
        {"ZİP.test", "hidden-dot", "Z", "İ"},
        {"þlant.com", "local-letter", "", "þ"},
        {"garðen.az", "local-letter", "gar", "ð"},
        {"gardən.is", "local-letter", "gard", "ə"},
        {"www·bank.cat", "middle-dot", "www", "·"},
        {"l·a.cat", "middle-dot", "l", "·"},
        {"col·legi.es", "middle-dot", "col", "·"},
        {"example.comノlogin.test", "looks-like-slash", "example.com", "ノ"},
        {"ＣＯ\u00ADＭﾉlogin.test", "looks-like-slash", "ＣＯ\u00ADＭ", "ﾉ"},
        {"pay一pal.test", "lone-stroke", "pay", "一"},
        {"一pal.test", "lone-stroke", "", "一"},
        {"secureーbank.test", "stray-kana-sign", "secure", "ー"},
        {"ーア.test", "stray-kana-sign", "", "ー"},
        {"すヽめ.test", "stray-kana-sign", "す", "ヽ"},
        {"ア・.test", "stray-kana-sign", "ア", "・"},
        {"ア・1.test", "stray-kana-sign", "ア", "・"},
        {"スへイン.test", "kana-twin", "ス", "へ"},
        {"すヘる.test", "kana-twin", "す", "ヘ"},
        {"12з4.ru", "looks-like-digits", "", "12з4"},
        {"a.сосоа.com", "looks-latin", "a.", "сосоа"},
        {"сосоа.gr", "looks-latin", "", "сосоа"},
        {"сосоа.ελ", "looks-latin", "", "сосоа"},
        {"ѕшіѕѕ.com", "looks-latin", "", "ѕшіѕѕ"},
        {"тюк.com", "looks-latin", "", "тюк"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_buf shown = {0};
        ew_error error;
        const ew_str name = text_of(rows[i].name);
        assert_int_equal(ew_idna_display(name.data, name.len, NULL, &shown, &error), EW_OK);
        if (!error.rule || strcmp(error.rule, rows[i].rule) != 0 ||
            error.offset != strlen(rows[i].before) || error.length != strlen(rows[i].culprit))
            fail_msg("%s: %s at %zu+%zu", name.data, error.rule, error.offset, error.length);
        assert_non_null(strstr(shown.data, "xn--"));
        const ew_error again = expect(ew_idna_display, PROFILE(LOOKUP), shown.data, shown.data);
        assert_int_equal(again.defects, error.defects);
        assert_int_equal(again.label, error.label);
        assert_memory_equal(shown.data + again.offset, "xn--", 4);
        ew_buf_free(&shown);
    }
}

TEST(the_character_is_the_one_written_or_the_one_decoded)
{
    static const struct {
        const char *name, *shown;
        uint32_t code_point;
        size_t length;
    } rows[] = {{"İ", "xn--i-9bb", 0x130, 2},
                {"XN--grden-4ve", "xn--grden-4ve", 0x430, 13},
                {"ｘｎ--grden-4ve", "xn--grden-4ve", 0x430, 17}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_error error =
            expect(ew_idna_display, PROFILE(LOOKUP), rows[i].name, rows[i].shown);
        assert_int_equal(error.code_point, rows[i].code_point);
        assert_int_equal(error.length, rows[i].length);
    }
}

TEST(an_invalid_label_keeps_its_a_label_and_says_why)
{
    static const struct {
        const char *name, *shown, *rule;
        uint32_t defects, label;
        size_t offset, length;
    } rows[] = {
        {"xn--shop-.xn--nda", "xn--shop-.ö", "P4", EW_IDNA_DEFECT_PUNYCODE, 1, 0, 9},
        {"ö.a\u200Db", "ö.xn--ab-m1t", "C2", EW_IDNA_DEFECT_CONTEXT, 2, 4, 3},
        {"☂.xn--0", "xn--m3h.xn--0", "P4",
         EW_IDNA_DEFECT_PUNYCODE | EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER, 2, 4, 5},
        {"ö..com", "ö..com", "A4_2", EW_IDNA_DEFECT_EMPTY, 2, 3, 0},
        {"ö" K9 K9 K9 K9 K9 K9 "kk", "xn--" K9 K9 K9 K9 K9 K9 "kk-grf", "A4_2",
         EW_IDNA_DEFECT_TOO_LONG, 1, 0, 58},
        {K63 "k", K63 "k", "A4_2", EW_IDNA_DEFECT_TOO_LONG, 1, 0, 64},
        {K63 "." K63 "." K63 "." K63, K63 "." K63 "." K63 "." K63, "A4_1", EW_IDNA_DEFECT_TOO_LONG,
         0, 0, 255},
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
                                        "библиотека.com",
                                        "рус",
                                        "парк.com",
                                        "þ.com",
                                        "þjóð.is",
                                        "veðrið.fo",
                                        "gəlin.az",
                                        "col·legi.cat",
                                        "q\u0301\u0308.test",
                                        "q\u0307.test",
                                        "tシャツ.test",
                                        "ノノ.jp",
                                        "aノート.jp",
                                        "アノa.jp",
                                        "1丁目.jp",
                                        "a第一.jp",
                                        "コーヒー・紅茶.jp",
                                        "ミスヾ.jp",
                                        "へイン.jp",
                                        "スへ.jp",
                                        "海へ行こう.jp",
                                        "web도서관.kr",
                                        "ها.com",
                                        "ที่พัก24.test",
                                        "कमरा१२.test",
                                        "ö-l.test",
                                        "ab-ö.test",
                                        "достопримечательности-петербурга.test"};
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

TEST(defects_have_names)
{
    assert_string_equal(ew_display_defect_name(EW_DISPLAY_DEFECT_LOOKS_LATIN), "looks-latin");
    assert_string_equal(ew_display_defect_name(EW_IDNA_DEFECT_BIDI), "bidi");
    assert_null(ew_display_defect_name(1U << 31));
}
