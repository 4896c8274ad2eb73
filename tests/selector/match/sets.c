/* Sets of selector lists: their results and order, what they skip, and their arguments. */
#include "document.h"

#include <encword/selector/set.h>

#include <stdio.h>

static const char page[] =
    "<!DOCTYPE html><div id=top class='row Wide'><p class=a title=one><b></b></p>"
    "<input type=TEXT class=col-1><svg viewBox=0><foreignObject/><a xlink:href=x /></svg></div>";

typedef struct listing {
    const ew_tree *tree;
    ew_buf text;
    size_t room; /* how many more matches are wanted */
} listing;

/* A match reads "name:list=abc", with the counters of its specificity. */
static bool list_match(const ew_set_match *match, void *user)
{
    listing *const l = user;
    EW_SCRATCH(scratch, char, 64);
    const ew_str name = l->tree->name(match->element, &scratch);
    char line[100];
    snprintf(line, sizeof line, "%s%.*s:%zu=%u%u%u", l->text.len > 0 ? " " : "", (int)name.len,
             name.data, match->list, match->specificity.a, match->specificity.b,
             match->specificity.c);
    ew_buf_append(&l->text, line, strlen(line));
    return --l->room > 0;
}

static void expect_first(const char *html, const char *texts, size_t count, const char *expected)
{
    document d = open_document(GUMBO, html);
    ew_selector_set *const set = parse_set(texts);
    for (int is_indexed = 0; is_indexed < 2; is_indexed++) {
        ew_matcher *const matcher = new_matcher(&d, is_indexed);
        listing l = {d.tree, .room = count};
        ew_buf_append(&l.text, "", 0);
        assert_int_equal(ew_matcher_find_set(matcher, set, list_match, &l, NULL), EW_OK);
        assert_string_equal(l.text.data, expected);
        ew_buf_free(&l.text);
        ew_matcher_free(matcher);
    }
    ew_selector_set_free(set);
    close_document(&d);
}

static void expect(const char *html, const char *texts, const char *expected)
{
    expect_first(html, texts, SIZE_MAX, expected);
}

TEST(tree_order_and_then_cascade_order)
{
    expect(page, "b;#top p;.a;p;[title];:where(p);div",
           "div:6=001 p:5=000 p:3=001 p:2=010 p:4=010 p:1=101 b:0=001");
}

TEST(a_list_comes_once_with_its_heaviest_matching_member)
{
    expect(page, "#none, p.a, p, b;.a", "p:1=010 p:0=011 b:0=001");
    expect(page, ":is(#none, p)", "p:0=100");
}

TEST(the_callback_can_stop_it)
{
    expect_first(page, "*;html", 2, "html:0=000 html:1=001");
}

TEST(members_that_cannot_match)
{
    expect(page, "p::before;:is();p:hover;p:has(.none);:nth-child(1 of .none);.a.none;[a^='']", "");
    expect(page, "b:not(.none, :hover)", "b:0=011");
}

TEST(letter_case_follows_the_document)
{
    const char *const texts = ".wide;.Wide;#TOP;foreignObject;P[TITLE];[viewBox];[type=text]";
    expect(page, texts, "div:1=010 p:4=011 input:6=010 svg:5=010 foreignObject:3=001");
    expect("<div id=top class=WIDE>", texts, "div:0=010 div:1=010 div:2=100");
    expect("<!DOCTYPE html><p class='x X'>", ".x;.X", "p:0=010 p:1=010");
}

TEST(an_element_with_very_many_classes)
{
    ew_buf html = {0};
    ew_put_string(&html, "<i class=x></i><u class=z></u><p class='");
    for (unsigned i = 0; i < 40; i++) {
        ew_put_string(&html, " c");
        ew_put_number(&html, i, 10, 1);
    }
    ew_buf_append(&html, LITERAL("'></p><b class='y c3'>"));
    expect(html.data, "p.c3.c39;p.x;p.y;p:not(.z)", "p:3=011 p:0=021");
    ew_buf_free(&html);
}

TEST(attribute_values)
{
    expect(page, "[class*=col-];[class^=row] > *;[class$=z];[class*=WIDE i];[class*=o]",
           "div:3=010 div:4=010 p:1=010 input:0=010 input:1=010 input:4=010 svg:1=010");
    expect(page, "[href=x];[href=''];[*|href=x];[xlink|href^=x]", "a:2=010 a:3=010");
    expect(page, "b[class=a];p[class=a];p[class=b];input[class=a];p[class~=a];b",
           "p:1=011 p:4=011 b:5=001");
}

TEST(members_that_cannot_be_judged_are_skipped_and_reported)
{
    expect(page, "p:invalid, b;:not(:valid);p", "p:2=001 b:0=001");
    ew_selector *lists[] = {parse("a"), parse("b, i:invalid"), parse(":not(:valid)")};
    ew_selector_set *set;
    ew_error error;
    assert_int_equal(ew_selector_set_new((const ew_selector *const *)lists, 3, &set, &error),
                     EW_OK);
    assert_true(error.status == EW_OK && error.has_item && error.item == 1);
    assert_string_equal(error.rule, "unsupported-pseudo-class");
    const ew_set_skip *const skip = ew_selector_set_skipped(set, 0);
    assert_true(skip->list == 1 && skip->error.status == EW_ERR_UNSUPPORTED);
    assert_true(skip->error.offset == 4 && skip->error.length == 8);
    assert_int_equal(ew_selector_node_at(lists[1], skip->member).span.offset, 3);
    assert_int_equal(ew_selector_set_skipped(set, 1)->list, 2);
    assert_null(ew_selector_set_skipped(set, 2));
    ew_selector_set_free(set);
    for (size_t i = 0; i < EW_COUNT(lists); i++)
        ew_selector_free(lists[i]);
}

static bool is_hovered(void *element, const char *name, void *user)
{
    (void)element;
    (void)user;
    return strcmp(name, "hover") == 0;
}

static size_t count_matches(const document *d, const ew_matcher_options *options, const char *texts)
{
    ew_matcher *matcher;
    size_t count = 0;
    ew_selector_set *const set = parse_set(texts);
    assert_int_equal(ew_matcher_new(d->tree, d->root, options, &matcher, NULL), EW_OK);
    assert_int_equal(ew_matcher_find_set(matcher, set, count_set_match, &count, NULL), EW_OK);
    ew_selector_set_free(set);
    ew_matcher_free(matcher);
    return count;
}

TEST(states_are_the_matchers_to_say)
{
    document d = open_document(GUMBO, page);
    assert_int_equal(
        count_matches(&d, &(ew_matcher_options){.state = is_hovered}, "b:hover;b:focus"), 1);
    close_document(&d);
}

TEST(documents_with_no_root_and_with_two)
{
    document d = {ew_libxml2_tree(), xmlNewDoc(NULL), NULL};
    assert_int_equal(count_matches(&d, NULL, "*"), 0);
    for (int i = 0; i < 4; i++)
        xmlAddChild(d.root, xmlNewDocNode(d.root, NULL, BAD_CAST(i == 1 ? "a" : "b"), NULL));
    assert_int_equal(count_matches(&d, NULL, ":root;a ~ *"), 4 + 2);
    close_document(&d);
}

TEST(arguments)
{
    document d = open_row(1);
    ew_matcher *const matcher = new_matcher(&d, false);
    const ew_selector *const missing[] = {NULL};
    ew_selector_set *set;
    size_t count = 0;
    assert_int_equal(ew_selector_set_new(missing, 1, &set, NULL), EW_ERR_ARGUMENT);
    assert_null(set);
    assert_int_equal(ew_selector_set_new(NULL, 1, &set, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_set_new(NULL, 0, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_set_new(NULL, 0, &set, NULL), EW_OK);
    assert_int_equal(ew_matcher_find_set(matcher, set, count_set_match, &count, NULL), EW_OK);
    assert_int_equal(count, 0);
    assert_int_equal(ew_matcher_find_set(NULL, set, count_set_match, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_matcher_find_set(matcher, NULL, count_set_match, NULL, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_matcher_find_set(matcher, set, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_null(ew_selector_set_skipped(NULL, 0));
    ew_selector_set_free(set);
    ew_selector_set_free(NULL);
    ew_matcher_free(matcher);
    close_document(&d);
}
