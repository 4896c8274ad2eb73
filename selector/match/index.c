#include "selector/match/index.h"

#include "core/alloc.h"
#include "selector/match/query.h"

enum { RECENT_BITS = 6 };

/* A short name that has been interned. */
typedef struct recent_name {
    uint64_t word;
    uint32_t len; /* 0 in an empty slot */
    ew_atom atom;
} recent_name;

typedef struct builder {
    ew_query *q;
    ew_element_index *index;
    ew_buf lowered;
    recent_name types[1 << RECENT_BITS];
    recent_name attributes[1 << RECENT_BITS];
} builder;

static uint32_t key_count(const ew_element_index *index)
{
    return (uint32_t)EW_ITEM_COUNT(&index->keys, ew_atom);
}

/* Adds a name to the last entry. Until the postings are laid out, a name's `start` is the count of
 * entries when it was last added, which keeps an entry from having it twice. */
static inline void add_atom(builder *b, ew_atom atom)
{
    ew_name *const name = ew_name_of(&b->index->names, atom);
    if (name->start == b->index->count)
        return;
    name->start = b->index->count;
    name->count++;
    ew_put(&b->index->keys, &atom, sizeof atom);
}

static ew_atom add_key(builder *b, ew_index_key kind, ew_str text)
{
    const ew_atom atom = ew_intern(b->q, &b->index->names, kind, text);
    if (atom)
        add_atom(b, atom);
    return atom;
}

/* The same for the name of an element or an attribute. A page repeats a few short ones all the
 * time, so a small cache stands before the table of names. */
EW_INLINE ew_atom add_markup_name(builder *b, ew_index_key kind, ew_str text)
{
    if (text.len == 0 || text.len > sizeof(uint64_t))
        return add_key(b, kind, text);
    const uint64_t word = ew_short_word(text.data, text.len);
    recent_name *const cache = kind == EW_KEY_TYPE ? b->types : b->attributes;
    recent_name *const slot = &cache[word * 0x9E3779B97F4A7C15 >> (64 - RECENT_BITS)];
    if (slot->word == word && slot->len == text.len) {
        add_atom(b, slot->atom);
        return slot->atom;
    }
    const ew_atom atom = add_key(b, kind, text);
    if (atom)
        *slot = (recent_name){word, (uint32_t)text.len, atom};
    return atom;
}

/* An EW_KEY_CLASSES name has the range of `keys` where its classes were first added. */
static void add_classes(builder *b, ew_str list)
{
    ew_element_index *const index = b->index;
    const ew_atom atom = ew_intern(b->q, &index->names, EW_KEY_CLASSES, list);
    if (!atom)
        return;
    ew_entries(index)[index->count - 1].classes = atom;
    const ew_name *const seen = ew_name_of(&index->names, atom);
    for (uint32_t i = 0; i < seen->count; i++)
        add_atom(b, ew_keys(index)[seen->start + i]);
    if (seen->count > 0)
        return;
    const uint32_t start = key_count(index);
    for (ew_str word; (word = ew_take_word(&list)).len > 0;)
        add_key(b, EW_KEY_CLASS, word);
    ew_name_of(&index->names, atom)->start = start;
    ew_name_of(&index->names, atom)->count = key_count(index) - start;
}

static ew_str read_identifier(builder *b, void *attribute)
{
    const ew_str value = ew_attribute_value(b->q, attribute);
    if (b->q->mode != EW_TREE_QUIRKS)
        return value;
    b->lowered.len = 0;
    ew_put_lower(&b->lowered, value.data, value.len);
    return ew_checked(b->q, ew_built(&b->lowered));
}

static void add_attributes(builder *b, void *node)
{
    for (ew_attribute_cursor a = {0}; ew_next_attribute(b->q, node, &a);) {
        add_markup_name(b, EW_KEY_ATTRIBUTE, a.name);
        if (a.uri.len > 0)
            b->index->has_qualified = true;
        else if (ew_str_equal(a.name, EW_STR("class")))
            add_classes(b, read_identifier(b, a.handle));
        else if (ew_str_equal(a.name, EW_STR("id")))
            add_key(b, EW_KEY_ID, read_identifier(b, a.handle));
    }
}

/* Adds an entry for `node`, or the closing one for NULL. False if the query has failed. */
static bool add_entry(builder *b, void *node, uint32_t up, uint32_t back)
{
    ew_element_index *const index = b->index;
    ew_entry *const entry = (ew_entry *)(void *)ew_room(&index->entries, sizeof *entry);
    if (!entry || index->keys.failed || index->keys.len > UINT32_MAX)
        return ew_stop(b->q, &ew_rule_no_memory);
    index->entries.len += sizeof *entry;
    const uint32_t place = back ? (entry - back)->place[0] + 1 : 1;
    *entry = (ew_entry){node, up, back, .size = 1, .place = {place, 1}, .keys = key_count(index)};
    if (node) {
        index->count++;
        entry->type = add_markup_name(b, EW_KEY_TYPE, ew_local_name(b->q, node));
        add_attributes(b, node);
    }
    return !b->q->failure;
}

static bool add_elements(builder *b)
{
    const ew_tree *const tree = b->q->tree;
    uint32_t up = 0;
    uint32_t back = 0;
    for (void *node = ew_first_element(b->q); node;) {
        if (!add_entry(b, node, up, back))
            return false;
        ew_entry *const end = ew_entries(b->index) + b->index->count;
        ew_entry *last = end - 1;
        up = 1;
        back = 0;
        if ((node = tree->first_child(node)))
            continue;
        while (!(node = tree->next_sibling(last->node)) && last->up) {
            last -= last->up;
            last->size = (uint32_t)(end - last);
        }
        back = last->size;
        up = last->up ? last->up + back : 0;
    }
    return add_entry(b, NULL, 0, 0);
}

/* Going backwards, each name's postings fill from their end, and places count from the last. */
static bool link_entries(ew_query *q, ew_element_index *index)
{
    index->postings = ew_realloc(NULL, index->keys.len + 1);
    if (!index->postings)
        return ew_stop(q, &ew_rule_no_memory);
    uint32_t end = 0;
    for (ew_atom atom = 1; atom <= ew_names_count(&index->names); atom++) {
        ew_name *const name = ew_name_of(&index->names, atom);
        end += name->kind == EW_KEY_CLASSES ? 0 : name->count;
        name->start = end;
    }
    for (uint32_t number = index->count; number-- > 0;) {
        ew_entry *const entry = ew_entries(index) + number;
        for (uint32_t at = entry->keys; at < entry[1].keys; at++)
            index->postings[--ew_name_of(&index->names, ew_keys(index)[at])->start] = number;
        if (entry->back)
            (entry - entry->back)->place[1] = entry->place[1] + 1;
    }
    return true;
}

bool ew_index_build(ew_query *q, ew_element_index *index)
{
    builder b = {.q = q, .index = index};
    const bool is_built = add_elements(&b) && link_entries(q, index);
    ew_buf_free(&b.lowered);
    if (!is_built)
        ew_index_free(index);
    return is_built;
}

ew_entry *ew_index_entry(ew_query *q, ew_element_index *index, const void *node)
{
    /* The table grows only as far as it must, since the root tends to come early. */
    const ew_answer *const known = ew_memo_get(&index->by_node, index, node);
    if (known)
        return known->pointer;
    for (ew_entry *entry = ew_entries(index) + index->by_node.count; entry->node; entry++) {
        if (!ew_memo_put(&index->by_node, index, entry->node, (ew_answer){.pointer = entry}))
            return ew_stop(q, &ew_rule_no_memory), NULL;
        if (entry->node == node)
            return entry;
    }
    return NULL;
}

uint32_t ew_count_before(ew_candidates candidates, uint32_t number)
{
    uint32_t low = 0;
    for (uint32_t high = candidates.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (candidates.numbers[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool ew_is_candidate(const ew_element_index *index, ew_candidates candidates, const ew_entry *entry)
{
    const uint32_t number = (uint32_t)(entry - ew_entries(index));
    const uint32_t at = ew_count_before(candidates, number);
    return at < candidates.count && candidates.numbers[at] == number;
}

void ew_index_free(ew_element_index *index)
{
    ew_buf_free(&index->entries);
    ew_buf_free(&index->keys);
    ew_names_free(&index->names);
    ew_free(index->postings);
    ew_memo_free(&index->by_node);
    *index = (ew_element_index){0};
}
