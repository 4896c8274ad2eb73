/* The distinct values of an attribute, for a search whose members ask about it again and again.
 *
 * A sheet can have hundreds of members with such as [class*=width] or [type=button], and a page has
 * few distinct values for either attribute. So each value is read from the tree once, each distinct
 * selector is tried once on each distinct value, and the elements that pass are kept as a list.
 */
#include "selector/match/values.h"

#include "selector/match/predicates.h"

typedef struct value_table {
    uint64_t waste; /* the elements that were left to be tested for want of this table */
    uint32_t count; /* of distinct values; 0 until it is filled */
    ew_str *values;
    bool *matches;   /* for each value, the verdict of the selector at hand */
    uint32_t *owned; /* for each element that has the attribute, the index of its value */
} value_table;

void ew_values_close(ew_query *q)
{
    ew_names_free(&q->values->tables);
    ew_names_free(&q->values->asked);
    q->values = NULL;
}

/* The pointer that is kept under a name, which starts as NULL. NULL if the query has failed. */
static void **slot_of(ew_query *q, ew_names *names, uintptr_t kind, ew_str text)
{
    const ew_atom atom = ew_intern(q, names, kind, text);
    return atom ? &ew_name_of(names, atom)->node : NULL;
}

static void keep_values(ew_query *q, value_table *table, const ew_names *distinct)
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
static void fill(ew_query *q, value_table *table, const ew_predicate *predicate,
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

/* The attribute's table, or NULL if it is cheaper to test `rivals` elements one by one. A table is
 * filled once the tests that it would have spared cost as much as it does. */
static const value_table *table_for(ew_query *q, const ew_predicate *predicate, uint32_t rivals)
{
    const ew_candidates owners = predicate->candidates;
    void **const slot = slot_of(q, &q->values->tables, 0, predicate->name);
    if (slot && !*slot)
        *slot = ew_allocate_zeroed(q, 1, sizeof(value_table));
    value_table *const table = slot ? *slot : NULL;
    if (!table)
        return NULL;
    table->waste += EW_MIN(rivals, owners.count);
    if (table->count == 0 && table->waste >= owners.count)
        fill(q, table, predicate, owners);
    return table->count > 0 && table->count <= rivals ? table : NULL;
}

/* Gives each value its verdict, and says if any matches. Where letter case matters on some elements
 * only, it is ignored here. */
static bool judge_values(ew_query *q, const value_table *table, const ew_predicate *predicate)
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

typedef struct owner_list {
    uint32_t count;
    uint32_t numbers[];
} owner_list;

/* The elements whose value matches. NULL if the query has failed. */
static owner_list *list_owners(ew_query *q, const value_table *table, const ew_predicate *predicate)
{
    const ew_candidates owners = predicate->candidates;
    uint32_t count = 0;
    if (judge_values(q, table, predicate) && ew_spend(q, owners.count)) {
        for (uint32_t i = 0; i < owners.count; i++)
            if (table->matches[table->owned[i]])
                count++;
    }
    owner_list *const list = ew_allocate(q, 1, sizeof *list + count * sizeof(uint32_t));
    if (q->failure)
        return NULL;
    list->count = 0;
    for (uint32_t i = 0; list->count < count; i++)
        if (table->matches[table->owned[i]])
            list->numbers[list->count++] = owners.numbers[i];
    return list;
}

/* Where the list for this selector is kept, which equal ones share. NULL if the query
 * has failed. */
static void **list_slot_of(ew_query *q, const ew_predicate *predicate)
{
    const char how[] = {predicate->attribute.op, (char)predicate->attribute.folding};
    ew_buf *const key = ew_scratch(q);
    ew_put(key, how, sizeof how);
    ew_put_str(key, predicate->attribute.value);
    return slot_of(q, &q->values->asked, predicate->atom, ew_checked(q, ew_built(key)));
}

static bool matches_listed(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    return ew_is_candidate(q->index, predicate->candidates, ew_entry_of(element));
}

void ew_narrow_by_value(ew_query *q, ew_predicate *predicate, uint32_t rivals)
{
    if (!predicate->candidates.numbers || predicate->candidates.count == 0 ||
        !predicate->attribute.op || predicate->attribute.namespace.kind != EW_NAMESPACE_NONE)
        return;
    void **const slot = list_slot_of(q, predicate);
    const value_table *const table = slot && !*slot ? table_for(q, predicate, rivals) : NULL;
    if (table)
        *slot = list_owners(q, table, predicate);
    const owner_list *const list = slot ? *slot : NULL;
    if (!list)
        return;
    predicate->candidates = (ew_candidates){list->numbers, list->count};
    /* Only in these two cases can the list have an element that does not match. */
    if (predicate->attribute.folding != EW_FOLD_ON_HTML && predicate->attribute.value.len > 0)
        predicate->function = matches_listed;
}
