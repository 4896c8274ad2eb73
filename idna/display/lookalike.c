/* Finding the protected names that a name imitates.
 *
 * The keys of the name's labels and parents are looked up, from the last label to the first. What
 * they find is whole lists of names, which are opened only once each, at the end. */
#include "idna/display/watch.h"

#include <stdlib.h>

/* A term and one of its two lists of names, as a number that can be sorted. */
enum { BY_KEY, BY_LABEL, LISTS_PER_TERM };

enum { SEVERAL_LABELS = 0 };

typedef struct search {
    const ew_watch_list *list;
    ew_str name;  /* in Unicode, and without a root dot */
    ew_buf *hits; /* of uint32_t. Its `failed` stands for the whole search. */
    ew_str label; /* the last of the name's labels that was needed, */
    size_t depth; /* and its place from the end, counted from 1; or 0 */
} search;

static void put_number(ew_buf *numbers, uint32_t number)
{
    ew_put(numbers, &number, sizeof number);
}

/* The label at `depth`, which is no less than at the call before. */
static ew_str real_label(search *s, size_t depth)
{
    for (; s->depth < depth; s->depth++) {
        const size_t end = s->depth == 0 ? s->name.len : (size_t)(s->label.data - s->name.data) - 1;
        s->label = ew_label_before(s->name, end);
    }
    return s->label;
}

/* `depth` is that of the label that has this key, or SEVERAL_LABELS. */
EW_NOINLINE static void note_hits(search *s, ew_str key, size_t depth)
{
    const uint32_t number = ew_watch_find_term(s->list, key);
    const ew_term *const term = ew_watch_term(s->list, number);
    if (term->first_name_with_key != 0)
        put_number(s->hits, number * LISTS_PER_TERM + BY_KEY);
    for (uint32_t other = depth == SEVERAL_LABELS ? 0 : term->first_label_with_key; other != 0;) {
        const ew_term *const first_label = ew_watch_term(s->list, other);
        if (!ew_str_equal(ew_term_text(s->list, first_label), real_label(s, depth)))
            put_number(s->hits, other * LISTS_PER_TERM + BY_LABEL);
        other = first_label->next_label_with_key;
    }
}

EW_INLINE void look_up_key(search *s, ew_str key, size_t depth)
{
    if (key.len > s->list->longest_key)
        return;
    const uint64_t hash = ew_watch_hash(key);
    const uint64_t bits = ew_watch_filter_bits(hash);
    if (EW_UNLIKELY((*ew_watch_filter_word(s->list, hash) & bits) == bits))
        note_hits(s, key, depth);
}

/* A key stands after these dots, so that a search backwards needs no other bound. */
static const char leading_dots[EW_VEC_SIZE + 1] = "................";

/* As ew_label_before(), for such a key. For "ab.cd" the sixteen bytes before the end are
 *
 *     text    . . . . . . . . . . . a b . c d
 *     dots    1 1 1 1 1 1 1 1 1 1 1 0 0 1 0 0     (bit 0 first), so the label starts after bit 13
 */
EW_INLINE ew_str piece_before(ew_str key, size_t end)
{
#if EW_VECTOR
    for (const char *block = key.data + end - EW_VEC_SIZE;; block -= EW_VEC_SIZE) {
        const unsigned dots = ew_vec_mask(ew_vec_equal(ew_vec_load(block), '.'));
        if (dots)
            return ew_slice(key, (size_t)(block + ew_last_bit(dots) + 1 - key.data), end);
    }
#else
    return ew_label_before(key, end);
#endif
}

/* Most names' keys can be cut at the dots into those of their labels and parents. */
EW_INLINE void look_up_pieces(search *s, ew_str key)
{
    for (size_t end = key.len, depth = 1;; depth++) {
        const ew_str label = piece_before(key, end);
        const size_t start = end - label.len;
        look_up_key(s, label, depth);
        if (depth > 1)
            look_up_key(s, ew_slice_from(key, start), SEVERAL_LABELS);
        if (start == 0)
            return;
        end = start - 1;
    }
}

/* In other names labels change places, or a character passes for a dot, so each key is
 * made apart. */
EW_NOINLINE static void look_up_apart(search *s, ew_str seen, ew_buf *key)
{
    bool wants_parents = true;
    for (size_t end = seen.len, depth = 1;; depth++) {
        const ew_str label = ew_label_before(seen, end);
        const size_t start = end - label.len;
        key->len = 0;
        ew_put_key(key, label, EW_FORM_KEY);
        look_up_key(s, ew_buf_text(key), depth);
        if (depth > 1 && wants_parents) {
            key->len = 0;
            ew_put_key(key, ew_slice_from(seen, start), EW_FORM_KEY);
            look_up_key(s, ew_buf_text(key), SEVERAL_LABELS);
            wants_parents = key->len < s->list->longest_key;
        }
        if (start == 0)
            return;
        end = start - 1;
    }
}

/* `seen` is the name, or the name as it is written, which has the same count of labels. */
static void look_up(search *s, ew_str seen)
{
    EW_SCRATCH(key, char, EW_KEY_ROOM);
    ew_put(&key, leading_dots, EW_VEC_SIZE);
    s->depth = 0;
    if (ew_join_forms(&key, seen, EW_FORM_KEY))
        look_up_pieces(s, ew_slice_from(ew_buf_text(&key), EW_VEC_SIZE));
    else
        look_up_apart(s, seen, &key);
    ew_scratch_free(&key, s->hits);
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
        const bool is_replaced = ew_behaviour_of(shape)->end & EW_PASSES_FOR_LETTERS && !is_a_label;
        ew_put_str(out, is_replaced ? ew_form_of(shape, EW_FORM_SKELETON, itself) : itself);
        starts_label = ew_is_full_stop(c.code_point);
        at += c.len;
    }
}

EW_NOINLINE static void look_up_as_written(search *s, ew_str input)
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
        if (ew_behaviour_of(ew_shape_of(c.code_point))->end & EW_PASSES_FOR_LETTERS)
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

EW_COLD static void report(const search *s, bool (*found)(size_t, void *), void *user)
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
    if (status == EW_OK && ew_padded_text(&unicode).len > 0) {
        const ew_str input = {name, len};
        search s = {
            .list = list, .name = ew_without_root_dot(ew_buf_text(&unicode)), .hits = &hits};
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
