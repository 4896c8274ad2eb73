/* The distinct values of an attribute, for a set whose members ask about it again and again.
 *
 * A sheet can have hundreds of members such as [class*=width] or [type=button], and a page has few
 * distinct values for either attribute. So each value is read from the tree once, and a selector is
 * tried on each distinct one and not on each element.
 */
#include "selector/match/predicates.h"

typedef struct ew_value_table {
    uint64_t waste; /* the elements that were left to be tested for want of this table */
    uint32_t count; /* of distinct values; 0 until it is filled */
    ew_str *values;
    bool *matches;   /* for each value, the verdict of the selector at hand */
    uint32_t *owned; /* for each element that has the attribute, the index of its value */
} ew_value_table;

static void keep_values(ew_query *q, ew_value_table *table, const ew_names *distinct)
{
    const uint32_t count = (uint32_t)ew_names_count(distinct);
    char *const text = ew_allocate(q, distinct->text.len + 1, 1);
    table->values = ew_allocate(q, count, sizeof *table->values);
    table->matches = ew_allocate(q, count, sizeof *table->matches);
    if (q->failure)
        return;
    memcpy(text, distinct->text.data, distinct->text.len);
    for (uint32_t i = 0; i < count; i++) {
        const ew_name *const name = ew_name_of(distinct, i + 1);
        table->values[i] = (ew_str){text + name->offset, name->len};
    }
    table->count = count;
}

/* An element that has the attribute only in some namespace counts as having an empty value. */
static void fill(ew_query *q, ew_value_table *table, const ew_predicate *predicate,
                 ew_candidates owners)
{
    ew_names distinct = {0};
    table->owned = ew_allocate(q, owners.count, sizeof *table->owned);
    for (uint32_t i = 0; i < owners.count && !q->failure; i++) {
        const ew_entry *const entry = ew_entries(q->index) + owners.numbers[i];
        const ew_str value = ew_index_has_value(q, predicate)
                                 ? ew_indexed_value(q, entry)
                                 : ew_attribute_in(q, entry->node, EW_STR(""), predicate->name);
        table->owned[i] = ew_intern(q, &distinct, 0, value.data ? value : EW_STR("")) - 1;
    }
    if (!q->failure)
        keep_values(q, table, &distinct);
    ew_names_free(&distinct);
}

/* Gives each value its verdict, and says if any matches. Where letter case matters on some elements
 * only, it is ignored here, since the candidates are tested again. */
static bool judge_values(ew_query *q, const ew_value_table *table, const ew_predicate *predicate)
{
    const bool folds = predicate->attribute.folding != EW_FOLD_NEVER;
    bool has_match = false;
    for (uint32_t i = 0; i < table->count; i++) {
        const ew_str value = table->values[i];
        if (!ew_spend(q, 1 + value.len / EW_BYTES_PER_STEP))
            return false;
        table->matches[i] = ew_value_matches(predicate, value, folds);
        has_match |= table->matches[i];
    }
    return has_match;
}

/* The owners whose value matches, unless they are too many for a list to be worth its memory. */
static ew_candidates select_owners(ew_query *q, const ew_value_table *table, ew_candidates owners)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < owners.count; i++)
        if (table->matches[table->owned[i]])
            count++;
    if (!ew_spend(q, owners.count / EW_BYTES_PER_STEP) || count > owners.count / 2)
        return owners;
    uint32_t *const numbers = ew_allocate(q, count, sizeof *numbers);
    if (!numbers)
        return owners;
    for (uint32_t i = 0, taken = 0; taken < count; i++)
        if (table->matches[table->owned[i]])
            numbers[taken++] = owners.numbers[i];
    return (ew_candidates){numbers, count};
}

void ew_narrow_by_value(ew_query *q, ew_predicate *predicate, uint32_t rivals)
{
    const ew_candidates owners = predicate->candidates;
    if (!owners.numbers || owners.count == 0 || !predicate->attribute.op ||
        predicate->attribute.namespace.kind != EW_NAMESPACE_NONE)
        return;
    ew_value_table **const slot = &q->value_tables[predicate->atom];
    if (!*slot)
        *slot = ew_allocate_zeroed(q, 1, sizeof **slot);
    ew_value_table *const table = *slot;
    if (!table)
        return;
    /* The table is filled once the tests that it would have spared cost as much as it does. */
    table->waste += EW_MIN(rivals, owners.count);
    if (table->count == 0 && table->waste >= owners.count)
        fill(q, table, predicate, owners);
    if (table->count == 0 || table->count > rivals)
        return;
    predicate->candidates = judge_values(q, table, predicate) ? select_owners(q, table, owners)
                                                              : (ew_candidates){NULL, 0};
}
