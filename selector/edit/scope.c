/* Confining a selector list under a prefix. */
#include "core/utf8.h"
#include "selector/edit/edit.h"
#include "selector/write/write.h"

#include <encword/selector/edit.h>

static const ew_rule bad_prefix =
    EW_RULE(EW_ERR_ARGUMENT, "bad-prefix",
            "a scope's prefix cannot hold \"&\", a pseudo-element or an invalid selector");
static const ew_rule outside_scope =
    EW_RULE(EW_ERR_UNSUPPORTED, "outside-scope", "leaving out what reaches beyond the scope",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule unresolved =
    EW_RULE(EW_ERR_UNSUPPORTED, "unresolved-nesting", "leaving out what has an unresolved \"&\"",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);

typedef struct scoping {
    const ew_selector *selector; /* the caller's, whose spans are reported */
    const ew_selector_scope_options *options;
    ew_buf prefix;
    ew_error *error;
    bool has_member;
} scoping;

/* In any namespace, since a style sheet may have its own prefix for HTML's. */
static bool is_type(const ew_selector *selector, const ew_node *compound, const char *name)
{
    return compound[1].kind == EW_SELECTOR_TYPE &&
           ew_is_keyword(ew_raw_name(selector, compound + 1), name);
}

static bool is_root_pseudo(const ew_node *node)
{
    return node->kind == EW_SELECTOR_PSEUDO_CLASS && node->op == EW_PSEUDO_ROOT;
}

static bool is_document_root(const ew_selector *selector, const ew_node *compound)
{
    if (compound[1].kind == EW_SELECTOR_TYPE)
        return is_type(selector, compound, "html");
    EW_FOR_CHILDREN (simple, compound)
        if (is_root_pseudo(simple))
            return true;
    return false;
}

/* The node after the leading compounds that stand for the scope's root: html or :root, body, or the
 * one and then the other. Without any it is the member's first child. */
static const ew_node *after_roots(const ew_selector *selector, const ew_node *member)
{
    const ew_node *const first = member + 1;
    const ew_node *const next = ew_after(first);
    if (!is_document_root(selector, first))
        return is_type(selector, first, "body") ? next : first;
    const bool has_body = next < ew_after(member) && (next->op == ' ' || next->op == '>') &&
                          is_type(selector, next + 1, "body");
    return has_body ? ew_after(next + 1) : next;
}

/* The next simple selector among the roots, starting at `node`. */
static const ew_node *next_simple(const ew_node *node, const ew_node *rest)
{
    while (node < rest &&
           (node->kind == EW_SELECTOR_COMBINATOR || node->kind == EW_SELECTOR_COMPOUND))
        node++;
    return node;
}

static bool is_confined(const ew_node *member, const ew_node *rest)
{
    for (const ew_node *node = member + 1; (node = next_simple(node, rest)) < rest;
         node = ew_after(node))
        if (!is_root_pseudo(node) && !ew_stays_inside(node, ew_after(node), 0))
            return false;
    return ew_stays_inside(rest, ew_after(member), rest == member + 1 ? 1 : 0);
}

static const ew_node *next_sibling(const ew_node *parent, const ew_node *child)
{
    return ew_after(child) < ew_after(parent) ? ew_after(child) : NULL;
}

/* Renames the ids and classes from `node` to `end`, and drops the forgiven members. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each pair of parentheses, which are limited */
static void clean(ew_splicer *s, ew_str name_prefix, const ew_node *node, const ew_node *end)
{
    if (name_prefix.len == 0 && !(s->source->defects & EW_SELECTOR_DEFECT_FORGIVEN))
        return;
    for (; node < end && s->len <= EW_SELECTOR_MAX_LEN;
         node = ew_is_pseudo(node) ? ew_after(node) : node + 1) {
        if (!ew_is_pseudo(node)) {
            if (name_prefix.len > 0)
                ew_splice_name_prefix(s, name_prefix, node);
            continue;
        }
        const ew_node *kept = NULL;
        EW_FOR_CHILDREN (member, node) {
            if (member->kind == EW_SELECTOR_FORGIVEN) {
                ew_splice_drop(s, kept, member, next_sibling(node, member));
            } else {
                clean(s, name_prefix, member, ew_after(member));
                kept = member;
            }
        }
    }
}

/* What else the leading compounds ask of html or body, they now ask of the scope's root. */
static void confine(ew_splicer *s, const scoping *job, const ew_node *member, const ew_node *rest)
{
    ew_splice_keep(s, member->start);
    ew_splice_put(s, ew_buf_text(&job->prefix));
    if (rest == member + 1)
        ew_splice_put_string(s, " ");
    for (const ew_node *node = member + 1; (node = next_simple(node, rest)) < rest;
         node = ew_after(node)) {
        const bool goes = ew_is_type_or_universal(node) || is_root_pseudo(node);
        ew_splice_cut(s, s->at, goes ? node->end : node->start);
        clean(s, job->options->name_prefix, node, ew_after(node));
        ew_splice_keep(s, node->end);
    }
    clean(s, job->options->name_prefix, rest, ew_after(member));
}

static bool has_nesting(const ew_node *first, const ew_node *end)
{
    while (first < end && first->kind != EW_SELECTOR_NESTING &&
           !(first->flags & EW_SELECTOR_IMPLIES_NESTING))
        first++;
    return first < end;
}

static void report(scoping *job, const ew_node *member)
{
    const ew_rule *const rule =
        has_nesting(member, ew_after(member)) ? &unresolved : &outside_scope;
    ew_error reason = {0};
    ew_record_defect(&reason, rule, member->start, member->end - member->start);
    ew_record_defect(job->error, rule, reason.offset, reason.length);
    if (job->options->left_out)
        job->options->left_out(&reason, job->options->user);
}

static void splice_members(ew_splicer *s, void *context)
{
    scoping *const job = context;
    const ew_node *const list = s->source->nodes;
    const ew_node *kept = NULL;
    EW_FOR_CHILDREN (member, list) {
        const ew_node *const rest =
            member->flags & EW_SELECTOR_IMPLIES_NESTING ? NULL : after_roots(s->source, member);
        if (rest && is_confined(member, rest)) {
            confine(s, job, member, rest);
            kept = member;
        } else {
            ew_splice_drop(s, kept, member, next_sibling(list, member));
            if (s->out)
                report(job, &job->selector->nodes[member - list]);
        }
    }
    job->has_member = kept != NULL;
}

static bool can_be_prefix(const ew_selector *prefix)
{
    const ew_node *const end = ew_after(prefix->nodes);
    for (const ew_node *node = prefix->nodes; node < end; node++)
        if (node->kind == EW_SELECTOR_PSEUDO_ELEMENT || node->kind == EW_SELECTOR_FORGIVEN)
            return false;
    return !has_nesting(prefix->nodes, end);
}

static ew_status scope(scoping *job, const ew_selector *prefix, ew_buf *out, ew_error *error)
{
    const bool is_list = ew_after(prefix->nodes + 1) < ew_after(prefix->nodes);
    if (is_list)
        ew_put_string(&job->prefix, ":is(");
    ew_put_serialized(&job->prefix, prefix, prefix->nodes);
    if (is_list)
        ew_put_byte(&job->prefix, ')');
    if (job->prefix.failed)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    const ew_rewrite rewrite = {splice_members, job, EW_COPY_SAFELY_WITHOUT_COMMENTS,
                                job->prefix.len +
                                    (uint64_t)job->options->name_prefix.len * EW_MOST_ESCAPED,
                                is_list ? prefix->depth + 1U : prefix->depth};
    const ew_status status = ew_run_rewrite(job->selector, &rewrite, out, error);
    if (status != EW_OK || job->has_member)
        return status;
    if (error) /* it describes the first member that was left out */
        error->status = EW_ERR_UNSUPPORTED;
    return EW_ERR_UNSUPPORTED;
}

ew_status ew_selector_check_scope(const ew_selector *prefix,
                                  const ew_selector_scope_options *options, ew_error *error)
{
    const ew_str name_prefix = options ? options->name_prefix : EW_STR("");
    if (!ew_begin_call(prefix && (name_prefix.data || name_prefix.len == 0), error))
        return EW_ERR_ARGUMENT;
    if (options && (!EW_OPTIONS_OK(options, 0) || name_prefix.len > EW_SELECTOR_MAX_LEN ||
                    !ew_is_utf8(name_prefix)))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    return can_be_prefix(prefix) ? EW_OK : ew_fail(error, &bad_prefix, 0, 0);
}

ew_status ew_selector_scope(const ew_selector *selector, const ew_selector *prefix,
                            const ew_selector_scope_options *options, ew_buf *out, ew_error *error)
{
    static const ew_selector_scope_options defaults = {0};
    if (!ew_begin_call(selector && out, error) ||
        ew_selector_check_scope(prefix, options, error) != EW_OK)
        return EW_ERR_ARGUMENT;
    options = options ? options : &defaults;
    if (ew_overlaps(out, options->name_prefix.data))
        return ew_fail(error, &ew_rule_overlap, 0, 0);
    const size_t mark = out->len;
    char stack[256];
    scoping job = {
        .selector = selector, .options = options, .prefix = EW_BUF_ON(stack), .error = error};
    const ew_status status = scope(&job, prefix, out, error);
    ew_scratch_release(&job.prefix);
    return ew_end(out, mark, status, error);
}
