/* Finding the facts of roles.h, from the simple selectors upwards. */
#include "selector/edit/roles.h"

enum {
    OUTSIDE = EW_FACT_LOSES | EW_FACT_CHANGES, /* no role is left to it */
    NAMED_ROOT = EW_FACT_NAMES_ROOT | EW_FACT_IS_SPECIFIC,
    /* What a node passes on to the one around it, wherever it stands there. */
    INHERITED = EW_FACT_LOSES | EW_FACT_CHANGES | EW_FACT_HAS_VENDOR
};

static unsigned note(const ew_survey *s, const ew_node *node, unsigned facts)
{
    s->facts[node - s->selector->nodes] = (ew_facts)facts;
    return facts;
}

/* True if the TYPE or ATTRIBUTE `node` has the lower-case `name`, in any namespace. */
EW_INLINE bool is_named(const ew_selector *selector, const ew_node *node, const char *name)
{
    const bool is_plain_type = node->kind == EW_SELECTOR_TYPE && node->size == 1 && !node->flags;
    if (is_plain_type)
        return ew_str_is(ew_node_text(selector, node), name);
    /* Most attributes differ in their first letter, which then follows the bracket. */
    const unsigned first = ew_peek(selector->text, node->start + 1);
    if (node->kind == EW_SELECTOR_ATTRIBUTE && ew_is_letter(first) && !ew_prefix_of(node) &&
        (first | 0x20) != (unsigned char)*name)
        return false;
    return ew_is_keyword(ew_raw_name(selector, node), name);
}

static unsigned type_facts(const ew_survey *s, const ew_node *type)
{
    if (is_named(s->selector, type, "html"))
        return EW_ROLE_HTML | NAMED_ROOT;
    return is_named(s->selector, type, "body") ? EW_ROLE_BODY | NAMED_ROOT : EW_ROLE_INSIDE;
}

bool ew_tests_id_or_class(const ew_selector *selector, const ew_node *attribute)
{
    const ew_namespace_kind space = ew_namespace_of(selector, attribute).kind;
    return attribute->op && (space == EW_NAMESPACE_NONE || space == EW_NAMESPACE_ANY) &&
           (is_named(selector, attribute, "id") || is_named(selector, attribute, "class"));
}

/* The container's id is the host's own. */
static unsigned attribute_facts(const ew_survey *s, const ew_node *attribute)
{
    const bool changes = s->renames && ew_tests_id_or_class(s->selector, attribute);
    const unsigned roles = is_named(s->selector, attribute, "id") ? EW_ROLE_INSIDE : EW_ROLES_ALL;
    return roles | EW_FACT_IS_SPECIFIC | (changes ? EW_FACT_CHANGES : 0);
}

/* True for a pseudo-class whose state the outside can sway, but that selects nothing there. */
static bool is_state(const ew_node *pseudo)
{
    enum {
        STATES = EW_GROUP_STATE | EW_GROUP_ENABLEMENT | EW_GROUP_SCROLL_TARGET | EW_GROUP_CURRENT |
                 EW_GROUP_INACTIVE
    };
    return ew_pseudos[pseudo->op].group & STATES;
}

/* The facts of a pseudo, its selector arguments apart. */
static unsigned own_facts(const ew_survey *s, const ew_node *pseudo)
{
    const bool has_argument = pseudo->size > 1;
    switch (pseudo->op) {
    case EW_PSEUDO_ROOT: return EW_ROLE_HTML | NAMED_ROOT;
    /* These hold for html and body on any page. The roots have no other place. */
    case EW_PSEUDO_LAST_CHILD:
    case EW_PSEUDO_FIRST_OF_TYPE:
    case EW_PSEUDO_LAST_OF_TYPE:
    case EW_PSEUDO_ONLY_OF_TYPE: return EW_ROLES_ALL;
    /* These match nothing on a page, though they might if the host used a shadow tree. */
    case EW_PSEUDO_HOST:
    case EW_PSEUDO_HOST_CONTEXT: return EW_FACT_CHANGES;
    case EW_PSEUDO_CHECKED:
        return s->keeps_states ? EW_ROLE_INSIDE : EW_ROLE_INSIDE | EW_FACT_CHANGES;
    /* A heading's level depends on its ancestors' headingoffset. */
    case EW_PSEUDO_HEADING: return has_argument && !s->keeps_states ? OUTSIDE : EW_ROLE_INSIDE;
    /* The argument of a vendor's pseudo could mean anything. */
    case EW_PSEUDO_VENDOR_CLASS:
        return EW_FACT_HAS_VENDOR | (s->keeps_states && !has_argument ? EW_ROLE_INSIDE : OUTSIDE);
    case EW_PSEUDO_VENDOR_ELEMENT:
        return EW_FACT_HAS_VENDOR | (has_argument ? OUTSIDE : EW_ROLES_ALL);
    default: break;
    }
    switch ((ew_reach)ew_pseudos[pseudo->op].reach) {
    case EW_REACH_SELF: return EW_ROLES_ALL;
    case EW_REACH_SIBLINGS: return EW_ROLE_INSIDE;
    default: return s->keeps_states && is_state(pseudo) ? EW_ROLES_ALL : OUTSIDE;
    }
}

/* NOLINTBEGIN(misc-no-recursion): once for each pair of parentheses, which are limited */
static unsigned complex_facts(const ew_survey *s, const ew_node *complex);

/* A member of :has() looks down from its anchor, or along the anchor's siblings. */
static unsigned anchor_roles(const ew_node *member, unsigned facts)
{
    if (!(facts & EW_READING_INSIDE))
        return 0;
    if (member[1].kind != EW_SELECTOR_COMBINATOR)
        return EW_ROLES_ALL;
    return member[1].op == '>' ? EW_ROLE_INSIDE | EW_ROLE_BODY : EW_ROLE_INSIDE;
}

/* The facts that any of a pseudo's arguments has. */
static unsigned argument_facts(const ew_survey *s, const ew_node *pseudo)
{
    unsigned all = 0;
    EW_FOR_CHILDREN (member, pseudo) {
        if (member->kind != EW_SELECTOR_COMPLEX) {
            all |= note(s, member, member->kind == EW_SELECTOR_FORGIVEN ? EW_FACT_CHANGES : 0);
            continue;
        }
        unsigned facts = complex_facts(s, member);
        if (pseudo->op == EW_PSEUDO_HAS)
            facts = anchor_roles(member, facts) | (facts & INHERITED);
        else if (facts & EW_FACT_HAS_ANCESTOR)
            facts |= EW_FACT_CHANGES;
        all |= note(s, member, facts);
    }
    return all;
}

/* A function that matches where any member does can do without some of them. Any other would match
 * more than it should. */
static unsigned pseudo_facts(const ew_survey *s, const ew_node *pseudo)
{
    const unsigned arguments = pseudo->size > 1 ? argument_facts(s, pseudo) : 0;
    switch (pseudo->op) {
    case EW_PSEUDO_IS:
    case EW_PSEUDO_WHERE: return arguments & (EW_ROLES_ALL | NAMED_ROOT | OUTSIDE);
    case EW_PSEUDO_HAS: return arguments & (EW_ROLES_ALL | INHERITED);
    default: break;
    }
    const unsigned facts = own_facts(s, pseudo) | (arguments & (INHERITED | EW_FACT_NAMES_ROOT));
    return facts & EW_FACT_LOSES ? facts & INHERITED : facts;
}

EW_INLINE unsigned simple_facts(const ew_survey *s, const ew_node *simple)
{
    const unsigned renamed = s->renames ? EW_FACT_CHANGES : 0;
    switch (simple->kind) {
    case EW_SELECTOR_CLASS: return EW_ROLES_ALL | EW_FACT_IS_SPECIFIC | renamed;
    case EW_SELECTOR_ID: return EW_ROLE_INSIDE | renamed;
    case EW_SELECTOR_TYPE: return type_facts(s, simple);
    case EW_SELECTOR_ATTRIBUTE: return attribute_facts(s, simple);
    case EW_SELECTOR_UNIVERSAL:
        return simple->size == 1 || simple[1].flags & EW_NODE_ANY_NAMESPACE ? EW_ROLES_ALL
                                                                            : EW_ROLE_INSIDE;
    case EW_SELECTOR_NESTING: return OUTSIDE;
    default: return pseudo_facts(s, simple);
    }
}

/* True if the changes that `compound` needs cannot be made, or would leave it without a match.
 * Little may follow a pseudo-element, and :checked is narrowed to what is not a radio button. */
static bool defeats_changes(const ew_survey *s, const ew_node *compound)
{
    bool is_after_element = false;
    bool is_checked = false;
    bool is_radio = false;
    EW_FOR_CHILDREN (simple, compound) {
        const bool changes = ew_facts_of(s, simple) & EW_FACT_CHANGES;
        if (is_after_element && changes)
            return true;
        is_after_element |= simple->kind == EW_SELECTOR_PSEUDO_ELEMENT;
        is_checked |= changes && ew_is_pseudo(simple) && simple->op == EW_PSEUDO_CHECKED;
        is_radio |= simple->kind == EW_SELECTOR_ATTRIBUTE && simple->op == '=' &&
                    is_named(s->selector, simple, "type") &&
                    ew_str_is(ew_raw_value(s->selector, simple), "radio");
    }
    return is_checked && is_radio;
}

EW_INLINE unsigned compound_facts(const ew_survey *s, const ew_node *compound)
{
    unsigned roles = EW_ROLES_ALL;
    unsigned others = 0;
    EW_FOR_CHILDREN (simple, compound) {
        const unsigned facts = note(s, simple, simple_facts(s, simple));
        roles &= facts;
        others |= facts & ~(unsigned)EW_ROLES_ALL;
    }
    if (others & EW_FACT_CHANGES && compound->size > 2 && defeats_changes(s, compound))
        return others | OUTSIDE;
    return roles | others;
}

/* The readings of a complex selector so far, after one more compound. `place` counts from 0, and
 * `op` is the combinator before it. */
EW_INLINE unsigned extend_readings(unsigned readings, size_t place, unsigned op, unsigned compound)
{
    enum { FROM_ROOTS = EW_READING_FROM_BODY | EW_READING_FROM_HTML | EW_READING_FROM_BOTH };
    const bool goes_down = op == ' ' || op == '>';
    unsigned kept = compound & EW_ROLE_INSIDE ? readings : 0;
    if (place == 1) {
        if (!goes_down)
            return kept & ~(unsigned)FROM_ROOTS;
        if (op == '>') /* html has no child but body */
            kept &= ~(unsigned)EW_READING_FROM_HTML;
        if (readings & EW_READING_FROM_HTML && compound & EW_ROLE_BODY)
            kept |= EW_READING_FROM_BOTH;
    }
    return place == 2 && !goes_down ? kept & ~(unsigned)EW_READING_FROM_BOTH : kept;
}

EW_INLINE unsigned first_readings(unsigned compound)
{
    return (compound & EW_ROLE_INSIDE ? EW_READING_INSIDE : 0U) |
           (compound & EW_ROLE_BODY ? EW_READING_FROM_BODY : 0U) |
           (compound & EW_ROLE_HTML ? EW_READING_FROM_HTML : 0U);
}

/* The roles of the subject, where there are `count` > 1 compounds. */
EW_INLINE unsigned subject_roles(unsigned readings, size_t count)
{
    if (count > 2 || !(readings & EW_READING_FROM_BOTH))
        return readings ? EW_ROLE_INSIDE : 0;
    return EW_ROLE_BODY | NAMED_ROOT | (readings != EW_READING_FROM_BOTH ? EW_ROLE_INSIDE : 0U);
}

static unsigned complex_facts(const ew_survey *s, const ew_node *complex)
{
    unsigned inherited = complex->flags & EW_SELECTOR_IMPLIES_NESTING ? OUTSIDE : 0;
    bool is_outside = inherited != 0;
    unsigned readings = 0;
    unsigned compound = 0;
    unsigned op = ' ';
    size_t count = 0;
    EW_FOR_CHILDREN (child, complex) {
        if (child->kind == EW_SELECTOR_COMBINATOR) {
            note(s, child, 0);
            op = child->op;
            if (op == ' ' || op == '>')
                inherited |= EW_FACT_HAS_ANCESTOR;
            else if (op != '+' && op != '~') /* a column's cells, or another tree */
                is_outside = true;
            continue;
        }
        compound = note(s, child, compound_facts(s, child));
        inherited |= compound & INHERITED;
        readings =
            count == 0 ? first_readings(compound) : extend_readings(readings, count, op, compound);
        count++;
    }
    if (is_outside)
        return inherited | OUTSIDE;
    return inherited | readings | (count == 1 ? compound : subject_roles(readings, count));
}
/* NOLINTEND(misc-no-recursion) */

void ew_find_roles(const ew_survey *survey)
{
    const ew_node *const list = survey->selector->nodes;
    unsigned all = 0;
    EW_FOR_CHILDREN (member, list) {
        const unsigned facts = complex_facts(survey, member);
        all |= note(survey, member, facts & EW_ROLES_ALL ? facts : facts | EW_FACT_LOSES);
    }
    note(survey, list, all);
}
