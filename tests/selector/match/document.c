#include "document.h"

#include <libxml/HTMLparser.h>

document open_document(parser kind, const char *text)
{
    if (kind == GUMBO) {
        GumboOutput *const output = gumbo_parse(text);
        return (document){ew_gumbo_tree(), output->document, output};
    }
    const int len = (int)strlen(text);
    const int quiet = XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NONET;
    xmlDoc *const root =
        kind == LIBXML2_XML ? xmlReadMemory(text, len, NULL, "UTF-8", quiet)
                            : htmlReadMemory(text, len, NULL, "UTF-8", quiet | HTML_PARSE_NODEFDTD);
    assert_non_null(root);
    return (document){ew_libxml2_tree(), root, NULL};
}

void close_document(document *d)
{
    if (d->gumbo)
        gumbo_destroy_output(&kGumboDefaultOptions, d->gumbo);
    else
        xmlFreeDoc(d->root);
}

static document open_many(size_t count, bool is_chain)
{
    const document d = open_document(LIBXML2_XML, "<top/>");
    xmlNode *parent = xmlDocGetRootElement(d.root);
    for (size_t i = 0; i < count; i++) {
        xmlNode *const child = xmlNewChild(parent, NULL, BAD_CAST "a", NULL);
        parent = is_chain ? child : parent;
    }
    return d;
}

document open_chain(size_t count)
{
    return open_many(count, true);
}

document open_row(size_t count)
{
    return open_many(count, false);
}

ew_selector *parse(const char *text)
{
    static const ew_selector_namespace namespaces[] = {
        {{LITERAL("h")}, {LITERAL("http://www.w3.org/1999/xhtml")}},
        {{LITERAL("svg")}, {LITERAL("http://www.w3.org/2000/svg")}},
        {{LITERAL("xlink")}, {LITERAL("http://www.w3.org/1999/xlink")}}};
    const ew_selector_options options = {EW_SELECTOR_ALLOW_CONTAINS, namespaces,
                                         .namespace_count = EW_COUNT(namespaces)};
    ew_selector *selector;
    ew_error error;
    if (ew_selector_parse(text, strlen(text), &options, &selector, &error) != EW_OK)
        fail_msg("%s: %s", text, error.message);
    return selector;
}

ew_selector_set *parse_set(const char *texts)
{
    ew_buf lists = {0};
    ew_buf text = {0};
    for (size_t at = 0, end = strlen(texts); at < end; at += text.len + 1) {
        ew_buf_clear(&text);
        ew_buf_append(&text, texts + at, strcspn(texts + at, ";"));
        ew_selector *const list = parse(text.data);
        ew_put(&lists, &list, sizeof(ew_selector *));
    }
    const size_t count = EW_ITEM_COUNT(&lists, ew_selector *);
    ew_selector_set *set;
    assert_int_equal(ew_selector_set_new(EW_ITEMS(&lists, const ew_selector *), count, &set, NULL),
                     EW_OK);
    for (size_t i = 0; i < count; i++)
        ew_selector_free(EW_ITEMS(&lists, ew_selector *)[i]);
    ew_buf_free(&lists);
    ew_buf_free(&text);
    return set;
}

ew_matcher *new_matcher(const document *d, bool is_indexed)
{
    ew_matcher *matcher;
    assert_int_equal(ew_matcher_new(d->tree, d->root, NULL, &matcher, NULL), EW_OK);
    if (is_indexed)
        assert_int_equal(ew_matcher_index(matcher, NULL), EW_OK);
    return matcher;
}

bool count_one(void *element, void *count)
{
    (void)element;
    ++*(size_t *)count;
    return true;
}

bool count_set_match(const ew_set_match *match, void *count)
{
    return count_one(match->element, count);
}

typedef struct id_list {
    const ew_tree *tree;
    ew_buf *out;
} id_list;

static bool put_id(void *element, void *user)
{
    const id_list *const list = user;
    ew_buf scratch = {0};
    ew_str id = {LITERAL("?")};
    ew_str name;
    ew_str uri;
    for (void *a = NULL; (a = list->tree->attribute(element, a, &name, &uri));)
        if (name.len == 2 && memcmp(name.data, "id", 2) == 0)
            id = list->tree->value(a, &scratch);
    ew_buf_append(list->out, " ", list->out->len > 0);
    ew_buf_append(list->out, id.data, id.len);
    ew_buf_free(&scratch);
    return true;
}

ew_status put_ids(const document *d, ew_matcher *matcher, const ew_selector *selector,
                  const ew_find_options *options, ew_buf *out)
{
    ew_buf_append(out, "", 0);
    return ew_matcher_find_with(matcher, selector, options, put_id, &(id_list){d->tree, out}, NULL);
}
