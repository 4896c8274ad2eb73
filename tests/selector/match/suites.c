/* The public cases, through both adapters, with and without the index. */
#include "document.h"

#include <libxml/HTMLtree.h>

static void check_ids(const document *d, ew_matcher *matcher, json_t *row)
{
    ew_buf expected = {0};
    ew_buf found = {0};
    const json_t *const ids = json_object_get(row, "ids");
    ew_buf_append(&expected, "", 0);
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const json_t *const id = json_array_get(ids, i);
        ew_buf_append(&expected, " ", i > 0);
        ew_buf_append(&expected, json_string_value(id), json_string_length(id));
    }
    ew_selector *const selector = parse(case_string(row, "selector", ""));
    assert_int_equal(put_ids(d, matcher, selector, NULL, &found), EW_OK);
    if (strcmp(found.data, expected.data) != 0)
        fail_msg("%s: %s", case_string(row, "selector", ""), found.data);
    ew_selector_free(selector);
    ew_buf_free(&expected);
    ew_buf_free(&found);
}

/* NOLINTNEXTLINE(misc-no-recursion): the page is shallow */
static void copy_node(xmlNode *parent, const GumboNode *node)
{
    if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
        xmlNodeAddContent(parent, BAD_CAST node->v.text.text);
    if (node->type != GUMBO_NODE_ELEMENT)
        return;
    const GumboElement *const element = &node->v.element;
    xmlNode *const copy =
        xmlNewChild(parent, NULL, BAD_CAST gumbo_normalized_tagname(element->tag), NULL);
    for (unsigned i = 0; i < element->attributes.length; i++) {
        const GumboAttribute *const attribute = element->attributes.data[i];
        xmlNewProp(copy, BAD_CAST attribute->name, BAD_CAST attribute->value);
    }
    for (unsigned i = 0; i < element->children.length; i++)
        copy_node(copy, element->children.data[i]);
}

/* libxml2 2.9's own HTML parser cuts off the page's attribute names that are not ASCII. */
static document copy_to_libxml2(const char *page)
{
    document original = open_document(GUMBO, page);
    xmlDoc *const copy = htmlNewDocNoDtD(NULL, NULL);
    xmlCreateIntSubset(copy, BAD_CAST "html", NULL, NULL);
    copy_node((xmlNode *)copy, original.gumbo->root);
    close_document(&original);
    return (document){ew_libxml2_tree(), copy, NULL};
}

TEST(web_platform_tests)
{
    char *const page = read_public_data("selector/wpt-matching.html", NULL);
    json_t *const rows = parse_json_lines(read_public_data("selector/wpt-matching.jsonl", NULL));
    assert_int_equal(json_array_size(rows), 193);
    for (int way = 0; way < 4; way++) {
        document d = way & 1 ? open_document(GUMBO, page) : copy_to_libxml2(page);
        ew_matcher *const matcher = new_matcher(&d, way & 2);
        for (size_t i = 0; i < json_array_size(rows); i++)
            check_ids(&d, matcher, json_array_get(rows, i));
        ew_matcher_free(matcher);
        close_document(&d);
    }
    json_decref(rows);
    free(page);
}

static void check_counts(const document *d, bool is_indexed)
{
    char *const queries = read_public_data("selector/corpus/queries.txt", NULL);
    char *const counts = read_public_data("selector/corpus/counts.txt", NULL);
    ew_matcher *const matcher = new_matcher(d, is_indexed);
    char *next_count = counts;
    size_t rows = 0;
    for (const char *query = strtok(queries, "\n"); query; query = strtok(NULL, "\n"), rows++) {
        ew_selector *const selector = parse(query);
        size_t count = 0;
        assert_int_equal(ew_matcher_find(matcher, selector, count_one, &count, NULL), EW_OK);
        if (count != strtoul(next_count, &next_count, 10))
            fail_msg("%s: %zu", query, count);
        ew_selector_free(selector);
    }
    assert_int_equal(rows, 77);
    ew_matcher_free(matcher);
    free(queries);
    free(counts);
}

TEST(a_real_page)
{
    char *const page = read_public_data("selector/corpus/page.html", NULL);
    for (parser kind = GUMBO; kind <= LIBXML2_HTML; kind++) {
        document d = open_document(kind, page);
        check_counts(&d, false);
        check_counts(&d, true);
        close_document(&d);
    }
    free(page);
}
