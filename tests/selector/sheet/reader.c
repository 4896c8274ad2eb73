/* The reader of rules and declarations. */
#include "tests/selector/support.h"

typedef ew_status starter(const char *, size_t, ew_css_reader *, ew_error *);

/* Sums the items up as "@name prelude{", "name=value!;", "}" and "<invalid>". */
static void put_outline(ew_buf *out, ew_css_reader *reader, const char *css)
{
    size_t depth = 0;
    for (ew_css_item item; ew_css_next_item(reader, &item);) {
        depth -= item.kind == EW_CSS_BLOCK_END ? 1 : 0;
        assert_int_equal(item.depth, depth);
        assert_true(item.text.data >= css + item.span.offset);
        static const char *const marks[][3] = {[EW_CSS_RULE] = {"", "", ""},
                                               [EW_CSS_AT_RULE] = {"@", " ", ";"},
                                               [EW_CSS_DECLARATION] = {"", "=", ";"},
                                               [EW_CSS_BLOCK_END] = {"", "", "}"},
                                               [EW_CSS_INVALID] = {"<", "", ">"}};
        ew_put_string(out, marks[item.kind][0]);
        assert_int_equal(ew_css_item_name(&item, out), EW_OK);
        ew_put_string(out, marks[item.kind][1]);
        assert_int_equal(ew_css_item_text(&item, out), EW_OK);
        ew_put_string(out, item.is_important ? "!" : "");
        ew_put_string(out, item.has_block ? "{" : marks[item.kind][2]);
        depth += item.has_block ? 1 : 0;
    }
    assert_int_equal(depth, 0);
}

static void assert_outline(starter *start, const char *css, const char *wanted)
{
    const char *(*const places[])(const void *, size_t) = {before_guard_page, after_guard_page};
    for (size_t i = 0; i < EW_COUNT(places); i++) {
        const char *const copy = places[i](css, strlen(css));
        ew_css_reader reader;
        ew_buf out = {0};
        assert_int_equal(start(copy, strlen(css), &reader, NULL), EW_OK);
        put_outline(&out, &reader, copy);
        ew_put_byte(&out, '\0');
        assert_string_equal(out.data, wanted);
        ew_buf_free(&out);
    }
}

TEST(sheets_are_read_as_css_syntax_says)
{
    static const char *const rows[][2] = {
        {"", ""},
        {"\xEF\xBB\xBF/**/ a , b /**/ /**/{ C/**/:/**/ d /**/ e /**/ }", "a , b{c=d /**/ e;}"},
        {"a{b:c!important;d:e ! /**/ IMP\\4f RTANT ;f:!important}", "a{b=c!;d=e!;f=!;}"},
        {"a{b:c!important d;e:(!important);f:g!;h:i!ie}",
         "a{b=c!important d;e=(!important);f=g!;h=i!ie;}"},
        {"@A;@\\62  c ;@d e{f:g}@h{@i}@j }", "@a ;@b c;@d e{f=g;}@h {@i ;}@j };"},
        {"a{b:hover{c:d}&{}>e{}@f;g:h}", "a{b:hover{c=d;}&{}>e{}@f ;g=h;}"},
        {"a{--B:{c;d} e;\\-\\-C:f{};-\\-d:;-e:f{}}", "a{--B={c;d} e;--C=f{};--d=;-e:f{}}"},
        {"a{b:{c};d:{} !important}e{f:{}", "a{b={c};d={}!;}e{f={};}"},
        {"a{b:{c:d} e{f:g}}", "a{<b:{c:d}>e{f=g;}}"},
        {"--a:{b:c}d{}--e{}--f:g", "<--a:{b:c}>d{}--e{}<--f:g>"},
        {"a{;;*b:c;d e;:f;@ g;h:i}", "a{<*b:c><d e><:f><@ g>h=i;}"},
        {"<!--a{}--><!--b{<!--c{}}", "a{}b{<!--c{}}"},
        {"a{}};b{}c", "a{}};b{}<c>"},
        {"a{(b;}]c{d:e});f:[)};]/2}", "a{<(b;}]c{d:e})>f=[)};]/2;}"},
        {"a{b:\"c;}\n;d:'\\'}';e:\"f\\", "a{b=\"c;};d='\\'}';e=\"f\\;}"},
        {"a{b:URL(c;{);d:\\75rl(e'});f:url( ');')}", "a{b=URL(c;{);d=\\75rl(e'});f=url( ');');}"},
        {"a{b:1url(a');');c:curl(a');');d:cal(;);e:\\66(;)}",
         "a{b=1url(a');');c=curl(a');');d=cal(;);e=\\66(;);}"},
        {"a{b:<!--url(a');c:d}", "a{b=<!--url(a');c=d;}"},
        {".a\\{b\\ {c\\:d:e\\;}", ".a\\{b\\ {c:d=e\\;;}"},
        {"a{b\xE9:\xE9}", "a{b\xEF\xBF\xBD=\xEF\xBF\xBD;}"},
        {"@a{b{c:(d/*", "@a {b{c=(d;}}"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        assert_outline(ew_css_read_sheet, rows[i][0], rows[i][1]);
}

TEST(a_style_attribute_is_the_inside_of_a_block)
{
    assert_outline(ew_css_read_declarations, "a:b;};c:d};e{f:g}h:{}};i:j",
                   "a=b;<}>c=d};e{f=g;}<h:{}><}>i=j;");
}

TEST(spans_run_from_the_first_token_to_the_last)
{
    const char css[] = " @a ; b c { d : e !important ; f: ; } ";
    static const char *const wanted[] = {"@a", "b c", "d : e !important", "f:", "}"};
    ew_css_reader reader;
    ew_css_item item;
    assert_int_equal(ew_css_read_sheet(LITERAL(css), &reader, NULL), EW_OK);
    for (size_t i = 0; i < EW_COUNT(wanted); i++) {
        assert_true(ew_css_next_item(&reader, &item));
        assert_true(
            ew_str_equal((ew_str){css + item.span.offset, item.span.length}, str(wanted[i])));
    }
    assert_false(ew_css_next_item(&reader, &item));
}

TEST(a_block_can_be_skipped)
{
    ew_css_reader reader;
    ew_css_item item;
    assert_int_equal(ew_css_read_sheet(LITERAL("a{b{c:d}e:f}g{"), &reader, NULL), EW_OK);
    ew_css_skip_block(&reader);
    for (const char *name = "ag"; *name; name++) {
        assert_true(ew_css_next_item(&reader, &item));
        assert_int_equal(item.text.data[0], *name);
        ew_css_skip_block(&reader);
    }
    assert_false(ew_css_next_item(&reader, &item));
}

static void assert_refused(const char *css, size_t len, const char *rule)
{
    ew_css_reader reader;
    ew_css_item item;
    ew_error error;
    assert_int_not_equal(ew_css_read_sheet(css, len, &reader, &error), EW_OK);
    assert_string_equal(error.rule, rule);
    assert_false(ew_css_next_item(&reader, &item));
}

TEST(limits_hold_exactly)
{
    static const struct {
        const char *prefix;
        const char *unit;
        size_t most;
        const char *rule;
    } rows[] = {{"", "a{", EW_CSS_MAX_DEPTH, "sheet-too-deep"},
                {"", "@a{", EW_CSS_MAX_DEPTH, "sheet-too-deep"},
                {"a{b:", "(", EW_CSS_MAX_DEPTH, "sheet-too-deep"},
                {"a{b:", "{", EW_CSS_MAX_DEPTH, "sheet-too-deep"},
                {"", "[", EW_CSS_MAX_DEPTH, "sheet-too-deep"},
                {"", "a", EW_CSS_MAX_LEN, "sheet-too-long"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        size_t len;
        char *const css = repeated(rows[i].prefix, rows[i].unit, rows[i].most + 1, "", &len);
        ew_css_reader reader;
        assert_int_equal(ew_css_read_sheet(css, len - strlen(rows[i].unit), &reader, NULL), EW_OK);
        assert_refused(css, len, rows[i].rule);
        free(css);
    }
}

TEST(utf16_and_bad_arguments_are_refused)
{
    assert_refused(LITERAL("\xFF\xFEp\0"), "sheet-in-utf16");
    assert_refused(LITERAL("\xFE\xFF\0p"), "sheet-in-utf16");
    assert_refused(NULL, 1, "null-argument");
    ew_css_reader reader;
    ew_buf out = {0};
    assert_int_equal(ew_css_read_sheet(NULL, 0, &reader, NULL), EW_OK);
    assert_int_equal(ew_css_read_sheet(NULL, 0, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_item_name(NULL, &out), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_item_text(NULL, &out), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_item_name(&(ew_css_item){0}, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_item_text(&(ew_css_item){0}, NULL), EW_ERR_ARGUMENT);
}

TEST(nul_stands_for_the_replacement_character)
{
    ew_css_reader reader;
    ew_css_item item;
    ew_buf out = {0};
    assert_int_equal(ew_css_read_declarations(LITERAL("a:b\0c"), &reader, NULL), EW_OK);
    assert_true(ew_css_next_item(&reader, &item));
    assert_int_equal(ew_css_item_text(&item, &out), EW_OK);
    assert_string_equal(out.data, "b\uFFFDc");
    ew_buf_free(&out);
}
