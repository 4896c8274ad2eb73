/* Finding the protected names that a name imitates.
 *
 * The key of the name is made label by label, and the keys of its labels and parents are looked up.
 * What they find is whole lists of names, which are opened only once each, at the end. */
#include "idna/display/watch.h"

#include <stdlib.h>

/* A term and one of its two lists of names, as a number that can be sorted. */
enum { BY_KEY, BY_LABEL, LISTS_PER_TERM };

typedef struct search {
    const ew_watch_list *list;
    ew_str name;  /* in Unicode, and without a root dot */
    ew_buf *hits; /* of uint32_t. Its `failed` stands for the whole search. */
} search;

static void put_number(ew_buf *numbers, uint32_t number)
{
    ew_put(numbers, &number, sizeof number);
}

/* `label` is the label of the name that has this key; it is empty for the key of several labels. */
EW_NOINLINE static void note_hits(const search *s, ew_str key, ew_str label)
{
    const uint32_t number = ew_watch_find_term(s->list, key);
    const ew_term *const term = ew_watch_term(s->list, number);
    if (term->first_name_with_key != 0)
        put_number(s->hits, number * LISTS_PER_TERM + BY_KEY);
    for (uint32_t other = label.len > 0 ? term->first_label_with_key : 0; other != 0;) {
        const ew_term *const first_label = ew_watch_term(s->list, other);
        if (!ew_str_equal(ew_term_text(s->list, first_label), label))
            put_number(s->hits, other * LISTS_PER_TERM + BY_LABEL);
        other = first_label->next_label_with_key;
    }
}

EW_INLINE bool may_be_listed(const ew_watch_list *list, ew_str key)
{
    if (key.len > list->longest_key)
        return false;
    const uint64_t hash = ew_watch_hash(key);
    const uint64_t bits = ew_watch_filter_bits(hash);
    return (*ew_watch_filter_word(list, hash) & bits) == bits;
}

/* Two right-to-left labels change places, so such a parent's key is made anew. */
EW_NOINLINE static void look_up_reordered(const search *s, ew_str parent)
{
    EW_SCRATCH(key, char, EW_KEY_ROOM);
    ew_put_key(&key, parent, EW_FORM_KEY);
    if (may_be_listed(s->list, ew_buf_text(&key)))
        note_hits(s, ew_buf_text(&key), EW_STR(""));
    ew_scratch_free(&key, s->hits);
}

/* Where a label starts, in the name and in its key. */
typedef struct label_start {
    size_t in_name;
    size_t in_key;
    bool is_right_to_left;
} label_start;

static void look_up_parents(const search *s, ew_str seen, ew_str key, const ew_buf *starts)
{
    const size_t count = EW_ITEM_COUNT(starts, label_start);
    size_t right_to_left = 0;
    for (size_t i = count; i-- > 0;) {
        const label_start *const start = &EW_ITEMS(starts, label_start)[i];
        const ew_str parent_key = ew_slice_from(key, start->in_key);
        if (start->is_right_to_left)
            right_to_left++;
        if (i == count - 1) /* the last label has been looked up alone */
            continue;
        if (parent_key.len > s->list->longest_key)
            return;
        if (right_to_left > 1)
            look_up_reordered(s, ew_slice_from(seen, start->in_name));
        else if (may_be_listed(s->list, parent_key))
            note_hits(s, parent_key, EW_STR(""));
    }
}

/* `seen` is the name, or the name as it is written, which has the same count of labels. */
static void look_up(const search *s, ew_str seen)
{
    EW_SCRATCH(key, char, EW_KEY_ROOM);
    EW_SCRATCH(starts, label_start, 32);
    size_t real_at = 0;
    for (size_t at = 0; at < seen.len && real_at < s->name.len;) {
        const ew_str label = ew_label_at(seen, at);
        const ew_str real = seen.data == s->name.data ? label : ew_label_at(s->name, real_at);
        if (at > 0)
            ew_put_byte(&key, '.');
        label_start start = {.in_name = at, .in_key = key.len};
        start.is_right_to_left = ew_put_key(&key, label, EW_FORM_KEY);
        ew_put(&starts, &start, sizeof start);
        const ew_str label_key = ew_slice_from(ew_buf_text(&key), start.in_key);
        if (may_be_listed(s->list, label_key))
            note_hits(s, label_key, real);
        at += label.len + 1;
        real_at += real.len + 1;
    }
    look_up_parents(s, seen, ew_buf_text(&key), &starts);
    ew_scratch_free(&key, s->hits);
    ew_scratch_free(&starts, s->hits);
}

/* Appends the name with each character that mapping would change replaced by the letters that it
 * passes for, if there are any; "paypaI" becomes "paypal". */
static void put_as_written(ew_buf *out, ew_str input)
{
    bool starts_label = true;
    bool is_a_label = false;
    for (size_t at = 0; at < input.len;) {
        const ew_char c = ew_valid_char_at(input.data, at);
        const ew_shape *const shape = ew_shape_of(c.code_point);
        const ew_str itself = {input.data + at, c.len};
        if (starts_label)
            is_a_label = ew_str_starts_with(ew_slice_from(input, at), EW_STR(EW_ACE_PREFIX), true);
        const bool is_replaced = shape->end & EW_PASSES_FOR_LETTERS && !is_a_label;
        ew_put_str(out, is_replaced ? ew_form_of(shape, EW_FORM_SKELETON, itself) : itself);
        starts_label = ew_is_full_stop(c.code_point);
        at += c.len;
    }
}

EW_NOINLINE static void look_up_as_written(const search *s, ew_str input)
{
    EW_SCRATCH(written, char, EW_NAME_TEXT);
    EW_SCRATCH(unicode, char, EW_NAME_TEXT + EW_SHORT_FORM);
    put_as_written(&written, input);
    const ew_status status = ew_idna_to_unicode(written.data, written.len, NULL, &unicode, NULL);
    if (status == EW_OK)
        look_up(s, ew_without_root_dot(ew_padded_text(&unicode)));
    if (status == EW_ERR_NO_MEMORY)
        s->hits->failed = true;
    ew_scratch_free(&written, s->hits);
    ew_scratch_free(&unicode, s->hits);
}

static bool may_read_otherwise(ew_str input, ew_str unicode)
{
    if (ew_str_equal(input, unicode))
        return false;
    if (ew_is_ascii(input))
        return memchr(input.data, 'I', input.len) != NULL; /* no other capital has a prototype */
    for (size_t at = 0; at < input.len;) {
        const ew_char c = ew_valid_char_at(input.data, at);
        if (ew_shape_of(c.code_point)->end & EW_PASSES_FOR_LETTERS)
            return true;
        at += c.len;
    }
    return false;
}

static bool is_protected_or_under_one(const search *s)
{
    for (size_t at = 0; at < s->name.len; at += ew_label_at(s->name, at).len + 1) {
        const ew_str parent = ew_slice_from(s->name, at);
        if (parent.len <= s->list->longest_name &&
            ew_watch_term(s->list, ew_watch_find_term(s->list, parent))->is_protected)
            return true;
    }
    return false;
}

static int compare_numbers(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    if (first == second)
        return 0;
    return first < second ? -1 : 1;
}

/* Sorts the numbers, leaves each once, and returns their count. */
static size_t sort_distinct(ew_buf *buf)
{
    uint32_t *const numbers = EW_ITEMS(buf, uint32_t);
    qsort(numbers, EW_ITEM_COUNT(buf, uint32_t), sizeof *numbers, compare_numbers);
    size_t count = 0;
    for (size_t i = 0; i < EW_ITEM_COUNT(buf, uint32_t); i++)
        if (count == 0 || numbers[i] != numbers[count - 1])
            numbers[count++] = numbers[i];
    return count;
}

static void put_names(ew_buf *indexes, const ew_watch_list *list, uint32_t hit)
{
    const ew_term *const term = ew_watch_term(list, hit / LISTS_PER_TERM);
    const bool is_by_key = hit % LISTS_PER_TERM == BY_KEY;
    uint32_t number = is_by_key ? term->first_name_with_key : term->first_name_with_label;
    while (number != 0) {
        const ew_watched_name *const name = &EW_ITEMS(&list->names, ew_watched_name)[number];
        put_number(indexes, number - 1);
        number = is_by_key ? name->next_with_key : name->next_with_label;
    }
}

EW_NOINLINE static void report(const search *s, bool (*found)(size_t, void *), void *user)
{
    EW_SCRATCH(indexes, uint32_t, 64);
    const size_t hit_count = sort_distinct(s->hits);
    for (size_t i = 0; i < hit_count; i++)
        put_names(&indexes, s->list, EW_ITEMS(s->hits, uint32_t)[i]);
    const size_t count = indexes.failed ? 0 : sort_distinct(&indexes);
    for (size_t i = 0; i < count; i++)
        if (!found(EW_ITEMS(&indexes, uint32_t)[i], user))
            break;
    ew_scratch_free(&indexes, s->hits);
}

ew_status ew_watch_list_find(const ew_watch_list *list, const char *name, size_t len,
                             bool (*found)(size_t index, void *user), void *user, ew_error *error)
{
    if (!ew_begin_call(list && found, error))
        return EW_ERR_ARGUMENT;
    EW_SCRATCH(unicode, char, EW_NAME_TEXT + EW_SHORT_FORM);
    EW_SCRATCH(hits, uint32_t, 64);
    ew_status status = ew_idna_to_unicode(name, len, NULL, &unicode, error);
    if (status == EW_OK) {
        const ew_str input = {name, len};
        const search s = {list, ew_without_root_dot(ew_padded_text(&unicode)), &hits};
        look_up(&s, s.name);
        if (may_read_otherwise(input, ew_buf_text(&unicode)))
            look_up_as_written(&s, input);
        if (hits.len > 0 && !hits.failed && !is_protected_or_under_one(&s))
            report(&s, found, user);
    }
    ew_scratch_free(&unicode, &hits);
    if (hits.failed)
        status = ew_fail(error, &ew_rule_no_memory, 0, 0);
    ew_scratch_release(&hits);
    return status;
}
