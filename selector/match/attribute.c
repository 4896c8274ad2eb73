/* Attribute selectors, ids and classes: Selectors section 6. */
#include "selector/match/search.h"

/* HTML, "Case-sensitivity of selectors". */
bool ew_html_folds_value_of(ew_str name)
{
    static const char names[][sizeof "accept-charset"] = {
        "accept",     "accept-charset", "align",     "alink",    "axis",     "bgcolor", "charset",
        "checked",    "clear",          "codetype",  "color",    "compact",  "declare", "defer",
        "dir",        "direction",      "disabled",  "enctype",  "face",     "frame",   "hreflang",
        "http-equiv", "lang",           "language",  "link",     "media",    "method",  "multiple",
        "nohref",     "noresize",       "noshade",   "nowrap",   "readonly", "rel",     "rev",
        "rules",      "scope",          "scrolling", "selected", "shape",    "target",  "text",
        "type",       "valign",         "valuetype", "vlink"};
    for (size_t i = 0; i < EW_COUNT(names); i++)
        if (names[i][0] == name.data[0] && ew_str_equal(ew_str_of(names[i]), name))
            return true;
    return false;
}

bool ew_has_identifier(ew_query *q, const ew_predicate *predicate, void *node)
{
    const bool folds = q->mode == EW_TREE_QUIRKS;
    if (predicate->kind == EW_PREDICATE_ID)
        return ew_str_alike(ew_attribute_in(q, node, EW_STR(""), EW_STR("id")), predicate->name,
                            folds);
    return ew_has_word(ew_attribute_in(q, node, EW_STR(""), EW_STR("class")), predicate->name,
                       folds);
}

/* The compiler has dealt with the values that can never match. */
bool ew_value_matches(const ew_predicate *predicate, ew_str value, bool folds)
{
    const ew_str wanted = predicate->attribute.value;
    uint32_t matched = 0;
    if (value.len < wanted.len)
        return false;
    switch (predicate->attribute.op) {
    case '~': return ew_has_word(value, wanted, folds);
    case '|':
        return ew_str_starts_with(value, wanted, folds) &&
               (value.len == wanted.len || value.data[wanted.len] == '-');
    case '^': return ew_str_starts_with(value, wanted, folds);
    case '$':
        return ew_str_alike(ew_slice(value, value.len - wanted.len, value.len), wanted, folds);
    case '*': return ew_needle_find(predicate->attribute.needles[folds], &value, &matched);
    default: return ew_str_alike(value, wanted, folds);
    }
}

EW_NOINLINE static bool node_has_attribute(ew_query *q, const ew_predicate *predicate, void *node)
{
    const ew_str name = ew_name_for(q, predicate, node);
    const ew_namespace *const namespace = &predicate->attribute.namespace;
    for (ew_attribute_cursor a = {0}; ew_next_attribute(q, node, &a);) {
        if (!ew_str_equal(a.name, name) ||
            (namespace->kind != EW_NAMESPACE_ANY && !ew_str_equal(a.uri, namespace->uri)))
            continue;
        const ew_folding folding = predicate->attribute.folding;
        const bool folds = folding == EW_FOLD_ALWAYS ||
                           (folding == EW_FOLD_ON_HTML && a.uri.len == 0 && ew_is_html(q, node));
        if (!predicate->attribute.op ||
            ew_value_matches(predicate, ew_attribute_value(q, a.handle), folds))
            return true;
    }
    return false;
}

bool ew_index_has_value(const ew_query *q, const ew_predicate *predicate)
{
    return q->mode != EW_TREE_QUIRKS && predicate->attribute.namespace.kind == EW_NAMESPACE_NONE &&
           ew_str_equal(predicate->name, EW_STR("class"));
}

ew_str ew_indexed_value(ew_query *q, const ew_entry *entry)
{
    if (!entry->classes)
        return (ew_str){0};
    return ew_checked(q, ew_name_text(&q->index->names, entry->classes));
}

/* The tree's nodes are seldom in the cache, so the index answers where it can. */
bool ew_matches_attribute(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    if (!q->index || predicate->name.data != predicate->html_name.data)
        return node_has_attribute(q, predicate, ew_node_of(q, element));
    const ew_entry *const entry = ew_entry_of(element);
    if (predicate->attribute.op && ew_index_has_value(q, predicate)) {
        const bool folds = predicate->attribute.folding == EW_FOLD_ALWAYS;
        return entry->classes && ew_value_matches(predicate, ew_indexed_value(q, entry), folds);
    }
    if (!ew_entry_has(q->index, entry, predicate->atom))
        return false;
    const bool needs_only_name = !predicate->attribute.op && !q->index->has_qualified &&
                                 predicate->attribute.namespace.kind != EW_NAMESPACE_URI;
    return needs_only_name || node_has_attribute(q, predicate, entry->node);
}
