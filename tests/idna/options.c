/* Flags, profiles and the calling convention. */
#include "names.h"

TEST(each_flag_can_be_switched_on_alone)
{
    static const struct {
        uint32_t flag;
        const char *name, *before, *after;
    } rows[] = {
        {EW_IDNA_CHECK_HYPHENS, "ab--c", "ab--c", NULL},
        {EW_IDNA_USE_STD3_RULES, "_dmarc", "_dmarc", NULL},
        {EW_IDNA_VERIFY_DNS_LENGTH, "ab..c", "ab..c", NULL},
        {EW_IDNA_TRANSITIONAL, "ßẞς", "xn--zcaa13t", "xn--ssss-ood"},
        {EW_IDNA_TRANSITIONAL, "a\u200Cb\u200D", NULL, "ab"},
        {EW_IDNA_TRANSITIONAL, "xn--zca.ö", "xn--zca.xn--nda", "xn--zca.xn--nda"},
        {EW_IDNA_IGNORE_INVALID_PUNYCODE, "xn--0.ö", NULL, "xn--0.xn--nda"},
        {EW_IDNA_IGNORE_INVALID_PUNYCODE, "xn--/.ö", NULL, NULL},
        {EW_IDNA_IGNORE_INVALID_PUNYCODE, "xn--a-.ö", NULL, NULL},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        expect(ew_idna_to_ascii, PROFILE(URL), rows[i].name, rows[i].before);
        expect(ew_idna_to_ascii, WITH(URL, rows[i].flag), rows[i].name, rows[i].after);
    }
}

TEST(each_flag_can_be_switched_off_alone)
{
    static const struct {
        uint32_t flag;
        const char *name, *after;
    } rows[] = {
        {EW_IDNA_CHECK_HYPHENS, "-ab-", "-ab-"},
        {EW_IDNA_CHECK_BIDI, "1.א", "1.xn--4db"},
        {EW_IDNA_CHECK_JOINERS, "a\u200Db", "xn--ab-m1t"},
        {EW_IDNA_USE_STD3_RULES, "a_b/c", "a_b/c"},
        {EW_IDNA_VERIFY_DNS_LENGTH, "shop.", "shop."},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        for (size_t off = 0; off < EW_COUNT(rows); off++)
            expect(ew_idna_to_ascii, WITHOUT(STRICT, rows[off].flag), rows[i].name,
                   off == i ? rows[i].after : NULL);
}

TEST(one_leading_dot_can_be_allowed)
{
    const ew_idna_options options = WITH(LOOKUP, EW_IDNA_ALLOW_LEADING_DOT);
    expect(ew_idna_to_ascii, options, ".Example.com", ".example.com");
    expect(ew_idna_to_ascii, options, "。möwe", ".xn--mwe-sna");
    expect(ew_idna_to_unicode, options, ".xn--4db", ".א");
    expect(ew_idna_to_ascii, options, "example", "example");
    expect(ew_idna_to_ascii, options, ".", NULL);
    expect(ew_idna_to_ascii, options, "..", NULL);
    assert_int_equal(expect(ew_idna_to_ascii, options, "..a", NULL).label, 2);
}

TEST(the_root_dot_can_be_dropped)
{
    expect(ew_idna_to_ascii, WITH(LOOKUP, EW_IDNA_DROP_ROOT_DOT), "Example.com.", "example.com");
    expect(ew_idna_to_ascii, WITH(STRICT, EW_IDNA_DROP_ROOT_DOT), "möwe。", "xn--mwe-sna");
    expect(ew_idna_to_unicode, WITH(LOOKUP, EW_IDNA_DROP_ROOT_DOT), "xn--nda.", "ö");
    expect(ew_idna_to_ascii, WITH(LOOKUP, EW_IDNA_DROP_ROOT_DOT), "example..", NULL);
    expect(ew_idna_to_ascii, WITH(URL, EW_IDNA_DROP_ROOT_DOT), ".", NULL);
    expect(ew_idna_to_ascii, PROFILE(REGISTER), "example.", NULL);
    expect(ew_idna_to_unicode, PROFILE(REGISTER), "example.", "example.");
}

TEST(the_outer_dots_do_not_count_towards_the_length)
{
#define NAME_253 K63 "." K63 "." K63 "." K9 K9 K9 K9 K9 K9 "kkkkkkk"
    const ew_idna_options options = WITH(LOOKUP, EW_IDNA_ALLOW_LEADING_DOT);
    expect(ew_idna_to_ascii, options, "." NAME_253 ".", "." NAME_253 ".");
    expect(ew_idna_to_ascii, options, "." NAME_253 "k", NULL);
    expect(ew_idna_to_unicode, options, NAME_253 "kkk", NAME_253 "kkk");
}

TEST(a_best_effort_reports_every_kind_of_error)
{
    const ew_error error = expect(ew_idna_to_unicode, WITH(STRICT, EW_IDNA_BEST_EFFORT),
                                  "XN--0.-Ö.xn--shop-..1.xn--4db", "xn--0.-ö.shop..1.א");
    assert_int_equal(error.defects, EW_IDNA_DEFECT_PUNYCODE | EW_IDNA_DEFECT_HYPHEN |
                                        EW_IDNA_DEFECT_EMPTY | EW_IDNA_DEFECT_BIDI);
    assert_string_equal(error.rule, "P4");
    expect(ew_idna_to_ascii, WITH(LOOKUP, EW_IDNA_BEST_EFFORT), "xn--shop-.a\u200Db",
           "xn--shop-.xn--ab-m1t");
}

TEST(url_to_unicode_gives_an_invalid_name_back)
{
    assert_int_equal(
        expect(ew_idna_to_unicode, PROFILE(URL), "XN--NDA.Xn--0", "XN--NDA.Xn--0").defects,
        EW_IDNA_DEFECT_PUNYCODE);
    assert_int_equal(expect(ew_idna_to_unicode, PROFILE(URL), "A b.xn--nda", "a b.ö").defects, 0);
    expect(ew_idna_to_unicode, PROFILE(URL), "", "");
}

TEST(characters_in_their_context_are_accepted)
{
    static const char *const names[] = {"l·l",    "α\u0375β",      "א\u05F4ב",
                                        "漢・字", "ب\u06F1\u06F2", "ب\u064E\u200C\u064Eب"};
    for (size_t i = 0; i < EW_COUNT(names); i++)
        expect(ew_idna_to_unicode, PROFILE(REGISTER), names[i], names[i]);
    expect(ew_idna_to_ascii, PROFILE(LOOKUP), "*._sip._tcp.א", "*._sip._tcp.xn--4db");
}

/* U+113C2 doubles into U+113C5, whose first half may still compose with what precedes it. */
TEST(compositions_of_unicode_16_chain)
{
    expect(ew_idna_to_unicode, PROFILE(LOOKUP), "\U0001138B\U000113C5", "\U0001138E\U000113C2");
    expect(ew_idna_to_unicode, PROFILE(LOOKUP), "a\U000113C2\U000113C2", "a\U000113C5");
}

TEST(bad_arguments_are_refused)
{
    const ew_idna_options bad[] = {
        {.profile = (ew_idna_profile)4},
        {.flags = EW_IDNA_BEST_EFFORT << 1},
        {.without = 1U << 31},
        {.flags = EW_IDNA_CHECK_BIDI, .without = EW_IDNA_CHECK_BIDI},
        {.reserved = {0, 0, 0, 1}},
    };
    name_call *const calls[] = {ew_idna_to_ascii, ew_idna_to_unicode};
    for (size_t c = 0; c < EW_COUNT(calls); c++) {
        ew_buf out = {0};
        for (size_t i = 0; i < EW_COUNT(bad); i++)
            assert_int_equal(calls[c](LITERAL("a.b"), &bad[i], &out, NULL), EW_ERR_ARGUMENT);
        assert_int_equal(calls[c](NULL, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
        assert_int_equal(calls[c](LITERAL("a.b"), NULL, NULL, NULL), EW_ERR_ARGUMENT);
        assert_int_equal(calls[c](NULL, 0, NULL, &out, NULL), EW_ERR_DOMAIN);
        assert_int_equal(calls[c](LITERAL("a.b"), NULL, &out, NULL), EW_OK);
        assert_int_equal(calls[c](out.data, out.len, NULL, &out, NULL), EW_ERR_ARGUMENT);
        ew_buf_free(&out);
    }
}

TEST(results_are_appended_and_failures_taken_back)
{
    ew_buf out = {0};
    assert_int_equal(ew_idna_to_ascii(LITERAL("Shop."), NULL, &out, NULL), EW_OK);
    assert_int_equal(ew_idna_to_ascii(LITERAL("fine.but not"), NULL, &out, NULL), EW_ERR_DOMAIN);
    assert_string_equal(out.data, "shop.");
    assert_int_equal(ew_idna_to_ascii(LITERAL("Ö."), NULL, &out, NULL), EW_OK);
    assert_int_equal(ew_idna_to_unicode(LITERAL("Example"), NULL, &out, NULL), EW_OK);
    assert_string_equal(out.data, "shop.xn--nda.example");
    ew_buf_free(&out);
}

TEST(the_unicode_version_is_that_of_the_data)
{
    char *const table = read_file(TESTS_DIR "/../data/unicode/IdnaMappingTable.txt", NULL);
    const char *const stated = strstr(table, "# Version: ") + strlen("# Version: ");
    assert_int_equal(strlen(ew_idna_unicode_version()), strcspn(stated, "\n"));
    assert_memory_equal(ew_idna_unicode_version(), stated, strcspn(stated, "\n"));
    free(table);
}
