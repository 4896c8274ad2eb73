/* Applying a caller's changes. The text is spliced and parsed again. Meanwhile the kinds of the
 * nodes that the result must have are listed in order, which shows if anything was read another
 * way. */
#include "selector/edit/edit.h"

#include "core/alloc.h"
#include "core/utf8.h"
#include "selector/write/write.h"

#include <encword/selector/edit.h>

static const ew_rule bad_change = EW_RULE(
    EW_ERR_ARGUMENT, "bad-change", "a change does not suit its node, or clashes with another");
static const ew_rule bad_text =
    EW_RULE(EW_ERR_SYNTAX, "bad-new-text", "the new text is not a selector of the same sort",
            .joiner = " as");
static const ew_rule bad_result =
    EW_RULE(EW_ERR_SYNTAX, "invalid-result", "the changes would not leave a valid selector");
static const ew_rule text_past_limit =
    EW_RULE(EW_ERR_LIMIT, "new-text-past-limit", "the new text is too long or too deep");

enum { NO_CHANGE = 0 };

typedef struct editing {
    const ew_selector_change *changes;
    /* The changes to each node as a linked list, in which change i is i + 1. */
    size_t *first;
    size_t *next;
    size_t applied;
    ew_buf kinds; /* a byte for each node of the result */
    const ew_rule *fault;
    size_t fault_node;
} editing;

/* A value may change its spelling, and a list's last empty forgiven member goes with its comma, so
 * identifiers are listed as strings, and forgiven members not at all. */
static void expect(editing *e, ew_selector_kind kind)
{
    if (kind != EW_SELECTOR_FORGIVEN)
        ew_put_byte(&e->kinds, (char)(kind == EW_SELECTOR_IDENT ? EW_SELECTOR_STRING : kind));
}

static void expect_nodes(editing *e, const ew_node *node, const ew_node *end)
{
    for (; node < end; node++)
        expect(e, node->kind);
}

static const ew_selector_change *change_at(const editing *e, size_t link)
{
    return link == NO_CHANGE ? NULL : &e->changes[link - 1];
}

/* The first change from `link` on with this action. */
static size_t find_from(const editing *e, size_t link, ew_selector_action action)
{
    while (link != NO_CHANGE && change_at(e, link)->action != action)
        link = e->next[link - 1];
    return link;
}

static size_t find(const ew_splicer *s, const editing *e, const ew_node *node,
                   ew_selector_action action)
{
    return find_from(e, e->first[node - s->source->nodes], action);
}

/* The same, for a change that the caller is about to make; NULL if there is none. */
static const ew_selector_change *claim(const ew_splicer *s, editing *e, const ew_node *node,
                                       ew_selector_action action)
{
    const size_t link = find(s, e, node, action);
    if (link != NO_CHANGE)
        e->applied++;
    return change_at(e, link);
}

static const char *combinator_of(const ew_selector_change *change)
{
    return ew_combinator_text((char)(change->combinator ? change->combinator : ' '));
}

/* What a node stands beside, numbered by how far below the root of a list such nodes lie. */
enum { AMONG_MEMBERS = 1, AMONG_COMPOUNDS = 2, AMONG_SIMPLE = 3 };

static size_t rank_of(const ew_node *node)
{
    if (node->kind == EW_SELECTOR_COMPLEX || node->kind == EW_SELECTOR_FORGIVEN)
        return AMONG_MEMBERS;
    return node->kind == EW_SELECTOR_COMPOUND ? AMONG_COMPOUNDS : AMONG_SIMPLE;
}

static ew_status parse_new_text(ew_splicer *s, const ew_selector_change *change,
                                ew_selector **parsed)
{
    ew_str text = change->text;
    if (change->kind) {
        if (change->kind != EW_SELECTOR_TYPE)
            ew_put_byte(&s->scratch, change->kind == EW_SELECTOR_ID ? '#' : '.');
        ew_put_ident(&s->scratch, text);
        text = ew_buf_text(&s->scratch);
        s->scratch.len = 0;
    }
    return ew_parse_closed(text, s->source, parsed);
}

static void put_new_nodes(ew_splicer *s, editing *e, const ew_selector_change *change)
{
    const size_t rank = rank_of(&s->source->nodes[change->node]);
    ew_selector *parsed;
    const ew_status status = parse_new_text(s, change, &parsed);
    const ew_node *const end = parsed ? ew_after(parsed->nodes) : NULL;
    if (parsed && ew_after(&parsed->nodes[rank - 1]) == end) {
        const ew_node *last = &parsed->nodes[rank];
        while (ew_after(last) < end)
            last = ew_after(last);
        ew_splice_put(s, ew_slice(parsed->text, parsed->nodes[rank].start, last->end));
        expect_nodes(e, &parsed->nodes[rank], end);
    } else if (!e->fault || status == EW_ERR_NO_MEMORY) {
        e->fault = status == EW_ERR_LIMIT ? &text_past_limit : &bad_text;
        if (status == EW_ERR_NO_MEMORY)
            e->fault = &ew_rule_no_memory;
        e->fault_node = change->node;
    }
    ew_selector_free(parsed);
}

static void put_separator(ew_splicer *s, editing *e, const ew_selector_change *change)
{
    const size_t rank = rank_of(&s->source->nodes[change->node]);
    if (rank == AMONG_MEMBERS) {
        ew_splice_put_string(s, ", ");
    } else if (rank == AMONG_COMPOUNDS) {
        ew_splice_put_string(s, combinator_of(change));
        expect(e, EW_SELECTOR_COMBINATOR);
    }
}

/* Makes the insertions on one side of `node`. */
EW_NOINLINE static void insert(ew_splicer *s, editing *e, const ew_node *node,
                               ew_selector_action side)
{
    for (size_t link = find(s, e, node, side); link != NO_CHANGE;
         link = find_from(e, e->next[link - 1], side)) {
        const ew_selector_change *const change = change_at(e, link);
        ew_splice_keep(s, side == EW_SELECTOR_INSERT_BEFORE ? node->start : node->end);
        if (side == EW_SELECTOR_INSERT_AFTER)
            put_separator(s, e, change);
        put_new_nodes(s, e, change);
        if (side == EW_SELECTOR_INSERT_BEFORE)
            put_separator(s, e, change);
        e->applied++;
    }
}

static void cut_text(ew_splicer *s, ew_str text)
{
    const size_t start = (size_t)(text.data - s->source->text.data);
    ew_splice_cut(s, start, start + text.len);
}

static void rename_node(ew_splicer *s, editing *e, const ew_node *node)
{
    const ew_selector_change *const change = claim(s, e, node, EW_SELECTOR_RENAME);
    if (change) {
        cut_text(s, ew_raw_name(s->source, node));
        ew_put_ident(&s->scratch, change->text);
        ew_splice_put_scratch(s);
    }
}

/* `value` is `node`, or its child if that is an attribute selector with an operator. */
static void set_value(ew_splicer *s, editing *e, const ew_node *node)
{
    const ew_node *const value = ew_after(node) - 1;
    const ew_selector_change *change = claim(s, e, node, EW_SELECTOR_SET_VALUE);
    if (!change && node->op)
        change = claim(s, e, value, EW_SELECTOR_SET_VALUE);
    if (!change)
        return;
    if (node->kind == EW_SELECTOR_ATTRIBUTE && !node->op) {
        ew_splice_keep(s, node->end - 1);
        ew_put_byte(&s->scratch, '=');
        expect(e, EW_SELECTOR_STRING);
    } else {
        ew_splice_cut(s, value->start, value->end);
    }
    if (node->kind == EW_SELECTOR_IDENT)
        ew_put_ident(&s->scratch, change->text);
    else
        ew_put_quoted(&s->scratch, change->text, EW_PLAIN);
    ew_splice_put_scratch(s);
}

/* True unless the children of `node` are just its prefix and its value. */
static bool is_container(const ew_node *node)
{
    return rank_of(node) != AMONG_SIMPLE || ew_is_pseudo(node);
}

/* Keeps `node`, with any changes to its names and its value. A container's children come later. */
EW_NOINLINE static void edit_words(ew_splicer *s, editing *e, const ew_node *node)
{
    expect_nodes(e, node, is_container(node) ? node + 1 : ew_after(node));
    if (ew_prefix_of(node))
        rename_node(s, e, ew_prefix_of(node));
    if (ew_raw_name(s->source, node).len > 0)
        rename_node(s, e, node);
    if (node->kind == EW_SELECTOR_ATTRIBUTE || node->kind == EW_SELECTOR_IDENT ||
        node->kind == EW_SELECTOR_STRING)
        set_value(s, e, node);
}

static void edit_combinator(ew_splicer *s, editing *e, const ew_node *node)
{
    const ew_selector_change *const change = claim(s, e, node, EW_SELECTOR_REPLACE);
    expect(e, EW_SELECTOR_COMBINATOR);
    if (!change)
        return;
    const char *const spaced = combinator_of(change);
    const size_t len = strlen(spaced);
    ew_splice_cut(s, node->start, node->end);
    ew_splice_put(s, node->op == ' ' || len == 1 ? (ew_str){spaced, len}
                                                 : (ew_str){spaced + 1, len - 2});
}

/* True for a member of a list, a compound and a simple selector. */
static bool is_item(const ew_node *parent, const ew_node *child)
{
    return parent->kind == EW_SELECTOR_COMPOUND || rank_of(child) != AMONG_SIMPLE;
}

static const ew_node *next_item(const ew_node *parent, const ew_node *item)
{
    const ew_node *const next = ew_after(item);
    if (next == ew_after(parent))
        return NULL;
    return next->kind == EW_SELECTOR_COMBINATOR ? next + 1 : next;
}

/* Removes `item` if that is asked for. `kept` is the last of its siblings that has stayed. */
EW_NOINLINE static bool remove_item(ew_splicer *s, editing *e, const ew_node *parent,
                                    const ew_node *kept, const ew_node *item)
{
    if (!claim(s, e, item, EW_SELECTOR_REMOVE))
        return false;
    const ew_node *const next = next_item(parent, item);
    if (parent->kind == EW_SELECTOR_COMPOUND)
        ew_splice_cut(s, item->start, item->end);
    else
        ew_splice_drop(s, kept, item, next);
    if (parent->kind == EW_SELECTOR_COMPOUND && !kept && !next) {
        ew_splice_put_string(s, "*");
        expect(e, EW_SELECTOR_UNIVERSAL);
    }
    return true;
}

EW_NOINLINE static bool replace_item(ew_splicer *s, editing *e, const ew_node *item)
{
    const ew_selector_change *const change = claim(s, e, item, EW_SELECTOR_REPLACE);
    if (change) {
        ew_splice_cut(s, item->start, item->end);
        put_new_nodes(s, e, change);
    }
    return change != NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): three times for each pair of parentheses, which are limited */
static void edit_children(ew_splicer *s, editing *e, const ew_node *parent)
{
    const ew_node *kept = NULL;
    const ew_node *combinator = NULL; /* it waits to see if its compound stays */
    EW_FOR_CHILDREN (child, parent) {
        if (child->kind == EW_SELECTOR_COMBINATOR) {
            combinator = child;
            if (child == parent + 1)
                edit_combinator(s, e, child);
        } else if (!is_item(parent, child)) {
            edit_words(s, e, child);
        } else if (!remove_item(s, e, parent, kept, child)) {
            if (kept && combinator)
                edit_combinator(s, e, combinator);
            insert(s, e, child, EW_SELECTOR_INSERT_BEFORE);
            if (!replace_item(s, e, child)) {
                edit_words(s, e, child);
                if (is_container(child))
                    edit_children(s, e, child);
            }
            insert(s, e, child, EW_SELECTOR_INSERT_AFTER);
            kept = child;
        }
    }
}

static void splice_changes(ew_splicer *s, void *context)
{
    editing *const e = context;
    e->applied = 0;
    e->kinds.len = 0;
    edit_children(s, e, s->source->nodes);
}

static bool is_well_formed(const ew_selector *selector, const ew_selector_change *change)
{
    return ew_find_node(selector, change->node) && combinator_of(change) &&
           EW_RESERVED_OK(change) &&
           (!change->kind || change->kind == EW_SELECTOR_TYPE || change->kind == EW_SELECTOR_ID ||
            change->kind == EW_SELECTOR_CLASS) &&
           (change->text.data || change->text.len == 0);
}

/* Links each change to its node. */
static const ew_rule *link_changes(editing *e, const ew_selector *selector, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        const ew_selector_change *const change = &e->changes[i];
        if (!is_well_formed(selector, change))
            return &bad_change;
        if (!ew_is_utf8(change->text))
            return &ew_rule_invalid_utf8;
        e->next[i] = e->first[change->node];
        e->first[change->node] = i + 1;
    }
    return NULL;
}

static bool is_as_expected(editing *e, const ew_selector *result)
{
    const size_t count = e->kinds.len;
    expect_nodes(e, result->nodes + 1, ew_after(result->nodes));
    return e->kinds.len == 2 * count && memcmp(e->kinds.data, e->kinds.data + count, count) == 0;
}

static ew_status parse_result(editing *e, const ew_selector *selector, const ew_buf *text,
                              ew_selector **out, ew_error *error)
{
    const ew_selector_options options = ew_options_of(selector);
    ew_error fault;
    const ew_status status = ew_selector_parse(text->data, text->len, &options, out, &fault);
    if (status == EW_OK && is_as_expected(e, *out) && !e->kinds.failed)
        return EW_OK;
    ew_selector_free(*out);
    *out = NULL;
    if (e->kinds.failed)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    const ew_rule parser_rule = {.status = status, .name = fault.rule, .message = fault.message};
    return ew_fail(error, status == EW_OK || status == EW_ERR_SYNTAX ? &bad_result : &parser_rule,
                   0, 0);
}

static ew_status edit(editing *e, const ew_selector *selector, size_t count, ew_selector **out,
                      ew_error *error)
{
    EW_SCRATCH(text, char, 1024);
    const ew_rewrite rewrite = {.splice = splice_changes, .job = e, .copying = EW_COPY_EXACTLY};
    ew_status status = ew_run_rewrite(selector, &rewrite, &text, error);
    const ew_node *const at_fault = &selector->nodes[e->fault_node];
    if (status == EW_OK && e->fault == &bad_text)
        status = ew_fail(error, e->fault, at_fault->start, at_fault->end - at_fault->start);
    else if (status == EW_OK && (e->fault || e->applied != count))
        status = ew_fail(error, e->fault ? e->fault : &bad_change, 0, 0);
    else if (status == EW_OK)
        status = parse_result(e, selector, &text, out, error);
    ew_buf_free(&text);
    return status;
}

ew_status ew_selector_edit(const ew_selector *selector, const ew_selector_change *changes,
                           size_t count, ew_selector **out, ew_error *error)
{
    if (out)
        *out = NULL;
    if (!ew_begin_call((changes || count == 0) && selector && out, error))
        return EW_ERR_ARGUMENT;
    const size_t nodes = selector->nodes[0].size;
    size_t *const links = ew_realloc(NULL, (nodes + count) * sizeof *links);
    if (!links)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    memset(links, NO_CHANGE, nodes * sizeof *links);
    char kinds[256];
    editing e = {
        .changes = changes, .first = links, .next = links + nodes, .kinds = EW_BUF_ON(kinds)};
    const ew_rule *const broken = link_changes(&e, selector, count);
    const ew_status status =
        broken ? ew_fail(error, broken, 0, 0) : edit(&e, selector, count, out, error);
    ew_buf_free(&e.kinds);
    ew_free(links);
    return status;
}
