/* ew_selector_resolve() and ew_selector_scope(). */
#include "support.h"

TEST(resolve_puts_the_parent_for_each_ampersand)
{
    static const char *const rows[][3] = {
        {".a", ".b", ":is(.a) .b"},
        {"a,b", ">c ,&:hover,d&", ":is(a, b) >c ,:is(a, b):hover,d:is(a, b)"},
        {"a b", "+ & :not(&&)", ":is(a b) + :is(a b) :not(:is(a b):is(a b))"},
        {"a", "[b='&'] \\&", ":is(a) [b='\\26 '] \\26 "},
        {".\\&", "&[\\]]>b\f:is(a<b, \1, '\\<]]>')",
         ":is(.\\26 )[\\]] >b\n:is(a\\3c !b, \\1 !, '\\3c ]]\\3e ')"},
        {"a", ":global(& '&') :is(&b)", ":global(:is(a) '\\26 ') :is(:is(a)b)"},
        {"[a='</", "&/* <!-- */[b='</", ":is([a=\"\\3c /\"])/* \\3c !-- */[b='\\3c /']"},
        {"&.a", "b", ":is(&.a) b"},
        {"a", ":is(b< !,\r\nc<!d)", ":is(a) :is(b\\3c ! !,\r\nc\\3c !d)"},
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
static void assert_scoped_with(const ew_selector_scope_options *options, const char *prefix_text,
                               const char *text, const char *wanted)
{
    ew_selector *const prefix = parsed(prefix_text, 0);
    ew_selector *const selector = parsed(text, EW_SELECTOR_LENIENT);
    ew_buf out = {0};
    ew_error error;
    const ew_status status = ew_selector_scope(selector, prefix, options, &out, &error);
    assert_string_equal(status == EW_OK ? out.data : error.rule, wanted);
    ew_buf_free(&out);
    ew_selector_free(selector);
    ew_selector_free(prefix);
}

static void assert_scoped(const char *prefix, const char *name_prefix, const char *text,
                          const char *wanted)
{
    assert_scoped_with(&(ew_selector_scope_options){.name_prefix = str(name_prefix)}, prefix, text,
                       wanted);
}

#define ASSERT_ROWS(name_prefix, rows)                                                             \
    for (size_t i = 0; i < EW_COUNT(rows); i++)                                                    \
    assert_scoped("#m", name_prefix, (rows)[i][0], (rows)[i][1])

TEST(the_container_stands_for_html_and_body_with_their_weight)
{
    static const char *const rows[][2] = {
        {"a>b,#c d", "#m a>b, #m #c d"},
        {"BODY, x|body", "#m:is(*,BODY), #m:is(*,x|body)"},
        {"html, *:root", ":where(#m):is(*,html), :where(#m):is(*,:root)"},
        {":root>body>p, html p", "#m:is(*,:root):is(*,body)>p, #m:is(*,html) p"},
        {"html.a > body[b]:hover::before", "#m:is(*,html).a:is(*,body)[b]:hover::before"},
        {"html>*", ":where(#m):is(*,html):is(*)"},
        {"body:last-child a", "#m:is(*,body):is(*,:last-child) a"},
        {"body:has(> a ~ b, + c)", "#m:is(*,body):has(> a ~ b, :not(*):not(_))"},
        {"html:has(a b, > c)", ":where(#m):is(*,html):has(a b, :not(*):not(_))"},
    };
    ASSERT_ROWS(NULL, rows);
}

TEST(a_compound_gets_a_member_for_each_role_that_it_can_have)
{
    static const char *const rows[][2] = {
        {".a", "#m .a, #m.a"},
        {"*, ::before", "#m *, :where(#m), #m ::before, :where(#m)::before"},
        {":hover", "#m :hover, #m:hover"},
        {"*>a", "#m *>a, #m >a"},
        {"*|* a, x|* a", "#m *|* a, #m a, #m x|* a"},
        {"[id] a, [b] a", "#m [id] a, #m [b] a, #m[b] a"},
        {".a .b c", "#m .a .b c, #m.a .b c, #m.a.b c"},
        {".a .b + c", "#m .a .b + c, #m.a .b + c"},
        {".a > *", "#m .a > *, #m.a > *"},
        {".a + b, :first-child a", "#m .a + b, #m :first-child a"},
    };
    ASSERT_ROWS(NULL, rows);
}

TEST(arguments_have_roles_too_and_keep_their_weight)
{
    static const char *const rows[][2] = {
        {":where(html)", ":where(#m):where(:is(*,html))"},
        {":is(body, #a.b) c", "#m :is(body, #a.b) c, #m:is(:is(*,body), :not(*)#_._) c"},
        {"a:is(.b *)", "#m a:is(:where(#m) .b *, :where(#m).b *)"},
        {"a:is(.b .c d, html d)", "#m a:is(:where(#m) .b .c d, :where(#m).b .c d, :where(#m).b.c "
                                  "d, :where(#m):is(*,html) d)"},
        {"body:is(.a *)", "#m:is(*,body):is(.a:is(*))"},
        {"a:not(b > c, html > d)", "#m a:not(:where(#m) b > c, :not(*):not(_):not(_))"},
        {"a:nth-child(1 of b c)", "#m a:nth-child(1 of :where(#m) b c)"},
        {"a:has(b:is(c d))", "#m a:has(b:is(:where(#m) c d))"},
        {"a:is(b + c):not(:root)", "#m a:is(b + c):not(:root)"},
        {"a:not(:host)", "#m a:not(:not(*)._)"},
        {"a:is(:lang(b), c)", "#m a:is(:not(*)._, c)"},
    };
    ASSERT_ROWS(NULL, rows);
}

TEST(what_reaches_outside_or_cannot_match_is_left_out)
{
    static const char *const outside[] = {"body ~ x",
                                          "html + body",
                                          ":root + *",
                                          "html body + a",
                                          "html > a",
                                          "a body",
                                          "body#a",
                                          "body:has(~ x) p",
                                          "body:first-child p",
                                          "body:nth-of-type(2)",
                                          "body:is(a > *)",
                                          "body:is(a + *)",
                                          "a:has(body)",
                                          "a:is()",
                                          "col || td",
                                          "a >>> b",
                                          "a /deep/ b",
                                          ":nth-col(1)",
                                          ":scope",
                                          ":host",
                                          ":host-context(.app) a",
                                          "::slotted(a)",
                                          ":lang(en)",
                                          ":dir(rtl)",
                                          ":disabled",
                                          ":not(:is(a, :disabled))",
                                          ":nth-child(1 of :lang(a))",
                                          "details:open",
                                          "[type=radio]:checked",
                                          "::part(a):checked",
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

TEST(states_stay_if_they_are_the_elements_own_or_are_asked_for)
{
    assert_scoped("#m", NULL, "a:hover:visited:heading::part(b)",
                  "#m a:hover:visited:heading::part(b)");
    assert_scoped("#m", NULL, "[type=a][b=radio]:checked",
                  "#m [type=a][b=radio]:checked:where(input[type=checkbox i], #m select option)");
    const ew_selector_scope_options keeping = {.flags = EW_SELECTOR_KEEP_STATES};
    assert_scoped_with(&keeping, "#m", ":checked, :lang(a), :heading(1), :-moz-a, :scope",
                       "#m :checked, #m :lang(a), #m:lang(a), #m :heading(1), #m :-moz-a");
    assert_scoped_with(&keeping, "#m", ":-moz-any(a)", "outside-scope");
}

TEST(a_vendors_pseudo_goes_on_hiding_its_rule)
{
    static const char *const rows[][2] = {
        {"_:-ms-a, b", "#m b, #m :not(*):-ms-a"},
        {"a:not(:-moz-b(c d)):is(:-moz-e), f", "#m f, #m :not(*):-moz-b(*)"},
        {"a::-moz-b, :lang(c)::-moz-d", "#m a::-moz-b, #m :not(*)::-moz-d"},
    };
    ASSERT_ROWS(NULL, rows);
}

TEST(comments_forgiven_text_markup_and_open_ends_do_not_survive)
{
    static const char *const rows[][2] = {
        {"/**/a/* } */.b /**/", "#m a.b"},
        {"a:is(}, b, {}, c, ;):not(:where(!))", "#m a:is(b, c):not(:not(*))"},
        {"a:is(b, \"c", "#m a:is(b)"},
        {"a[b='</style>&]]>", "#m a[b=\"\\3c /style>\\26 ]]\\3e \"]"},
        {"a\\<b.\\&\xEF\xBF\xBE[\\]]>c", "#m a\\3c b.\\26 \\fffe [\\]] > c"},
        {"a\fb", "#m a b"},
        {"a\\", "#m a\xEF\xBF\xBD"},
    };
    ASSERT_ROWS(NULL, rows);
}

TEST(ids_and_classes_get_the_name_prefix)
{
    static const char *const rows[][2] = {
        {"body.a #\\31 :not(.b)", "#m:is(*,body).m-a #m-\\31 :not(.m-b)"},
        {"[id=a][ID^='a b'][id|=a i][id$=a][id][id='']",
         "#m [id=\"m-a\"][ID^=\"m-a b\"][id|=\"m-a\" i][id$=\"a\"][id][id=\"\"]"},
        {"a[class=' a  b'][*|class~=a][class*='a b']",
         "#m a[class=\" m-a  m-b\"][*|class~=\"m-a\"][class*=\"a m-b\"]"},
        {"a[name=b][x|id=c]", "#m a[name=b][x|id=c]"},
    };
    ASSERT_ROWS("m-", rows);
    assert_scoped("#m", "1 <", "a.b", "#m a.\\31 \\ \\3c b");
    assert_scoped("#m", "-", "a.\\31", "#m a.\\-\\31");
    assert_scoped("#m", "\xFF", ".a", "bad-option");
}

TEST(the_prefix_may_be_any_selector_of_elements)
{
    assert_scoped(".a,.b", NULL, "body.c, d", ":is(.a, .b):is(*,body).c, :is(.a, .b) d");
    assert_scoped("a>[b /*", NULL, "c", "a > [b] c");
    assert_scoped("#\\31", NULL, "a", "#\\31  a");
    assert_scoped("#\\&", NULL, "a", "#\\26  a");
    assert_scoped("a::before", NULL, "b", "bad-prefix");
    assert_scoped("a &", NULL, "b", "bad-prefix");
    assert_scoped(":-a-b(&)", NULL, "b", "bad-prefix");
    assert_scoped(":-a-b(c)", NULL, "b", ":-a-b(c) b");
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

TEST(a_name_prefix_must_be_there_and_within_the_limit)
{
    ew_selector *const prefix = parsed("#m", 0);
    char *const text = repeated("", "abcdefgh", EW_SELECTOR_MAX_LEN / 8, "i", &(size_t){0});
    const ew_str names[] = {
        {text, EW_SELECTOR_MAX_LEN}, {text, EW_SELECTOR_MAX_LEN + 1}, {NULL, 1}};
    for (size_t i = 0; i < EW_COUNT(names); i++) {
        const ew_selector_scope_options options = {.name_prefix = names[i]};
        assert_int_equal(ew_selector_check_scope(prefix, &options, NULL),
                         i == 0 ? EW_OK : EW_ERR_ARGUMENT);
    }
    free(text);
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
    ew_buf_append(&out, LITERAL("b"));
    const ew_selector_scope_options inside_output = {.name_prefix = ew_buf_text(&out)};
    assert_int_equal(ew_selector_scope(a, a, &inside_output, &out, NULL), EW_ERR_ARGUMENT);
    ew_buf_free(&out);
    ew_selector_free(a);
}
