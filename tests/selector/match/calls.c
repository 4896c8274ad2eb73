/* The calls of encword/selector/match.h: their options, their errors and their promises. */
#include "document.h"

static const char page[] = "<r id='r'><a id='a'><a id='b'><c id='c'/></a></a><a id='d'/></r>";

static void *first(ew_matcher *matcher, const char *text)
{
    ew_selector *const selector = parse(text);
    void *element;
    assert_int_equal(ew_matcher_first(matcher, selector, NULL, &element, NULL), EW_OK);
    ew_selector_free(selector);
    return element;
}

/* Frees `selector`. */
static void expect(const document *d, ew_matcher *matcher, ew_selector *selector,
                   const ew_find_options *options, const char *ids)
{
    ew_buf found = {0};
    assert_int_equal(put_ids(d, matcher, selector, options, &found), EW_OK);
    assert_string_equal(found.data, ids);
    ew_buf_free(&found);
    ew_selector_free(selector);
}

static ew_selector *parse_with(const char *text, ew_selector_options options)
{
    ew_selector *selector;
    assert_int_equal(ew_selector_parse(text, strlen(text), &options, &selector, NULL), EW_OK);
    return selector;
}

TEST(scopes)
{
    const ew_selector_options nested = {.flags = EW_SELECTOR_NESTED};
    document d = open_document(LIBXML2_XML, page);
    for (int is_indexed = 0; is_indexed < 2; is_indexed++) {
        ew_matcher *const matcher = new_matcher(&d, is_indexed);
        const ew_find_options in_a = {.scope = first(matcher, "#a")};
        expect(&d, matcher, parse(":scope"), NULL, "r");
        expect(&d, matcher, parse("r *"), &in_a, "b c");
        expect(&d, matcher, parse(":scope, :scope + *, & > *"), &in_a, "b");
        expect(&d, matcher, parse_with("> *, c", nested), &in_a, "b c");
        expect(&d, matcher, parse("a"), &(ew_find_options){.flags = EW_FIND_OUTERMOST}, "a d");
        ew_matcher *const inner =
            new_matcher(&(document){d.tree, first(matcher, "#d"), NULL}, true);
        expect(&d, inner, parse("*"), NULL, "");
        expect(&d, inner, parse("a"), &(ew_find_options){.scope = d.root}, "a b d");
        ew_matcher_free(inner);
        ew_matcher_free(matcher);
    }
    close_document(&d);
}

TEST(a_default_namespace)
{
    const ew_selector_namespace declared = {{0}, {LITERAL("u")}};
    const ew_selector_options options = {.namespaces = &declared, .namespace_count = 1};
    document d = open_document(LIBXML2_XML, "<a id='a' t=''><a id='b' t='' xmlns='u'/></a>");
    ew_matcher *const matcher = new_matcher(&d, false);
    expect(&d, matcher, parse_with("a, [t]", options), NULL, "b");
    expect(&d, matcher, parse_with("*|*:is([t])", options), NULL, "a b");
    ew_matcher_free(matcher);
    close_document(&d);
}

static bool remove_element(void *element, void *count)
{
    xmlUnlinkNode(element);
    xmlFreeNode(element);
    return count_one(element, count);
}

TEST(elements_can_be_freed_as_they_are_reported)
{
    document d = open_document(LIBXML2_XML, page);
    ew_matcher *const matcher = new_matcher(&d, false);
    ew_selector *const selector = parse("a:first-child, a + a");
    const ew_find_options outermost = {.flags = EW_FIND_OUTERMOST};
    size_t count = 0;
    assert_int_equal(
        ew_matcher_find_with(matcher, selector, &outermost, remove_element, &count, NULL), EW_OK);
    assert_int_equal(count, 2);
    expect(&d, matcher, parse("*"), NULL, "r");
    xmlNode *const root = first(matcher, "r");
    remove_element(root, &count);
    expect(&d, matcher, parse("*"), NULL, "");
    assert_int_equal(ew_matcher_index(matcher, NULL), EW_OK);
    expect(&d, matcher, selector, NULL, "");
    ew_matcher_free(matcher);
    close_document(&d);
}

static bool query_again_and_stop(void *element, void *matcher)
{
    assert_ptr_equal(first(matcher, "a"), element);
    return false;
}

TEST(a_callback_can_query_and_can_stop)
{
    document d = open_document(LIBXML2_XML, page);
    ew_matcher *const matcher = new_matcher(&d, true);
    ew_selector *const selector = parse("a");
    assert_int_equal(ew_matcher_find(matcher, selector, query_again_and_stop, matcher, NULL),
                     EW_OK);
    ew_selector_free(selector);
    ew_matcher_free(matcher);
    close_document(&d);
}

TEST(an_element_outside_the_index)
{
    document d = open_document(GUMBO, "<template><p><b></b></p></template>");
    ew_matcher *const matcher = new_matcher(&d, true);
    GumboNode *const content =
        ((GumboNode *)first(matcher, "template"))->v.element.children.data[0];
    expect(&d, matcher, parse("p > b"), &(ew_find_options){.scope = content}, "?");
    expect(&d, matcher, parse("template b"), &(ew_find_options){.scope = content}, "");
    ew_matcher_free(matcher);
    close_document(&d);
}

TEST(gumbo_trees_without_a_document)
{
    GumboNode nodes[3] = {{GUMBO_NODE_ELEMENT, .v.element.tag = GUMBO_TAG_UL}};
    /* As in a tree that has been edited, the places in the parent are stale. */
    for (size_t i = 1; i < 3; i++)
        nodes[i] = (GumboNode){GUMBO_NODE_ELEMENT, nodes, i, .v.element.tag = GUMBO_TAG_LI};
    nodes[0].v.element.children = (GumboVector){(void *[]){&nodes[1], &nodes[2]}, 2, 2};
    const document d = {ew_gumbo_tree(), nodes, NULL};
    for (int is_indexed = 0; is_indexed < 2; is_indexed++) {
        ew_matcher *const matcher = new_matcher(&d, is_indexed);
        assert_ptr_equal(first(matcher, "UL:only-child > li + li:last-child"), &nodes[2]);
        ew_matcher_free(matcher);
    }
}

TEST(a_libxml2_element_that_has_no_document)
{
    xmlNode *const top = xmlNewNode(NULL, BAD_CAST "top");
    xmlNewChild(top, NULL, BAD_CAST "a", NULL);
    const document d = {ew_libxml2_tree(), top, NULL};
    ew_matcher *const matcher = new_matcher(&d, false);
    assert_ptr_equal(first(matcher, "|top > a:not(A, * * *)"), top->children);
    ew_matcher_free(matcher);
    xmlFreeNode(top);
}

static bool is_in_state(void *element, const char *name, void *states)
{
    return !((xmlNode *)element)->prev && strstr(states, name);
}

TEST(states_come_from_the_callback)
{
    static const char *const rows[][2] = {
        {"a:hover", "a"},        {"a:focus", ""},       {":visited", "a"},
        {":link", "b"},          {"a:state(Hot)", "a"}, {":paused", "d"},
        {":indeterminate", "e"}, {"x-y:defined", "f"},  {"select:open", "g"}};
    document d = open_document(
        LIBXML2_XML,
        "<r" XHTML "><a id='a' href=''/><a id='b' href=''/><p><video id='c'/><video id='d'/></p>"
        "<p><input id='e' type='checkbox'/></p><p><x-y id='f'/><x-y/></p><p><select "
        "id='g'/></p></r>");
    const ew_matcher_options options = {
        .state = is_in_state,
        .user = "hover visited state(Hot) playing indeterminate defined open"};
    ew_matcher *matcher;
    assert_int_equal(ew_matcher_new(d.tree, d.root, &options, &matcher, NULL), EW_OK);
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect(&d, matcher, parse(rows[i][0]), NULL, rows[i][1]);
    ew_matcher_free(matcher);
    close_document(&d);
}

TEST(what_cannot_be_judged_is_an_error)
{
    static const char *const rows[][2] = {{"a, none :invalid", ":invalid"},
                                          {":not(:in-range)", ":in-range"},
                                          {":is(a, :-moz-x)", ":-moz-x"},
                                          {":has(:blank:valid)", ":blank"},
                                          {"a:deep(b)", ":deep(b)"},
                                          {"a>>>c", ">>>"},
                                          {"x|a[y|b]", "x|"},
                                          {"[y|b='']", "y|"},
                                          {":current(a)", ":current(a)"},
                                          {":local-link", ":local-link"}};
    document d = open_document(LIBXML2_XML, page);
    ew_matcher *const matcher = new_matcher(&d, false);
    void *const element = first(matcher, "a");
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_selector *const selector =
            parse_with(rows[i][0], (ew_selector_options){.flags = EW_SELECTOR_LENIENT});
        size_t count = 0;
        bool matches = true;
        ew_error error;
        assert_int_equal(ew_matcher_find(matcher, selector, count_one, &count, &error),
                         EW_ERR_UNSUPPORTED);
        assert_int_equal(error.length, strlen(rows[i][1]));
        assert_memory_equal(rows[i][0] + error.offset, rows[i][1], error.length);
        assert_int_equal(ew_matcher_matches(matcher, selector, element, &matches, NULL),
                         EW_ERR_UNSUPPORTED);
        assert_true(count == 0 && !matches);
        assert_int_equal(ew_matcher_supports(selector, NULL), EW_ERR_UNSUPPORTED);
        ew_selector_free(selector);
    }
    ew_matcher_free(matcher);
    close_document(&d);
}

static ew_tree_mode no_such_mode(void *node)
{
    (void)node;
    return (ew_tree_mode)(EW_TREE_XML + 1);
}

TEST(the_optional_callbacks)
{
    document d = open_document(LIBXML2_XML, "<a id='a' href=''/>");
    ew_tree tree = *d.tree;
    d.tree = &tree;
    tree.namespace_uri = NULL;
    ew_matcher *matcher = new_matcher(&d, false);
    expect(&d, matcher, parse("|a:not(A, :link)"), NULL, "a");
    ew_matcher_free(matcher);
    tree.mode = NULL;
    matcher = new_matcher(&d, false);
    expect(&d, matcher, parse("h|A:link"), NULL, "a");
    ew_matcher_free(matcher);
    tree.mode = no_such_mode;
    assert_int_equal(ew_matcher_new(&tree, d.root, NULL, &matcher, NULL), EW_ERR_ARGUMENT);
    close_document(&d);
}

#define REFUSED(call) assert_int_equal(call, EW_ERR_ARGUMENT)

TEST(bad_arguments_to_a_new_matcher)
{
    document d = open_document(LIBXML2_XML, page);
    ew_matcher *m;
    REFUSED(ew_matcher_new(NULL, d.root, NULL, &m, NULL));
    REFUSED(ew_matcher_new(d.tree, NULL, NULL, &m, NULL));
    REFUSED(ew_matcher_new(d.tree, d.root, NULL, NULL, NULL));
    REFUSED(ew_matcher_new(d.tree, d.root, &(ew_matcher_options){.flags = 1}, &m, NULL));
    ew_tree trees[9];
    for (size_t i = 0; i < EW_COUNT(trees); i++)
        trees[i] = *d.tree;
    trees[0].parent = trees[1].first_child = trees[2].next_sibling = NULL;
    trees[3].previous_sibling = NULL;
    trees[4].name = trees[5].value = NULL;
    trees[6].attribute = NULL;
    trees[7].text = NULL;
    trees[8].reserved[3] = 1;
    for (size_t i = 0; i < EW_COUNT(trees); i++)
        REFUSED(ew_matcher_new(&trees[i], d.root, NULL, &m, NULL));
    assert_null(m);
    ew_matcher_free(NULL);
    close_document(&d);
}

TEST(bad_arguments_to_a_query)
{
    document d = open_document(LIBXML2_XML, page);
    ew_matcher *const m = new_matcher(&d, false);
    ew_selector *const s = parse("a");
    void *const element = first(m, "a");
    void *out;
    bool matches;
    REFUSED(ew_matcher_supports(NULL, NULL));
    REFUSED(ew_matcher_index(NULL, NULL));
    REFUSED(ew_matcher_find(NULL, s, count_one, NULL, NULL));
    REFUSED(ew_matcher_find(m, NULL, count_one, NULL, NULL));
    REFUSED(ew_matcher_find(m, s, NULL, NULL, NULL));
    REFUSED(ew_matcher_first(NULL, s, NULL, &out, NULL));
    REFUSED(ew_matcher_first(m, NULL, NULL, &out, NULL));
    REFUSED(ew_matcher_first(m, s, NULL, NULL, NULL));
    REFUSED(ew_matcher_first(m, s, &(ew_find_options){.flags = 2}, &out, NULL));
    REFUSED(ew_matcher_matches(m, s, element, NULL, NULL));
    REFUSED(ew_matcher_matches(m, s, d.root, &matches, NULL));
    REFUSED(ew_matcher_closest(NULL, s, element, &out, NULL));
    REFUSED(ew_matcher_closest(m, NULL, element, &out, NULL));
    REFUSED(ew_matcher_closest(m, s, NULL, &out, NULL));
    ew_selector_free(s);
    ew_matcher_free(m);
    close_document(&d);
}
