/* Matching selectors on a tree of your own: eight callbacks are all that it takes. */
#include <encword/selector/match.h>

#include <stdio.h>
#include <string.h>

typedef struct toy {
    const char *name, *class, *text; /* the document's name is empty */
    struct toy *parent, *child, *next, *previous;
} toy;

static ew_str str(const char *string)
{
    return (ew_str){string, string ? strlen(string) : 0};
}

/* clang-format off */
static void *parent(void *e) { return ((toy *)e)->parent; }
static void *child(void *e) { return ((toy *)e)->child; }
static void *next(void *e) { return ((toy *)e)->next; }
static void *previous(void *e) { return ((toy *)e)->previous; }
static ew_str name(void *e, ew_buf *unused) { (void)unused; return str(((toy *)e)->name); }
static ew_str value(void *a, ew_buf *unused) { (void)unused; return str(*(const char **)a); }
/* clang-format on */

static ew_str text(void *e, bool is_tail, ew_buf *unused)
{
    (void)unused;
    return str(is_tail ? NULL : ((toy *)e)->text);
}

/* A toy has one attribute at most. */
static void *attribute(void *e, void *after, ew_str *attribute_name, ew_str *uri)
{
    (void)uri;
    *attribute_name = str("class");
    return !after && ((toy *)e)->class ? &((toy *)e)->class : NULL;
}

static bool print(void *e, void *stream)
{
    return fprintf(stream, "%s\n", ((toy *)e)->text) > 0;
}

int main(void)
{
    static const ew_tree tree = {parent, child,     next,  previous,
                                 name,   attribute, value, .text = text};
    static toy nodes[] = {{"", .child = &nodes[1]},
                          {"menu", .child = &nodes[2]},
                          {"item", "hot", "Tea", &nodes[1], .next = &nodes[3]},
                          {"item", "cold", "Lemonade", &nodes[1], .previous = &nodes[2]}};
    const ew_str query = str("menu > .hot + item");
    ew_selector *selector;
    ew_matcher *matcher = NULL;
    ew_error error;
    if (ew_selector_parse(query.data, query.len, NULL, &selector, &error) != EW_OK ||
        ew_matcher_new(&tree, nodes, NULL, &matcher, &error) != EW_OK ||
        ew_matcher_find(matcher, selector, print, stdout, &error) != EW_OK)
        fprintf(stderr, "%s\n", error.message);
    ew_matcher_free(matcher);
    ew_selector_free(selector);
    return error.status != EW_OK;
}
