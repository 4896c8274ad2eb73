/* Confining a selector list under a prefix: the public calls, and what they share with sheets. */
#include "selector/edit/scope.h"

#include "selector/edit/edit.h"
#include "selector/write/write.h"

static const ew_rule bad_prefix =
    EW_RULE(EW_ERR_ARGUMENT, "bad-prefix",
            "a scope's prefix cannot hold \"&\", a pseudo-element or an invalid selector");
static const ew_rule outside_scope =
    EW_RULE(EW_ERR_UNSUPPORTED, "outside-scope", "leaving out what reaches beyond the scope",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule partly_outside = EW_RULE(
    EW_ERR_UNSUPPORTED, "partly-outside-scope", "leaving out a part that reaches beyond the scope",
    .joiner = " in", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule unresolved =
    EW_RULE(EW_ERR_UNSUPPORTED, "unresolved-nesting", "leaving out what has an unresolved \"&\"",
            .joiner = ":", .defect = EW_SELECTOR_DEFECT_LEFT_OUT);
static const ew_rule too_dense =
    EW_RULE(EW_ERR_LIMIT, "selector-too-dense",
            "a list that has comments or needs escapes is over the limit of 500,000 nodes plus one "
            "for every two bytes");

/* The most levels of parentheses that are put round the prefix, or added to a simple selector. */
enum { ADDED_DEPTH = 2 };

ew_status ew_scope_open(ew_scope *scope, const ew_selector *prefix,
                        const ew_selector_scope_options *options, ew_error *error)
{
    scope->options = options;
    scope->error = error;
    scope->texts = (ew_buf)EW_BUF_ON(scope->texts_stack);
    scope->facts = (ew_buf)EW_BUF_ON_ITEMS(scope->facts_stack);
    ew_buf *const texts = &scope->texts;
    const bool is_list = ew_after(prefix->nodes + 1) < ew_after(prefix->nodes);
    if (is_list)
        ew_put_string(texts, ":is(");
    ew_put_safely_serialized(texts, prefix);
    if (is_list)
        ew_put_byte(texts, ')');
    const size_t prefix_len = texts->len;
    if (options->name_prefix.len > 0)
        ew_put_ident(texts, options->name_prefix);
    scope->prefix = ew_slice(ew_buf_text(texts), 0, prefix_len);
    scope->name_prefix = ew_slice_from(ew_buf_text(texts), prefix_len);
    return texts->failed ? ew_fail(error, &ew_rule_no_memory, 0, 0) : EW_OK;
}

void ew_scope_close(ew_scope *scope)
{
    ew_scratch_release(&scope->texts);
    ew_scratch_release(&scope->facts);
}

void ew_scope_report(const ew_scope *scope, const ew_rule *rule, ew_span span)
{
    ew_error reason = {0};
    ew_record_defect(&reason, rule, span.offset, span.length);
    ew_record_defect(scope->error, rule, span.offset, span.length);
    if (scope->options->left_out)
        scope->options->left_out(&reason, scope->options->user);
}

/* Serializing drops comments and the default namespace's prefixes, closes what is open, and leaves
 * each member in its place. The tree of a list like "a,a,a" is 24 times as large as its text, so
 * a long one may not have a second. Gives NULL, or the reason for a failure. */
EW_COLD static const ew_rule *normalize(const ew_selector *selector, ew_selector **out)
{
    enum { FREE_NODES = 500 * 1000, BYTES_PER_NODE = 2 };
    if (selector->nodes->size > FREE_NODES + selector->text.len / BYTES_PER_NODE)
        return &too_dense;
    const ew_selector_options options = ew_options_of(selector);
    EW_SCRATCH(text, char, 256);
    ew_put_safely_serialized(&text, selector);
    const ew_status status =
        text.failed ? EW_ERR_NO_MEMORY : ew_parse_piece(ew_buf_text(&text), &options, out, NULL);
    ew_scratch_release(&text);
    if (status == EW_OK)
        return NULL;
    return status == EW_ERR_LIMIT ? &ew_rule_result_too_long : &ew_rule_no_memory;
}

const ew_rule *ew_confinement_open(ew_confinement *list, ew_scope *scope,
                                   const ew_selector *selector)
{
    list->scope = scope;
    list->normal_form = NULL;
    if (selector->defects & EW_SELECTOR_DEFECT_UNCLOSED || selector->default_namespace ||
        !ew_is_harmless(selector->text)) {
        const ew_rule *const broken = normalize(selector, &list->normal_form);
        if (!list->normal_form)
            return broken;
        selector = list->normal_form;
    }
    list->survey = (ew_survey){
        .selector = selector,
        .facts = ew_scratch_room(&scope->facts, selector->nodes->size, sizeof(ew_facts)),
        .keeps_states = scope->options->flags & EW_SELECTOR_KEEP_STATES,
        .renames = scope->name_prefix.len > 0};
    if (!list->survey.facts) {
        ew_confinement_close(list);
        return &ew_rule_no_memory;
    }
    ew_find_roles(&list->survey);
    return NULL;
}

static bool has_nesting(const ew_node *first, const ew_node *end)
{
    while (first < end && first->kind != EW_SELECTOR_NESTING &&
           !(first->flags & EW_SELECTOR_IMPLIES_NESTING))
        first++;
    return first < end;
}

static const ew_rule *reason_for(const ew_node *member, unsigned facts)
{
    if (facts & EW_ROLES_ALL)
        return &partly_outside;
    return has_nesting(member, ew_after(member)) ? &unresolved : &outside_scope;
}

void ew_report_left_out(const ew_confinement *list, const ew_selector *written, size_t offset)
{
    if (!(ew_facts_of(&list->survey, list->survey.selector->nodes) & EW_FACT_LOSES))
        return;
    const ew_node *place = written->nodes + 1;
    EW_FOR_CHILDREN (member, list->survey.selector->nodes) {
        const unsigned facts = ew_facts_of(&list->survey, member);
        if (facts & EW_FACT_LOSES)
            ew_scope_report(list->scope, reason_for(member, facts),
                            (ew_span){offset + place->start, place->end - place->start});
        place = ew_after(place);
    }
}

static bool can_be_in_prefix(const ew_selector *prefix, const ew_node *node)
{
    switch (node->kind) {
    case EW_SELECTOR_PSEUDO_ELEMENT:
    case EW_SELECTOR_FORGIVEN:
    case EW_SELECTOR_NESTING: return false;
    case EW_SELECTOR_RAW:
        return !memchr(prefix->text.data + node->start, '&', node->end - node->start);
    default: return !(node->flags & EW_SELECTOR_IMPLIES_NESTING);
    }
}

static bool can_be_prefix(const ew_selector *prefix)
{
    for (const ew_node *node = prefix->nodes + 1; node < ew_after(prefix->nodes); node++)
        if (!can_be_in_prefix(prefix, node))
            return false;
    return true;
}

ew_status ew_selector_check_scope(const ew_selector *prefix,
                                  const ew_selector_scope_options *options, ew_error *error)
{
    const ew_str name_prefix = options ? options->name_prefix : EW_STR("");
    if (!ew_begin_call(prefix && (name_prefix.data || name_prefix.len == 0), error))
        return EW_ERR_ARGUMENT;
    if (options && (!EW_OPTIONS_OK(options, EW_SELECTOR_KEEP_STATES) ||
                    name_prefix.len > EW_SELECTOR_MAX_LEN ||
                    (name_prefix.len > 0 && !ew_is_utf8(name_prefix))))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    return can_be_prefix(prefix) ? EW_OK : ew_fail(error, &bad_prefix, 0, 0);
}

EW_INLINE ew_status put_scoped(ew_buf *out, ew_scope *scope, const ew_selector *selector)
{
    const size_t mark = out->len;
    ew_confinement list;
    const ew_rule *const broken = ew_confinement_open(&list, scope, selector);
    if (broken)
        return ew_fail(scope->error, broken, 0, 0);
    const bool fits = ew_put_confined(out, &list, &(ew_confined){.budget = EW_SELECTOR_MAX_LEN});
    if (fits && !out->failed)
        ew_report_left_out(&list, selector, 0);
    ew_confinement_close(&list);
    if (!fits)
        return ew_fail(scope->error, &ew_rule_result_too_long, 0, 0);
    if (out->failed)
        return ew_fail(scope->error, &ew_rule_no_memory, 0, 0);
    if (out->len > mark)
        return EW_OK;
    if (scope->error) /* it describes the first member that was left out */
        scope->error->status = EW_ERR_UNSUPPORTED;
    return EW_ERR_UNSUPPORTED;
}

ew_status ew_selector_scope(const ew_selector *selector, const ew_selector *prefix,
                            const ew_selector_scope_options *options, ew_buf *out, ew_error *error)
{
    static const ew_selector_scope_options defaults = {0};
    if (ew_selector_check_scope(prefix, options, error) != EW_OK)
        return EW_ERR_ARGUMENT;
    if (!selector || !out)
        return ew_fail(error, &ew_rule_null_argument, 0, 0);
    options = options ? options : &defaults;
    if (ew_overlaps(out, options->name_prefix.data))
        return ew_fail(error, &ew_rule_overlap, 0, 0);
    const size_t mark = out->len;
    ew_scope scope;
    ew_status status = ew_scope_open(&scope, prefix, options, error);
    if (status == EW_OK)
        status = put_scoped(out, &scope, selector);
    ew_scope_close(&scope);
    if (status == EW_OK && selector->depth + prefix->depth + ADDED_DEPTH > EW_SELECTOR_MAX_DEPTH)
        status = ew_check_depth(ew_slice_from(ew_buf_text(out), mark), error);
    return ew_end(out, mark, status, error);
}
