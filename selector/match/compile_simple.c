/* From simple selectors to predicates. */
#include "selector/match/compile.h"

static const ew_rule undeclared_prefix = EW_RULE(EW_ERR_UNSUPPORTED, "undeclared-prefix",
                                                 "cannot match the undeclared namespace prefix");

ew_predicate *ew_add_predicate(ew_compiler *c, ew_predicate_kind kind,
                               ew_predicate_function *function)
{
    ew_predicate *const predicate = ew_allocate(c->q, 1, sizeof *predicate);
    if (!predicate)
        return NULL;
    ew_predicate **const link = c->ends[kind];
    *predicate = (ew_predicate){.kind = kind, .next = *link, .function = function};
    *link = predicate;
    for (size_t i = kind; i < EW_COUNT(c->ends) && c->ends[i] == link; i++)
        c->ends[i] = &predicate->next;
    return predicate;
}

/* It is :is() of nothing. */
void ew_compile_never(ew_compiler *c)
{
    ew_add_predicate(c, EW_PREDICATE_OTHER, ew_matches_is);
}

void ew_cannot_judge(ew_compiler *c, const ew_node *node, const ew_rule *rule)
{
    if (!c->q->failure)
        c->q->culprit = (ew_span){node->start, node->end - node->start};
    ew_stop(c->q, rule);
}

ew_str ew_keep_scratch(ew_query *q)
{
    const ew_str built = ew_checked(q, ew_built(&q->scratch));
    char *const copy = ew_allocate(q, built.len + 1, 1);
    if (!copy)
        return EW_STR("");
    memcpy(copy, built.data, built.len);
    copy[built.len] = '\0';
    return (ew_str){copy, built.len};
}

static ew_str decoded(ew_query *q, ew_str raw)
{
    ew_put_decoded(ew_scratch(q), raw);
    return ew_keep_scratch(q);
}

ew_str ew_compile_value(ew_compiler *c, const ew_node *node)
{
    return decoded(c->q, ew_raw_value(c->selector, node));
}

static ew_str name_of(ew_compiler *c, const ew_node *node)
{
    const ew_str raw = ew_raw_name(c->selector, node);
    return node->flags & EW_NODE_ESCAPED ? decoded(c->q, raw) : raw;
}

/* It is `name` itself if that has no capitals. */
static ew_str lowered(ew_query *q, ew_str name)
{
    if (!ew_has_capital(name))
        return name;
    ew_put_lower(ew_scratch(q), name.data, name.len);
    return ew_keep_scratch(q);
}

static bool has_space(ew_str text)
{
    const size_t len = text.len;
    return ew_take_word(&text).len < len;
}

static void set_names(ew_compiler *c, ew_predicate *predicate, ew_index_key kind, ew_str name,
                      ew_str html_name)
{
    predicate->name = name;
    predicate->html_name = html_name;
    if (c->q->index)
        predicate->atom = ew_names_find(&c->q->index->names, kind, name);
}

static ew_str html_name_of(ew_compiler *c, ew_str name)
{
    return c->q->mode == EW_TREE_XML ? name : lowered(c->q, name);
}

static bool matches_mixed_case_type(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    void *const node = ew_node_of(q, element);
    const ew_str name = ew_name_for(q, predicate, node);
    return ew_str_equal(ew_local_name(q, node), name);
}

static void compile_type(ew_compiler *c, const ew_node *node)
{
    const ew_str name = name_of(c, node);
    const ew_str html_name = html_name_of(c, name);
    ew_predicate *const predicate =
        name.data == html_name.data
            ? ew_add_predicate(c, EW_PREDICATE_TYPE, NULL)
            : ew_add_predicate(c, EW_PREDICATE_OTHER, matches_mixed_case_type);
    if (predicate)
        set_names(c, predicate, EW_KEY_TYPE, name, html_name);
}

static ew_namespace namespace_of(ew_compiler *c, const ew_node *node)
{
    const ew_namespace namespace = ew_namespace_of(c->selector, node);
    if (namespace.kind == EW_NAMESPACE_UNDECLARED)
        ew_cannot_judge(c, ew_prefix_of(node), &undeclared_prefix);
    return namespace;
}

static bool matches_namespace(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    return ew_has_uri(q, ew_node_of(q, element), predicate->name);
}

static void compile_namespace(ew_compiler *c, const ew_node *node)
{
    const ew_namespace namespace = namespace_of(c, node);
    ew_predicate *const predicate = namespace.kind != EW_NAMESPACE_ANY
                                        ? ew_add_predicate(c, EW_PREDICATE_OTHER, matches_namespace)
                                        : NULL;
    if (predicate)
        predicate->name = namespace.uri;
}

static void compile_identifier(ew_compiler *c, const ew_node *node)
{
    const bool is_id = node->kind == EW_SELECTOR_ID;
    const ew_str written = name_of(c, node);
    const ew_str name = c->q->mode == EW_TREE_QUIRKS ? lowered(c->q, written) : written;
    if (!is_id && node->flags & EW_NODE_ESCAPED && has_space(name)) {
        ew_compile_never(c);
        return;
    }
    ew_predicate *const predicate =
        ew_add_predicate(c, is_id ? EW_PREDICATE_ID : EW_PREDICATE_CLASS, NULL);
    if (predicate)
        set_names(c, predicate, is_id ? EW_KEY_ID : EW_KEY_CLASS, name, name);
}

static ew_folding folding_of(const ew_compiler *c, const ew_node *node, ew_str html_name)
{
    if (node->flags & EW_SELECTOR_IGNORES_CASE)
        return EW_FOLD_ALWAYS;
    return node->op && !(node->flags & EW_SELECTOR_MATCHES_CASE) && c->q->mode != EW_TREE_XML &&
                   ew_html_folds_value_of(html_name)
               ? EW_FOLD_ON_HTML
               : EW_FOLD_NEVER;
}

static void compile_attribute(ew_compiler *c, const ew_node *node)
{
    const char op = (char)node->op;
    const ew_namespace namespace = namespace_of(c, node);
    const ew_str value = op ? ew_compile_value(c, node) : EW_STR("");
    if ((value.len == 0 && op && op != '=' && op != '|') || (op == '~' && has_space(value))) {
        ew_compile_never(c);
        return;
    }
    ew_predicate *const predicate =
        ew_add_predicate(c, EW_PREDICATE_ATTRIBUTE, ew_matches_attribute);
    if (!predicate)
        return;
    const ew_str name = name_of(c, node);
    set_names(c, predicate, EW_KEY_ATTRIBUTE, name, html_name_of(c, name));
    const ew_folding folding = folding_of(c, node, predicate->html_name);
    predicate->attribute.namespace = namespace;
    predicate->attribute.op = op;
    predicate->attribute.folding = folding;
    predicate->attribute.value = value;
    if (op == '*' && folding != EW_FOLD_ALWAYS)
        predicate->attribute.needles[false] = ew_needle_new(c->q, value, false);
    if (op == '*' && folding != EW_FOLD_NEVER)
        predicate->attribute.needles[true] = ew_needle_new(c->q, value, true);
}

void ew_compile_simple(ew_compiler *c, const ew_node *node)
{
    switch (node->kind) {
    case EW_SELECTOR_TYPE:
        compile_type(c, node);
        compile_namespace(c, node);
        break;
    case EW_SELECTOR_COMPOUND:
    case EW_SELECTOR_UNIVERSAL: compile_namespace(c, node); break;
    case EW_SELECTOR_ID:
    case EW_SELECTOR_CLASS: compile_identifier(c, node); break;
    case EW_SELECTOR_ATTRIBUTE: compile_attribute(c, node); break;
    case EW_SELECTOR_NESTING: /* with no rule around it, it is :scope */ ew_compile_scope(c); break;
    case EW_SELECTOR_PSEUDO_CLASS: ew_compile_pseudo_class(c, node); break;
    default: /* a pseudo-element is not an element */ ew_compile_never(c);
    }
}
