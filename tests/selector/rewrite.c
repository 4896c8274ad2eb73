/* ew_selector_resolve() and ew_selector_scope(). */
#include "support.h"

TEST(resolve_puts_the_parent_for_each_ampersand)
{
    static const char *const rows[][3] = {
        {".a", ".b", ":is(.a) .b"},
        {"a,b", ">c ,&:hover,d&", ":is(a, b) >c ,:is(a, b):hover,d:is(a, b)"},
        {"a b", "+ & :not(&&)", ":is(a b) + :is(a b) :not(:is(a b):is(a b))"},
        {"a", "[b='&'] \\&", ":is(a) [b='&'] \\&"},
        {"a", ":global(& '&') :is(&b)", ":global(:is(a) '&') :is(&b)"},
        {"[a='</", "&/* <!-- */[b='</", ":is([a=\"\\3c /\"])/* \\3c !-- */[b='\\3c /']"},
        {"&.a", "b", ":is(&.a) b"},
    };
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_selector *const parent = parsed(rows[i][0], 0);
        ew_selector *const nested = parsed(rows[i][1], EW_SELECTOR_NESTED | EW_SELECTOR_LENIENT);
        assert_int_equal(ew_selector_resolve(nested, parent, &out, NULL), EW_OK);
        assert_written(&out, rows[i][2]);
        ew_selector_free(nested);
        ew_selector_free(parent);
    }
    ew_buf_free(&out);
}

/* `wanted` is the result, or the rule that is broken. */
static void assert_scoped(const char *prefix_text, const char *name_prefix, const char *text,
                          const char *wanted)
{
    ew_selector *const prefix = parsed(prefix_text, 0);
    ew_selector *const selector = parsed(text, EW_SELECTOR_LENIENT);
    ew_buf out = {0};
    ew_error error;
    const ew_status status = ew_selector_scope(
        selector, prefix, &(ew_selector_scope_options){.name_prefix = str(name_prefix)}, &out,
        &error);
    assert_string_equal(status == EW_OK ? out.data : error.rule, wanted);
    ew_buf_free(&out);
    ew_selector_free(selector);
    ew_selector_free(prefix);
}

TEST(the_documents_root_becomes_the_prefix)
{
    static const char *const rows[][2] = {
        {"a>b,*", "#m a>b,#m *"},
        {"html, BODY, :root, *:root, html:root, x|body", "#m, #m, #m, #m, #m, #m"},
        {"html body p, :root>body>p, html p", "#m p, #m>p, #m p"},
        {"html.a > body[b]:hover::before", "#m.a[b]:hover::before"},
        {".a:root.b c", "#m.a.b c"},
        {"body body, a body, div:root", "#m body, #m a body, #m div:root"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        assert_scoped("#m", NULL, rows[i][0], rows[i][1]);
}

TEST(what_stays_inside_is_kept)
{
    static const char *const kept[] = {"a ~ b + c",
                                       "a:first-child:nth-child(2 of .b)",
                                       "a:has(~ b c)",
                                       ":is(a > b)",
                                       "a :is(b > c > d)",
                                       ":is(a + b):not(:root)",
                                       "a:has(:is(b > c > d))",
                                       "a:hover:visited",
                                       "::-webkit-scrollbar",
                                       "::part(a)",
                                       ":heading"};
    static const char *const kept_on_root[] = {":has(> a ~ b)", ":has(a b)", ":not(.a):empty",
                                               " > a ~ b"};
    ew_buf text = {0};
    ew_buf wanted = {0};
    for (size_t i = 0; i < EW_COUNT(kept) + EW_COUNT(kept_on_root); i++) {
        const bool is_on_root = i >= EW_COUNT(kept);
        const char *const rest = is_on_root ? kept_on_root[i - EW_COUNT(kept)] : kept[i];
        ew_put_string(&text, is_on_root ? "body" : "");
        ew_put_string(&wanted, is_on_root ? "#m" : "#m ");
        ew_buf_append(&text, rest, strlen(rest));
        ew_buf_append(&wanted, rest, strlen(rest));
        assert_scoped("#m", NULL, text.data, wanted.data);
        text.len = wanted.len = 0;
    }
    ew_buf_free(&text);
    ew_buf_free(&wanted);
}

TEST(what_reaches_outside_is_left_out)
{
    static const char *const outside[] = {"body ~ x",
                                          "html + body",
                                          ":root + *",
                                          "body:has(~ x) p",
                                          "body:has(+ x)",
                                          "body:first-child p",
                                          "body:nth-of-type(2)",
                                          "body:not(:root)",
                                          "body:is(a > *)",
                                          "body:is(a + *)",
                                          ":is(.app *)",
                                          ":not(.app *)",
                                          ":where(a > b > c)",
                                          ":is(a + b > c)",
                                          ":is(:first-child > a)",
                                          ":is(:has(+ a) > b)",
                                          "a:has(:is(.app *))",
                                          ":nth-child(1 of .app *)",
                                          "col || td",
                                          ":nth-col(1)",
                                          ":scope",
                                          ":host",
                                          ":host-context(.app) a",
                                          "::slotted(a)",
                                          ":lang(en)",
                                          ":dir(rtl)",
                                          ":disabled",
                                          ":checked",
                                          ":read-write",
                                          ":default",
                                          ":invalid",
                                          ":target",
                                          ":heading(1)",
                                          "::view-transition",
                                          ":-moz-any(.app *)",
                                          ":-moz-first-node",
                                          "::-moz-x(a)",
                                          ":global(a)",
                                          "::v-deep a"};
    for (size_t i = 0; i < EW_COUNT(outside); i++)
        assert_scoped("#m", NULL, outside[i], "outside-scope");
    assert_scoped("#m", NULL, "a:not(&)", "unresolved-nesting");
}

TEST(comments_forgiven_text_and_open_ends_do_not_survive)
{
    static const char *const rows[][2] = {
        {"/**/a/* } */.b /**/", "#m a.b "},
        {".\\61/**/ b", "#m .\\61  b"},
        {"[a=b/**/i][a=\\62/**/i][a=\\:/**/i]", "#m [a=b i][a=\\62  i][a=\\: i]"},
        {":nth-child(+/**/n/**/of/**/a)", "#m :nth-child(+n of a)"},
        {".--/**/>a", "#m .-- >a"},
        {":is(}, a, {}, b, ;):not(:where(!))", "#m :is(a, b):not(:where())"},
        {":is(a, \"b", "#m :is(a)"},
        {"*[a='</style>", "#m *[a='\\3c /style>']"},
        {"a\\", "#m a\\\xEF\xBF\xBD"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        assert_scoped("#m", NULL, rows[i][0], rows[i][1]);
}

TEST(ids_and_classes_get_the_name_prefix)
{
    static const char *const rows[][2] = {
        {"body.a #\\31 :not(./**/b)", "#m.m-a #m-1:not(.m-b)"},
        {"[id=a][ID^='a b'][id|=a i][id$=a][id][id='']",
         "#m [id=\"m-a\"][ID^=\"m-a b\"][id|=\"m-a\" i][id$=\"a\"][id][id=\"\"]"},
        {"[class=' a  b'][*|class~=a][class*='a b']",
         "#m [class=\" m-a  m-b\"][*|class~=\"m-a\"][class*=\"a m-b\"]"},
        {"a[name=b][x|id=c]", "#m a[name=b][x|id=c]"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        assert_scoped("#m", "m-", rows[i][0], rows[i][1]);
    assert_scoped("#m", "1 ", ".a", "#m .\\31 \\ a");
    assert_scoped("#m", "-", ".\\31", "#m .-\\31 ");
    assert_scoped("#m", "\xFF", ".a", "bad-option");
}

TEST(the_prefix_may_be_any_selector_of_elements)
{
    assert_scoped(".a,.b", NULL, "body.c, d", ":is(.a, .b).c, :is(.a, .b) d");
    assert_scoped("a>[b /*", NULL, "c", "a > [b] c");
    assert_scoped("#\\31", NULL, "body a", "#\\31  a");
    assert_scoped("a::before", NULL, "b", "bad-prefix");
    assert_scoped("a &", NULL, "b", "bad-prefix");
    assert_scoped(":is(!)", NULL, "b", "bad-prefix");
}

static void note_member(const ew_error *reason, void *offsets)
{
    ew_put_number(offsets, reason->offset, 10, 2);
}

TEST(each_member_that_is_left_out_is_reported)
{
    ew_selector *const prefix = parsed("#m", 0);
    ew_selector *const selector = parsed("body+a, b, &, c, :lang(d", 0);
    ew_selector *const nested = parsed("> a", EW_SELECTOR_NESTED);
    ew_buf offsets = {0};
    ew_buf out = {0};
    ew_error error;
    const ew_selector_scope_options options = {.left_out = note_member, .user = &offsets};
    assert_int_equal(ew_selector_scope(selector, prefix, &options, &out, &error), EW_OK);
    assert_written(&out, "#m b, #m c");
    assert_memory_equal(offsets.data, "001117", offsets.len);
    assert_int_equal(error.status, EW_OK);
    assert_int_equal(error.defects, EW_SELECTOR_DEFECT_LEFT_OUT);
    assert_int_equal(error.length, strlen("body+a"));
    assert_int_equal(ew_selector_scope(nested, prefix, NULL, &out, NULL), EW_ERR_UNSUPPORTED);
    assert_int_equal(out.len, 0);
    ew_buf_free(&offsets);
    ew_buf_free(&out);
    ew_selector_free(nested);
    ew_selector_free(selector);
    ew_selector_free(prefix);
}

TEST(bad_arguments_are_refused)
{
    ew_selector *const a = parsed("a", 0);
    ew_buf out = {0};
    assert_int_equal(ew_selector_resolve(NULL, a, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_resolve(a, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_resolve(a, a, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_scope(NULL, a, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_scope(a, NULL, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_scope(a, a, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_scope(a, a, &(ew_selector_scope_options){.flags = 1}, &out, NULL),
                     EW_ERR_ARGUMENT);
    ew_selector_free(a);
}
