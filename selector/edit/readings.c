/* Writing the readings of a selector, which roles.h explains, under a scope's prefix.
 *
 * No step changes a specificity, except that a member of the outermost list gains the prefix's:
 * - Inside a function the prefix is written in :where(), which weighs nothing.
 * - What holds for a root but not for the container, such as "body", becomes :is(*,body). That
 *   matches anything and weighs the same.
 * - An argument that cannot match becomes :not(*), with as much weight as it had.
 *
 * The text of the selector is harmless, so whatever needs no change is copied. */
#include "selector/edit/scope.h"

#include "selector/write/write.h"

typedef struct writer {
    ew_buf *out;
    const ew_confinement *list;
    const ew_survey *survey;
    const char *text;
    size_t start; /* where the first member begins in `out` */
    size_t limit; /* the greatest length of `out`. Work that writes nothing lowers it. */
    bool needs_comma;
} writer;

static bool is_within_limit(const writer *w)
{
    return w->out->len <= w->limit && !w->out->failed;
}

static void charge(writer *w, size_t work)
{
    w->limit -= EW_MIN(work, w->limit);
}

EW_INLINE void copy(writer *w, size_t start, size_t end)
{
    ew_put(w->out, w->text + start, end - start);
}

EW_INLINE void start_member(writer *w)
{
    if (w->needs_comma)
        ew_put_string(w->out, ", ");
    w->needs_comma = true;
}

EW_INLINE void put_prefix(writer *w, bool has_weight)
{
    if (!has_weight)
        ew_put_string(w->out, ":where(");
    ew_put_str(w->out, w->list->scope->prefix);
    if (!has_weight)
        ew_put_byte(w->out, ')');
}

static void put_repeated(writer *w, const char *text, uint32_t count)
{
    for (; count > 0 && is_within_limit(w); count--)
        ew_put_string(w->out, text);
}

EW_NOINLINE static void put_unmatchable(writer *w, const ew_node *member)
{
    const ew_specificity weight = ew_specificity_of(member);
    charge(w, member->size);
    start_member(w);
    ew_put_string(w->out, ":not(*)");
    put_repeated(w, "#_", weight.a);
    put_repeated(w, "._", weight.b);
    put_repeated(w, ":not(_)", weight.c);
}

/* True if a root passes the test `simple`, but the container might not. */
static bool is_true_of_root_only(const ew_node *simple)
{
    return simple->kind == EW_SELECTOR_TYPE ||
           (ew_is_pseudo(simple) && ew_pseudos[simple->op].reach == EW_REACH_SIBLINGS);
}

EW_NOINLINE static void put_as_true(writer *w, const ew_node *simple)
{
    ew_put_string(w->out, ":is(*,");
    copy(w, simple->start, simple->end);
    ew_put_byte(w->out, ')');
}

static bool has_selectors(const ew_node *simple)
{
    if (ew_is_pseudo(simple)) {
        EW_FOR_CHILDREN (child, simple)
            if (child->kind == EW_SELECTOR_COMPLEX)
                return true;
    }
    return false;
}

/* A radio group can span the page, and so can a select that lies outside. */
static void put_checked(writer *w)
{
    ew_put_string(w->out, ":checked:where(input[type=checkbox i], ");
    put_prefix(w, true);
    ew_put_string(w->out, " select option)");
}

/* Writes a simple selector that changes, and has no selectors inside. */
EW_NOINLINE static void put_changed_leaf(writer *w, const ew_node *simple)
{
    if (ew_is_pseudo(simple))
        put_checked(w);
    else
        ew_put_name_prefixed(w->out, w->list, simple, w->limit);
}

/* The second compound of `member`, or NULL. */
static const ew_node *second_compound(const ew_node *member)
{
    const ew_node *const combinator = ew_after(member + 1);
    return combinator < ew_after(member) ? combinator + 1 : NULL;
}

/* The readings of `member` without the one from html, where that from body says the same. */
EW_INLINE unsigned distinct_readings(const writer *w, const ew_node *member)
{
    const unsigned facts = ew_facts_of(w->survey, member);
    const bool is_same =
        facts & EW_READING_FROM_BODY && !(ew_facts_of(w->survey, member + 1) & EW_FACT_NAMES_ROOT);
    return is_same ? facts & ~(unsigned)EW_READING_FROM_HTML : facts;
}

/* NOLINTBEGIN(misc-no-recursion): once for each pair of parentheses, which are limited */
static void put_function(writer *w, const ew_node *pseudo, unsigned role);

/* Writes the text of `parent` from `start` on, for elements inside. `node` is the first there. */
static void put_changed(writer *w, const ew_node *parent, const ew_node *node, size_t start)
{
    while (node < ew_after(parent) && is_within_limit(w)) {
        if (!(ew_facts_of(w->survey, node) & EW_FACT_CHANGES)) {
            node = ew_after(node);
        } else if (node->kind == EW_SELECTOR_COMPOUND) {
            node++;
        } else {
            copy(w, start, node->start);
            if (has_selectors(node))
                put_function(w, node, EW_ROLE_INSIDE);
            else
                put_changed_leaf(w, node);
            start = node->end;
            node = ew_after(node);
        }
    }
    copy(w, start, parent->end);
}

/* The same, where nothing may need to change. */
EW_INLINE void put_inside(writer *w, const ew_node *parent, const ew_node *node, size_t start)
{
    if (ew_facts_of(w->survey, parent) & EW_FACT_CHANGES)
        put_changed(w, parent, node, start);
    else
        copy(w, start, parent->end);
}

/* Writes what `compound` asks of the root that has `role`, to follow other simple selectors. A
 * lone "*" is written only if `must_write`. */
static void put_root(writer *w, const ew_node *compound, unsigned role, bool must_write)
{
    EW_FOR_CHILDREN (simple, compound) {
        if (!is_within_limit(w))
            return;
        if (simple->kind == EW_SELECTOR_CLASS && !w->survey->renames) { /* by far the commonest */
            copy(w, simple->start, simple->end);
            continue;
        }
        if (simple->kind == EW_SELECTOR_PSEUDO_ELEMENT) {
            put_inside(w, compound, simple, simple->start);
            return;
        }
        if (simple->kind == EW_SELECTOR_UNIVERSAL) {
            if (must_write && ew_after(simple) == ew_after(compound))
                ew_put_string(w->out, ":is(*)");
        } else if (is_true_of_root_only(simple)) {
            put_as_true(w, simple);
        } else if (has_selectors(simple)) {
            put_function(w, simple, role);
        } else if (ew_facts_of(w->survey, simple) & EW_FACT_CHANGES) {
            put_changed_leaf(w, simple);
        } else {
            copy(w, simple->start, simple->end);
        }
    }
}

/* Writes one reading of `member`, after the prefix. A root that is "*" leaves no text, so something
 * must keep apart the tokens on its two sides. */
EW_INLINE void put_reading(writer *w, const ew_node *member, unsigned reading)
{
    const ew_node *root = member + 1;
    if (reading == EW_READING_INSIDE) {
        ew_put_byte(w->out, ' ');
        put_inside(w, member, root, member->start);
        return;
    }
    put_root(w, root, reading == EW_READING_FROM_BODY ? EW_ROLE_BODY : EW_ROLE_HTML, false);
    if (reading == EW_READING_FROM_BOTH) {
        root = second_compound(member);
        put_root(w, root, EW_ROLE_BODY, true);
    } else if (w->text[root->end] == '>' && ew_after(root + 1) == ew_after(root) &&
               root[1].kind == EW_SELECTOR_UNIVERSAL) {
        ew_put_byte(w->out, ' ');
    }
    if (root->end < member->end)
        put_inside(w, member, ew_after(root), root->end);
}

/* Writes the readings of an argument whose subject is inside, and that has ancestors. */
EW_INLINE void put_with_ancestors(writer *w, const ew_node *member)
{
    unsigned readings = distinct_readings(w, member);
    if (readings & EW_ROLE_BODY) /* then the reading from both roots ends there */
        readings &= ~(unsigned)EW_READING_FROM_BOTH;
    for (unsigned reading = EW_READING_INSIDE; reading <= EW_READING_FROM_BOTH; reading <<= 1) {
        if (readings & reading) {
            start_member(w);
            put_prefix(w, false);
            put_reading(w, member, reading);
            w->needs_comma = true;
        }
    }
}

/* Writes an argument that can match the element with `role` that its function is tried on. */
EW_INLINE void put_argument(writer *w, const ew_node *pseudo, const ew_node *member, unsigned role)
{
    if (role == EW_ROLE_INSIDE && ew_facts_of(w->survey, member) & EW_FACT_HAS_ANCESTOR) {
        put_with_ancestors(w, member);
        return;
    }
    start_member(w);
    if (role == EW_ROLE_INSIDE || pseudo->op == EW_PSEUDO_HAS) {
        put_inside(w, member, member + 1, member->start);
    } else if (second_compound(member)) {
        put_root(w, member + 1, EW_ROLE_HTML, false);
        put_root(w, second_compound(member), EW_ROLE_BODY, true);
    } else {
        put_root(w, member + 1, role, true);
    }
}

static void put_function(writer *w, const ew_node *pseudo, unsigned role)
{
    const ew_node *member = pseudo[1].kind == EW_SELECTOR_NTH ? pseudo + 2 : pseudo + 1;
    copy(w, pseudo->start, member->start);
    w->needs_comma = false;
    for (; member < ew_after(pseudo) && is_within_limit(w); member = ew_after(member)) {
        const unsigned facts = ew_facts_of(w->survey, member);
        if (member->kind == EW_SELECTOR_FORGIVEN)
            charge(w, 1);
        else if (facts & role || (role == EW_ROLE_INSIDE && !(facts & EW_FACT_CHANGES)))
            put_argument(w, pseudo, member, role);
        else
            put_unmatchable(w, member);
    }
    ew_put_byte(w->out, ')');
    w->needs_comma = true;
}
/* NOLINTEND(misc-no-recursion) */

/* The compound that is the subject of a reading if that is a root, and otherwise NULL. */
EW_INLINE const ew_node *root_subject(const ew_node *member, unsigned reading)
{
    if (reading == EW_READING_INSIDE)
        return NULL;
    const ew_node *const root =
        reading == EW_READING_FROM_BOTH ? second_compound(member) : member + 1;
    return root->end == member->end ? root : NULL;
}

/* True for "*" and the like. On the container it must lose to html, as it did on its own page. */
static bool is_universal(const writer *w, const ew_node *compound)
{
    if (ew_facts_of(w->survey, compound) & (EW_FACT_IS_SPECIFIC | EW_FACT_NAMES_ROOT))
        return false;
    const ew_specificity weight = ew_specificity_of(compound);
    return weight.a == 0 && weight.b == 0;
}

static bool selects_body_by_name(const writer *w, const ew_node *compound)
{
    if (!(ew_facts_of(w->survey, compound) & EW_FACT_NAMES_ROOT))
        return false;
    EW_FOR_CHILDREN (simple, compound)
        if (simple->kind == EW_SELECTOR_PSEUDO_ELEMENT)
            return false;
    return true;
}

/* The container does not say whether a class was html's or body's. ".row > *" is taken to be about
 * the children of body, which is far commoner than that it is about body itself. */
EW_INLINE bool is_far_fetched_from_both(const writer *w, const ew_node *member)
{
    const unsigned first = ew_facts_of(w->survey, member + 1);
    return first & EW_ROLE_BODY && first & EW_FACT_IS_SPECIFIC &&
           !(ew_facts_of(w->survey, second_compound(member)) & EW_FACT_IS_SPECIFIC);
}

EW_INLINE void put_outermost_reading(writer *w, const ew_node *member, unsigned reading,
                                     ew_confined *state)
{
    const ew_node *const root = root_subject(member, reading);
    const bool is_html = root && reading == EW_READING_FROM_HTML;
    if (root && !is_html && selects_body_by_name(w, root)) {
        state->has_body = true;
        if (state->omits_body)
            return;
    }
    start_member(w);
    put_prefix(w, !is_html && !(root && is_universal(w, root)));
    put_reading(w, member, reading);
}

static void put_outermost(writer *w, const ew_node *member, ew_confined *state)
{
    const unsigned readings = distinct_readings(w, member);
    if (readings & EW_READING_INSIDE)
        put_outermost_reading(w, member, EW_READING_INSIDE, state);
    if (readings & EW_READING_FROM_BODY)
        put_outermost_reading(w, member, EW_READING_FROM_BODY, state);
    if (readings & EW_READING_FROM_HTML)
        put_outermost_reading(w, member, EW_READING_FROM_HTML, state);
    if (readings & EW_READING_FROM_BOTH && !is_far_fetched_from_both(w, member))
        put_outermost_reading(w, member, EW_READING_FROM_BOTH, state);
}

/* An argument is replaced, since it could hold anything. */
static void put_guard(writer *w, const ew_node *pseudo)
{
    const ew_str name = ew_raw_name(w->survey->selector, pseudo);
    ew_put_string(w->out, ", ");
    put_prefix(w, true);
    ew_put_string(w->out, " :not(*)");
    copy(w, pseudo->start, (size_t)(name.data - w->text) + name.len);
    if (pseudo->flags & EW_SELECTOR_IS_FUNCTION)
        ew_put_string(w->out, "(*)");
}

/* :is() and :where() forgive a pseudo that the browser does not know, so those need no guard. */
static void put_guards(writer *w, const ew_node *member)
{
    for (const ew_node *node = member; node < ew_after(member) && is_within_limit(w);) {
        if (ew_has_vendor_name(node))
            put_guard(w, node);
        const bool forgives =
            ew_is_pseudo(node) && ew_argument_of(node->op) == EW_ARGUMENT_FORGIVING_LIST;
        node = forgives ? ew_after(node) : node + 1;
    }
}

static writer start_writing(ew_buf *out, const ew_confinement *list, const ew_confined *state)
{
    return (writer){.out = out,
                    .list = list,
                    .survey = &list->survey,
                    .text = list->survey.selector->text.data,
                    .start = out->len,
                    .limit = out->len + state->budget};
}

static bool finish_writing(const writer *w, ew_confined *state)
{
    const bool fits = w->out->len <= w->limit;
    state->budget = fits ? w->limit - w->out->len : 0;
    return fits;
}

bool ew_put_confined(ew_buf *out, const ew_confinement *list, ew_confined *state)
{
    const ew_node *const members = list->survey.selector->nodes;
    writer w = start_writing(out, list, state);
    EW_FOR_CHILDREN (member, members)
        if (is_within_limit(&w))
            put_outermost(&w, member, state);
    if (ew_facts_of(w.survey, members) & EW_FACT_HAS_VENDOR && out->len > w.start) {
        EW_FOR_CHILDREN (member, members)
            if (!(ew_facts_of(w.survey, member) & EW_ROLES_ALL))
                put_guards(&w, member);
    }
    return finish_writing(&w, state);
}

bool ew_put_vendor_guards(ew_buf *out, const ew_confinement *list, ew_confined *state)
{
    const ew_node *const members = list->survey.selector->nodes;
    if (!(ew_facts_of(&list->survey, members) & EW_FACT_HAS_VENDOR))
        return true;
    writer w = start_writing(out, list, state);
    put_guards(&w, members);
    return finish_writing(&w, state);
}
