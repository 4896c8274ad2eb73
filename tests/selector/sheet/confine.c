/* What ew_css_scope_sheet() writes. Chromium judges the meaning, in sheets.jsonl. */
#include "tests/selector/support.h"

#include "selector/scan.h"

typedef struct row {
    const char *css;
    const char *confined; /* with "T-" for the tag, and without line ends */
    const char *reasons;  /* the rules that are reported, with a space after each */
} row;

static void note_reason(const ew_error *reason, void *reasons)
{
    ew_put_string(reasons, reason->rule);
    ew_put_byte(reasons, ' ');
}

/* Appends the tag of the new names, with its hyphen. */
static void put_tag(ew_buf *out, const ew_selector *prefix, const char *name_prefix)
{
    ew_buf sample = {0};
    const ew_css_scope_options options = {.flags = EW_CSS_DECLARATIONS,
                                          .name_prefix = str(name_prefix)};
    assert_int_equal(ew_css_scope_sheet(LITERAL("--:a"), prefix, &options, &sample, NULL), EW_OK);
    ew_buf_append(out, sample.data + strlen("--"), strcspn(sample.data, ":") - strlen("--"));
    ew_buf_free(&sample);
}

static void assert_row(const row *r, ew_css_scope_options options)
{
    ew_selector *const prefix = parsed("#m", 0);
    ew_buf tag = {0};
    ew_buf out = {0};
    ew_buf got = {0};
    ew_buf reasons = {0};
    ew_error error;
    put_tag(&tag, prefix, options.name_prefix.data);
    options.left_out = note_reason;
    options.user = &reasons;
    const char *const css = before_guard_page(r->css, strlen(r->css));
    assert_int_equal(ew_css_scope_sheet(css, strlen(r->css), prefix, &options, &out, &error),
                     EW_OK);
    for (size_t at = 0; at < out.len; at++) {
        if (ew_str_has_at(ew_buf_text(&out), at, tag.data)) {
            ew_put_string(&got, "T-");
            at += tag.len - 1;
        } else if (out.data[at] != '\n') {
            ew_put_byte(&got, out.data[at]);
        }
    }
    ew_put_byte(&got, '\0');
    ew_put_byte(&reasons, '\0');
    assert_string_equal(got.data, r->confined);
    assert_string_equal(reasons.data, r->reasons ? r->reasons : "");
    assert_int_equal(error.defects, r->reasons ? EW_SELECTOR_DEFECT_LEFT_OUT : 0);
    ew_buf_free(&tag);
    ew_buf_free(&out);
    ew_buf_free(&got);
    ew_buf_free(&reasons);
    ew_selector_free(prefix);
}

#define ASSERT_ROWS(rows, ...)                                                                     \
    for (size_t i = 0; i < EW_COUNT(rows); i++)                                                    \
    assert_row(&(rows)[i], (ew_css_scope_options){__VA_ARGS__})

TEST(rules_are_confined_and_flattened)
{
    static const row rows[] = {
        {"", ""},
        {"\xEF\xBB\xBF@charset \"UTF-8\";@charset 'utf-8';a{}b{c:d !important}",
         "#m b{c:d!important;}"},
        {"a{b:c;d{e:f;&:hover{g:h}}i:j}",
         "#m a{b:c;}#m :is(a) d{e:f;}#m :is(:where(#m) :is(a) d):hover{g:h;}#m a{i:j;}"},
        {"a::before{@media print{b:c}}", "@media print{#m a::before{b:c;}}"},
        {"a,b:disabled{c{d:e}}", "#m :is(a, :not(*)._:not(_)) c{d:e;}",
         "outside-scope partly-outside-scope "},
        {"a:disabled{b:c;:not(&){d:e}}", "", "outside-scope outside-scope "},
        {"a,::-moz-b{c{d:e;f{g:h}}}", "#m :is(a) c, #m :not(*)::-moz-b{d:e;}#m :is(:where(#m) "
                                      ":is(a) c) f, #m :not(*)::-moz-b{g:h;}"},
        {"body{a:inherit;b:c}", "#m:is(*,body){b:c;}"},
        {"body,p{a:b;c:INHERIT;d:inherit}", "#m:is(*,body), #m p{a:b;}#m p{c:INHERIT;d:inherit;}"},
        {"body{a:b;a:c!important;d:e}body.f{a:g;d:inherit}@media{body{d:inherit}}body{A:inherit}",
         "#m:is(*,body){    a:c!important;d:e;}#m:is(*,body).f{a:g;}@media{}"},
        {"html{body{a:b}}body{a:inherit}", "#m:is(:is(*,html)):is(*,body){a:b;}"},
        {"a{@media b{@media c{d:e}}}", "@media b{@media c{#m a{d:e;}}}"},
        {"body::after{a:inherit}", "#m:is(*,body)::after{a:inherit;}"},
        {"a:hovr{b{c:d}}e\\\n{f:g}:is(h,!){i:j}&{k:l}", "#m :is(h){i:j;}",
         "invalid-selector invalid-selector invalid-member unresolved-nesting "},
        {"@media a{;b{c:d}e{*f:g;h:i}}", "@media a{#m e{h:i;}}", "invalid-selector invalid-css "},
        {"a\xE9{b\xE9:c\xE9}", "#m a\xEF\xBF\xBD{b\xEF\xBF\xBD:c\xEF\xBF\xBD;}"},
    };
    ASSERT_ROWS(rows, 0);
}

TEST(at_rules_are_kept_renamed_or_left_out)
{
    static const row rows[] = {
        {"@\\4d EDIA a{@supports (--b:c){@starting-style{}}}",
         "@media a{@supports (--T-b:c){@starting-style{}}}"},
        {"@layer a.b,c;@layer d{@layer e{}}@layer{}",
         "@layer T-a.b,T-c;@layer T-d{@layer e{}}@layer{}"},
        {"@container a not (b:c){}", "@container T-a not (b:c){}"},
        {"@keyframes a{to{b:c;d{}}@media{}}", "@keyframes T-a{to{b:c;}}",
         "misplaced-rule misplaced-rule "},
        {"@keyframes '--a'{};to{}", "@keyframes \"--T-a\"{}", "invalid-selector "},
        {"@keyframes a{b:{c:d}to/**/ :{}to/*:*/{e:f}}", "@keyframes T-a{to{e:f;}}",
         "invalid-selector invalid-selector "},
        {"@keyframes a{;to{}}", "@keyframes T-a{}", "invalid-value "},
        {"@property --a{syntax:'<b>';initial-value:c}",
         "@property --T-a{syntax:'\\3c b>';initial-value:c;}"},
        {"a{@keyframes b{}@layer c;}", "", "misplaced-rule misplaced-rule "},
        {"@import 'a';@page{}@scope{}@media;@charset 'b'{}", "",
         "at-rule at-rule at-rule at-rule at-rule "},
        {"@keyframes none{}@keyframes a b{}@counter-style disc{}@counter-style 'a'{}@property a{}"
         "@property 1{}@font-face a{}",
         "", "at-rule at-rule at-rule at-rule at-rule at-rule at-rule "},
        {"@charset \"latin1\";", "", "sheet-charset "},
        {"@media (a<1) and (2<=b<(3)){}", "@media (1 > a) and ((3) > b >= 2){}"},
        {"@media (a<(b<c)){}@media ((a<b)<c){}@media (a<b<c<d){}@media a<b{}@media url('a'<b){}",
         "",
         "markup-in-value markup-in-value markup-in-value markup-in-value url markup-in-value "},
    };
    ASSERT_ROWS(rows, 0);
}

TEST(values_lose_their_comments_and_markup_and_are_closed)
{
    static const row rows[] = {
        {"a:b/* c */d\r\n\te;--f:;\\-\\-g:-\\-h --i(j) k--l",
         "a:b/**/d e;--T-f: ;--T-g:--T-h --T-i(j) k--l;"},
        {"a:var(--b, 1px/2) rgb(var(--c)) (d) 'e' f(--g,--h)",
         "a:var(--T-b, 1px/2) rgb(var(--T-c)) (d) 'e' f(--T-g,--T-h);"},
        {"a:'<&]]>' b\\<c [[d]]>e --\xEF\xBF\xBE",
         "a:'\\3c \\26 ]]\\3e ' b\\3c c [[d]] >e --T-\\fffe ;"},
        {"a:calc(1) hsl(2) translate(3) scale(4) color(5) imp(6)",
         "a:calc(1) hsl(2) translate(3) scale(4) color(5) imp(6);"},
        {"animation-name:if(a:b,c);d:url(cid:\1)", "animation-name:if(a:T-b,T-c);",
         "invalid-value "},
        {"--a:{b;c:d}", "--T-a:{b;c:d};"},
        {"a:b([{'c\\", "a:b([{'c'}]);"},
        {"a:b(", "a:b();"},
        {"a:<;b:&;c:\1;d:<!--", "",
         "markup-in-value markup-in-value markup-in-value markup-in-value "},
        {"a:'b\n;c:url(d e);f:);g:(]);h:\\\n", "",
         "invalid-value invalid-value invalid-value invalid-value invalid-value "},
        {"behavior:a;-moz-b\\69nding:b", "", "unsafe-property unsafe-property "},
        {"a:element(#b);c:attr(d type(*));e:counter(var(--f));view-transition-name:--g();h:attr(i)",
         "h:attr(i);", "unsafe-function unsafe-function unsafe-function unsafe-function "},
        {"a{}@media{}b:c", "b:c;", "misplaced-rule misplaced-rule "},
    };
    ASSERT_ROWS(rows, .flags = EW_CSS_DECLARATIONS);
}

TEST(nothing_is_fetched)
{
    static const row rows[] = {
        {"a:red url(b) \\55RL( 'c')", "a:red url(\"data:,\") \\55RL( \"data:,\");", "url url "},
        {"a:url() url(CID:b) url(' data:image/c') url(\\63id:d)",
         "a:url() url(CID:b) url(' data:image/c') url(\\63id:d);"},
        {"a:image-set('b' type('c'), d('#e')) 'f'",
         "a:image-set(\"data:,\" type('c'), d(\"data:,\")) 'f';", "url url "},
        {"a:src(var(--b));c:image((if(else:'d')))", "", "unsafe-function unsafe-function "},
        {"fill:url(#a) url('#b') var(--c,url(#d)) e(url(#f))",
         "fill:url(\"#n-a\") url(\"#n-b\") var(--T-c,url(\"#n-d\")) e(url(\"data:,\"));", "url "},
        {"background:url(#a);--b:url(#c);filter:none",
         "background:url(\"data:,\");--T-b:url(\"data:,\");filter:none;", "url url "},
    };
    ASSERT_ROWS(rows, .flags = EW_CSS_DECLARATIONS, .name_prefix = str("n-"));
    static const row kept[] = {{"@import 'a';b{c:url(d<) image-set(var(--e))}",
                                "#m b{c:url(d\\3c ) image-set(var(--T-e));}", "at-rule "}};
    ASSERT_ROWS(kept, .flags = EW_CSS_KEEP_URLS);
}

TEST(names_that_the_host_could_have_are_all_changed)
{
    static const row rows[] = {
        {"animation:a 1s ease 2 both,ease ease,none,steps(1,end) linear infinite steps",
         "animation:T-a 1s ease 2 both,ease T-ease,none,steps(1,end) T-linear infinite T-steps;"},
        {"-o-animation-name:ease,'a',var(--b,c),if(d(e):f;else:g),inherit",
         "-o-animation-name:T-ease,\"T-a\",var(--T-b,T-c),if(d(e):T-f;else:T-g),inherit;"},
        {"counter-reset:a 1 list-item "
         "reversed(b);counter-set:none;counter-increment:c;d:counters(e,'.',f)",
         "counter-reset:T-a 1 list-item "
         "reversed(T-b);counter-set:none;counter-increment:T-c;d:counters(T-e,'.',f);"},
        {"container:a b/size;container-name:none", "container:T-a T-b/size;container-name:none;"},
        {"view-transition-name:a;view-transition-class:b;view-transition-group:nearest",
         "view-transition-name:T-a;view-transition-class:T-b;view-transition-group:nearest;"},
        {"font-family:A  B,'C',serif;font:700 large/normal D;font:bold 0 E;font:menu",
         "font-family:\"T-A B\", A B,\"T-C\", 'C',serif;font:700 large/normal \"T-D\", D;font:bold "
         "0 \"T-E\", E;font:menu;"},
    };
    ASSERT_ROWS(rows, .flags = EW_CSS_DECLARATIONS);
}

TEST(other_names_are_changed_if_the_sheet_defines_them)
{
    static const row rows[] = {
        {"p{font:1px a b,a,c;--d:'A B';--e:var(--f,a b) a b 1}@font-face{font-family:'A b';g{}}",
         "#m p{font:1px \"T-a b\",a,c;--T-d:\"T-A B\";--T-e:var(--T-f,\"T-a b\") a b "
         "1;}@font-face{font-family:\"T-A b\";}",
         "misplaced-rule "},
        {"@keyframes ab{}@keyframes ac{}@keyframes ease{}p{--a:ab \\61 c a abc ease "
         "'ab';--b:x;c:ab}",
         "@keyframes T-ab{}@keyframes T-ac{}@keyframes T-ease{}#m p{--T-a:T-ab T-ac a abc ease "
         "'ab';--T-b:x;c:ab;}"},
        {"@counter-style é{system:extends é;fallback:b;c:é}p{list-style:é "
         "inside;list-style-type:b;--d:é;e:counter(f,é)}",
         "@counter-style T-é{system:extends T-é;fallback:b;c:é;}#m p{list-style:T-é "
         "inside;list-style-type:b;--T-d:T-é;e:counter(T-f,T-é);}"},
        {"@keyframes 'none'{}p{--c:none}", "@keyframes \"T-none\"{}#m p{--T-c:none;}"},
        {"@keyframes ab{}p{--c:\\61 b}", "@keyframes T-ab{}#m p{--T-c:T-ab;}"},
        {"/*@keyframes a{}*/p{b:'@keyframes a{}' url(cid:@keyframes/*) "
         "\\@keyframes;--c:a}@keyframes d{}p{--e:d}",
         "#m p{b:'@keyframes a{}' url(cid:@keyframes/*) \\@keyframes;--T-c:a;}@keyframes T-d{}#m "
         "p{--T-e:T-d;}"},
    };
    ASSERT_ROWS(rows, 0);
}

TEST(the_tag_depends_on_both_prefixes)
{
    ew_selector *const prefixes[] = {parsed("#m1", 0), parsed("#m2", 0), parsed(" #m\\31", 0)};
    ew_buf tags[4] = {0};
    for (size_t i = 0; i < EW_COUNT(tags); i++)
        put_tag(&tags[i], prefixes[i % 3], i == 3 ? "a" : NULL);
    assert_string_not_equal(tags[0].data, tags[1].data);
    assert_string_equal(tags[0].data, tags[2].data);
    assert_string_not_equal(tags[0].data, tags[3].data);
    for (size_t i = 0; i < EW_COUNT(tags); i++)
        ew_buf_free(&tags[i]);
    for (size_t i = 0; i < EW_COUNT(prefixes); i++)
        ew_selector_free(prefixes[i]);
}

/* The first letter of `text` chooses the verdict, and the rest is the replacement. */
static ew_css_verdict verdict_in(ew_str text, ew_buf *replacement)
{
    ew_put_decoded(replacement, ew_slice_from(text, 1));
    switch (text.data[0]) {
    case 'k': return EW_CSS_KEEP;
    case 'r': return EW_CSS_REWRITE;
    case 'd': return EW_CSS_DROP;
    default: return EW_CSS_AS_USUAL;
    }
}

static ew_css_verdict judge_url(ew_str url, ew_buf *replacement, void *user)
{
    (void)user;
    return verdict_in(url, replacement);
}

static ew_css_verdict judge_declaration(ew_str name, ew_str value, ew_buf *replacement, void *user)
{
    (void)user;
    assert_true(ew_str_equal(name, EW_STR("a")) || ew_str_equal(name, EW_STR("--A")));
    return verdict_in(value, replacement);
}

TEST(a_callback_can_keep_rewrite_or_drop_a_url)
{
    static const row rows[] = {
        {"a:url(k) url(r\\\"\\3c) url(data:image/b) url(u) url(cid:c) image-set('rd') url(#e)",
         "a:url(k) url(\"\\\"\\3c \") url(\"data:,\") url(u) url(cid:c) image-set(\"d\") "
         "url(\"#e\");",
         "url "},
        {"a:image-set(var(--b))", "", "unsafe-function "},
    };
    ASSERT_ROWS(rows, .flags = EW_CSS_DECLARATIONS | EW_CSS_KEEP_URLS, .judge_url = judge_url);
}

TEST(a_callback_can_keep_rewrite_or_drop_a_declaration)
{
    static const row rows[] = {
        {"A:k;a:u;a:d;a:rb!important", "A:k;a:u;a:b!important;", "refused-declaration "},
        {"a:rurl(b);a:r--c\\28", "a:url(\"data:,\");a:--T-c();", "url "},
        {"a:rb\\;c:d;a:r\\{;--A:r\\{;a:r\\}", "--T-A:{};",
         "bad-replacement bad-replacement invalid-value "},
    };
    ASSERT_ROWS(rows, .flags = EW_CSS_DECLARATIONS, .judge_declaration = judge_declaration);
}

static ew_css_verdict open_brackets(ew_str name, ew_str value, ew_buf *replacement, void *count)
{
    (void)name, (void)value;
    for (size_t i = 0; i < *(size_t *)count; i++)
        ew_put_byte(replacement, '(');
    return EW_CSS_REWRITE;
}

TEST(a_replacement_may_be_as_deep_as_any_value)
{
    ew_selector *const prefix = parsed("#m", 0);
    for (size_t count = EW_CSS_MAX_DEPTH; count <= EW_CSS_MAX_DEPTH + 1; count++) {
        const ew_css_scope_options options = {
            .flags = EW_CSS_DECLARATIONS, .judge_declaration = open_brackets, .user = &count};
        ew_buf out = {0};
        assert_int_equal(ew_css_scope_sheet(LITERAL("a:b"), prefix, &options, &out, NULL), EW_OK);
        assert_int_equal(out.len, count == EW_CSS_MAX_DEPTH ? strlen("a:;") + 2 * count : 0);
        ew_buf_free(&out);
    }
    ew_selector_free(prefix);
}

static void note_text(const ew_error *reason, void *texts)
{
    const char *const css = ((ew_buf *)texts)[1].data;
    ew_buf_append(texts, css + reason->offset, reason->length);
    ew_buf_append(texts, LITERAL("|"));
}

TEST(each_report_has_its_place_in_the_sheet)
{
    ew_selector *const prefix = parsed("#m", 0);
    ew_buf texts[2] = {0};
    ew_buf out = {0};
    ew_error error;
    ew_buf_append(&texts[1],
                  LITERAL(" @page a{} b,/**/c:open{d,&:open{e:f url(g);*h:i;behavior:j}}"));
    const ew_css_scope_options options = {.left_out = note_text, .user = texts};
    assert_int_equal(
        ew_css_scope_sheet(texts[1].data, texts[1].len, prefix, &options, &out, &error), EW_OK);
    assert_string_equal(texts[0].data, "@page a|c:open|d|&:open|url(g)|*h:i|behavior:j|");
    assert_string_equal(error.rule, "at-rule");
    assert_int_equal(error.offset, 1);
    ew_buf_free(&texts[0]);
    ew_buf_free(&texts[1]);
    ew_buf_free(&out);
    ew_selector_free(prefix);
}

TEST(bad_arguments_are_refused)
{
    ew_selector *const a = parsed("a", 0);
    ew_selector *const bad = parsed("a::before", 0);
    ew_buf out = {0};
    assert_int_equal(ew_css_scope_sheet(NULL, 0, a, NULL, &out, NULL), EW_OK);
    assert_int_equal(ew_css_scope_sheet(NULL, 1, a, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_scope_sheet(NULL, 0, NULL, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_scope_sheet(NULL, 0, bad, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_scope_sheet(NULL, 0, a, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_scope_sheet(out.data, 1, a, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_scope_sheet(LITERAL("\xFF\xFE"), a, NULL, &out, NULL), EW_ERR_UTF8);
    const ew_css_scope_options wrong[] = {
        {.flags = 1}, {.reserved = {1}}, {.name_prefix = {out.data, 1}}};
    for (size_t i = 0; i < EW_COUNT(wrong); i++)
        assert_int_equal(ew_css_scope_sheet(NULL, 0, a, &wrong[i], &out, NULL), EW_ERR_ARGUMENT);
    ew_buf_free(&out);
    ew_selector_free(bad);
    ew_selector_free(a);
}
