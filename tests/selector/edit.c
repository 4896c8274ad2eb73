/* ew_selector_edit(). */
#include "support.h"

/* A change to the last node of the kind `target` whose source is `at`. */
typedef struct step {
    ew_selector_action action;
    ew_selector_kind target;
    const char *at;
    const char *text;
    ew_selector_kind kind;
    char combinator;
} step;

typedef struct row {
    const char *before;
    const char *after; /* or the rule that is broken */
    step steps[3];
} row;

/* clang-format off */
#define DO(what, node_kind, ...) {.action = EW_SELECTOR_##what, .target = EW_SELECTOR_##node_kind, .at = __VA_ARGS__}
/* clang-format on */

static size_t find_node(const ew_selector *selector, const step *s)
{
    for (size_t i = ew_selector_node_at(selector, 0).end; i-- > 0;) {
        const ew_str source = ew_selector_source(selector, i);
        if (ew_selector_node_at(selector, i).kind == s->target && source.len == strlen(s->at) &&
            memcmp(source.data, s->at, source.len) == 0)
            return i;
    }
    fail_msg("no node %s", s->at);
    return 0;
}

static void run_rows(const row *rows, size_t count)
{
    for (const row *r = rows; r < rows + count; r++) {
        ew_selector *const selector = parsed(r->before, EW_SELECTOR_LENIENT);
        ew_selector_change changes[EW_COUNT(r->steps)];
        size_t n = 0;
        for (const step *s = r->steps; n < EW_COUNT(r->steps) && s->at; s++)
            changes[n++] = (ew_selector_change){.action = s->action,
                                                .node = find_node(selector, s),
                                                .text = str(s->text),
                                                .kind = s->kind,
                                                .combinator = s->combinator};
        ew_selector *edited;
        ew_error error;
        const ew_status status = ew_selector_edit(selector, changes, n, &edited, &error);
        assert_string_equal(status == EW_OK ? ew_selector_source(edited, 0).data : error.rule,
                            r->after);
        ew_selector_free(edited);
        ew_selector_free(selector);
    }
}

TEST(new_names_and_values_are_escaped)
{
    static const row rows[] = {
        {"a/**/./**/b>c", "a/**/./**/\\31 \\,\\ x>c", {DO(RENAME, CLASS, "./**/b", "1, x")}},
        {"x|a#b",
         "y|\\*#\\-",
         {DO(RENAME, ID, "#b", "-"), DO(RENAME, TYPE, "x|a", "*"),
          DO(RENAME, NAMESPACE, "x|", "y")}},
        {"[ a=b  i]",
         "[ c\\]=\"\\\"]\\3c /\"  i]",
         {DO(SET_VALUE, ATTRIBUTE, "[ a=b  i]", "\"]</"),
          DO(RENAME, ATTRIBUTE, "[ a=b  i]", "c]")}},
        {"[a]", "[a=\"\"]", {DO(SET_VALUE, ATTRIBUTE, "[a]", "")}},
        {"[a=b]", "[a=\"c\"]", {DO(SET_VALUE, IDENT, "b", "c")}},
        {":lang(a,'b')",
         ":lang(c\\),\"d\")",
         {DO(SET_VALUE, IDENT, "a", "c)"), DO(SET_VALUE, STRING, "'b'", "d")}},
        {":is( a )", ":where( a )", {DO(RENAME, PSEUDO_CLASS, ":is( a )", "where")}},
        {"a",
         "a.b\\ c#d",
         {DO(INSERT_AFTER, TYPE, "a", "b c", EW_SELECTOR_CLASS),
          DO(INSERT_AFTER, TYPE, "a", "d", EW_SELECTOR_ID)}},
        {".a", "b\\.c.a", {DO(INSERT_BEFORE, CLASS, ".a", "b.c", EW_SELECTOR_TYPE)}},
    };
    run_rows(rows, EW_COUNT(rows));
}

TEST(commas_and_combinators_come_and_go_with_their_nodes)
{
    static const row rows[] = {
        {"a ,b,  c", "a,  c", {DO(REMOVE, COMPLEX, "b")}},
        {"a ,b,  c", "c", {DO(REMOVE, COMPLEX, "a"), DO(REMOVE, COMPLEX, "b")}},
        {":is(a, !)", ":is()", {DO(REMOVE, COMPLEX, "a"), DO(REMOVE, FORGIVEN, "!")}},
        {"a",
         "b, c, a, d e",
         {DO(INSERT_AFTER, COMPLEX, "a", " d e "), DO(INSERT_BEFORE, COMPLEX, "a", "b, c")}},
        {":has(a)", ":has(> b)", {DO(REPLACE, COMPLEX, "a", "> b")}},
        {"a>b~c", "a~c", {DO(REMOVE, COMPOUND, "b")}},
        {":has(+a>b)",
         ":has(~b)",
         {DO(REMOVE, COMPOUND, "a"), DO(REPLACE, COMBINATOR, "+", .combinator = '~')}},
        {"a",
         "b > a c",
         {DO(INSERT_BEFORE, COMPOUND, "a", "b", .combinator = '>'),
          DO(INSERT_AFTER, COMPOUND, "a", "c")}},
        {"a b>c",
         "a + b c",
         {DO(REPLACE, COMBINATOR, " ", .combinator = '+'), DO(REPLACE, COMBINATOR, ">")}},
        {"a > .b.c", "a > *", {DO(REMOVE, CLASS, ".b"), DO(REMOVE, CLASS, ".c")}},
        {"a.b", "a:not(c)[d]", {DO(REPLACE, CLASS, ".b", ":not(c)[d")}},
    };
    run_rows(rows, EW_COUNT(rows));
}

TEST(neighbours_are_read_as_before)
{
    static const row rows[] = {
        {".\\61.b c", ".\\61  c", {DO(REMOVE, CLASS, ".b")}},
        {".\\000061.b c", ".\\000061  c", {DO(REMOVE, CLASS, ".b")}},
        {".\\61\r.b\nc", ".\\61\r \nc", {DO(REMOVE, CLASS, ".b")}},
        {".\\61\r\n.b c", ".\\61\r\n c", {DO(REMOVE, CLASS, ".b")}},
        {".\\\\61.b c", ".\\\\61 c", {DO(REMOVE, CLASS, ".b")}},
        {".a>b", ".-- >b", {DO(RENAME, CLASS, ".a", "--")}},
        {":nth-child(1 of.a)", ":nth-child(1 of/**/b)", {DO(REPLACE, CLASS, ".a", "b")}},
        {"[a='b", "[a='b'].c", {DO(INSERT_AFTER, ATTRIBUTE, "[a='b", ".c")}},
        {"a\\", "a\\\xEF\xBF\xBD.b", {DO(INSERT_AFTER, TYPE, "a\\", ".b")}},
        {":nth-child(1 of.a)",
         ":nth-child(1 of/**/\\31 )",
         {DO(REPLACE, CLASS, ".a", "1", EW_SELECTOR_TYPE)}},
        {"a\n.b", "a\nc", {DO(REPLACE, CLASS, ".b", "c")}},
        {"a /* b", "a /* b*/", {{0}}},
    };
    run_rows(rows, EW_COUNT(rows));
}

TEST(a_tree_that_no_text_has_is_refused)
{
    static const row rows[] = {
        {"a", "invalid-result", {DO(REMOVE, COMPLEX, "a")}},
        {".a", "invalid-result", {DO(INSERT_AFTER, CLASS, ".a", "b")}},
        {"a", "invalid-result", {DO(INSERT_AFTER, TYPE, "a", "|b")}},
        {"a.b", "invalid-result", {DO(RENAME, TYPE, "a", "")}},
        {"x|a||b", "invalid-result", {DO(RENAME, TYPE, "x|a", "")}},
        {"::after", "invalid-result", {DO(INSERT_AFTER, PSEUDO_ELEMENT, "::after", ".a")}},
        {":is(a)", "invalid-result", {DO(INSERT_AFTER, TYPE, "a", "::after")}},
        {":not(a)", "invalid-result", {DO(RENAME, PSEUDO_CLASS, ":not(a)", "lang")}},
        {":not(.a)", "bad-new-text", {DO(REPLACE, CLASS, ".a", ".b), :not(.c")}},
        {".a.b", "bad-new-text", {DO(REPLACE, CLASS, ".a", "b c"), DO(REPLACE, CLASS, ".b", "")}},
        {"a b", "bad-new-text", {DO(REPLACE, COMPOUND, "a", "b, c")}},
        {"a", "invalid-utf8", {DO(RENAME, TYPE, "a", "\xFF")}},
    };
    run_rows(rows, EW_COUNT(rows));
}

TEST(a_change_must_suit_its_node)
{
    static const row rows[] = {
        {"a", "bad-change", {DO(REMOVE, LIST, "a")}},
        {"*", "bad-change", {DO(RENAME, UNIVERSAL, "*", "a")}},
        {"a", "bad-change", {DO(SET_VALUE, TYPE, "a", "b")}},
        {"a b", "bad-change", {DO(REMOVE, COMBINATOR, " ")}},
        {"a b", "bad-change", {DO(REPLACE, COMBINATOR, " ", .combinator = '!')}},
        {"a", "bad-change", {DO(REPLACE, TYPE, "a", "b", EW_SELECTOR_ATTRIBUTE)}},
        {"a", "bad-change", {DO(RENAME, TYPE, "a", "b"), DO(RENAME, TYPE, "a", "c")}},
        {"a, b", "bad-change", {DO(RENAME, TYPE, "a", "c"), DO(REMOVE, COMPLEX, "a")}},
    };
    run_rows(rows, EW_COUNT(rows));
}

TEST(bad_arguments_are_refused)
{
    const ew_selector_change bad[] = {{.node = 4},
                                      {.node = 3, .text = {NULL, 1}},
                                      {.node = 3, .reserved[1] = 1},
                                      {.node = 3, .action = EW_SELECTOR_REMOVE + 1}};
    ew_selector *const selector = parsed("a", 0);
    ew_selector *edited;
    for (size_t i = 0; i < EW_COUNT(bad); i++)
        assert_int_equal(ew_selector_edit(selector, &bad[i], 1, &edited, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_edit(selector, NULL, 1, &edited, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_edit(NULL, NULL, 0, &edited, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_edit(selector, NULL, 0, NULL, NULL), EW_ERR_ARGUMENT);
    assert_null(edited);
    ew_selector_free(selector);
}
