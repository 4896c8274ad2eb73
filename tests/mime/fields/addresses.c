#include "fields.h"

/* Each mailbox as "group:name|address !defect". Strict mode must fail just when there is
 * a defect. */
static void expect_read(const char *fallback, row r)
{
    ew_address_list list = {0};
    ew_buf got = {0};
    ew_error error;
    ew_mime_decode_options options = {.fallback_charset = fallback};
    const size_t len = strlen(r.in);
    assert_int_equal(ew_address_parse(before_guard_page(r.in, len), len, &options, &list, &error),
                     EW_OK);
    for (size_t i = 0; i < list.count; i++) {
        const ew_mailbox *const m = &list.items[i];
        ew_put_string(&got, i > 0 ? " + " : "");
        ew_put_string(&got, m->group.data);
        ew_put_string(&got, m->group_number > 0 ? ":" : "");
        ew_put_string(&got, m->name.data);
        ew_put_string(&got, m->is_empty_group ? "(empty)" : "|");
        ew_put_string(&got, m->address.data);
        describe_defects(&got, m->defects);
    }
    expect_text(r.in, &got, r.want);
    options.flags = EW_MIME_STRICT;
    assert_int_equal(ew_address_parse(r.in, len, &options, &list, NULL),
                     error.defects ? EW_ERR_DEFECT : EW_OK);
    assert_true(!error.defects || list.count == 0);

    ew_error shown;
    options.flags = 0;
    assert_int_equal(ew_field_decode(LITERAL("To"), r.in, len, &options, &got, &shown), EW_OK);
    assert_int_equal(error.defects & ~shown.defects & EW_MIME_UNTRUSTED_MAILBOX, 0);
    ew_buf_free(&got);
    ew_address_list_free(&list);
}

TEST(sound_and_obsolete_lists_have_no_defect)
{
    static const row rows[] = {
        {"", ""},
        {" , (only a comment) ,\r\n", ""},
        {"a.b@c.d,e@f", "|a.b@c.d + |e@f"},
        {"Desk (day (and) night) Two <a(x) . b @ (y) c . d> (z)", "Desk Two|a.b@c.d"},
        {"Front\t \r\n\tDesk\r\n Two \"\" <a@b>", "Front Desk Two |a@b"},
        {"\"a\\\\\r\n b\"c <\"x\r\n y\".z@b>", "a\\ bc|\"x y\".z@b"},
        {"<a@b> ( Night\\) ) (Shift)", "Night)  Shift|a@b"},
        {"(before) a@b ()", "|a@b"},
        {"\"q(\"@b (Name)", "Name|\"q(\"@b"},
        {"<,@one.example, ,@[192.0.2.1] :a@b>", "|a@b"},
        {"a@[IPv6:2001:db8::1], b@c", "|a@[IPv6:2001:db8::1] + |b@c"},
        {"One:;, One: a@b, c@d;, e@f", "One:(empty) + One:|a@b + One:|c@d + |e@f"},
        {"=?utf-8?Q?B=C3=BCro?= : (nobody) ;", "Büro:(empty)"},
        {"\"=\\?utf-8?Q?a?=\" <a@b>", "=?utf-8?Q?a?=|a@b"},
        {"a=?b@c, a@[x\\y], a@[x\\]\\[y]", "|a=?b@c + |a@[x\\y] + |a@[x\\]\\[y]"},
        {"Desk (x\r\n y) <a@b>", "Desk|a@b"},
        {"\"'a.b@C'\" <a.b@c>, \"Sales @ North\" <a@b>, \"@desk, Desk@\" <a@b>",
         "'a.b@C'|a.b@c + Sales @ North|a@b + @desk, Desk@|a@b"},
        {"\"“a@Bücher.example”, a@bücher.example.\" <a@xn--bcher-kva.example>",
         "“a@Bücher.example”, a@bücher.example.|a@xn--bcher-kva.example"},
        {"Who? Me. <a@b>", "Who? Me.|a@b"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
}

TEST(doubtful_mailboxes_are_flagged_and_their_neighbours_are_not)
{
    static const row rows[] = {
        {"A <a@b> <c@d>, e@f", "A|a@b !ambiguous-mailbox + |e@f"},
        {"a@b <c@d>", "a@b|c@d !ambiguous-mailbox !address-in-name"},
        {"<a@b> c@d (e)", "|a@b !ambiguous-mailbox"},
        {"a@b@c", "|a@b@c !ambiguous-mailbox"},
        {"@x:a@b", "|@x:a@b !ambiguous-mailbox !bad-address !punctuation"},
        {"<@ü:a@b>", "|@ü:a@b !ambiguous-mailbox !bad-address"},
        {"a@b c@d", "|a@b c@d !ambiguous-mailbox !bad-address"},
        {"<@x a@b :c@d>", "|@x a@b :c@d !ambiguous-mailbox !bad-address"},
        {"x@y, \"A <a@b>, c@d", "|x@y + \"A|a@b !unclosed + |c@d !unclosed"},
        {"A (x <a@b>, c@d", "A (x|a@b !unclosed + |c@d !unclosed"},
        {"A <a@b, c@d", "A|a@b !unclosed + |c@d"},
        {"I <3 <a@b>", "I <3|a@b !unclosed !ambiguous-mailbox"},
        {"=?utf-8?Q?x_<a@b>?= <c@d>", "=?utf-8?Q?x_|a@b !broken-word !ambiguous-mailbox"},
        {"<>, <root>, root, Front Desk, a@", "| !no-domain + |root !no-domain + |root !no-domain + "
                                             "Front Desk| !no-domain + |a@ !no-domain"},
        {"a..b@c, a.@c, a@c., @c, a@\"c\", <mailto:a@b>",
         "|a..b@c !bad-address + |a.@c !bad-address + |a@c. !bad-address + |@c !bad-address + "
         "|a@\"c\" !bad-address + |mailto:a@b !bad-address"},
        {"Front Desk a@b", "|Front Desk a@b !bad-address"},
        {"a@b; c@d", "|a@b !punctuation + |c@d"},
        {"[List:1] A\\ <a@b>, [B <c@d>", "[List:1] A\\|a@b !punctuation + [B|c@d !punctuation"},
        {"undisclosed-recipients:", "undisclosed-recipients:(empty) !punctuation"},
        {"G: Re: A <a@b>;", "G:Re: A|a@b !punctuation"},
        {": a@b;", ":|a@b !punctuation"},
        {"=?utf-8?Q?a,b?= <a@b>", "a,b|a@b !word-special"},
        {"\"=?utf-8?Q?a?=\" <a@b>", "a|a@b !misplaced-word"},
        {"=?a,b?Q?c?= <a@b>", "c|a@b !unknown-charset !ambiguous-mailbox !punctuation"},
        {"=?utf-8?Q?a_(b?= =?utf-8?Q?c)?= (d) <a@b>", "a (bc)|a@b !word-special"},
        {"=?utf-8?Q?(?= <a@b>, =?utf-8?Q?)?= <c@d>",
         "(|a@b !ambiguous-mailbox !word-special + )|c@d !word-special"},
        {"a@b, Tools, Parts, and More <c@d>",
         "|a@b + Tools, Parts, and More|c@d !ambiguous-mailbox !punctuation"},
        {"root (Cron), Acme, Inc. <a@b>",
         "Cron|root !no-domain + Acme, Inc.|a@b !ambiguous-mailbox !punctuation"},
        {"Desk, Sales, a@b, A <c@d>", "|Desk !no-domain + |Sales !no-domain + |a@b + A|c@d"},
        {"Desk, G: a@b;", "|Desk !no-domain + G:|a@b"},
        {"A <<a@b>>, B < <c@d>, e@f> (g)", "A|a@b !ambiguous-mailbox + B|c@d !ambiguous-mailbox + "
                                           "g|e@f !ambiguous-mailbox !punctuation"},
        {"<a@b, c@d>", "|a@b !unclosed + |c@d !ambiguous-mailbox !punctuation"},
        {"=?utf-8?Q?a.b?=@c, A <a@=?utf-8?B?Yg==?=>",
         "|=?utf-8?Q?a.b?=@c !word-in-address + A|a@=?utf-8?B?Yg==?= !word-in-address"},
        {"\"a@c\" <a@b>, a@b (xa@b), \"a@b, \\\"c\\\"@[d]\" <a@b>",
         "a@c|a@b !address-in-name + xa@b|a@b !address-in-name + a@b, \"c\"@[d]|a@b "
         "!address-in-name"},
        {"\"a@b\" <long@b>, \"a@xn--a\" <a@b>, \"a@b\" <a@xn--a>",
         "a@b|long@b !address-in-name + a@xn--a|a@b !address-in-name + a@b|a@xn--a "
         "!address-in-name"},
        {"A (x\r\nBcc: y) <a@b>, B (x\r\n y) <c@d>", "A|a@b !control + B|c@d"},
        {"a@[x\\@y]", "|a@[x\\@y] !ambiguous-mailbox !bad-address !punctuation"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
}

TEST(an_address_is_never_repaired_into_another)
{
    static const row rows[] = {
        {"A\001B <a\001@b>", "A B|a\uFFFD@b !control !bad-address"},
        {"a@b\nBcc", "|a@b\uFFFDBcc !control !bad-address"},
        {"a\xC2\x85@b, \xFF@b",
         "|a\uFFFD@b !control !bad-address + |\uFFFD@b !malformed-bytes !bad-address"},
        {"a\xE2\x80\xAE\xE2\x80\xAC@b", "|a\xE2\x80\xAE\xE2\x80\xAC@b !bidi-override !bad-address"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
}

TEST(bytes_of_legacy_characters_are_not_punctuation)
{
    expect_read("shift_jis", (row){"\"\xB1\x83\\\" <a@b>, \x83@ <c@d>",
                                   "ｱソ|a@b !raw-charset + ァ|c@d !raw-charset"});
    expect_read("shift_jis", (row){"\xB1@b", "|\uFFFD@b !malformed-bytes !bad-address"});
    expect_read("big5", (row){"\"\xB3\\\" <a@b>", "許|a@b !raw-charset"});
    expect_read("latin1", (row){"B\xFCro <a@b>", "Büro|a@b !raw-charset"});
    expect_read(NULL, (row){"\033$B<uIU\033(B <a@b>, \033(I1\033(J <c@d>",
                            "受付|a@b !raw-charset + ｱ|c@d !raw-charset"});
    expect_read(NULL, (row){"\033$A \033x <a@b>, c@d\033",
                            " $A  x|a@b !control + |c@d\uFFFD !control !bad-address"});
}

TEST(a_mailbox_has_its_parts_and_its_place)
{
    static const char body[] = "G: A <\"a@b\"@c.d> (x) ;, e@f@g";
    ew_address_list list = {0};
    assert_int_equal(ew_address_parse(LITERAL(body), NULL, &list, NULL), EW_OK);
    const ew_mailbox *const m = list.items;
    assert_int_equal(m->local_part.len, 5);
    assert_memory_equal(m->local_part.data, "\"a@b\"", 5);
    assert_string_equal(m->domain.data, "c.d");
    assert_true(m->span.offset == 3 && m->span.length == 17 && m->group_number == 1);
    assert_true(m[1].domain.len == 0 && m[1].local_part.len == 5 && m[1].group_number == 0);

    assert_int_equal(ew_address_parse(m->name.data, 1, NULL, &list, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_address_parse(NULL, 1, NULL, &list, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_address_parse(NULL, 0, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_address_parse(NULL, 0, &(ew_mime_decode_options){.flags = 64}, &list, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_address_parse(NULL, 0, NULL, &list, NULL), EW_OK);
    ew_address_list_free(&list);
    ew_address_list_free(NULL);
}

static ew_status make_comparable(const char *address, size_t len,
                                 const ew_mime_encode_options *unused, ew_buf *out, ew_error *error)
{
    (void)unused;
    return ew_address_comparable(address, len, out, error);
}

TEST(two_spellings_of_an_address_have_one_comparable_form)
{
    static const row rows[] = {
        {"Info@Bücher.EXAMPLE", "Info@xn--bcher-kva.example"},
        {"\"a\".\"\\b\" (c) @ D", "a.b@d"},
        {"\"a\\ \\\"\".b@[IPv6:::A]", "\"a \\\".b\"@[ipv6:::a]"},
        {"\"\"@b", "\"\"@b"},
        {"", "no-domain at []"},
        {"a@b>", "bad-address at [a@b>]"},
        {"a@b@c", "ambiguous-mailbox at [a@b@c]"},
        {"a@xn--a", "V7 at []"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_encoded(make_comparable, NULL, rows[i]);
    assert_int_equal(ew_address_comparable(LITERAL("a@b"), NULL, NULL), EW_ERR_ARGUMENT);
}

TEST(a_decoded_list_is_quoted_again)
{
    static const row rows[] = {
        {"\"Desk\"  <a@b>(x),\r\n\tc@d", "\"Desk\"  <a@b>(x),\tc@d"},
        {"=?utf-8?Q?B=C3=BCro_Nord?= <a@b>, =?utf-8?Q?=22a=2C=5C?= <c@d>",
         "Büro Nord <a@b>, \"\\\"a,\\\\\" <c@d>"},
        {"=?utf-8?Q?=3D=3Futf-8=3FQ=3Fa=3F=3D?= <a@b>", "\"=\\?utf-8?Q?a?=\" <a@b>"},
        {"=?utf-8?Q?_a?= (=?utf-8?Q?=29?=) <a@b> (c) ()", "\" a\" (\\)) <a@b> (c)"},
        {"=?utf-8?Q?G=3B?= : a@b (=?utf-8?Q?=C3=BC?=);", "\"G;\" : a@b (ü);"},
        {"=?utf-8?Q?a=40b?=, \"\" (ü), (ü)", "\"a@b\", \"\" (ü), (ü)"},
        {"=?utf-8?Q?a?= <=?utf-8?Q?b?=@c> <d@e>", "a <=?utf-8?Q?b?=@c> <d@e>"},
        {"=?utf-8?Q?a?= <a@b>, \"x, =?utf-8?Q?=2C?= <c@d>", "a <a@b>, \"x, =?utf-8?Q?=2C?= <c@d>"},
        {"=?utf-8?Q?a_(b)?=, Inc. <a@b>", "\"a (b), Inc.\" <a@b>"},
        {"a\177@b", "a\uFFFD@b"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_shown("cC", NULL, rows[i]);
}

TEST(typed_lists_are_read_as_people_mean_them)
{
    static const row rows[] = {
        {"", ""},
        {"Büro, Nord <info@bücher.example>",
         "=?utf-8?B?QsO8cm8s?= Nord <info@xn--bcher-kva.example>"},
        {"Desk, Sales, East <a@B.Example>; c@d,, <e@f>,",
         "\"Desk, Sales, East\" <a@B.Example>, c@d, e@f"},
        {"de Vries, J. <a@b>", "\"de Vries, J.\" <a@b>"},
        {"Desk (East) <a@b> (nights)", "\"Desk (East)\" <a@b> (nights)"},
        {"a@b (Desk), \"x y\"@[192.0.2.1]", "Desk <a@b>, \"x y\"@[192.0.2.1]"},
        {"Re: Desk <a@b>", "\"Re: Desk\" <a@b>"},
        {"Crew: a@b, c@d", "Crew: a@b, c@d;"},
        {"Büro: A <a@b>; None:;", "=?utf-8?B?QsO8cm8=?= : A <a@b>;, None:;"},
        {"\"NET\\desk \\\"1\\\"\" <a@b>", "\"NET\\\\desk \\\"1\\\"\" <a@b>"},
        {"=?utf-8?Q?a?= <a@b>", "=?utf-8?B?PT91dGYtOD9RP2E/PQ==?= <a@b>"},
        {"Front Desk <front.desk@example.org>, Back Office <back.office@example.org>, Büro <a@b>",
         "Front Desk <front.desk@example.org>,\r\n Back Office <back.office@example.org>,\r\n "
         "=?utf-8?B?QsO8cm8=?= <a@b>"},

        {"root, Desk <a@b>", "ambiguous-mailbox at [root, Desk <a@b>]"},
        {"Desk, Crew: a@b;", "ambiguous-mailbox at [Desk, Crew]"},
        {"a@b, Desk, c@d", "no-domain at [Desk]"},
        {"Desk <root>", "no-domain at [<root>]"},
        {"A <a@b> B <c@d>", "ambiguous-mailbox at [A <a@b> B <c@d>]"},
        {"\"Desk <a@b>", "unclosed at [\"Desk <a@b>]"},
        {"Dr. info@example.org", "bad-address at [Dr. info@example.org]"},
        {":;", "no-group-name at []"},
        {"Desk <büro@b>", "smtputf8 at [<büro@b>]"},
        {"a@b\r\nBcc: c@d", "control at [\r]"},
        {"B\xFCro <a@b>", "invalid-utf8 at [\xFC]"},
        {"a@b，c", "forbidden-code-point at [a@b，c]"},
        {"A <a@xn--a.example>", "V7 at [<a@xn--a.example>]"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_encoded(ew_address_encode, NULL, rows[i]);
}

TEST(options_apply_to_typed_lists)
{
    static const struct {
        ew_mime_encode_options options;
        row row;
    } rows[] = {
        {{.flags = EW_MIME_SMTPUTF8}, {"ü <ü@ü.example>", "=?utf-8?B?w7w=?= <ü@xn--tda.example>"}},
        {{.flags = EW_MIME_KEEP_WORDS}, {"=?utf-8?Q?a?= <a@b>", "=?utf-8?Q?a?= <a@b>"}},
        {{.flags = EW_MIME_REPLACE_CONTROLS}, {"A\nB <a@b>", "A B <a@b>"}},
        {{.flags = EW_MIME_REPLACE_CONTROLS}, {"<a\n@b>", "control at [\n]"}},
        {{.flags = EW_MIME_KEEP_WORDS}, {"=?utf-8?Q?a_(b)?= <a@b>", "a =?utf-8?B?KGIp?= <a@b>"}},
        {{.flags = EW_MIME_LOCAL_USERS},
         {"root, A <a@b>, Root; B <adm>, lp (C)", "root, A <a@b>, <Root>, B <adm>, C <lp>"}},
        {{.flags = EW_MIME_LOCAL_USERS}, {"Büro", "no-domain at [Büro]"}},
        {{.charset = "iso-8859-1"}, {"Büro <a@b>", "=?iso-8859-1?Q?B=FCro?= <a@b>"}},
        {{.charset = "iso-8859-1"}, {"a@b, € <a@b>", "unmappable at [€ <a@b>]"}},
        {{.column = 75, .folding = EW_MIME_FOLD_LF}, {"a@b, c@d", "a@b,\n c@d"}},
        {{.column = 75, .folding = EW_MIME_FOLD_NONE}, {"a@b, c@d", "a@b, c@d"}},
        {{.context = EW_MIME_CONTEXT_PHRASE}, {"", "bad-option at []"}},
        {{.room_after = 1}, {"", "bad-option at []"}},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_encoded(ew_address_encode, &rows[i].options, rows[i].row);
}

TEST(mailboxes_are_written_in_their_groups)
{
    static const ew_mailbox all[] = {
        {STR("A, B"), STR("a@b")},
        {.address = STR("\"c\\\"\"@d"), .group = STR("G")},
        {.address = STR("e@f"), .group = STR("G")},
        {.address = STR("g@h"), .group = STR("G"), .group_number = 2},
        {.group = STR("G"), .group_number = 2, .is_empty_group = true},
        {.address = STR("i@j")},
    };
    ew_buf out = {0};
    assert_int_equal(ew_address_write(all, EW_COUNT(all), NULL, &out, NULL), EW_OK);
    expect_text("", &out, "\"A, B\" <a@b>, G: \"c\\\"\"@d, e@f;, G: g@h;, G:;, i@j");
}

TEST(a_bad_mailbox_is_named_by_its_index)
{
    static const struct {
        ew_mailbox mailbox;
        const char *rule;
    } rows[] = {
        {{.name = STR("A")}, "no-domain"},
        {{.address = STR("a@")}, "no-domain"},
        {{.address = STR("@b")}, "bad-address"},
        {{.address = STR("a b@c")}, "bad-address"},
        {{.address = STR("\"a@b")}, "bad-address"},
        {{.address = STR("a@b.")}, "bad-address"},
        {{.address = STR("a@b,c")}, "forbidden-code-point"},
        {{.address = STR("a@b>, <c@d")}, "forbidden-code-point"},
        {{.address = STR("a@[\r\n ]")}, "forbidden-code-point"},
        {{.address = STR("\"\r\n\"@b")}, "control"},
        {{.address = STR("a@[x\\]y]")}, "forbidden-code-point"},
        {{.address = STR("a\xE2\x80\xAE\xE2\x80\xAC@b")}, "bad-address"},
        {{.address = STR("=?utf-8?Q?a?=@b")}, "word-in-address"},
        {{.address = STR("ü@b")}, "smtputf8"},
        {{STR("A\r\nBcc: c@d"), STR("a@b")}, "control"},
        {{.address = STR("a@b"), .group = STR("\n")}, "control"},
        {{.is_empty_group = true}, "no-group-name"},
        {{.name = {NULL, 1}}, "null-argument"},
        {{.address = {NULL, 1}}, "null-argument"},
        {{.group = {NULL, 1}}, "null-argument"},
    };
    ew_buf out = {0};
    ew_error error;
    ew_buf_append(&out, LITERAL("To: "));
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_mailbox two[] = {{.address = STR("a@b")}, rows[i].mailbox};
        assert_int_not_equal(ew_address_write(two, 2, NULL, &out, &error), EW_OK);
        assert_string_equal(error.rule, rows[i].rule);
        assert_true(error.has_item && error.item == 1);
        assert_string_equal(out.data, "To: ");
    }
    assert_int_equal(ew_address_write(&(ew_mailbox){.name = {out.data, 2}}, 1, NULL, &out, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_address_write(NULL, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_address_write(NULL, 0, NULL, &out, NULL), EW_OK);
    ew_buf_free(&out);
}

TEST(any_names_read_back_soundly_from_short_lines)
{
    uint64_t seed = 1;
    ew_buf name = {0};
    ew_buf body = {0};
    ew_address_list list = {0};
    for (int round = 0; round < 3000; round++) {
        random_name(&seed, 30, &name);
        const ew_str text = {name.data, name.len};
        const ew_mailbox two[] = {{text, STR("a@example.org")},
                                  {text, STR("b@example.org"), .group = text}};
        ew_buf_clear(&body);
        ew_buf_append(&body, LITERAL("Reply-To: "));
        assert_int_equal(ew_address_write(two, 2, NULL, &body, NULL), EW_OK);
        ew_error error;
        assert_int_equal(ew_address_parse(body.data + 9, body.len - 9, NULL, &list, &error), EW_OK);
        assert_int_equal(error.defects & ~EW_MIME_DEFECT_ADDRESS_IN_NAME, 0);
        assert_int_equal(list.count, 2);
        assert_string_equal(list.items[0].name.data, name.data);
        assert_string_equal(list.items[1].name.data, name.data);
        assert_string_equal(list.items[1].group.data, name.data);
        for (char *line = strtok(body.data, "\r\n"); line; line = strtok(NULL, "\r\n"))
            assert_true(strlen(line) <= 76 || !strstr(line, "=?"));
    }
    ew_address_list_free(&list);
    ew_buf_free(&name);
    ew_buf_free(&body);
}

TEST(what_is_shown_undecoded_still_has_the_defects_of_its_names)
{
    /* Shown as it is, the rest lies in the raw ISO-2022-JP that the first name opens. */
    static const char body[] = "\033$B <a@b, G\1:;";
    ew_buf out = {0};
    ew_error error;
    assert_int_equal(ew_field_decode(LITERAL("To"), LITERAL(body), NULL, &out, &error), EW_OK);
    assert_true(error.defects & EW_MIME_DEFECT_CONTROL);
    ew_buf_free(&out);
}

TEST(a_name_may_hold_its_own_address_between_any_quotation_marks)
{
    static const row rows[] = {
        {"\"«a@b»\" <a@b>", "«a@b»|a@b"},     {"\"“a@b”\" <a@b>", "“a@b”|a@b"},
        {"\"「a@b」\" <a@b>", "「a@b」|a@b"}, {"\"（a@b）\" <a@b>", "（a@b）|a@b"},
        {"\"a@b.\" <a@b>", "a@b.|a@b"},       {"\"c+a@b\" <a@b>", "c+a@b|a@b !address-in-name"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
}

TEST(a_route_is_dropped_only_if_it_is_whole)
{
    static const row rows[] = {
        {"<@[192.0.2.1]:a@b>", "|a@b"},
        {"<:a@b>", "|:a@b !bad-address"},
        {"<@>", "|@ !no-domain !bad-address"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_read(NULL, rows[i]);
}

TEST(more_legacy_bytes_are_not_punctuation)
{
    expect_read("gbk", (row){"\"\x81\\\" <a@b>", "乗|a@b !raw-charset"});
    expect_read(
        "gbk",
        (row){
            "\"\xFF\" <a@b>, \"\x81\" <c@d>",
            "\uFFFD|a@b !raw-charset !malformed-bytes + \uFFFD|c@d !raw-charset !malformed-bytes"});
    expect_read(NULL, (row){"A\tB\1 <a@b>", "A B |a@b !control"});
}

TEST(comments_are_shown_only_if_they_have_text)
{
    expect_shown("To", NULL, (row){"é () <a@b>", "é <a@b>"});
    expect_shown("To", NULL, (row){"\"é@b\" <a@b> (c)", "\"é@b\" <a@b> (c)"});
    expect_shown("To", NULL, (row){"é <a@b> (c@d)", "é <a@b> (c@d)"});
    expect_shown("To", NULL, (row){"\"é\\?\" <a@b>", "é? <a@b>"});
}

TEST(colons_and_commas_after_a_first_colon_are_not_in_the_name)
{
    expect_encoded(ew_address_encode, NULL, (row){"Re: Fw: A <a@b>", "\"Re: Fw: A\" <a@b>"});
    expect_encoded(ew_address_encode, NULL, (row){"G: A, B <a@b>", "G: \"A, B\" <a@b>;"});
    expect_encoded(ew_address_encode, NULL, (row){"G: a@b;, H: c@d;", "G: a@b;, H: c@d;"});
}

TEST(a_local_user_is_a_plain_name_in_ascii)
{
    static const ew_mailbox users[] = {
        {.address = STR("")}, {.address = STR("\"a\"")}, {.address = STR("é")}};
    const ew_mime_encode_options options = {.flags = EW_MIME_LOCAL_USERS};
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(users); i++) {
        ew_error error;
        assert_int_equal(ew_address_write(&users[i], 1, &options, &out, &error), EW_ERR_SYNTAX);
        assert_string_equal(error.rule, "no-domain");
    }
    const ew_mailbox others[] = {{.address = STR("A@b")}, {.address = STR("\"a\tb\"@c")}};
    assert_int_equal(ew_address_write(others, EW_COUNT(others), &options, &out, NULL), EW_OK);
    expect_text("", &out, "A@b, \"a\tb\"@c");
}

TEST(groups_are_told_apart_by_their_text_wherever_it_lies)
{
    static const char names[] = "GG";
    static const ew_mailbox all[] = {{.address = STR("a@b"), .group = {names, 1}},
                                     {.address = STR("c@d"), .group = {names + 1, 1}},
                                     {.address = STR("e@f"), .group = {names, 1}},
                                     {.address = STR("g@h"), .group = {names, 2}}};
    ew_buf out = {0};
    assert_int_equal(ew_address_write(all, EW_COUNT(all), NULL, &out, NULL), EW_OK);
    expect_text("", &out, "G: a@b, c@d, e@f;, GG: g@h;");
}
