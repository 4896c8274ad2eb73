/* What the parser accepts and refuses, and the tree that it makes. */
#include "support.h"

#include "selector/pseudo.h"

TEST(our_own_cases)
{
    json_t *const rows = parse_json_lines(read_file(TESTS_DIR "/selector/cases.jsonl", NULL));
    assert_int_equal(json_array_size(rows), 206);
    for (size_t i = 0; i < json_array_size(rows); i++)
        run_case(json_array_get(rows, i), NULL, 0);
    json_decref(rows);
}

TEST(an_error_says_what_was_expected_and_where)
{
    static const char *const rows[][2] = {
        {"a:hovr", "unknown pseudo-class \":hovr\" at byte 1"},
        {"::befor(a)", "unknown pseudo-element \"::befor\" at byte 0"},
        {"", "expected a selector, but the text ends at byte 0"},
        {"a > > b", "expected a selector, not \">\" at byte 4"},
        {"a(b)", "expected a selector, not \"a(\" at byte 0"},
        {"-->a", "expected a selector, not \"-->\" at byte 0"},
        {"a)", "expected a combinator, a comma or the end of the selector, not \")\" at byte 1"},
        {"a{", "expected a combinator, a comma or the end of the selector, not \"{\" at byte 1"},
        {"*|.a", "expected an element name or \"*\", not \".\" at byte 2"},
        {"#7up", "expected \"#\" and an identifier, not \"#7up\" at byte 0"},
        {".5cm", "expected a class name, not \"5cm\" at byte 1"},
        {": a", "expected a name after the colon, not \" \" at byte 1"},
        {"[*]", "expected an attribute name, not \"*\" at byte 1"},
        {"[a!=b]", "expected \"]\" or an operator such as \"=\", not \"!\" at byte 2"},
        {"[a=1]", "expected an identifier or a quoted string, not \"1\" at byte 3"},
        {"[a=b c]", "expected \"]\", or \"i\" or \"s\" and then \"]\", not \"c\" at byte 5"},
        {"svg|a", "undeclared namespace prefix \"svg\" at byte 0"},
        {":not", "expected an argument in parentheses after \":not\" at byte 0"},
        {":hover()", "expected no parentheses after \":hover\" at byte 0"},
        {"[a]b", "only the start of a compound can be the type selector \"b\" at byte 3"},
        {":not(::after)", "an argument cannot hold the pseudo-element \"::after\" at byte 5"},
        {":host(a>b)", "expected a single compound, without the combinator \">\" at byte 7"},
        {":has(:has(a))", ":has() cannot hold another \":has\" at byte 5"},
        {"::after.a", "this cannot follow the pseudo-element: \".a\" at byte 7"},
        {":nth-child(2n+a)", "expected An+B, such as \"2n+1\", not \"a\" at byte 14"},
        {":heading(n)", "expected an integer, not \"n\" at byte 9"},
        {":dir(a b)", "expected \")\", not \"b\" at byte 7"},
        {"a\xFF", "invalid UTF-8 \"\\xFF\" at byte 1"},
    };
    ew_buf sentence = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_selector *selector;
        ew_error error;
        assert_int_not_equal(
            ew_selector_parse(rows[i][0], strlen(rows[i][0]), NULL, &selector, &error), EW_OK);
        assert_null(selector);
        ew_error_format(&error, rows[i][0], strlen(rows[i][0]), &sentence);
        assert_written(&sentence, rows[i][1]);
    }
    ew_buf_free(&sentence);
}

#define SAME ""

/* Each row is a selector and its serialization: SAME, or NULL if it is invalid. */
static void run_rows(const char *const (*rows)[2], size_t count, const ew_selector_options *options)
{
    for (size_t i = 0; i < count; i++)
        assert_normal_form(str(rows[i][0]), options,
                           rows[i][1] && !*rows[i][1] ? rows[i][0] : rows[i][1]);
}

TEST(each_argument_has_its_grammar)
{
    static const char *const rows[][2] = {
        {"col||td, a|/**/|b, a|||b", "col || td, a || b, a || |b"},
        {"[a~/**/=b], [ */**/|/**/a]", "[a~=\"b\"], [*|a]"},
        {":/**/:/**/before", "::before"},
        {":lang(en,'*-CH')", ":lang(en, \"*-CH\")"},
        {":lang(en,)", NULL},
        {":nth-child(2 OF a)", ":nth-child(2 of a)"},
        {":nth-child(2 of ::before)", NULL},
        {":nth-child(+/**/n), :nth-col(\\6e-\\31)", ":nth-child(n), :nth-col(n-1)"},
        {":nth-child(n1)", NULL},
        {":nth-child(é)", NULL},
        {":nth-child(-)", NULL},
        {":nth-child(n- 1.0)", NULL},
        {":nth-child(99999999999999999999999n-99999999999999999999999)",
         ":nth-child(2147483647n-2147483648)"},
        {":nth-child(-2147483649n + 2147483648)", ":nth-child(-2147483648n+2147483647)"},
        {":heading(+1,99999999999)", ":heading(1, 2147483647)"},
        {"::part( a/**/b  c )", "::part(a b c)"},
        {"::part(a, b)", NULL},
        {":active-view-transition-type(a,b)", ":active-view-transition-type(a, b)"},
        {":current, :current(a,b.c)", ":current, :current(a, b.c)"},
        {"::cue(a b)", NULL},
        {":host-context(a), ::slotted(:has(a b))", SAME},
        {"*:host, *:host-context(a)", SAME},
        {"::picker(select):popover-open", SAME},
        {"::picker(a)", NULL},
        {"::scroll-button(*):disabled, ::scroll-button(inline-end)", SAME},
        {"::scroll-button(1)", NULL},
        {"::column::scroll-marker:target-current", SAME},
        {"::view-transition-old(a.b/**/.c):only-child", "::view-transition-old(a.b.c):only-child"},
        {"::view-transition-new(.a)", "::view-transition-new(*.a)"},
        {"::view-transition-new(a .b)", NULL},
        {"::view-transition-new(a.)", NULL},
        {"::view-transition-new()", NULL},
    };
    run_rows(rows, EW_COUNT(rows), NULL);
}

TEST(forgiven_text_is_closed_and_cannot_end_a_style_element)
{
    static const char *const rows[][2] = {
        {":is( a!  /* b */ ,,c)", ":is(a!, , c)"},
        {":is(:not([a=(,)], {)}), b)", SAME},
        {":is(.url(a\"), b)", SAME},
        {":is(a, \"x", ":is(a, \"x\")"},
        {":is(![{('a\\", ":is(![{('a')}])"},
        {":is(!a\\", ":is(!a\\\xEF\xBF\xBD)"},
        {":is(url(a\\", ":is(url(a\\\xEF\xBF\xBD))"},
        {":is(\"a\n, \\\n)", SAME},
        {":is(</style>)", ":is(\\3c /style>)"},
        {":is('\\</', '\\\\<!', !/*</*/!)", ":is('\\3c /', '\\\\\\3c !', !/*\\3c /*/!)"},
        {":is(</**/a)", ":is(\\3c !/**/a)"},
        {":is(<!--url(a\"), <!-- a, <!--)", ":is(\\3c !-- url(a\"), \\3c !-- a, \\3c !--)"},
        {"[a='<\\!-- <\\\n/ < / a!']", "[a=\"\\3c !-- \\3c / \\3c  / a!\"]"},
        {":has(:is(:has(a)))", SAME},
    };
    run_rows(rows, EW_COUNT(rows), NULL);
    assert_normal_form((ew_str){LITERAL(":is(!\0)[a='\0']")}, NULL,
                       ":is(!\xEF\xBF\xBD)[a=\"\xEF\xBF\xBD\"]");
}

TEST(deep_combinators_and_noncharacters)
{
    const ew_selector_options lenient = {.flags = EW_SELECTOR_LENIENT};
    assert_normal_form(str("a>>>b/DEEP/c>d"), &lenient, "a >>> b /deep/ c > d");
    assert_normal_form(str("a/deep/*"), &lenient, NULL);
    assert_normal_form(str("a>>>b"), NULL, NULL);
    assert_normal_form(str("a\xEF\xBF\xBE"), NULL, "a\\fffe ");
    assert_normal_form(str("\xEF\xBF\xBD\xEF\xBF\xBF"), NULL, "\xEF\xBF\xBD\\ffff ");
    assert_normal_form(str(":is(!\r\f!)"), NULL, ":is(!\r\n\n!)");
}

TEST(vendors_names_parse_by_default)
{
    static const char *const rows[][2] = {
        {"a:-MOZ-focusring", "a:-moz-focusring"},
        {"::-webkit-scrollbar-thumb:horizontal:not(:hover)", SAME},
        {"::selection:window-inactive", SAME},
        {":-webkit-any( a,b ), :-x-y()", ":-webkit-any(a,b), :-x-y()"},
        {"::-webkit-scrollbar a", NULL},
        {"::-webkit-scrollbar:first-child", NULL},
        {":-moz", NULL},
        {":-moz-", NULL},
        {":--a-b", NULL},
        {":hoverhoverhoverhoverhoverhoverhoverhoverhover", NULL},
        {":hovér", NULL},
    };
    run_rows(rows, EW_COUNT(rows), NULL);
}

TEST(flags_widen_the_grammar)
{
    static const char *const lenient[][2] = {
        {":global(.a  b) ::v-deep > c:deep", SAME},
        {"svg|a[xlink|href]", SAME},
        {":contains(1", ":contains(1)"},
        {":url(a)", NULL},
        {"a >", NULL},
    };
    static const char *const contains[][2] = {
        {":contains( 'a' ):contains(b)", ":contains(\"a\"):contains(b)"}, {":contains(1)", NULL}};
    static const char *const nested[][2] = {
        {":is(!&), :is(!)", ":is(!&), & :is(!)"}, {"|| a", "& || a"}, {":is(> a)", "& :is(> a)"}};
    run_rows(lenient, EW_COUNT(lenient), &(ew_selector_options){.flags = EW_SELECTOR_LENIENT});
    run_rows(contains, EW_COUNT(contains),
             &(ew_selector_options){.flags = EW_SELECTOR_ALLOW_CONTAINS});
    run_rows(nested, EW_COUNT(nested), &(ew_selector_options){.flags = EW_SELECTOR_NESTED});
}

TEST(a_prefix_is_written_only_where_it_matters)
{
    const ew_selector_namespace declared[] = {{str("é"), str("urn:a")},
                                              {str("bb"), str("urn:b")},
                                              {str("long"), str("urn:long")},
                                              {str(""), str("urn:a")}};
    static const char *const without_default[][2] = {
        {"\\e9|a, *|b, [bb|c], bb|*.d", "é|a, b, [bb|c], bb|*.d"},
        {"b|a", NULL},
        {"bbb|a", NULL},
        {"BB|a", NULL}};
    static const char *const with_default[][2] = {
        {"é|a, *|b, bb|c, long|d, |e, é|*.f, [é|g]", "a, *|b, bb|c, long|d, |e, .f, [é|g]"},
        {":is(*.a *.b)", ":is(.a *.b)"}};
    run_rows(without_default, EW_COUNT(without_default),
             &(ew_selector_options){.namespaces = declared, .namespace_count = 3});
    run_rows(with_default, EW_COUNT(with_default),
             &(ew_selector_options){.namespaces = declared, .namespace_count = 4});
}

TEST(every_name_in_the_table_is_found)
{
    for (ew_pseudo_id id = 0; id < EW_PSEUDO_VENDOR_CLASS; id++) {
        const unsigned colons = ew_pseudos[id].colons == EW_ONE_COLON ? 1 : 2;
        assert_int_equal(strlen(ew_pseudos[id].name), ew_pseudos[id].len);
        assert_int_equal(ew_find_pseudo(str(ew_pseudos[id].name), colons), id);
    }
}

TEST(specificity_follows_each_pseudos_own_rule)
{
    static const struct {
        const char *text;
        ew_specificity wanted;
    } rows[] = {{"::view-transition-old(*)", {0, 0, 0}},
                {"::view-transition-old(*.a)", {0, 0, 1}},
                {"::view-transition-old(a)", {0, 0, 1}},
                {"::cue(#a):hover", {0, 1, 1}},
                {":current(#a):host-context(b)", {0, 2, 1}},
                {"&:-moz-any(#a)", {0, 1, 0}},
                {"a, .b, c d", {0, 1, 0}}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_selector *const selector = parsed(rows[i].text, 0);
        const ew_specificity got = ew_selector_specificity(selector, 0);
        assert_memory_equal(&got, &rows[i].wanted, sizeof got);
        ew_selector_free(selector);
    }
}
