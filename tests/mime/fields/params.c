#include "fields.h"

/* Each value as "; name=[value] !defect", with "~" before one that is overridden. */
static void expect_read(const char *fallback, row r)
{
    ew_params params = {0};
    ew_buf got = {0};
    ew_error error;
    ew_mime_decode_options options = {.fallback_charset = fallback};
    const size_t len = strlen(r.in);
    assert_int_equal(ew_params_parse(before_guard_page(r.in, len), len, &options, &params, &error),
                     EW_OK);
    uint32_t others = error.defects;
    for (size_t i = 0; i < params.count; i++)
        others &= ~params.items[i].defects;
    ew_put_string(&got, params.value.data);
    describe_defects(&got, others);
    for (size_t i = 0; i < params.count; i++) {
        ew_put_string(&got, params.items[i].is_overridden ? "; ~" : "; ");
        ew_put_string(&got, params.items[i].name.data);
        ew_put_string(&got, "=[");
        ew_put_string(&got, params.items[i].value.data);
        ew_put_string(&got, "]");
        describe_defects(&got, params.items[i].defects);
    }
    expect_text(r.in, &got, r.want);
    options.flags = EW_MIME_STRICT;
    assert_int_equal(ew_params_parse(r.in, len, &options, &params, NULL),
                     error.defects ? EW_ERR_DEFECT : EW_OK);
    assert_true(!error.defects || (params.count == 0 && params.value.len == 0));
    ew_params_free(&params);
}

TEST(broken_syntax_is_read_and_flagged)
{
    static const row rows[] = {
        {"(a) Text / (b) Plain; A (c) = (d) e (f) ; h=\"i\" (j)", "text/plain; a=[e]; h=[i]"},
        {"", " !bad-parameter"},
        {"text/", "text/ !bad-parameter"},
        {"name=a", " !bad-parameter; name=[a] !punctuation"},
        {"a/b charset=c\r\n format=d",
         "a/b; charset=[c] !punctuation !ambiguous-parameter; format=[d] !punctuation"},
        {"a; b=\"c\" d=e", "a; b=[c]; d=[e] !punctuation"},
        {"a; b; c=; d=e (1).txt; f=g\r\n h\"", "a; b=[] !bad-parameter; c=[] !punctuation; d=[e "
                                               "(1).txt] !punctuation; f=[g h\"] !punctuation"},
        {"a; b=\"c.txt\".exe; d=\"e\"f\";\"",
         "a; b=[c.txt.exe] !bad-parameter; d=[e\"f\";] !bad-parameter"},
        {"a; b=\"say \"hi\".txt\"; c=\"d; e=f",
         "a; b=[say \"hi\".txt] !bad-parameter; c=[d; e=f] !unclosed"},
        {"a; \"b;\"=c; *=d; e*f=g; h*1*2=i; j k; l**=m; n=o", "a !bad-parameter; n=[o]"},
        {"a; b=\"c\001\xFF\"", "a; b=[c \uFFFD] !malformed-bytes !control"},
        {"a; b=\"=?utf-8?Q?c?=\"; charset=\"=?utf-8?Q?c?=\"; d=\"=\\?utf-8?Q?c?=\"",
         "a; b=[c] !misplaced-word; charset=[=?utf-8?Q?c?=]; d=[=?utf-8?Q?c?=]"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
    expect_read("shift_jis",
                (row){"a; b=\"\x95\\\"; charset=\xB1",
                      "a; b=[表] !raw-charset; charset=[ｱ] !raw-charset !punctuation"});
}

/* A fallback charset makes the call take the plain path. */
TEST(simple_bodies_read_alike_on_both_paths)
{
    static const row rows[] = {
        {" Text/Plain;Charset=UTF-8", "text/plain; charset=[UTF-8]"},
        {"Application/Vnd.A-Long-Subtype;\r\n\tNAME=\"A Long Name; =(1).TXT\"; B=\"\";",
         "application/vnd.a-long-subtype; name=[A Long Name; =(1).TXT]; b=[]"},
        {"a; b=1; c=2; d=3; e=4; f=5; g=6; h=7",
         "a; b=[1]; c=[2]; d=[3]; e=[4]; f=[5]; g=[6]; h=[7]"},
        {"a; b=c; B=c", "a; b=[c]; ~b=[c]"},
        {"a; b=\"c?\"; d=e", "a; b=[c?]; d=[e]"},
        {"a; b=\"c", "a; b=[c] !unclosed"},
        {"a; b=;", "a; b=[] !punctuation"},
        {"a;\nb=c", "a !control !bad-parameter"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        expect_read(NULL, rows[i]);
        expect_read("utf-8", rows[i]);
    }
}

TEST(extended_values_are_joined_before_they_are_converted)
{
    static const row rows[] = {
        {"a; b*0*=shift_jis''%95; c=d; B*1*=%5C", "a; b=[表]; c=[d]"},
        {"a; b*0=c; b*2=d", "a; b=[cd] !sections"},
        {"a; b*00=c; b*99999999999999999999=d", "a; b=[cd] !sections"},
        {"a; b*=%41'; c*0=x'y'%41; c*1*=%41", "a; b=[A'] !sections; c=[x'y'%41A] !sections"},
        {"a; b*=utf-8''%0D%0A%FF%4", "a; b=[  \uFFFD%4] !escape !malformed-bytes !control"},
        {"a; b*=nil''%41; c*0*=nil''%E9; c*1=d",
         "a; b=[A] !unknown-charset; c=[nil''%E9d] !unknown-charset"},
        {"a; b*=\"utf-8'\001'c d\"", "a; b=[c d] !control"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
}

TEST(every_value_of_a_name_can_be_seen)
{
    static const row rows[] = {
        {"a; b=c; B=\"c\"; b*=''%63", "a; b=[c]; ~b=[c]; ~b=[c]"},
        {"a; z=1; b=x.txt; y=2; b=x.exe",
         "a; z=[1]; b=[x.txt] !duplicate-parameter; ~b=[x.exe] !duplicate-parameter; y=[2]"},
        {"a; b=1; b*0=2; b*=''3",
         "a; b=[3] !duplicate-parameter; ~b=[2] !duplicate-parameter; ~b=[1] !duplicate-parameter"},
        {"a; b*0*=''x; b*1=.txt; b*1=.exe",
         "a; b=[x.txt] !sections !duplicate-parameter; ~b=[.exe] !duplicate-parameter"},
        {"a; b*0=x; b*0=y; b*1=z",
         "a; b=[xz] !sections !duplicate-parameter; ~b=[y] !duplicate-parameter"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
}

#define OTHERWISE " !ambiguous-parameter"
#define TWICE " !duplicate-parameter"

TEST(what_other_readers_take_differently_is_flagged)
{
    static const row rows[] = {
        {"a; b=c d\r\n\te=f", "a; b=[c d] !punctuation" OTHERWISE "; e=[f] !punctuation"},
        {"a; b*0*=''c b*1*=%41", "a; b=[cA] !punctuation" OTHERWISE},
        {"a; b=c \"d e=f\" g =h", "a; b=[c \"d e=f\" g =h] !punctuation"},
        {"a; b==?latin1?Q?c d=E9?= e=?latin1?Q?f?=",
         "a; b=[c dé ef] !misplaced-word !word-text !punctuation"},
        {"a; b=c (;name=d); e=f", "a; b=[c]" OTHERWISE "; e=[f]" OTHERWISE},
        {"a (b=c)", "a" OTHERWISE},
        {"a; name=b (1); filename=(2) c; d=e (3)",
         "a; name=[b]" OTHERWISE "; filename=[c]" OTHERWISE "; d=[e]"},
        {"a; name=\"b\\\\\\\"\" (1); filename=\"C:\\d\"; e=\"\\f\"",
         "a; name=[b\\\"]; filename=[C:d]" OTHERWISE "; e=[f]"},
        {"a; b*0=c; b*0=c", "a; b=[c] !sections; ~b=[c]"},
        {"a (\r\nBcc: b); c=d", "a !control; c=[d]"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
}

TEST(an_extended_value_that_is_of_no_use_gives_way)
{
    static const row rows[] = {
        {"a; b*=''; b*=''c; b=d", "a; b=[d]" TWICE "; ~b=[]" TWICE "; ~b=[c]" TWICE},
        {"a; b*=nil''%E9; b*0=c", "a; b=[c]" TWICE "; ~b=[nil''%E9] !unknown-charset" TWICE},
        {"a; b*0*=utf-8''%E9; b=c", "a; b=[c]" TWICE "; ~b=[\uFFFD] !malformed-bytes" TWICE},
        {"a; b*=nil''c; b=d", "a; b=[c] !unknown-charset" TWICE "; ~b=[d]" TWICE},
        {"a; b*=nil''%E9; b=\"\"", "a; b=[nil''%E9] !unknown-charset" TWICE "; ~b=[]" TWICE},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
    expect_read("koi8-r", (row){"a; b*=unknown-8bit''%C1", "a; b=[а] !raw-charset"});
}

TEST(a_parameter_has_its_labels_and_its_place)
{
    static const char body[] = "a; Boundary=\"\xFF\"; b*1=d; b*0*=UTF-8'de'c";
    ew_params params = {0};
    assert_int_equal(ew_params_parse(LITERAL(body), NULL, &params, NULL), EW_OK);
    const ew_param *const boundary = ew_params_find(&params, "BOUNDARY");
    const ew_param *const b = ew_params_find(&params, "b");
    assert_true(boundary && boundary->span.offset == 12 && boundary->span.length == 3);
    assert_true(b && b->span.offset == 21 && b->span.length == 18);
    assert_string_equal(b->charset.data, "UTF-8");
    assert_string_equal(b->language.data, "de");
    assert_true(!ew_params_find(&params, "c") && !ew_params_find(&params, NULL) &&
                !ew_params_find(NULL, "b"));
    assert_int_equal(ew_params_parse(b->value.data, 1, NULL, &params, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_params_parse(NULL, 0, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    ew_params_free(&params);
    ew_params_free(NULL);
}

TEST(decoded_parameters_are_quoted_again)
{
    static const row rows[] = {
        {" Text/Plain;\r\n\tcharset=\"utf-8\" (x)", "Text/Plain;\tcharset=\"utf-8\" (x)"},
        {"A; b=old; b*=utf-8''%22%C3%A9; c*=''%3D%3Fx; boundary=\"=?\"",
         "a; b=\"\\\"é\"; b=old; c=\"=\\?x\"; boundary=\"=?\""},
        {"a; name=\"=\\?x\"; name*=''b; filename=é",
         "a; name*=utf-8''b; name*=utf-8''%3D%3Fx; filename=\"é\""},
        {"=?utf-8?Q?a=3B_b=3Dc?=", "=?utf-8?Q?a=3B_b=3Dc?="},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_shown("content-DISPOSITION", NULL, rows[i]);
}

#define TEN "0123456789"
#define SIXTY TEN TEN TEN TEN TEN TEN

TEST(typed_parameters_take_the_plainest_form)
{
    static const row rows[] = {
        {"Text/Plain; Charset=\"utf-8\"; a=\"\"; b=it's",
         "text/plain; charset=utf-8; a=\"\"; b=\"it's\""},
        {"a; b=(1) Report (final); charset=c (d)", "a; b=\"(1) Report (final)\"; charset=c"},
        {"a; b=\"C:\\Docs\\\\\\\"\"", "a; b=\"C:\\\\Docs\\\\\\\"\""},
        {"a; b=Résumé 1.pdf; b=\"Résumé 1.pdf\"", "a; b*=utf-8''R%C3%A9sum%C3%A9%201.pdf"},
        {"a; b=\"=?utf-8?Q?c?=\"", "a; b*=utf-8''%3D%3Futf-8%3FQ%3Fc%3F%3D"},
        {"a; b*=latin1'de'x", "a; b*=utf-8'de'x"},
        {"a; b=" SIXTY TEN "1234", "a;\r\n b=" SIXTY TEN "1234"},
        {"a; b=\"" SIXTY "123456789\\\"" TEN "\"",
         "a;\r\n b*0=\"" SIXTY "123456789\";\r\n b*1=\"\\\"" TEN "\""},
        {"a; b=" SIXTY "€", "a;\r\n b*0*=utf-8''" SIXTY ";\r\n b*1*=%E2%82%AC"},
        {"a; boundary=\"=?" SIXTY SIXTY "\"", "a;\r\n boundary=\"=?" SIXTY SIXTY "\""},

        {"", "bad-parameter at []"},
        {"filename=é", "bad-parameter at [filename=é]"},
        {"a; é=b", "bad-parameter at [é=b]"},
        {"a; b'=c", "bad-parameter-name at [c]"},
        {"a; b=c; b=d", "duplicate-parameter at [d]"},
        {"a; b=\"c", "unclosed at [b=\"c]"},
        {"a; b=c\nBcc: d", "control at [\n]"},
        {"a; b*=utf-8''%0A", "control at [utf-8''%0A]"},
        {"a; boundary=é", "bad-boundary at [é]"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_encoded(ew_params_encode, NULL, rows[i]);
}

TEST(options_apply_to_typed_parameters)
{
    static const struct {
        ew_mime_encode_options options;
        row row;
    } rows[] = {
        {{.flags = EW_MIME_KEEP_WORDS},
         {"a; b=\"=?utf-8?Q?=C3=A9?=\"; c=d e", "a; b*=utf-8''%C3%A9; c=\"d e\""}},
        {{.flags = EW_MIME_REPLACE_CONTROLS}, {"a; b=c\nd", "a; b=\"c d\""}},
        {{.charset = "iso-8859-1"}, {"a; b=é", "a; b*=iso-8859-1''%E9"}},
        {{.charset = "iso-8859-1"}, {"a; b=€", "unmappable at [€]"}},
        {{.charset = "iso-2022-jp"},
         {"a; b=" TEN TEN TEN "123456789見積書",
          "a;\r\n b*0*=iso-2022-jp''" TEN TEN TEN
          "123456789%1B$B8+%40Q%1B%28B;\r\n b*1*=%1B$B%3Dq%1B%28B"}},
        {{.charset = "nil"}, {"a", "unknown-charset at []"}},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_encoded(ew_params_encode, &rows[i].options, rows[i].row);
}

TEST(a_bad_parameter_is_named_by_its_index)
{
    static const struct {
        ew_param param;
        const char *rule;
    } rows[] = {
        {{.value = STR("c")}, "bad-parameter-name"},
        {{STR("b*"), STR("c")}, "bad-parameter-name"},
        {{STR("b"), .language = STR("d'")}, "bad-parameter-name"},
        {{STR("b"), STR("\r\n")}, "control"},
        {{STR("b"), STR("\xFF")}, "invalid-utf8"},
        {{STR("A"), STR("c")}, "duplicate-parameter"},
        {{.name = {NULL, 1}}, "null-argument"},
        {{.value = {NULL, 1}}, "null-argument"},
        {{.language = {NULL, 1}}, "null-argument"},
    };
    static const char *const bad_types[] = {"", "a/", "/b", "a b", "a/b/c", "a; b=c"};
    ew_buf out = {0};
    ew_error error;
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_param two[] = {{STR("a"), STR("b")}, rows[i].param};
        assert_int_not_equal(ew_params_write(LITERAL("a/b"), two, 2, NULL, &out, &error), EW_OK);
        assert_string_equal(error.rule, rows[i].rule);
        assert_true(error.has_item && error.item == 1 && out.len == 0);
    }
    for (size_t i = 0; i < EW_COUNT(bad_types); i++)
        assert_int_equal(
            ew_params_write(bad_types[i], strlen(bad_types[i]), NULL, 0, NULL, &out, NULL),
            EW_ERR_SYNTAX);
    assert_int_equal(ew_params_write(LITERAL("a"), NULL, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_params_write(LITERAL("a"), NULL, 0, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    const ew_param three[] = {
        {STR("a")}, {STR("a"), STR("b"), .is_overridden = true}, {STR("c"), STR("d")}};
    assert_int_equal(ew_params_write(LITERAL("a/b"), three, 3, NULL, &out, NULL), EW_OK);
    expect_text("", &out, "a/b; a=\"\"; c=d");
}

TEST(any_value_reads_back_strictly_from_short_lines)
{
    uint64_t seed = 2;
    ew_buf value = {0};
    ew_buf body = {0};
    ew_params params = {0};
    for (int round = 0; round < 3000; round++) {
        random_name(&seed, 120, &value);
        const ew_param param = {STR("filename"), {value.data, value.len}};
        const ew_mime_encode_options options = {.charset = round % 3 ? NULL : "gb18030"};
        ew_buf_clear(&body);
        assert_int_equal(ew_params_write(LITERAL("inline"), &param, 1, &options, &body, NULL),
                         EW_OK);
        assert_int_equal(ew_params_parse(body.data, body.len,
                                         &(ew_mime_decode_options){EW_MIME_STRICT}, &params, NULL),
                         EW_OK);
        assert_int_equal(params.count, 1);
        assert_string_equal(params.items->value.data, value.data);
        for (char *line = strtok(body.data, "\r\n"); line; line = strtok(NULL, "\r\n"))
            assert_true(strlen(line) <= 78);
    }
    ew_params_free(&params);
    ew_buf_free(&value);
    ew_buf_free(&body);
}
