/* A naive matcher, which works out the whole set of elements for each part of a selector. It shares
 * no code with the real one. */
#include "reference.h"

#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(misc-no-recursion): the trees are small, and the parser limits a selector's depth */

static bool add_children(flat_tree *f, void *node, int parent)
{
    int previous = NO_ELEMENT;
    for (void *child = f->tree->first_child(node); child; child = f->tree->next_sibling(child)) {
        if (f->count == MOST_ELEMENTS)
            return false;
        const int own = f->count++;
        f->nodes[own] = child;
        f->parents[own] = parent;
        f->previous[own] = previous;
        if (!add_children(f, child, own))
            return false;
        f->ends[own] = f->count;
        previous = own;
    }
    return true;
}

bool flatten(flat_tree *flat, const ew_tree *tree, void *document)
{
    flat->tree = tree;
    flat->document = document;
    flat->count = 0;
    return add_children(flat, document, NO_ELEMENT);
}

typedef struct run {
    const flat_tree *f;
    const ew_selector *selector;
    int scope;
    ew_tree_mode mode;
    bool is_unknown;
    ew_buf strings[64]; /* a ring, so that no caller has to free what it asks for */
    size_t string_count;
} run;

#define FOR_ELEMENTS(e) for (int(e) = 0; (e) < r->f->count; (e)++)
#define FOR_NODES(child, parent)                                                                   \
    for (size_t(child) = (parent) + 1; (child) < node_at(r, parent).end;                           \
         (child) = node_at(r, child).end)

static ew_selector_node node_at(const run *r, size_t index)
{
    return ew_selector_node_at(r->selector, index);
}

static ew_buf *fresh(run *r)
{
    ew_buf *const buf = &r->strings[r->string_count++ % 64];
    ew_buf_clear(buf);
    ew_buf_append(buf, "", 0);
    return buf;
}

static char *copy_of(run *r, ew_str text, bool lowers)
{
    ew_buf *const buf = fresh(r);
    ew_buf_append(buf, text.data, text.len);
    for (char *c = buf->data; lowers && *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c + 32 : *c);
    return buf->data;
}

static char *part_of(run *r, size_t index, bool is_value, bool lowers)
{
    ew_buf *const buf = fresh(r);
    (is_value ? ew_selector_value : ew_selector_name)(r->selector, index, buf);
    return copy_of(r, (ew_str){buf->data, buf->len}, lowers);
}

static char *name_of(run *r, int e)
{
    return copy_of(r, r->f->tree->name(r->f->nodes[e], fresh(r)), false);
}

static char *uri_of(run *r, int e)
{
    return copy_of(r, r->f->tree->namespace_uri(r->f->nodes[e]), false);
}

static bool follows_html_case(run *r, int e)
{
    return r->mode != EW_TREE_XML && strcmp(uri_of(r, e), "http://www.w3.org/1999/xhtml") == 0;
}

static bool value_matches(char op, const char *value, const char *wanted)
{
    const size_t len = strlen(wanted);
    if (op == '=' || op == '|')
        return strncmp(value, wanted, len) == 0 &&
               (!value[len] || (op == '|' && value[len] == '-'));
    const char *const spaces = " \t\n\r\f";
    for (const char *at = value; len > 0 && (at = strstr(at, wanted)); at++)
        if (op == '*' || (op == '^' && at == value) || (op == '$' && !at[len]) ||
            (op == '~' && !strpbrk(wanted, spaces) && (at == value || strchr(spaces, at[-1])) &&
             strchr(spaces, at[len])))
            return true;
    return !op;
}

/* The attribute of that name in no namespace, or NULL. */
static char *attribute_of(run *r, int e, const char *wanted, bool lowers)
{
    ew_str name;
    ew_str uri = {0};
    for (void *a = NULL; (a = r->f->tree->attribute(r->f->nodes[e], a, &name, &uri)); uri.len = 0)
        if (uri.len == 0 && name.len == strlen(wanted) && !memcmp(name.data, wanted, name.len))
            return copy_of(r, r->f->tree->value(a, fresh(r)), lowers);
    return NULL;
}

static bool has_attribute(run *r, size_t index, int e)
{
    static const char caseless[] =
        "accept accept-charset align alink axis bgcolor charset checked clear codetype color "
        "compact declare defer dir direction disabled enctype face frame hreflang http-equiv lang "
        "language "
        "link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope "
        "scrolling selected shape target text type valign valuetype vlink";
    const ew_selector_node node = node_at(r, index);
    const bool is_html = follows_html_case(r, e);
    const char *const name = part_of(r, index, false, is_html);
    const bool folds =
        node.flags & EW_SELECTOR_IGNORES_CASE ||
        (is_html && !(node.flags & EW_SELECTOR_MATCHES_CASE) && value_matches('~', caseless, name));
    const char *const value = attribute_of(r, e, name, folds);
    return value && value_matches(node.op, value, part_of(r, index, true, folds));
}

static bool has_identifier(run *r, size_t index, int e, bool is_id)
{
    const bool folds = r->mode == EW_TREE_QUIRKS;
    const char *const value = attribute_of(r, e, is_id ? "id" : "class", folds);
    return value && value_matches(is_id ? '=' : '~', value, part_of(r, index, false, folds));
}

static void put_text(run *r, void *node, ew_buf *out)
{
    ew_str piece = r->f->tree->text(node, false, fresh(r));
    ew_buf_append(out, piece.data, piece.len);
    for (void *child = r->f->tree->first_child(node); child;
         child = r->f->tree->next_sibling(child)) {
        put_text(r, child, out);
        piece = r->f->tree->text(child, true, fresh(r));
        ew_buf_append(out, piece.data, piece.len);
    }
}

/* With `index` 0, whether it has any text. */
static bool contains(run *r, size_t index, int e)
{
    ew_buf text = {0};
    put_text(r, r->f->nodes[e], &text);
    const bool does =
        index ? strstr(text.data, part_of(r, index, true, false)) != NULL : text.len > 0;
    ew_buf_free(&text);
    return does;
}

static bool are_related(const flat_tree *f, char op, int left, int right)
{
    switch (op) {
    case '>': return f->parents[right] == left;
    case '+': return f->previous[right] == left;
    case '~': return left < right && f->parents[left] == f->parents[right];
    default: return left < right && right < f->ends[left];
    }
}

static element_set all(void)
{
    element_set set;
    memset(&set, true, sizeof set);
    return set;
}

/* The elements on the right of the combinator from some in `set`, or those on the left. */
static element_set across(run *r, char op, const element_set *set, bool leftwards)
{
    element_set out = {0};
    r->is_unknown |= op == '|';
    FOR_ELEMENTS (from)
        for (int to = 0; set->has[from] && to < r->f->count; to++)
            out.has[to] |= are_related(r->f, op, leftwards ? to : from, leftwards ? from : to);
    return out;
}

static element_set match_list(run *r, size_t list, bool is_relative);

static bool has_place(run *r, const char *name, ew_selector_node nth, const element_set *among,
                      int e)
{
    const bool from_last = strstr(name, "last-");
    const bool of_type = strstr(name, "of-type");
    int64_t place = 0;
    FOR_ELEMENTS (other)
        place += r->f->parents[other] == r->f->parents[e] && among->has[other] &&
                 (strstr(name, "only-") || (from_last ? other >= e : other <= e)) &&
                 (!of_type || (!strcmp(name_of(r, other), name_of(r, e)) &&
                               !strcmp(uri_of(r, other), uri_of(r, e))));
    if (nth.a == 0)
        return among->has[e] && place == nth.b;
    const int64_t n = (place - nth.b) / nth.a;
    return among->has[e] && n >= 0 && nth.a * n + nth.b == place;
}

static bool matches_other_pseudo(run *r, const char *name, size_t index, int e)
{
    if (!strcmp(name, "root"))
        return r->f->parents[e] == NO_ELEMENT;
    if (!strcmp(name, "scope"))
        return e == r->scope;
    if (!strcmp(name, "empty"))
        return r->f->ends[e] == e + 1 && !contains(r, 0, e);
    if (!strcmp(name, "contains"))
        return contains(r, index + 1, e);
    r->is_unknown = true;
    return true;
}

static element_set match_pseudo(run *r, size_t index)
{
    char name[32];
    snprintf(name, sizeof name, "%s", part_of(r, index, false, true));
    const bool is_nth = strncmp(name, "nth-", 4) == 0;
    const bool is_place = !(node_at(r, index).flags & EW_SELECTOR_IS_VENDOR) &&
                          (strstr(name, "-child") || strstr(name, "-of-type"));
    const bool is_not = !strcmp(name, "not");
    if (!strcmp(name, "is") || !strcmp(name, "where") || !strcmp(name, "has"))
        return match_list(r, index, name[0] == 'h');
    const element_set inner = is_not || (is_place && node_at(r, index).end > index + 2)
                                  ? match_list(r, index, false)
                                  : all();
    const ew_selector_node nth = is_nth ? node_at(r, index + 1) : (ew_selector_node){.b = 1};
    element_set out = {0};
    FOR_ELEMENTS (e) {
        if (is_not)
            out.has[e] = !inner.has[e];
        else if (is_place)
            out.has[e] = has_place(r, name, nth, &inner, e);
        else
            out.has[e] = matches_other_pseudo(r, name, index, e);
    }
    return out;
}

static bool matches_simple(run *r, size_t index, int e)
{
    const ew_selector_kind kind = node_at(r, index).kind;
    r->is_unknown |= node_at(r, index + 1).kind == EW_SELECTOR_NAMESPACE;
    if (kind == EW_SELECTOR_TYPE)
        return !strcmp(name_of(r, e), part_of(r, index, false, follows_html_case(r, e)));
    if (kind == EW_SELECTOR_ID || kind == EW_SELECTOR_CLASS)
        return has_identifier(r, index, e, kind == EW_SELECTOR_ID);
    if (kind == EW_SELECTOR_ATTRIBUTE)
        return has_attribute(r, index, e);
    return kind == EW_SELECTOR_NESTING ? e == r->scope : kind == EW_SELECTOR_UNIVERSAL;
}

/* Applies a compound or a combinator to `set`. */
static void apply(run *r, size_t index, element_set *set, bool leftwards)
{
    if (node_at(r, index).kind == EW_SELECTOR_COMBINATOR)
        *set = across(r, node_at(r, index).op, set, leftwards);
    FOR_NODES (simple, index) {
        const bool is_pseudo = node_at(r, simple).kind == EW_SELECTOR_PSEUDO_CLASS;
        const element_set own = is_pseudo ? match_pseudo(r, simple) : all();
        FOR_ELEMENTS (e)
            set->has[e] = set->has[e] && own.has[e] && (is_pseudo || matches_simple(r, simple, e));
    }
}

static element_set match_complex(run *r, size_t complex)
{
    element_set set = all();
    if (node_at(r, complex).flags & EW_SELECTOR_IMPLIES_NESTING) {
        FOR_ELEMENTS (e)
            set.has[e] = e == r->scope;
        if (node_at(r, complex + 1).kind == EW_SELECTOR_COMPOUND)
            set = across(r, ' ', &set, false);
    }
    FOR_NODES (child, complex)
        apply(r, child, &set, false);
    return set;
}

/* The elements from which the part of a relative selector at `index`, and the rest, can be met. */
static element_set match_relative(run *r, size_t index, size_t end)
{
    const size_t next = node_at(r, index).end;
    element_set set = next < end ? match_relative(r, next, end) : all();
    apply(r, index, &set, true);
    return set;
}

static element_set match_list(run *r, size_t list, bool is_relative)
{
    element_set out = {0};
    FOR_NODES (member, list) {
        if (node_at(r, member).kind != EW_SELECTOR_COMPLEX)
            continue;
        element_set own = is_relative ? match_relative(r, member + 1, node_at(r, member).end)
                                      : match_complex(r, member);
        if (is_relative && node_at(r, member + 1).kind == EW_SELECTOR_COMPOUND)
            own = across(r, ' ', &own, true);
        FOR_ELEMENTS (e)
            out.has[e] |= own.has[e];
    }
    return out;
}
/* NOLINTEND(misc-no-recursion) */

bool reference_matches(const flat_tree *flat, const ew_selector *selector, int scope,
                       element_set *out)
{
    run r = {flat, selector, scope, .mode = flat->tree->mode(flat->document)};
    *out = match_list(&r, 0, false);
    for (size_t i = 0; i < 64; i++)
        ew_buf_free(&r.strings[i]);
    return !r.is_unknown;
}
